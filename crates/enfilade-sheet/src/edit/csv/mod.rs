//! Edits to CSV and its relatives.

mod encoding;
mod habits;
mod lines;
mod table;

use std::collections::BTreeMap;

use encoding::Decoded;
use habits::Habits;
use lines::lines;
use table::Texts;

use super::patch::Patch;
use super::{CellRefusal, Edits, Entry, SheetEdits};
use crate::grid::trimmed;
use crate::read::csv::{content, read_text, stem_and_extension};
use crate::{Grid, Guide, Position, Refusal};

const SAVE_AS: &str = "save the table as an Excel workbook (.xlsx)";

const NO_FORMULAS: CellRefusal =
    CellRefusal { reason: "is in a CSV file and so cannot hold a formula", help: SAVE_AS };
const UNENCODABLE: CellRefusal = CellRefusal {
    reason: "would hold a character that the file's encoding does not have",
    help: "save the file as CSV UTF-8",
};
const MISREAD: CellRefusal =
    CellRefusal { reason: "would not be read back as the text that it was given", help: SAVE_AS };

pub(super) fn edit(
    file: &str,
    bytes: &[u8],
    edits: &Edits,
    guide: &mut dyn Guide,
) -> Result<Vec<u8>, Refusal> {
    if edits.sheets.len() > 1 || edits.names.iter().any(|it| it.formula.is_some()) {
        return Err(Refusal::unreadable("can hold only one sheet, and no defined names", SAVE_AS));
    }
    let Some(edits) = edits.sheets.values().next() else { return Ok(bytes.into()) };
    let (stem, extension) = stem_and_extension(file);
    let setting = guide.encoding_of(guide.name_of(stem));
    let old = Decoded::new(bytes, setting);
    if old.text.contains('\0') {
        return Err(Refusal::unreadable("is neither a workbook nor plain text", SAVE_AS));
    }
    let (_, dialect) = read_text("", extension, &old.text, false)?;

    let old_lines = Vec::from_iter(lines(&old.text, dialect));
    let habits = Habits::of(&old.text, &old_lines, dialect);
    let mut patch = Patch::new(&old.text);
    let (content, texts) = (content(&old.text), texts(edits, &old)?);
    table::edit(content, &old_lines, &texts, &edits.removed_lines, &habits, &mut patch)?;

    // The dialect is guessed from the cells, so new cells could change how the others are read.
    let text = patch.apply()?;
    let read = read_text("", extension, &text, false).ok();
    let read = read.filter(|&(_, new)| lines(&text, new).eq(lines(&text, dialect)));
    if let Some(position) = read.as_ref().and_then(|(it, _)| misread(&it.grid, &texts, edits)) {
        return Err(MISREAD.at(position));
    }
    let new = old.splice(patch.splices());
    new.filter(|new| read.is_some() && Decoded::new(new, setting).text == text).ok_or_else(|| {
        Refusal::unreadable(
            "would no longer be read as the same table after the change",
            "save it as CSV UTF-8 with a first line such as sep=, or as an Excel workbook (.xlsx)",
        )
    })
}

/// The first text that the edited file does not give back, as it would give `007` for `="007"`.
fn misread(edited: &Grid, texts: &Texts, edits: &SheetEdits) -> Option<Position> {
    let removed = Vec::from_iter(&edits.removed_lines);
    let differs = |(at, text): &(&Position, &String)| {
        let line = at.line - removed.partition_point(|&&line| line < at.line) as u32;
        let read = edited.stored(Position { line, ..**at }).to_string();
        read != trimmed(text).replace("\r\n", "\n").replace('\r', "\n")
    };
    texts.iter().find(differs).map(|(&at, _)| at).filter(|_| !edited.overflowed)
}

/// What is to be written in the lines that stay.
fn texts(edits: &SheetEdits, file: &Decoded<'_>) -> Result<Texts, Refusal> {
    let mut texts = BTreeMap::new();
    for (&position, entry) in &edits.cells {
        let Entry::Value(value) = entry else { return Err(NO_FORMULAS.at(position)) };
        if edits.removed_lines.contains(&position.line) {
            continue;
        }
        let text = value.to_string();
        if !position.is_on_a_sheet() {
            return Err(CellRefusal::OFF_THE_SHEET.at(position));
        }
        if text.contains('\0') || !file.can_hold(&text) {
            return Err(UNENCODABLE.at(position));
        }
        texts.insert(position, text);
    }
    Ok(texts)
}
