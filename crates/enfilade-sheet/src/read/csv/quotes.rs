//! Which quotes enclose a cell, and which are only part of its text.

/// The length of the quoted cell that a text starts with, if it starts with one that closes just
/// before one of the `separators` or the end of a line.
pub(super) fn quoted_length(text: &[u8], separators: &[u8]) -> Option<usize> {
    let mut rest = text.strip_prefix(b"\"")?;
    loop {
        rest = &rest[memchr::memchr(b'"', rest)? + 1..];
        let Some(after_pair) = rest.strip_prefix(b"\"") else { break };
        rest = after_pair;
    }
    let cell = &text[..text.len() - rest.len()];
    let next = rest.iter().find(|&&byte| byte != b' ');
    let ends_a_cell = next.is_none_or(|byte| *byte == b'\n' || separators.contains(byte));
    // Nobody types a tab into a note, so these are rows between two stray quotes.
    let holds_rows = cell.contains(&b'\t') && cell.contains(&b'\n');
    (ends_a_cell && !holds_rows).then_some(cell.len())
}

/// Whether a tab-separated file quotes its cells, as Excel does. Most other programs do not, and
/// there a cell may start with a quote that does not enclose it: `"Halt!" he said`.
pub(super) fn encloses_cells_between_tabs(text: &[u8]) -> bool {
    let mut at = 0;
    while let Some(distance) = memchr::memchr(b'"', &text[at..]) {
        at += distance;
        let starts_a_cell = matches!(text[..at].last(), None | Some(b'\t' | b'\n'));
        let length = if starts_a_cell { quoted_length(&text[at..], b"\t") } else { Some(1) };
        let Some(length) = length else { return false };
        at += length;
    }
    true
}
