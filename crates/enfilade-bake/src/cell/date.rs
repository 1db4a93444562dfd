//! A date: in a date cell, or typed in a way that can be read as only one day.

use enfilade_runtime::tables::Date;

use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Fault};

const FORM: &str = "write the year first, as in 2025-03-01 or 2025-03-01 10:30";
const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];

pub fn read_date(text: &str) -> Result<Date, Fault> {
    let refuse = |flaw: &str, help: &str| {
        Fault::new(Code::InvalidValue, format!("is {}, {flaw}", quote(text)), help)
    };
    let no_date = || refuse("which is not a date", FORM);
    let lower = text.to_lowercase();
    let (parts, rest) = day_parts(&lower).ok_or_else(no_date)?;
    let (clock, zone) = rest.split_at(rest.find(['z', '+', '-']).unwrap_or(rest.len()));
    let TimeOfDay { time, has_fraction } = time_of_day(clock).ok_or_else(no_date)?;
    if has_fraction {
        return Err(refuse("but a date keeps whole seconds", "round it to the second"));
    }
    if !zone.trim_start_matches(['z', '+', '-', '0', ':']).is_empty() {
        return Err(refuse(
            "but a date has no time zone",
            "type the time in the zone that the game uses",
        ));
    }
    let mut dates = Vec::from_iter(days(parts).into_iter().filter_map(|day| Date::new(day, time)));
    dates.dedup();
    match dates[..] {
        [date] => Ok(date),
        [one, other] => {
            let [one, other] = [one, other].map(|date| date.to_string().replace("T00:00:00", ""));
            Err(refuse("whose day and month could be swapped", &format!("write {one} or {other}")))
        }
        _ => Err(no_date()),
    }
}

/// The first three numbers or words, and the time that follows them.
fn day_parts(text: &str) -> Option<([&str; 3], &str)> {
    let mut rest = text;
    let mut parts = [""; 3];
    if text.bytes().take_while(u8::is_ascii_digit).count() == 8 {
        (parts, rest) = ([&text[..4], &text[4..6], &text[6..8]], &text[8..]);
    } else {
        for part in &mut parts {
            let is_word = rest.starts_with(char::is_alphabetic);
            let ends =
                |c: char| if is_word { !c.is_ascii_alphabetic() } else { !c.is_ascii_digit() };
            (*part, rest) = rest.split_at(rest.find(ends).unwrap_or(rest.len()));
            rest = rest.trim_start_matches(['-', '/', '.', ',', ' ', '年', '月', '日']);
        }
    }
    Some((parts, rest.trim_start_matches(['t', ' ']))).filter(|_| !parts.contains(&""))
}

/// Each year, month and day that three parts could be. A year has four digits.
fn days(parts: [&str; 3]) -> Vec<[u32; 3]> {
    let month = |text: &str| {
        let named = || MONTHS.iter().position(|name| text.len() >= 3 && name.starts_with(text));
        text.parse().ok().or_else(|| Some(named()? as u32 + 1))
    };
    let day = |[year, of_year, of_month]: [&str; 3]| {
        Some([
            year.parse().ok().filter(|_| year.len() == 4)?,
            month(of_year)?,
            of_month.parse().ok()?,
        ])
    };
    let [first, second, third] = parts;
    [parts, [third, second, first], [third, first, second]].into_iter().filter_map(day).collect()
}

struct TimeOfDay {
    time: [u32; 3],
    has_fraction: bool,
}

/// Nothing, `10:30`, `10:30:15.000`, `1:30 pm`, `103015`, or Unreal's `10.30.15`.
fn time_of_day(text: &str) -> Option<TimeOfDay> {
    let half = ["am", "pm"].iter().position(|half| text.trim_end().ends_with(half));
    let text =
        if half.is_some() { &text.trim_end()[..text.trim_end().len() - 2] } else { text }.trim();
    let (clock, fraction) = text.split_once('.').filter(|it| it.0.len() > 5).unwrap_or((text, ""));
    let parts = match clock.len() {
        0 => Vec::new(),
        4 | 6 if clock.bytes().all(|byte| byte.is_ascii_digit()) => {
            (0..clock.len()).step_by(2).map(|at| &clock[at..at + 2]).collect()
        }
        _ => Vec::from_iter(clock.split([':', '.'])),
    };
    let is_sound =
        parts.len() != 1 && parts.len() <= 3 && fraction.bytes().all(|it| it.is_ascii_digit());
    let mut time = [0; 3];
    for (number, part) in time.iter_mut().zip(parts) {
        *number = part.parse().ok()?;
    }
    if let Some(half) = half {
        time[0] = (1..=12).contains(&time[0]).then_some(time[0] % 12 + 12 * half as u32)?;
    }
    is_sound
        .then_some(TimeOfDay { time, has_fraction: fraction.bytes().any(|digit| digit != b'0') })
}
