//! Small pieces of plain English.

use std::fmt::Display;

use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Value};
pub use enfilade_sheet::printable::{inert, into_printable, printable, quote, shorten};
use enfilade_sheet::{is_dash, is_none};

pub use enfilade_runtime::tables::decimal;
pub use enfilade_sheet::general as number;

pub use super::suggest::closest;

/// A number with the unit of its field: `20 m`, `0.33`. It has more than six digits only where it
/// takes them to differ from one of the field's limits.
pub fn amount(value: f64, field: &Field<'_>) -> String {
    let (least, most) = field.usual.unwrap_or((field.min, field.max));
    let digits = short(value);
    let is_at_limit = [field.min, field.max, least, most].into_iter().any(|it| short(it) == digits);
    with_unit(if is_at_limit { number(value) } else { digits }, field)
}

/// A number to six digits, which an `f32` holds exactly. No digit before the point is lost.
pub fn short(value: impl Into<f64>) -> String {
    let value: f64 = value.into();
    let rounded = if value.abs() < 1e5 { format!("{value:.5e}") } else { format!("{value:.0}") };
    number(rounded.parse().unwrap_or(value))
}

fn with_unit(digits: String, field: &Field<'_>) -> String {
    match field.unit {
        "" | "ratio" => digits,
        unit => format!("{digits} {unit}"),
    }
}

/// A number with as many digits as tell it from any other.
pub fn exact(value: f64) -> String {
    Some(number(value))
        .filter(|short| short.parse() == Ok(value))
        .unwrap_or_else(|| format!("{value:?}"))
}

/// The numbers that a field allows, as words that follow "must be": `between 0 and 60 s`.
pub fn range(field: &Field<'_>) -> String {
    let (min, max) = (number(field.min), amount(field.max, field));
    let widest = Field::of(field.kind);
    match (field.min == widest.min, field.max == widest.max) {
        (true, true) => "of any size".into(),
        (true, false) => format!("at most {max}"),
        (false, true) => {
            format!("at least {}", amount(field.min, field))
        }
        _ if field.above_min => format!("above {min} and at most {max}"),
        _ => format!("between {min} and {max}"),
    }
}

/// Advice for a cell that is no number. A range that only its type limits is left out.
pub fn type_a_number(field: &Field<'_>) -> String {
    let widest = Field::of(field.kind);
    match (field.min, field.max) == (widest.min, widest.max) {
        true if field.kind == Kind::INTEGER => "type a whole number".into(),
        true => "type a number".into(),
        false => format!("type a number {}", range(field)),
    }
}

/// The numbers that are usual for a field, if it declares any: `up to 60 s`.
pub fn usual(field: &Field<'_>) -> Option<String> {
    let (least, most) = field.usual?;
    Some(match (least > field.min, most < field.max) {
        (true, true) => format!("{} to {}", number(least), amount(most, field)),
        (true, false) => format!("{} or more", amount(least, field)),
        (false, _) => format!("up to {}", amount(most, field)),
    })
}

/// A field's default as a designer would type it, or `None` if the field is required.
pub fn default(field: &Field<'_>) -> Option<String> {
    Some(match field.default? {
        Preset::Number(number) => amount(number, field),
        Preset::Flag(flag) => if flag { "yes" } else { "no" }.into(),
        Preset::Name(name) if field.kind.is_scalar() => name.into(),
        Preset::Name("") => "none".into(),
        Preset::Name(lines) => {
            let lines = Vec::from_iter(lines.lines());
            let entries =
                lines.chunks(1 + usize::from(field.key().is_some())).map(|it| it.join(":"));
            Vec::from_iter(entries).join(", ")
        }
        Preset::Nothing => "none".into(),
    })
}

/// A baked value as a designer would type it.
pub fn value(value: &Value<'_>, field: &Field<'_>) -> String {
    let joined =
        |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    match value {
        Value::Number(number) => with_unit(exact(*number), field),
        Value::Integer(number) => with_unit(number.to_string(), field),
        Value::Date(date) => date.to_string(),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Text(text) => (*text).into(),
        Value::List(items) => joined(items.iter().map(|item| part(item, field)).collect()),
        Value::Map(entries) => joined(entries.iter().map(|it| entry(it, field)).collect()),
        Value::Nothing => match field.absent {
            Absent::ForHitscan => "hitscan".into(),
            Absent::WithoutGun => "blank".into(),
            Absent::Never | Absent::ForNone => "none".into(),
        },
    }
}

/// `taunt:3`, or `4 m: 2` in a curve, whose unit is that of its keys.
fn entry((key, item): &(Value<'_>, Value<'_>), field: &Field<'_>) -> String {
    if field.is_curve() {
        format!("{}: {}", value(key, field), value(item, &Field::of(Kind::NUMBER)))
    } else {
        let key_field = field.key().unwrap_or(*field);
        let mark = if key_field.kind == Kind::DATE { '=' } else { ':' };
        format!("{}{mark}{}", part(key, &key_field), part(item, field))
    }
}

/// An item, key or value of the team's own is in quotes where it would not read back without.
fn part(item: &Value<'_>, field: &Field<'_>) -> String {
    let is_plain = |text: &str| {
        let is_word = |letter: char| letter.is_alphanumeric() || " _-./".contains(letter);
        text.chars().all(is_word)
            && text == text.trim()
            && !text.is_empty()
            && !is_none(text)
            && !is_dash(text)
    };
    let is_references = matches!(field.kind, Kind::List(_)) && !field.may_continue;
    match *item {
        Value::Text(text) if field.custom && !is_references && !is_plain(text) => in_quotes(text),
        _ => value(item, field),
    }
}

/// A text in double quotes, as a list's cell and Unreal both take it.
pub fn in_quotes(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// `a, b and c`, cut short with a count if there are many.
pub fn list<T: Display>(items: impl IntoIterator<Item = T>, conjunction: &str) -> String {
    const MOST: usize = 20;
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items.by_ref().take(MOST).map(|item| item.to_string()).collect();
    let more = match items.size_hint() {
        (least, Some(most)) if least == most => most,
        _ => items.count(),
    };
    shown.extend((more > 0).then(|| format!("{more} more")));
    match shown.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, rest)) => format!("{} {conjunction} {last}", rest.join(", ")),
        None => "nothing".into(),
    }
}

/// `1 row`, `3 rows`.
pub fn count(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

#[test]
fn an_amount_has_six_digits_unless_that_would_put_it_on_a_limit() {
    let angle = Field::number("deg", 0.0, 45.0);
    assert_eq!(amount(1_f64.to_degrees(), &angle), "57.2958 deg");
    assert_eq!(amount(45.000_001, &angle), "45.000001 deg");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_their_float_noise() {
        assert_eq!([0.1 + 0.2, -0.0, 1e300].map(number), ["0.3", "0", "1e300"]);
    }
}
