//! Small pieces of plain English.

use std::fmt::Display;

use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Value};
pub use enfilade_sheet::printable::{inert, into_printable, printable, quote, shorten};

pub use enfilade_sheet::general as number;

pub use super::suggest::closest;

/// An `f32` as the decimal that it was typed as; widening it would give seventeen digits.
pub fn decimal(number: f32) -> f64 {
    number.to_string().parse().unwrap_or_default()
}

/// A number with the unit of its field: `20 m`, `0.33`.
pub fn amount(value: f64, field: &Field<'_>) -> String {
    match field.unit {
        "" | "ratio" => number(value),
        unit => format!("{} {unit}", number(value)),
    }
}

/// The numbers that a field allows, as words that follow "must be": `between 0 and 60 s`.
pub fn range(field: &Field<'_>) -> String {
    let (min, max) = (number(field.min), amount(field.max, field));
    let widest = Field::of(field.kind);
    match (field.min == widest.min, field.max == widest.max) {
        (true, true) if field.kind == Kind::Number => "between -3.4e38 and 3.4e38".into(),
        (true, false) => format!("at most {max}"),
        (false, true) if field.kind == Kind::Number => {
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
        true if field.kind == Kind::Integer => "type a whole number".into(),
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
        Preset::Name(name) => name.into(),
        _ => "none".into(),
    })
}

/// A baked value as a designer would type it.
pub fn value(value: &Value<'_>, field: &Field<'_>) -> String {
    let joined =
        |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    match value {
        Value::Number(number) => amount(decimal(*number), field),
        Value::Integer(number) => amount((*number).into(), field),
        Value::Flag(flag) => if *flag { "yes" } else { "no" }.into(),
        Value::Text(text) => (*text).into(),
        Value::Names(names) => joined(names.iter().map(|&name| name.into()).collect()),
        Value::Amounts(amounts) => {
            joined(amounts.iter().map(|(name, it)| format!("{name}:{it}")).collect())
        }
        Value::Curve(points) => {
            let point =
                |&(at, factor): &(f32, f32)| format!("{}: {factor}", amount(decimal(at), field));
            joined(points.iter().map(point).collect())
        }
        Value::Pairs(pairs) => {
            joined(pairs.iter().map(|(one, other)| format!("{one}:{other}")).collect())
        }
        _ if field.absent == Absent::ForHitscan => "hitscan".into(),
        _ if field.absent == Absent::WithoutGun => "blank".into(),
        _ => "none".into(),
    }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_lose_their_float_noise() {
        assert_eq!([0.1 + 0.2, -0.0, 1e300].map(number), ["0.3", "0", "1e300"]);
    }

    #[test]
    fn every_kind_of_value_has_words() {
        let field = Field::of(Kind::Text);
        for it in enfilade_runtime::variants::values() {
            assert_eq!(value(&it, &field) == "none", it == Value::Nothing, "{it:?}");
        }
    }
}
