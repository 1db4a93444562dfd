//! A user's text, made safe for a terminal or a log.

use unicode_width::UnicodeWidthChar;

/// Characters that a terminal or a log would act on instead of showing.
fn is_unprintable(letter: char) -> bool {
    letter.is_control()
        || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{200e}' | '\u{200f}')
}

/// A user's text with line breaks, escapes and direction overrides replaced by visible marks.
pub fn printable(text: &str) -> String {
    let mark = |letter: char| match letter {
        '\n' | '\r' => '↵',
        '\t' => ' ',
        letter if is_unprintable(letter) => '�',
        letter => letter,
    };
    text.chars().map(mark).collect()
}

/// Breaks up what a CI runner would obey as a command. GitHub's obeys `::` at the start of a line,
/// and `##[` anywhere in one.
pub fn inert(lines: &str) -> String {
    let lines = lines.replace("##[", "## [");
    let defuse = |line: &str| {
        if line.trim_start().starts_with("::") {
            line.replacen("::", ": :", 1)
        } else {
            line.into()
        }
    };
    lines.split_inclusive('\n').map(defuse).collect()
}

pub fn into_printable(text: String) -> String {
    if text.contains(is_unprintable) { printable(&text) } else { text }
}

/// Printable, and at most `width` columns wide.
pub fn shorten(text: &str, width: usize) -> String {
    let mut used = 0;
    // A letter of no width still counts, or a cell could hold any number of them.
    let overflow = text.char_indices().find(|(_, letter)| {
        used += letter.width().unwrap_or(1).max(1);
        used > width
    });
    match overflow {
        Some((end, _)) => printable(&text[..end]) + "…",
        None => printable(text),
    }
}

/// A user's text, to go inside a sentence.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text, 60))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_and_line_breaks_become_marks() {
        assert_eq!(printable("a\u{1b}[2J\nb\u{202e}\u{9b}"), "a�[2J↵b��");
    }

    #[test]
    fn no_line_is_a_runner_command() {
        assert_eq!(inert("a ::b\n  :::stop\nc ###[d]"), "a ::b\n  : ::stop\nc ### [d]");
    }

    #[test]
    fn long_text_is_cut_by_its_width() {
        assert_eq!(shorten("狙撃手狙撃手", 5), "狙撃…");
        assert_eq!(shorten(&"\u{301}".repeat(70_000), 3).chars().count(), 4);
    }
}
