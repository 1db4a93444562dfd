//! A day and a time of day, as a sheet gives them: in no time zone.

use core::fmt;

const DAY: i64 = 86_400;
/// The days in 400 years, after which the calendar repeats.
const CYCLE: i64 = 146_097;
/// The days from 1 March of the year 0 to 1970. Years that start in March end with their leap day.
const EPOCH: i64 = 719_468;

/// A moment of the years 1 to 9999, to the second, in no time zone. It displays in ISO 8601.
///
/// ```
/// let date = enfilade_runtime::tables::Date::new([2025, 3, 1], [10, 30, 0]).ok_or("no such day")?;
/// assert_eq!((date.to_string().as_str(), date.seconds()), ("2025-03-01T10:30:00", 1_740_825_000));
/// # Ok::<(), &str>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Date(i64);

impl Date {
    /// The start of the year 1.
    pub const MIN: Self = Self(-62_135_596_800);
    /// The last second of the year 9999.
    pub const MAX: Self = Self(253_402_300_799);

    /// From a year, month and day, and an hour, minute and second; `None` if there is no such time.
    pub fn new(day: [u32; 3], time: [u32; 3]) -> Option<Self> {
        let ([year, month, of_month], [hour, minute, second]) =
            (day.map(i64::from), time.map(i64::from));
        let (year, month) = if month > 2 { (year, month - 3) } else { (year - 1, month + 9) };
        let days = days_before(year) + (153 * month + 2) / 5 + of_month - 1 - EPOCH;
        // 30 February overflows into March, and so does not read back.
        Self::from_seconds(days * DAY + hour * 3600 + minute * 60 + second)
            .filter(|date| date.day() == day && date.time() == time)
    }

    /// The inverse of [`Self::seconds`].
    pub fn from_seconds(seconds: i64) -> Option<Self> {
        (Self::MIN.0..=Self::MAX.0).contains(&seconds).then_some(Self(seconds))
    }

    /// The seconds since the start of 1970. If the sheet's times are in UTC, this is Unix time.
    pub const fn seconds(self) -> i64 {
        self.0
    }

    /// The year, the month from 1, and the day from 1.
    pub fn day(self) -> [u32; 3] {
        let days = self.0.div_euclid(DAY) + EPOCH;
        let mut year = days * 400 / CYCLE + 1;
        while days_before(year) > days {
            year -= 1;
        }
        let of_year = days - days_before(year);
        let month = (5 * of_year + 2) / 153;
        let of_month = of_year - (153 * month + 2) / 5 + 1;
        let (year, month) = if month < 10 { (year, month + 3) } else { (year + 1, month - 9) };
        [year, month, of_month].map(|part| part as u32)
    }

    /// The hour, minute and second.
    pub fn time(self) -> [u32; 3] {
        let seconds = self.0.rem_euclid(DAY) as u32;
        [seconds / 3600, seconds / 60 % 60, seconds % 60]
    }
}

/// The days from 1 March of the year 0 to 1 March of another.
fn days_before(year: i64) -> i64 {
    year * 365 + year / 4 - year / 100 + year / 400
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ([year, month, day], [hour, minute, second]) = (self.day(), self.time());
        write!(f, "{year:04}-{month:02}-{day:02}T{hour:02}:{minute:02}:{second:02}")
    }
}

#[test]
fn each_day_follows_the_one_before() {
    let mut expected = Date::MIN.0;
    for year in 1..=2400 {
        let february = if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) { 29 } else { 28 };
        for (month, days) in (1..).zip([31, february, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]) {
            assert_eq!(Date::new([year, month, 1], [0; 3]), Some(Date(expected)));
            assert!(Date::new([year, month, days], [23, 59, 59]).is_some());
            assert_eq!(Date::new([year, month, days + 1], [0; 3]), None);
            expected += i64::from(days) * DAY;
        }
    }
    assert_eq!(Date::new([9999, 12, 31], [23, 59, 59]), Some(Date::MAX));
}
