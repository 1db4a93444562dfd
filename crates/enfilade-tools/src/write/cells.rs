//! Writes what a what-if has tried into the project's files.

use std::path::{Path, PathBuf};

use enfilade_bake::find::{self, Block};
use enfilade_bake::schema::header_of;
use enfilade_bake::sources::Sources;
use enfilade_bake::{Diagnostic, Input, Outcome, Severity, words};
use enfilade_sheet::{Entry, NameEdit, Position, Spot, Stored, is_editable};

use super::draft::{Draft, Drafted};
use super::entry::{meant, number_entry, plain_entry};
use super::file::{Replacement, refuse_if_open, replace_all};
use crate::what_if::{Address, FieldAddress, OpenProject, Wanted};

/// A file that was changed, and where its earlier contents are kept.
pub struct Written {
    pub file: String,
    pub backup: PathBuf,
}

impl Written {
    /// Replaces each of the `changed` inputs on the disk. `copy` is the file to write instead, when git
    /// has handed over a copy of the only one.
    pub(crate) fn by_replacing(
        inputs: &[Input],
        changed: &[Input],
        copy: Option<&Path>,
    ) -> Result<Vec<Self>, String> {
        let replacements = changed.iter().filter_map(|new| {
            let old = inputs.iter().find(|old| old.name == new.name)?;
            let real_path = Path::new(&new.name);
            let path = copy.unwrap_or(real_path);
            Some(Replacement { path, real_path, old: &old.bytes, new: &new.bytes })
        });
        let backups = replace_all(&Vec::from_iter(replacements))?;
        let written = changed.iter().zip(backups);
        Ok(written.map(|(new, backup)| Self { file: new.name.clone(), backup }).collect())
    }
}

impl OpenProject {
    /// Refuses a cell that is never written: one with a formula, or in a row that no sheet has.
    pub fn refuse_unwritable(&self, address: &Address) -> Result<(), String> {
        if let Some(formula) = self.formula_in(address) {
            return Err(format!(
                "{formula}; a formula is never written over, so change what feeds it"
            ));
        }
        let file = file_of(address)
            .ok_or_else(|| format!("{address} is in no sheet; add its row first"))?;
        refuse_if_open(Path::new(file))
    }

    /// Puts these texts into their cells, if the files then bake to what [`Self::bake`] gives for them.
    /// It also gives the project as it then is.
    pub fn write(&self, cells: &[(&Address, &str)]) -> Result<(Vec<Written>, Self), String> {
        cells.iter().try_for_each(|(address, _)| self.refuse_unwritable(address))?;
        let is_used = |name: &str| cells.iter().any(|(address, _)| file_of(address) == Some(name));
        if let Some(input) =
            self.inputs.iter().find(|it| is_used(&it.name) && !is_editable(&it.bytes))
        {
            return Err(format!(
                "{} is not xlsx, xlsm or CSV, so its cells must be retyped",
                input.name
            ));
        }
        let Outcome { baked, diagnostics, .. } = self.bake_as(cells, Wanted::Everything);
        let tried = baked.and_then(|baked| baked.sources).ok_or_else(|| errors(&diagnostics))?;
        let Drafted { files, project } = self.draft(cells, &tried)?.finish()?;
        let project = project.map_err(|problems| {
            format!("the changed workbook would not bake: {}", errors(&problems))
        })?;
        if let Some(value) = first_difference(&tried, &project.sources) {
            return Err(format!(
                "the changed workbook would not give {value} the value that was tried, as when cells are merged"
            ));
        }
        Ok((Written::by_replacing(&self.inputs, &files, None)?, project))
    }

    fn draft(&self, cells: &[(&Address, &str)], tried: &Sources) -> Result<Draft<'_>, String> {
        let (mut draft, settings) =
            (Draft::new(&self.inputs, &self.options), &self.options.settings);
        self.with_blocks(&[], |blocks| {
            let mut added = Vec::new();
            for &(address, text) in cells {
                match (address, address.spot()) {
                    (Address::Constant(constant), _) if constant.is_bare() => {
                        let (value, _) = self.constant_value(constant, text)?;
                        let name = self
                            .sources
                            .cell_at(&constant.spot)
                            .and_then(|(it, cell)| it.book.name_of(cell));
                        let edit = NameEdit {
                            name: constant.name.clone(),
                            sheet: name.and_then(|it| it.sheet.clone()),
                            formula: Some(value.to_string()),
                        };
                        draft.edits.entry(constant.spot.file.clone()).or_default().names.push(edit);
                    }
                    (Address::Constant(constant), _) => draft
                        .put(&constant.spot, Entry::Value(self.constant_value(constant, text)?.0)),
                    (Address::Field(_), Some(spot)) => {
                        let literal = meant(blocks, &spot, text, settings);
                        let entry =
                            number_entry(blocks, &spot, &literal, settings).map(|it| it.stored);
                        draft.put(&spot, Entry::Value(entry.unwrap_or_else(|| plain_entry(text))));
                        draft.meant.push((spot, literal));
                    }
                    (Address::Field(field), None) => {
                        let spot = new_column(blocks, field, &mut added, &mut draft)
                            .ok_or("its row is in no sheet")?;
                        let value = address.value_in(tried).filter(|value| value.number.is_some());
                        match value.and_then(|value| value.literal.as_deref()) {
                            Some(literal) => draft.meant.push((spot, literal.into())),
                            None => draft.put(&spot, Entry::Value(plain_entry(text))),
                        }
                    }
                }
            }
            Ok::<_, String>(())
        })?;
        Ok(draft)
    }
}

fn file_of(address: &Address) -> Option<&str> {
    match address {
        Address::Field(field) => field.sheet.as_ref().map(|(file, _)| file.as_str()),
        Address::Constant(constant) => Some(&constant.spot.file),
    }
}

/// Heads a column for a field past all that its sheet has, and gives the row's cell there. `added`
/// has the block and the field of each such column so far.
fn new_column<'a>(
    blocks: &[Block<'_>],
    address: &'a FieldAddress,
    added: &mut Vec<(usize, &'a str)>,
    draft: &mut Draft<'_>,
) -> Option<Spot> {
    let (at, line) = find::home_of(blocks, &address.table, address.order)?;
    let (Block { sheet, header, .. }, key) = (&blocks[at], (at, address.field.as_str()));
    added.extend((!added.contains(&key)).then_some(key));
    let earlier = added
        .iter()
        .take_while(|&&own| own != key)
        .filter(|own| blocks[own.0].sheet.number == sheet.number);
    let last =
        sheet.grid.lines().flat_map(|line| line.cells()).map(|cell| cell.position.column).max()?;
    let column = last + 1 + earlier.count() as u32;
    let spot =
        |line| Spot::new(&sheet.file, &sheet.name, sheet.grid.place(Position { line, column }));
    draft.put(&spot(header.number), Entry::Value(Stored::Text(header_of(&address.field))));
    Some(spot(line.number))
}

fn errors(problems: &[Diagnostic]) -> String {
    let errors = problems.iter().filter(|problem| problem.severity == Severity::Error);
    words::list(errors.map(Diagnostic::sentence), "and")
}

/// `ROW.FIELD` of a value that two bakes do not share.
fn first_difference(a: &Sources, b: &Sources) -> Option<String> {
    a.keyed_rows().find_map(|(key, row)| {
        let other = b.get(key);
        if other.is_some_and(|other| row.is_same(other)) {
            return None;
        }
        let text = |field: &str| Some(&other?.value(field)?.text);
        let value = row.values().find(|value| text(&value.field) != Some(&value.text))?;
        Some(format!("{}.{}", row.name, value.field))
    })
}
