//! A user's text inside Markdown.

use enfilade_bake::words::printable;

/// Text that shows as itself in a paragraph or a table's cell: no markup, HTML, link or mention.
pub(crate) fn text(text: &str) -> String {
    let printable = printable(text);
    let letters = Vec::from_iter(printable.chars());
    let mut escaped = String::with_capacity(text.len());
    for (at, &letter) in letters.iter().enumerate() {
        let is_word = |at: usize| letters.get(at).is_some_and(|letter| letter.is_alphanumeric());
        match letter {
            // Inside a word it makes no emphasis, and field names are full of it.
            '_' if at > 0 && is_word(at - 1) && is_word(at + 1) => escaped.push('_'),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            // GitHub finds mentions, references and addresses after unescaping, so they are broken up.
            '@' | '#' => escaped.extend(["\\", letter.encode_utf8(&mut [0; 4]), "&#8203;"]),
            ':' if letters
                .get(at + 1)
                .is_some_and(|next| !next.is_whitespace() && !next.is_numeric()) =>
            {
                escaped.push_str(":&#8203;");
            }
            '.' if letters[..at].ends_with(&['w', 'w', 'w']) => escaped.push_str("&#8203;."),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '$' => escaped.extend(['\\', letter]),
            letter => escaped.push(letter),
        }
    }
    escaped
}

/// One row of a table.
pub(crate) fn row<T: AsRef<str>>(cells: impl IntoIterator<Item = T>) -> String {
    String::from_iter(cells.into_iter().map(|cell| format!("| {} ", text(cell.as_ref())))) + "|\n"
}

/// A table's header, with the rule under it.
pub(crate) fn header(cells: &[&str]) -> String {
    row(cells) + &"|---".repeat(cells.len()) + "|\n"
}

#[cfg(test)]
mod tests {
    use super::text;

    #[test]
    fn markup_stays_text() {
        assert_eq!(text("max_fire_distance is 20 m"), "max_fire_distance is 20 m");
        assert_eq!(text("<b>|\n![a](b) _c_"), "&lt;b&gt;\\|↵!\\[a\\](b) \\_c\\_");
        assert_eq!(text("@all http://a"), "\\@&#8203;all http:&#8203;//a");
    }
}
