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

/// A number as a spreadsheet's default format, General, shows it: to 15 digits.
pub fn general(value: f64) -> String {
    let value: f64 = format!("{value:.14e}").parse().unwrap_or(value);
    if value == 0.0 || (1e-7..1e15).contains(&value.abs()) {
        format!("{}", value + 0.0)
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
