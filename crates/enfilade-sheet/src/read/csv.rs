//! CSV and its relatives, with cells numbered as Excel would show them.

use std::collections::HashMap;
use std::io::{Read, Take};

use csv::{Reader, ReaderBuilder, StringRecord};

use super::{Reading, Refusal, csv_damage, encoding};
use crate::{Content, Formatting, Grid, Sheet, limits};

/// Of two that fit a file equally well the later wins, as it is rarer inside a cell.
const SEPARATORS: [u8; 4] = *b",|;\t";

/// Added as a last line. The csv crate lets an unclosed quote swallow the rest of a file, and
/// then it swallows this too.
const END: &str = "\u{4}";

pub(super) fn read(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let Reading { file, bytes, .. } = *reading;
    let file_name = file.rsplit(['/', '\\']).next().unwrap_or_default();
    let stem = file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem);
    if !reading.guide.wants(stem) {
        return Ok(Vec::new());
    }
    let (text, guess) = encoding::decode(bytes, reading.guide.encoding_of(stem))?;
    if let Some(encoding) = guess {
        reading.guide.assume(format!("{} is in the encoding {encoding}", file));
    }
    let mut text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n");
    if text.contains('\r') {
        text = text.replace('\r', "\n");
    }
    csv_damage::refuse_conflict(&text)?;
    text.extend(["\n", END]);

    let (separator, body) = declared_separator(&text)
        .unwrap_or_else(|| (sniff(&text, |cell| reading.guide.is_header(cell)), &text));
    Ok(vec![Sheet {
        separator: Some(separator),
        guessed_encoding: guess,
        ..parse(stem, body, separator)?
    }])
}

/// Excel's own first line, `sep=;`, which it does not count as a row.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (first, rest) = text.split_once('\n')?;
    match first.trim_matches('"').to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', separator, padding @ ..]
            if separator.is_ascii() && padding.iter().all(|byte| byte == separator) =>
        {
            Some((*separator, rest))
        }
        _ => None,
    }
}

fn reader(text: &str, separator: u8) -> Reader<Take<&[u8]>> {
    let mut builder = ReaderBuilder::new();
    builder
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(text.as_bytes().take(limits::CSV_ROW_BYTES))
}

/// The separator that brings out the most known headers, or else the most lines of equal width.
fn sniff(text: &str, is_header: impl Fn(&str) -> bool) -> u8 {
    let head = &text[..text.floor_char_boundary(1 << 18)];
    let fit = |&separator: &u8| {
        let (mut headers, mut widths) = (0, HashMap::new());
        for record in reader(head, separator).into_records().take(100).flatten() {
            headers += record.iter().take(200).filter(|cell| is_header(cell)).count();
            *widths.entry(record.len()).or_insert(0) += usize::from(record.len() > 1);
        }
        (headers, widths.into_values().max())
    };
    SEPARATORS.into_iter().max_by_key(fit).unwrap_or(b',')
}

fn parse(name: &str, text: &str, separator: u8) -> Result<Sheet, Refusal> {
    let (mut grid, mut widths) = (Grid::default(), Vec::new());
    let (mut records, mut record) = (reader(text, separator), StringRecord::new());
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
        csv_damage::refuse_swallowed_rows(&record, line, separator)?;
        for (column, cell) in (0..).zip(&record) {
            grid.push((line, column).into(), Content::Text(unquote(cell)), Formatting::default());
        }
        if widths.last().is_none_or(|&(_, width)| width != record.len() as u32) {
            widths.push((line, record.len() as u32));
        }
        line += 1;
    }
    grid.finish(&[]);
    Ok(Sheet { widths, ..Sheet::new(name, grid) })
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

    #[test]
    fn decimal_commas_do_not_pass_for_separators() {
        let sniff = |text| sniff(text, |cell| ["Name", "Id", "Accuracy"].contains(&cell));
        assert_eq!(sniff("Name;Accuracy\na;0,33\nb;0,5\n"), b';');
        assert_eq!(sniff("Enemies, pass 4, draft\n\nName\tAccuracy\na\t1\n"), b'\t');
        assert_eq!(sniff("Id,Cone\na;b,1\nc,2\n"), b',');
    }

    #[test]
    fn rows_are_numbered_as_excel_shows_them() {
        let sheet = parse("", &format!("\na,\"two\nlines\"\n\n\nb\n{END}"), b',').unwrap();
        assert_eq!(sheet.grid.lines().map(|line| line.number + 1).collect::<Vec<_>>(), [2, 5]);
    }

    #[test]
    fn an_endless_row_is_refused() {
        let row = "x".repeat(limits::CSV_ROW_BYTES as usize + 1);
        assert!(parse("", &row, b',').err().unwrap().is_too_large);
    }

    #[test]
    fn an_unclosed_quote_is_refused() {
        let refusal = parse("", &format!("a,b\nc,\"d\ne,f\n{END}"), b',').err().unwrap();
        assert_eq!(refusal.reason, "has a quote in row 2 that is never closed");
    }
}
