//! A user's text in a comment or a string, where it must stay text.

const COMMENT_WIDTH: usize = 88;

/// Whether a character could end a line, or hide or reorder what a reader sees.
fn is_unsafe(letter: char) -> bool {
    letter.is_control()
        || letter.is_whitespace() && letter != ' '
        || matches!(letter, '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}')
}

/// A text as lines of plain words.
pub(super) fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(|it| it == ' ' || is_unsafe(it)).filter(|word| !word.is_empty()) {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < COMMENT_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// A comment whose lines each start with `mark`, and are made safe by `escape`.
pub(super) fn comment(mark: &str, text: &str, escape: fn(&str) -> String) -> String {
    wrapped(text).iter().map(|line| format!("{mark} {}\n", escape(line))).collect()
}

/// A string in double quotes. `escape` spells a character of 16 bits by its number.
pub(super) fn quoted(text: &str, escape: fn(u32) -> String) -> String {
    let spelled = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if is_unsafe(letter) => escape(letter.into()),
        _ => letter.into(),
    });
    format!("\"{}\"", String::from_iter(spelled))
}
