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
use super::{Edits, Entry, Obstacle, SheetEdits, is_on_the_sheet};
use crate::read::csv::{read_text, stem_and_extension};
use crate::{Guide, Refusal};

const SAVE_AS: &str = "save the table as an Excel workbook (.xlsx)";

const NO_FORMULAS: Obstacle =
    Obstacle { reason: "is in a CSV file and so cannot hold a formula", help: SAVE_AS };
const UNENCODABLE: Obstacle = Obstacle {
    reason: "would hold a character that the file's encoding does not have",
    help: "save the file as CSV UTF-8",
};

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
    let dialect_of = |text| read_text("", extension, text, false).map(|(_, dialect)| dialect);
    let dialect = dialect_of(&old.text)?;

    let old_lines = Vec::from_iter(lines(&old.text, dialect));
    let habits = Habits::of(&old.text, &old_lines, dialect);
    let mut patch = Patch::new(&old.text);
    let (content, texts) = (lines::content(&old.text), texts(edits, &old)?);
    table::edit(content, &old_lines, &texts, &edits.removed_lines, &habits, &mut patch)?;

    // The dialect is guessed from the cells, so new cells could change how the others are read.
    let text = patch.apply()?;
    let reads_alike =
        dialect_of(&text).is_ok_and(|new| lines(&text, new).eq(lines(&text, dialect)));
    let new = old.splice(patch.splices());
    new.filter(|new| reads_alike && Decoded::new(new, setting).text == text).ok_or_else(|| {
        Refusal::unreadable(
            "would no longer be read as the same table after the change",
            "save it as CSV UTF-8 with a first line such as sep=, or as an Excel workbook (.xlsx)",
        )
    })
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
        if !is_on_the_sheet(position) {
            return Err(Obstacle::OFF_THE_SHEET.at(position));
        }
        if text.contains('\0') || !file.can_hold(&text) {
            return Err(UNENCODABLE.at(position));
        }
        texts.insert(position, text);
    }
    Ok(texts)
}
