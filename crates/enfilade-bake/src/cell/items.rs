//! Parts the text of a `list of` or a `map of` into its items.

use std::borrow::Cow;

use super::list::{unbracketed, unquoted};

pub(super) const SEPARATORS: [char; 7] = [',', ';', '|', '\n', '，', '、', '；'];

/// The items as they are typed, each with the separator before it. A separator is part of an item
/// that is in double quotes or round brackets, and one after the last item is passed over.
pub(super) fn split(text: &str) -> Vec<(&str, &str)> {
    let (mut rest, mut before, mut items) = (unbracketed(text), "", Vec::new());
    while !rest.trim().is_empty() {
        let end = find_outside(rest, &SEPARATORS).unwrap_or(rest.len());
        items.push((before, rest[..end].trim()));
        let mark = rest[end..].chars().next().map_or(0, char::len_utf8);
        let after = rest[end + mark..].trim_start();
        (before, rest) = (&rest[end..rest.len() - after.len()], after);
    }
    items
}

/// Where the first of some marks is, outside the quotes or brackets that open an item or its value.
pub(super) fn find_outside(text: &str, marks: &[char]) -> Option<usize> {
    let (mut is_quoted, mut is_bracketed, mut is_escaped, mut may_open) =
        (false, false, false, true);
    for (at, letter) in text.char_indices() {
        match letter {
            _ if is_escaped => is_escaped = false,
            '\\' if is_quoted => is_escaped = true,
            '"' if is_quoted || may_open => is_quoted = !is_quoted,
            _ if is_quoted => {}
            '(' if at == 0 => is_bracketed = true,
            ')' => is_bracketed = false,
            _ if !is_bracketed && marks.contains(&letter) => return Some(at),
            _ => {}
        }
        may_open = "(,:=".contains(letter) || may_open && letter == ' ';
    }
    // A quote or bracket that is never closed is only a letter.
    (is_quoted || is_bracketed).then(|| text.find(marks)).flatten()
}

/// An item without its quotes, in which `\"` and `\\` stand for their second letters.
pub(super) fn unescaped(item: &str) -> Cow<'_, str> {
    let inner = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let Some(inner) = inner else { return unquoted(item).into() };
    let (mut letters, mut text) = (inner.chars().peekable(), String::new());
    while let Some(letter) = letters.next() {
        match letter {
            '"' => return item.into(),
            '\\' => text.push(letters.next_if(|next| matches!(next, '"' | '\\')).unwrap_or(letter)),
            _ => text.push(letter),
        }
    }
    text.into()
}

/// The numbers in a text that has only spaces between them. A unit stays with its number.
pub(super) fn at_spaces(text: &str) -> Vec<&str> {
    let (mut numbers, mut start, mut has_digit) = (Vec::new(), 0, false);
    for (at, letter) in text.char_indices() {
        has_digit |= letter.is_numeric();
        let next = text[at + letter.len_utf8()..]
            .trim_start_matches(['-', '−', '+', '.', '$', '€', '£', '¥']);
        if letter.is_whitespace() && has_digit && next.starts_with(char::is_numeric) {
            numbers.push(text[start..at].trim());
            (start, has_digit) = (at, false);
        }
    }
    numbers.push(text[start..].trim());
    numbers
}
