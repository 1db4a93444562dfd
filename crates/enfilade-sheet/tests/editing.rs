//! An edit changes what it names, and nothing else.

#[path = "editing/csv.rs"]
mod csv;
#[path = "editing/random.rs"]
mod random;
#[path = "editing/xlsx.rs"]
mod xlsx;

use std::io::{Cursor, read_to_string};

use encoding_rs::Encoding;
use enfilade_sheet::{Edits, Entry, Guide, Position, SheetEdits, Stored};
use zip::ZipArchive;

/// Reads every sheet, in this encoding.
struct All(Option<&'static Encoding>);

impl Guide for All {
    fn wants(&mut self, _: &str) -> bool {
        true
    }
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        stem
    }
    fn encoding_of(&self, _: &str) -> Option<&'static Encoding> {
        self.0
    }
    fn skip(&mut self, _: String) {}
}

const BLANK: Entry = Entry::Value(Stored::Blank);

fn number(number: f64) -> Entry {
    Entry::Value(Stored::Number(number))
}

fn text(text: &str) -> Entry {
    Entry::Value(Stored::Text(text.into()))
}

/// Edits to the sheet `S`.
fn edits(cells: &[(&str, Entry)], removed: &[u32]) -> Edits {
    let cells = cells.iter().map(|(at, entry)| (Position::parse(at).unwrap(), entry.clone()));
    of_sheet(SheetEdits {
        cells: cells.collect(),
        removed_lines: removed.iter().copied().collect(),
    })
}

fn of_sheet(edits: SheetEdits) -> Edits {
    Edits { sheets: [("S".into(), edits)].into(), names: Vec::new() }
}

/// The name and the text of each part, in order.
fn parts(workbook: &[u8]) -> Vec<(String, String)> {
    let mut zip = ZipArchive::new(Cursor::new(workbook)).unwrap();
    Vec::from_iter((0..zip.len()).map(|index| {
        let part = zip.by_index(index).unwrap();
        (String::from_utf8_lossy(part.name_raw()).into(), read_to_string(part).unwrap())
    }))
}
