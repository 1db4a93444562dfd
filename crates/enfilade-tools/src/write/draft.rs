//! A project's files with some edits made, in memory.

use std::collections::BTreeMap;

use enfilade_bake::diagnostic::Report;
use enfilade_bake::pipeline::{choose_sheets, with_blocks};
use enfilade_bake::{Diagnostic, Input, Options};
use enfilade_sheet::formula::Calculation;
use enfilade_sheet::{
    Edits, Entry, Refusal, Sheet, SheetEdits, Spot, Stored, is_editable, type_in,
};

use super::entry::number_entry;
use crate::what_if::OpenProject;

/// How often the result is read back. A cell's format, and a new column's unit, show only once the
/// cell has a value, so each reading may find another number to retype.
const MOST_READINGS: usize = 3;

pub(crate) struct Draft<'a> {
    inputs: &'a [Input],
    options: &'a Options,
    /// All the sheets of each input, if they have been read already.
    pub sheets: &'a [Vec<Sheet>],
    /// By file.
    pub edits: BTreeMap<String, Edits>,
    /// The cells that must read as these literals, whatever was put there.
    pub meant: Vec<(Spot, String)>,
}

/// The files as they would be saved, and their bake.
pub(crate) struct Drafted {
    /// Only those that have changed and can be written.
    pub files: Vec<Input>,
    pub project: Result<OpenProject, Vec<Diagnostic>>,
}

/// The files with their edits, and what a bake reads from them.
struct Reading {
    inputs: Vec<Input>,
    sheets: Vec<Sheet>,
    report: Report,
}

impl<'a> Draft<'a> {
    pub(crate) fn new(inputs: &'a [Input], options: &'a Options) -> Self {
        Self { inputs, options, sheets: &[], edits: BTreeMap::new(), meant: Vec::new() }
    }

    pub(crate) fn sheet(&mut self, spot: &Spot) -> &mut SheetEdits {
        self.edits
            .entry(spot.file.clone())
            .or_default()
            .sheets
            .entry(spot.sheet.clone())
            .or_default()
    }

    pub(crate) fn put(&mut self, spot: &Spot, entry: Entry) {
        self.sheet(spot).cells.insert(spot.position, entry);
    }

    /// Makes the edits, reads the new bytes back, and bakes them.
    pub(crate) fn finish(mut self) -> Result<Drafted, String> {
        let Reading { inputs, sheets, report } = self.settle()?;
        let changed = inputs.iter().zip(self.inputs).filter(|(new, old)| new.bytes != old.bytes);
        let files = changed.map(|(new, _)| new.clone()).collect();
        Ok(Drafted { files, project: OpenProject::of_sheets(inputs, sheets, self.options, report) })
    }

    /// Retypes the numbers that do not read as they are meant, and gives the final reading.
    fn settle(&mut self) -> Result<Reading, String> {
        if self.meant.is_empty() {
            return self.read_back(true);
        }
        let mut sheets = self.edits.values().flat_map(|file| file.sheets.values());
        let removes_lines = sheets.any(|sheet| !sheet.removed_lines.is_empty());
        for _ in 0..MOST_READINGS {
            let (reading, settings) = (self.read_back(false)?, &self.options.settings);
            let wrong = with_blocks(reading.sheets.clone(), settings, |blocks| {
                let entries = self.meant.iter().filter_map(|(spot, literal)| {
                    Some((spot, number_entry(blocks, spot, literal, settings)?))
                });
                let wrong = entries.filter(|(_, entry)| !entry.is_there);
                Vec::from_iter(wrong.map(|(spot, entry)| (spot.clone(), entry.stored)))
            });
            match wrong.is_empty() {
                true if removes_lines => break,
                true => return Ok(reading),
                false => wrong.into_iter().for_each(|(spot, it)| self.put(&spot, Entry::Value(it))),
            }
        }
        self.read_back(true)
    }

    /// Until it `is_final`, no line is removed, so that the cells stay where the edits have them.
    fn read_back(&self, is_final: bool) -> Result<Reading, String> {
        let (mut inputs, mut unwritten) = (self.inputs.to_vec(), Vec::new());
        let mut known = Vec::new();
        for (at, input) in inputs.iter_mut().enumerate() {
            match self.edits.get(&input.name).cloned() {
                Some(mut edits) if is_editable(&input.bytes) => {
                    if !is_final {
                        edits.sheets.values_mut().for_each(|sheet| sheet.removed_lines.clear());
                    }
                    let edited = self.edited(input, edits);
                    let (new, sheets) =
                        edited.map_err(|why| format!("{} {}", input.name, why.reason))?;
                    *input = new;
                    known.push(sheets);
                }
                edits => {
                    unwritten.extend(edits.into_iter().flat_map(|it| values(&input.name, it)));
                    known.push(self.sheets.get(at).cloned());
                }
            }
        }
        let mut report = Report::default();
        let mut sheets = choose_sheets(&inputs, |at| known[at].take(), self.options, &mut report);
        type_in(&mut sheets, &unwritten);
        Ok(Reading { inputs, sheets, report })
    }

    /// A file with its edits, and with new saved results for the formulas that follow from them. If
    /// there are none, its sheets come with it.
    fn edited(
        &self,
        input: &Input,
        mut edits: Edits,
    ) -> Result<(Input, Option<Vec<Sheet>>), Refusal> {
        let settings = &self.options.settings;
        let first = input.edited(&edits, settings)?;
        let sheets = first.all_sheets(settings)?;
        let Some(book) =
            sheets.iter().find_map(|sheet| Some(sheet.formulas.as_ref()?.calculation.book.clone()))
        else {
            return Ok((first, Some(sheets)));
        };
        let cells = edits.sheets.iter().flat_map(|(sheet, own)| {
            own.cells.keys().filter_map(|&position| book.cell(sheet, position))
        });
        let users = edits.names.iter().flat_map(|name| book.users_of(&name.name));
        let changed = Vec::from_iter(cells.chain(users));
        let results = Calculation::of_all(book.clone()).after_edit(&changed).0;
        if results.is_empty() {
            return Ok((first, Some(sheets)));
        }
        for (cell, result) in results {
            let (Some(sheet), result) = (book.sheet_of(cell), result.ok()) else { continue };
            let cells = &mut edits.sheets.entry(sheet.into()).or_default().cells;
            match cells.get_mut(&cell.position) {
                Some(Entry::Formula { result: own, .. }) => *own = result,
                _ if result.as_ref() == Some(&book.stored(cell)) => {}
                _ => drop(cells.insert(cell.position, Entry::Result(result))),
            }
        }
        edits.sheets.retain(|_, sheet| !sheet.cells.is_empty());
        Ok((input.edited(&edits, settings)?, None))
    }
}

/// The edits of a file that cannot be written. A new formula counts as the result that it came with.
fn values(file: &str, edits: Edits) -> impl Iterator<Item = (Spot, Stored)> {
    edits.sheets.into_iter().flat_map(move |(sheet, own)| {
        own.cells.into_iter().map(move |(position, entry)| {
            let value = match entry {
                Entry::Value(value) => value,
                Entry::Formula { result, .. } | Entry::Result(result) => result.unwrap_or_default(),
            };
            (Spot::new(file, &sheet, position), value)
        })
    })
}
