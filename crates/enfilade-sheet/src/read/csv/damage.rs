//! Damage from editing a CSV file as text, which would still parse and so must be looked for.

use csv::StringRecord;

use crate::Position;
use crate::read::Refusal;

/// Refuses what is not text at all, or is UTF-16 with nothing to say so.
pub(super) fn refuse_nul(text: &str) -> Result<(), Refusal> {
    let Some(at) = text.find('\0') else { return Ok(()) };
    let line = text[..at].matches('\n').count() + 1;
    Err(Refusal::unreadable(
        format!("is neither a workbook nor plain text: line {line} has a NUL character"),
        "save the table as .xlsx or as CSV UTF-8; if it is UTF-16 with no byte order mark, set \
         encoding = \"utf-16le\" (or \"utf-16be\") in enfilade.toml",
    ))
}

/// Refuses the markers of a merge conflict, since the rows of both sides would be baked.
pub(super) fn refuse_conflict(text: &str) -> Result<(), Refusal> {
    let is_marker = |line: &str| {
        // A title may be dressed as `<<<<<<< Infantry >>>>>>>`.
        [("<<<<<<<", '>'), (">>>>>>>", '<')].iter().any(|&(marker, other)| {
            let rest = line.trim_start_matches('"').strip_prefix(marker);
            rest.is_some_and(|it| !it.starts_with(['<', '>']) && !it.contains(other))
        })
    };
    text.lines().position(is_marker).map_or(Ok(()), |line| {
        Err(Refusal::unreadable(
            format!("has a merge conflict on line {}", line + 1),
            "keep the rows that you want, and delete the lines of <<<<<<<, ======= and >>>>>>>",
        ))
    })
}

/// Two stray quotes make one cell of all that is between them. Unlike a note of several lines,
/// such a cell has a row's worth of separators, with bare numbers among them.
pub(super) fn refuse_swallowed_rows(
    record: &StringRecord,
    line: u32,
    separator: u8,
) -> Result<(), Refusal> {
    let separator = char::from(separator);
    let holds_rows = |cell: &str| {
        let is_number = |it: &&str| {
            let digits = it.trim_start_matches('-').trim_end_matches('%');
            digits.replace(',', ".").parse::<f64>().is_ok()
        };
        let separators = cell.matches(separator).count();
        let numbers = || cell.split([separator, '\n']).filter(is_number).count();
        cell.contains('\n') && separators >= record.len().max(4) - 2 && 4 * numbers() >= separators
    };
    let is_suspect = record.as_slice().contains('\n');
    let column = is_suspect.then(|| record.iter().position(holds_rows)).flatten();
    column.map_or(Ok(()), |column| {
        let cell = Position { line, column: column as u32 };
        Err(Refusal::unreadable(
            format!("has a stray quote in {cell}, which makes one cell of the rows up to the next quote"),
            "delete the quote, or close it on its own line; if the cell is a note, put a space after its commas",
        ))
    })
}
