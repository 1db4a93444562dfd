//! The text of a [`Content::Date`](crate::Content::Date), which is the same for every type of file.

use calamine::{ExcelDateTime, ExcelDateTimeType};

const DAY_MILLIS: u64 = 86_400_000;

/// Year, month and day.
type Day = (u16, u8, u8);

/// From the count of days that Excel stores.
pub(super) fn of_serial(date: ExcelDateTime) -> String {
    let serial = date.as_f64();
    let counted = |days, is_1904| ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904);
    // calamine does not say which calendar a date is in, but compares by it.
    let is_1904 = date == counted(serial, true);
    let days_to_year_10000 = if is_1904 { 2_957_004.0 } else { 2_958_466.0 };
    if !(0.0..days_to_year_10000).contains(&serial) {
        return "########".into();
    }
    let millis = |days: f64| (days * DAY_MILLIS as f64).round() as u64;
    if date.is_duration() || serial < 1.0 {
        return clock(millis(serial));
    }
    let (year, month, day, ..) = counted(serial.floor(), is_1904).to_ymd_hms_milli();
    moment((year, month, day), millis(serial.fract()))
}

/// From ISO 8601, as ods and strict xlsx store it. What is not understood stays as it is.
pub(super) fn of_iso(text: &str) -> String {
    let parsed = match text.strip_prefix("PT") {
        Some(duration) => {
            millis_in(&duration.trim_end_matches('S').replace(['H', 'M'], ":")).map(clock)
        }
        None => iso_moment(text.trim_end_matches('Z')),
    };
    parsed.unwrap_or_else(|| text.into())
}

/// The count of days that a text of [`of_iso`] stands for.
pub(super) fn serial(text: &str) -> Option<f64> {
    let (date, time) = match text.split_once('T') {
        Some(both) => both,
        None if text.contains(':') => ("1899-12-30", text),
        None => (text, "0:0"),
    };
    let mut parts = date.split('-').map(|part| part.parse::<i32>().ok().filter(|&it| it < 10_000));
    let (year, month, day) = (parts.next()??, parts.next()??, parts.next()??);
    // Counted from March, so that a leap day is the last of its year.
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let days = year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day;
    Some(f64::from(days - 693_900) + millis_in(time)? as f64 / DAY_MILLIS as f64)
}

fn iso_moment(text: &str) -> Option<String> {
    let (date, time) = text.split_once('T').unwrap_or((text, "0:0:0"));
    let [year, month, day] = Vec::from_iter(date.split('-'))[..] else { return None };
    let day = (year.parse().ok()?, month.parse().ok()?, day.parse().ok()?);
    let millis = millis_in(time).filter(|&millis| millis <= DAY_MILLIS)?;
    // A bare time of day is stored as a time on day 0.
    Some(if matches!(day, (1899, 12, 30 | 31)) { clock(millis) } else { moment(day, millis) })
}

/// `10:30` or `10:30:00.25`, rounded.
fn millis_in(time: &str) -> Option<u64> {
    let mut parts = time.split(':').map(str::parse::<f64>);
    let (hours, minutes) = (parts.next()?.ok()?, parts.next()?.ok()?);
    let seconds = parts.next().unwrap_or(Ok(0.0)).ok()?;
    Some(((hours * 3600.0 + minutes * 60.0 + seconds) * 1000.0).round() as u64)
}

fn moment(day: Day, millis: u64) -> String {
    let (year, month, day) = if millis == DAY_MILLIS { day_after(day) } else { day };
    match millis % DAY_MILLIS {
        0 => format!("{year:04}-{month:02}-{day:02}"),
        millis => format!("{year:04}-{month:02}-{day:02}T{}", clock(millis)),
    }
}

fn day_after((year, month, day): Day) -> Day {
    let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    let last = match month {
        2 => 28 + u8::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    match (month, day) {
        _ if day < last => (year, month, day + 1),
        (..12, _) => (year, month + 1, 1),
        _ => (year.saturating_add(1), 1, 1),
    }
}

/// `10:30:00`, `36:00:00` or `00:00:01.500`.
fn clock(millis: u64) -> String {
    let seconds = millis / 1000;
    let whole = format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60);
    match millis % 1000 {
        0 => whole,
        fraction => format!("{whole}.{fraction:03}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_of_days_keeps_its_time_in_either_calendar() {
        let date = |days, is_1904| {
            of_serial(ExcelDateTime::new(days, ExcelDateTimeType::DateTime, is_1904))
        };
        assert_eq!(date(45717.0, false), "2025-03-01");
        assert_eq!(date(45717.4375, false), "2025-03-01T10:30:00");
        assert_eq!(date(44255.4375, true), "2025-03-01T10:30:00");
        assert_eq!(date(45717.0 + 0.25 / 86400.0, false), "2025-03-01T00:00:00.250");
        assert_eq!(date(45_716.999_999_999, false), "2025-03-01");
        assert_eq!(date(2_958_465.0, false), "9999-12-31");
        assert_eq!(date(0.4375, true), "10:30:00");
        assert_eq!(["2025-03-01T10:30:00", "36:00:00"].map(serial), [Some(45717.4375), Some(1.5)]);
        assert_eq!(date(-1.0, false), "########");
        assert_eq!(
            of_serial(ExcelDateTime::new(1.5, ExcelDateTimeType::TimeDelta, false)),
            "36:00:00"
        );
    }

    #[test]
    fn iso_texts_are_spelled_in_one_way() {
        for (stored, text) in [
            ("2025-03-01", "2025-03-01"),
            ("2025-03-01T00:00:00", "2025-03-01"),
            ("2025-03-01T10:30:00.000Z", "2025-03-01T10:30:00"),
            ("2025-03-01T10:30:00.25", "2025-03-01T10:30:00.250"),
            ("2024-12-31T23:59:59.9999", "2025-01-01"),
            ("1899-12-30T10:30:00", "10:30:00"),
            ("PT36H00M01.5S", "36:00:01.500"),
        ] {
            assert_eq!(of_iso(stored), text);
        }
    }
}
