//! An entry as the XML inside a cell.

use crate::Stored;
use crate::edit::Entry;

/// The errors that a cell can store. Excel saves newer ones, such as `#SPILL!`, as `#VALUE!`.
pub(super) const ERRORS: [&str; 7] =
    ["#NULL!", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#N/A"];

#[derive(Default)]
pub(super) struct Contents {
    /// The cell's `t`.
    pub kind: Option<&'static str>,
    pub xml: String,
}

impl Contents {
    /// `x` is the namespace's prefix.
    pub(super) fn of(entry: &Entry, x: &str) -> Self {
        match entry {
            Entry::Value(Stored::Blank) => Self::default(),
            // Inline, so that the shared strings stay as they are.
            Entry::Value(Stored::Text(text)) => Self {
                kind: Some("inlineStr"),
                xml: format!(
                    r#"<{x}is><{x}t xml:space="preserve">{}</{x}t></{x}is>"#,
                    escape_text(text)
                ),
            },
            Entry::Value(value) => Self::saved(Some(value), x),
            Entry::Result(result) => Self::saved(result.as_ref(), x),
            Entry::Formula { text, result } => {
                let Self { kind, xml } = Self::saved(result.as_ref(), x);
                Self { kind, xml: format!("<{x}f>{}</{x}f>{xml}", escape(text)) }
            }
        }
    }

    fn saved(value: Option<&Stored>, x: &str) -> Self {
        let (kind, text) = match value {
            None => return Self::default(),
            Some(Stored::Number(number)) => (None, all_digits(*number)),
            Some(Stored::Flag(flag)) => (Some("b"), u8::from(*flag).to_string()),
            Some(Stored::Error(error)) if ERRORS.contains(&&**error) => (Some("e"), error.clone()),
            Some(Stored::Error(_)) => (Some("e"), "#VALUE!".into()),
            Some(Stored::Text(text)) => (Some("str"), escape_text(text)),
            Some(Stored::Blank) => (Some("str"), String::new()),
        };
        let space = if text.trim() == text { "" } else { r#" xml:space="preserve""# };
        Self { kind, xml: format!("<{x}v{space}>{text}</{x}v>") }
    }
}

/// The fewest digits that read back as the same number.
fn all_digits(number: f64) -> String {
    match number.abs() {
        0.0 => "0".into(),
        1e-7..1e16 => number.to_string(),
        _ => format!("{number:E}"),
    }
}

/// For an element's text. What XML cannot hold, or would change, is spelt as in `_x000D_`.
pub(super) fn escape(text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => xml += "&amp;",
            '<' => xml += "&lt;",
            '>' => xml += "&gt;",
            '\0'..='\u{8}' | '\u{b}'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {
                xml += &format!("_x{:04X}_", u32::from(character));
            }
            _ => xml.push(character),
        }
    }
    xml
}

/// Also keeps a text that only looks like such an escape from being read as one.
fn escape_text(text: &str) -> String {
    let mut pieces = text.split("_x");
    let mut guarded = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_code = piece.bytes().take(4).filter(u8::is_ascii_hexdigit).count() == 4;
        guarded.extend([if is_code { "_x005F_x" } else { "_x" }, piece]);
    }
    escape(&guarded)
}
