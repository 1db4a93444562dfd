//! A number of the team's own keeps every digit that its cell has, or is refused.

use enfilade_runtime::tables::Kind;
use enfilade_sheet::Cell;

use super::measure::Measure;
use super::value::MOST_EXACT;
use super::{CellReader, Value};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::number;

/// A decimal with no more significant digits than this always comes back from an `f64`.
const SURE_DIGITS: usize = 15;

impl CellReader<'_> {
    pub(super) fn exact(&self, cell: &Cell<'_>, measure: &Measure) -> Result<Value, Fault> {
        let Measure { number, typed, .. } = *measure;
        let is_long = self.field.kind == Kind::INTEGER && number.abs() >= MOST_EXACT as f64;
        let may_have_more = |text: &&str| text.len() > SURE_DIGITS || !typed.is_normal();
        let decimal = cell.text().filter(may_have_more).and_then(|text| {
            number::decimal_in(&number::without_currency(text, self.field.unit), self.notation)
        });
        if is_long {
            return long(cell, decimal.filter(|_| number == typed), number);
        }
        // A fraction that is too small for the `f64` to show is still no whole number.
        if let Some(digits) =
            decimal.as_deref().map(significant_digits).filter(|digits| !digits.is_empty())
            && significant_digits(&format!("{typed:.*e}", digits.len().min(800) - 1)) != digits
        {
            let complaint =
                format!("is {}, which has more digits than a number keeps", quote(&cell.shown()));
            let help = format!("round it to {}, or declare the field as text", words::exact(typed));
            return Err(Fault::new(Code::InvalidValue, complaint, help));
        }
        Ok(Value::Number(number))
    }
}

/// A whole number past those that an `f64` holds: from the digits of its text, or else from the
/// `f64` if it has so few digits that none can be lost.
fn long(cell: &Cell<'_>, decimal: Option<String>, number: f64) -> Result<Value, Fault> {
    let shortest = number.to_string();
    let is_sure = significant_digits(&shortest).len() <= SURE_DIGITS;
    let whole = decimal.as_deref().map(|decimal| match decimal.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => decimal,
    });
    let has_same_digits = |typed: &&str| significant_digits(typed) == significant_digits(&shortest);
    let digits = match whole {
        Some(digits) if !digits.contains(['.', 'e', 'E']) => Some(digits),
        _ => (is_sure && whole.as_ref().is_none_or(has_same_digits)).then_some(&*shortest),
    };
    match digits.map(str::parse) {
        Some(Ok(whole)) => Ok(Value::integer(whole)),
        None if number.abs() < i64::MAX as f64 => Err(Fault::new(
            Code::InvalidValue,
            format!(
                "is about {}, but its cell does not keep its last digits",
                words::number(number)
            ),
            "set the cell's format to Text, and type every digit again",
        )),
        _ => Err(Fault::new(
            Code::OutOfRange,
            format!(
                "is {}, which is more than a whole number of 64 bits holds",
                quote(&cell.shown())
            ),
            "keep to 18 digits, or declare the field as text",
        )),
    }
}

/// The digits of a decimal, from the first to the last that is not 0.
fn significant_digits(decimal: &str) -> String {
    let mantissa = decimal.split(['e', 'E']).next().unwrap_or_default();
    String::from_iter(mantissa.chars().filter(char::is_ascii_digit)).trim_matches('0').into()
}
