//! What any cell's text is taken to say, whichever field it is under.

use unicode_normalization::UnicodeNormalization;

/// A sheet, column or row whose name starts like a comment is switched off.
pub(crate) fn is_off(name: &str) -> bool {
    name.starts_with('#') || name.starts_with("//")
}

pub(crate) fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

/// In NFC, so that an accent typed on a Mac is the accent typed on Windows.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// A number as the format General shows it: to 15 digits.
pub(crate) fn general(value: f64) -> String {
    let value: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-7..1e15).contains(&value.abs()) {
        format!("{}", value + 0.0)
    } else {
        format!("{value:e}")
    }
}
