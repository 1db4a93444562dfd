//! What any cell's text is taken to say, whichever field it is under.

use unicode_normalization::UnicodeNormalization;

/// A sheet, column or row whose name starts like a comment is switched off.
pub fn is_off(name: &str) -> bool {
    name.starts_with('#') || name.starts_with("//")
}

/// A name without the mark that switches it off.
pub fn switched_on(name: &str) -> &str {
    name.trim_start_matches(['#', '/'])
}

pub fn is_none(text: &str) -> bool {
    text.eq_ignore_ascii_case("none")
}

pub fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

/// In NFC, so that an accent typed on a Mac is the accent typed on Windows.
pub fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Whether a stored number can vouch for every digit before its point. From 2⁵³ on, several whole
/// numbers are stored as one.
pub fn has_all_digits(value: f64) -> bool {
    value.abs() < (1u64 << 53) as f64
}

/// Without the noise past the 15 digits that a spreadsheet shows. A whole number has none.
pub(crate) fn significant(value: f64) -> f64 {
    let is_exact = value.fract() == 0.0 && has_all_digits(value);
    // Adding 0 takes the sign off -0.
    0.0 + if is_exact { value } else { format!("{value:.14e}").parse().unwrap_or(value) }
}

/// A number as a spreadsheet's default format, General, shows it, but with all of a whole number.
pub fn general(value: f64) -> String {
    let value = significant(value);
    if value == 0.0 || value.abs() >= 1e-7 && has_all_digits(value) {
        value.to_string()
    } else {
        format!("{value:e}")
    }
}

/// A formula's error as CSV files keep it, in any language: `#DIV/0!`, `#WERT!`, `Err:502`.
pub fn is_error(text: &str) -> bool {
    match text.strip_prefix('#') {
        Some("N/A" | "NV" | "N/D") => true,
        Some(word) => word.strip_suffix(['!', '?']).is_some_and(|word| {
            word.len() >= 3 && word.chars().all(|c| c.is_uppercase() || "/0¡¿".contains(c))
        }),
        None => text.strip_prefix("Err:").is_some_and(|code| code.parse::<u16>().is_ok()),
    }
}

/// What a word for yes or no says.
pub fn as_flag(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "wahr" | "vrai" | "on" | "1" | "x" | "✓" | "✔" => Some(true),
        "no" | "n" | "false" | "falsch" | "faux" | "off" | "0" => Some(false),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::is_error;

    #[test]
    fn errors_are_told_from_switched_off_names() {
        assert!(
            ["#REF!", "#DIV/0!", "#NAME?", "#N/A", "#WERT!", "Err:502"].into_iter().all(is_error)
        );
        assert!(!["#flamer", "# TODO!", "#", "Err: none"].into_iter().any(is_error));
    }
}
