//! The cells of a file, and what must hold of them after an edit.

use std::collections::BTreeMap;

use encoding_rs::Encoding;
use enfilade_sheet::{Edits, Entry, Guide, Position, Sheet, SheetEdits, Stored, edit, read};

/// The only formula that is written. Others would be respelt when they are read.
const FORMULA: &str = "A1+1";

/// Reads every sheet.
struct All;

impl Guide for All {
    fn wants(&mut self, _: &str) -> bool {
        true
    }
    fn name_of<'a>(&self, stem: &'a str) -> &'a str {
        stem
    }
    fn encoding_of(&self, _: &str) -> Option<&'static Encoding> {
        None
    }
    fn skip(&mut self, _: String) {}
}

/// The first sheet of a file, unless that is refused.
pub fn sheet(file: &[u8]) -> Option<Sheet> {
    let sheets = read("Enemies.csv", file, &mut All).ok()?;
    sheets.into_iter().next().filter(|sheet| !sheet.grid.overflowed)
}

/// Each cell that has anything in it: its value, and its formula.
pub fn of(sheet: &Sheet) -> BTreeMap<Position, (Stored, Option<String>)> {
    let values = sheet.grid.lines().flat_map(|line| line.cells()).map(|cell| cell.position);
    let formulas = sheet.formulas.iter().flat_map(|it| it.cells()).map(|cell| cell.position);
    let cells = values.chain(formulas).map(|at| {
        (at, (as_read(&sheet.grid.stored(at), sheet), sheet.formula(at).map(|it| it.text(at))))
    });
    cells.filter(|(_, cell)| *cell != (Stored::Blank, None)).collect()
}

/// A value without what no reader heeds: the spaces round a text, and its type in a CSV file.
fn as_read(value: &Stored, sheet: &Sheet) -> Stored {
    if matches!(value, Stored::Number(_) | Stored::Flag(_)) && !sheet.is_csv() {
        return value.clone();
    }
    let is_blank = |it: char| it.is_whitespace() || matches!(it, '\u{200b}' | '\u{feff}');
    match value.to_string().trim_matches(is_blank) {
        "" => Stored::Blank,
        text => Stored::Text(text.replace("\r\n", "\n").replace('\r', "\n")),
    }
}

/// The edits in the first line, and the bytes after it. `|` parts the edits: `B2:text` fills a cell,
/// `B2:=` gives it a formula, and `-3` removes a line. `~` is a line break.
pub fn edits_and_rest(data: &[u8]) -> (SheetEdits, &[u8]) {
    let mut parts = data.splitn(2, |&byte| byte == b'\n');
    let mut edits = SheetEdits::default();
    for word in String::from_utf8_lossy(parts.next().unwrap_or_default()).split('|') {
        edits.removed_lines.extend(word.strip_prefix('-').and_then(|it| it.parse::<u32>().ok()));
        let Some((address, text)) = word.split_once(':') else { continue };
        let entry = match (text, text.parse::<f64>()) {
            ("", _) => Entry::Value(Stored::Blank),
            ("=", _) => Entry::Formula { text: FORMULA.into(), result: Some(Stored::Number(7.0)) },
            ("TRUE", _) => Entry::Value(Stored::Flag(true)),
            (_, Ok(number)) if number.is_finite() => Entry::Value(Stored::Number(number)),
            _ => Entry::Value(Stored::Text(text.replace('~', "\n"))),
        };
        // A far cell pads a CSV file to its size, which is slow and no fault.
        let at = Position::parse(address).filter(|at| at.line < 100 && at.column < 100);
        edits.cells.extend(at.map(|at| (at, entry)));
    }
    (edits, parts.next().unwrap_or_default())
}

/// Edits a file, and panics unless that is refused or changes just the cells that it names.
pub fn check_edit(file: &[u8], edits: SheetEdits) {
    let all = Edits { sheets: [("Enemies".into(), edits.clone())].into(), names: Vec::new() };
    let edited = edit("Enemies.csv", file, &all, &mut All);
    let (Some(old), Ok(edited)) = (sheet(file), edited) else { return };

    let mut expected = of(&old);
    for (at, entry) in edits.cells {
        let cell = match entry {
            Entry::Value(value) => (as_read(&value, &old), None),
            Entry::Formula { text, result } => (result.unwrap_or_default(), Some(text)),
            Entry::Result(_) => unreachable!("no edit is read as one"),
        };
        expected.insert(at, cell);
    }
    let removed = if old.is_csv() { edits.removed_lines } else { Default::default() };
    expected.retain(|at, cell| *cell != (Stored::Blank, None) && !removed.contains(&at.line));
    let expected = expected.into_iter().map(|(at, cell)| {
        (Position { line: at.line - removed.range(..at.line).count() as u32, ..at }, cell)
    });
    assert_same(&of(&sheet(&edited).expect("the edited file reads")), &expected.collect());
}

/// Panics with the first cell that differs.
pub fn assert_same(
    found: &BTreeMap<Position, (Stored, Option<String>)>,
    expected: &BTreeMap<Position, (Stored, Option<String>)>,
) {
    for at in found.keys().chain(expected.keys()) {
        // As text, so that a value that is not a number equals itself.
        assert_eq!(format!("{:?}", found.get(at)), format!("{:?}", expected.get(at)), "in {at}");
    }
}
