//! CSV and its relatives, with cells numbered as Excel would show them.

mod damage;
mod quotes;
mod separator;

use std::io::Read;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::UTF_8;

use super::{Reading, Refusal};
use crate::{Content, Formatting, Grid, Marks, Sheet, is_dash, limits};

/// Added as a last line. The csv crate lets an unclosed quote swallow the rest of a file, and
/// then it swallows this too.
const END: &str = "\u{4}";

/// How a file parts its cells.
#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub separator: u8,
    /// Its first line is `sep=`, and no row.
    pub is_declared: bool,
    /// A quote at the start of a cell encloses it.
    pub has_quoting: bool,
}

/// The text without the Ctrl+Z that old programs end a file with.
pub(crate) fn content(text: &str) -> &str {
    text.trim_end_matches('\u{1a}')
}

pub(crate) fn stem_and_extension(file: &str) -> (&str, &str) {
    let file_name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    file_name.rsplit_once('.').unwrap_or((file_name, ""))
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let Reading { file, bytes, .. } = *reading;
    let (stem, extension) = stem_and_extension(file);
    let name = reading.guide.name_of(stem);
    if !reading.guide.wants(name) {
        return Ok(Vec::new());
    }
    let setting = reading.guide.encoding_of(name);
    // A byte order mark overrules the encoding.
    let (text, _, is_malformed) = setting.unwrap_or(UTF_8).decode(bytes);
    if setting.is_none() {
        damage::refuse_nul(&text)?;
    }
    Ok(vec![read_text(name, extension, &text, is_malformed)?.0])
}

pub(crate) fn read_text(
    name: &str,
    extension: &str,
    text: &str,
    is_malformed: bool,
) -> Result<(Sheet, Dialect), Refusal> {
    let mut text = content(text).replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    damage::refuse_conflict(&text)?;

    let (separator, start) = match separator::declared(&text) {
        Some((separator, body)) => (separator, text.len() - body.len()),
        None => (separator::of_structure(&text, extension)?, 0),
    };
    text.extend(["\n", END]);
    let body = &text[start..];
    let has_quoting = separator != b'\t' || quotes::encloses_cells_between_tabs(body.as_bytes());
    let dialect = Dialect { separator, is_declared: start > 0, has_quoting };
    Ok((parse(name, body, dialect, is_malformed)?, dialect))
}

/// `is_malformed` says that some of the file's bytes did not decode.
fn parse(name: &str, text: &str, dialect: Dialect, is_malformed: bool) -> Result<Sheet, Refusal> {
    let Dialect { separator, has_quoting, .. } = dialect;
    let mut records = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .quoting(has_quoting)
        .from_reader(text.as_bytes().take(limits::CSV_ROW_BYTES));
    let (mut grid, mut widths, mut record) = (Grid::default(), Vec::new(), StringRecord::new());
    let mut line = 0;
    while !grid.overflowed {
        let start = records.position().byte() as usize;
        records.get_mut().set_limit(limits::CSV_ROW_BYTES);
        let found = records.read_record(&mut record);
        if records.get_ref().limit() == 0 {
            return Err(Refusal::too_large(format!("has more than 16 MiB in row {}", line + 1)));
        }
        if !found.map_err(Refusal::damaged)? {
            return Err(Refusal::unreadable(
                format!("has a quote in row {line} that is never closed"),
                "close the quote, or save the file from the spreadsheet again",
            ));
        }
        if records.position().byte() as usize == text.len() && record.as_slice() == END {
            break;
        }
        // The csv crate skips empty lines, but they are rows in a spreadsheet.
        line += text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count() as u32;
        damage::refuse_swallowed_rows(&record, line, separator)?;
        for (column, cell) in (0..).zip(&record) {
            let is_undecoded = is_malformed && cell.contains(char::REPLACEMENT_CHARACTER);
            let is_padded_dash =
                cell.starts_with(' ') && cell.ends_with(' ') && is_dash(cell.trim());
            let marks =
                Marks::UNDECODED.when(is_undecoded).and(Marks::PADDED_DASH.when(is_padded_dash));
            let formatting = Formatting { marks, ..Formatting::default() };
            grid.push((line, column).into(), Content::Text(unquote(cell)), formatting);
        }
        if widths.last().is_none_or(|&(_, width)| width != record.len() as u32) {
            widths.push((line, record.len() as u32));
        }
        line += 1;
    }
    grid.finish(&[]);
    Ok(Sheet { separator: Some(separator), widths, ..Sheet::new(name, grid) })
}

/// Takes off the `="007"` with which exports keep leading zeros, and quotes that follow a space.
fn unquote(cell: &str) -> &str {
    let opened = cell.strip_prefix("=\"").or_else(|| cell.strip_prefix(" \""));
    let inner = opened.and_then(|rest| rest.trim_end().strip_suffix('"'));
    inner.filter(|inner| !inner.contains('"')).unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    const COMMAS: Dialect = Dialect { separator: b',', is_declared: false, has_quoting: true };

    #[test]
    fn rows_are_numbered_as_excel_shows_them() {
        let sheet = parse("", &format!("\na,\"two\nlines\"\n\n\nb\n{END}"), COMMAS, false).unwrap();
        assert_eq!(sheet.grid.lines().map(|line| line.number + 1).collect::<Vec<_>>(), [2, 5]);
    }

    #[test]
    fn an_endless_row_is_refused() {
        let row = "x".repeat(limits::CSV_ROW_BYTES as usize + 1);
        assert!(parse("", &row, COMMAS, false).err().unwrap().is_too_large);
    }

    #[test]
    fn an_unclosed_quote_is_refused() {
        let refusal = parse("", &format!("a,b\nc,\"d\ne,f\n{END}"), COMMAS, false).err().unwrap();
        assert_eq!(refusal.reason, "has a quote in row 2 that is never closed");
    }
}
