//! A CSV file's lines and cells as slices of its text, split where the reader splits them.

use crate::read::csv::{Dialect, content};

#[derive(PartialEq)]
pub(super) struct Line<'a> {
    /// Without its end. A quoted cell in it may have line breaks.
    pub text: &'a str,
    /// Empty only at the end of the file.
    pub end: &'a str,
    /// With their quotes and padding. An empty line has one.
    pub cells: Vec<&'a str>,
}

pub(super) fn lines(text: &str, dialect: Dialect) -> impl Iterator<Item = Line<'_>> {
    let mut rest = content(text);
    if dialect.is_declared {
        rest = rest.trim_start_matches(|it| !matches!(it, '\r' | '\n'));
        rest = &rest[line_end(rest).len()..];
    }
    std::iter::from_fn(move || {
        let line = (!rest.is_empty()).then(|| first_line(rest, dialect))?;
        rest = &rest[line.text.len() + line.end.len()..];
        Some(line)
    })
}

/// The line end that a text starts with, if any.
pub(super) fn line_end(text: &str) -> &str {
    &text
        [..["\r\n", "\r", "\n"].iter().find(|end| text.starts_with(**end)).map_or(0, |it| it.len())]
}

fn first_line(text: &str, dialect: Dialect) -> Line<'_> {
    let (mut cells, mut start) = (Vec::new(), 0);
    loop {
        let end = start + cell_length(&text.as_bytes()[start..], dialect);
        cells.push(&text[start..end]);
        if text.as_bytes().get(end) != Some(&dialect.separator) {
            return Line { text: &text[..end], end: line_end(&text[end..]), cells };
        }
        start = end + 1;
    }
}

fn cell_length(text: &[u8], dialect: Dialect) -> usize {
    let mut at = 0;
    // A doubled quote closes the cell, and at once opens it again.
    while dialect.has_quoting && text.get(at) == Some(&b'"') {
        at = memchr::memchr(b'"', &text[at + 1..]).map_or(text.len(), |inner| at + inner + 2);
    }
    memchr::memchr3(dialect.separator, b'\r', b'\n', &text[at..]).map_or(text.len(), |it| at + it)
}
