//! Bakes a project as it would be with some cells retyped, and its formulas recalculated.
//!
//! The files are read once. Each question then costs a bake from memory, with all of its checks, of the
//! built-in tables and those of the team's own that it concerns.

mod address;
mod constants;
mod lookup;
mod reach;
mod tunable;
mod values;

pub use address::{Address, Constant, FieldAddress};
pub use tunable::Tunable;
pub use values::Assignment;

use enfilade_bake::Baked;
use enfilade_bake::Input;
use enfilade_bake::Settings;
use enfilade_bake::diagnostic::{Code, Diagnostic, Report};
use enfilade_bake::find::{Block, Typing};
use enfilade_bake::pipeline::{Options, Outcome, bake_sheets, read_sheets, with_blocks};
use enfilade_bake::schema::header_of;
use enfilade_bake::sources::{Row, Sources};
use enfilade_sheet::{Cell, Grid, Sheet, Spot, Stored, type_in};

use crate::write::entry::{meant, number_entry, plain_entry};

/// How much of a bake a question needs.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    /// The tables that it concerns.
    Tables,
    /// Those, and where their values come from.
    Sources,
    /// That, for every table.
    Everything,
}

/// A project that bakes, held open.
pub struct OpenProject {
    pub(crate) inputs: Vec<Input>,
    sheets: Vec<Sheet>,
    pub(crate) options: Options,
    pub(crate) present: Baked,
    pub(crate) sources: Sources,
    pub(crate) warnings: Vec<Diagnostic>,
}

impl OpenProject {
    /// Reads and bakes a project.
    pub fn open(inputs: &[Input], options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let mut report = Report::default();
        let sheets = read_sheets(inputs, options, &mut report);
        Self::of_sheets(inputs.into(), sheets, options, report)
    }

    pub(crate) fn of_sheets(
        inputs: Vec<Input>,
        sheets: Vec<Sheet>,
        options: &Options,
        report: Report,
    ) -> Result<Self, Vec<Diagnostic>> {
        let mut options = Options { keep_sources: true, ..options.clone() };
        let Outcome { baked, diagnostics, .. } = bake_sheets(sheets.clone(), &[], &options, report);
        let Some(mut present) = baked else { return Err(diagnostics) };
        options.progress = None;
        let sources = present.sources.take().unwrap_or_default();
        Ok(Self { inputs, sheets, options, present, sources, warnings: diagnostics })
    }

    /// The project as it was saved.
    pub fn present(&self) -> &Baked {
        &self.present
    }

    /// What its bake warned of.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The settings that it was baked with.
    pub fn settings(&self) -> &Settings {
        &self.options.settings
    }

    /// Where its values come from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The project with these texts in these cells, and its sources. Of the warnings, only those
    /// that the saved project does not have are given. A table of the team's own has no rows unless it
    /// changes, or a table that has rows refers to it.
    pub fn bake(&self, cells: &[(&Address, &str)]) -> Outcome {
        self.bake_as(cells, Wanted::Sources)
    }

    pub(crate) fn bake_as(&self, cells: &[(&Address, &str)], wanted: Wanted) -> Outcome {
        let fields = cells.iter().filter_map(|&(address, text)| Some((address.as_field()?, text)));
        let typings = Vec::from_iter(fields.clone().map(|(address, text)| Typing {
            table: &address.table,
            row: address.order,
            meaning: address.meaning,
            text,
        }));
        let mut sheets = self.sheets_for(fields.map(|(address, _)| address));
        let (mut typed, mut constants) = (self.as_formulas_see(cells), Vec::new());
        for &(address, text) in cells {
            let Address::Constant(constant) = address else { continue };
            match self.constant_value(constant, text) {
                Ok((stored, value)) => {
                    typed.push((constant.spot.clone(), stored));
                    constants.push((constant.spot.clone(), value));
                }
                Err(why) => return vec![Diagnostic::new(Code::InvalidValue, why)].into(),
            }
        }
        let reached = type_in(&mut sheets, &typed);
        let mut options =
            Options { keep_sources: wanted != Wanted::Tables, ..self.options.clone() };
        if wanted != Wanted::Everything {
            let retyped = typings.iter().map(|typing| typing.table);
            options.left_out = reach::leave_out(&mut sheets, &self.present, &reached, retyped);
        }
        let mut outcome = bake_sheets(sheets, &typings, &options, Report::of_trial());
        if let Some(sources) = outcome.baked.as_mut().and_then(|baked| baked.sources.as_mut()) {
            sources.constants.extend(constants);
        }
        let is_old = |new: &Diagnostic| {
            self.warnings.iter().any(|old| {
                (old.code, old.severity, &old.row, &old.field)
                    == (new.code, new.severity, &new.row, &new.field)
            })
        };
        outcome.diagnostics.retain(|problem| !is_old(problem));
        outcome
    }

    /// What the fields' cells would store for these texts, where a formula may use them.
    fn as_formulas_see(&self, cells: &[(&Address, &str)]) -> Vec<(Spot, Stored)> {
        let fields = cells.iter().filter(|(address, _)| address.as_field().is_some());
        let spots = fields.filter_map(|&(address, text)| Some((address.spot()?, text)));
        let used = Vec::from_iter(spots.filter(|(spot, _)| self.sources.cell_at(spot).is_some()));
        if used.is_empty() {
            return Vec::new();
        }
        let settings = &self.options.settings;
        self.with_blocks(&[], |blocks| {
            let stored = |(spot, text): (Spot, &str)| {
                let number =
                    number_entry(blocks, &spot, &meant(blocks, &spot, text, settings), settings);
                (spot, number.map_or_else(|| plain_entry(text), |entry| entry.stored))
            };
            used.into_iter().map(stored).collect()
        })
    }

    /// Lends out the tables as they are found, with the rows of these addresses among them.
    pub(crate) fn with_blocks<T>(
        &self,
        addresses: &[Address],
        then: impl FnOnce(&[Block<'_>]) -> T,
    ) -> T {
        with_blocks(
            self.sheets_for(addresses.iter().filter_map(Address::as_field)),
            &self.options.settings,
            then,
        )
    }

    /// Copies of the sheets. A row that the bake supplies itself has no cell to type in, so each
    /// such row gets a new sheet.
    fn sheets_for<'a>(&self, addresses: impl Iterator<Item = &'a FieldAddress>) -> Vec<Sheet> {
        let mut unwritten = Vec::from_iter(addresses.filter(|address| address.sheet.is_none()));
        unwritten.sort_by_key(|address| (address.table.clone(), address.order));
        unwritten.dedup_by_key(|address| (address.table.clone(), address.order));
        let mut sheets = self.sheets.clone();
        for address in unwritten {
            let Some(row) = address.row_in(&self.sources) else { continue };
            let mut sheet = Sheet::new(address.table.title(), self.written_out(address, row));
            sheet.number = sheets.last().map_or(0, |last| last.number + 1);
            sheet.file = "a new sheet".into();
            sheets.push(sheet);
        }
        sheets
    }

    /// A row's name and its required fields, under their headers.
    fn written_out(&self, address: &FieldAddress, row: &Row) -> Grid {
        let fields = self.present.fields_of(&address.table);
        let required =
            fields.iter().filter(|field| field.default.is_none()).map(|field| field.name);
        let values = ["name"].into_iter().chain(required).filter_map(|field| row.value(field));
        let mut grid = Grid::default();
        for (column, value) in (0..).zip(values) {
            grid.replace(&Cell::typed((0, column).into(), &header_of(&value.field)));
            grid.replace(&Cell::typed((1, column).into(), &value.text));
        }
        grid
    }
}
