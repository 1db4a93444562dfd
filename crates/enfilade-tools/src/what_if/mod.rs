//! Bakes a project as it would be with some cells retyped.
//!
//! The files are read once. Each question then costs a bake from memory, with all of its checks.

mod address;
mod lookup;
mod tunable;
mod values;

pub use address::Address;
pub use tunable::Tunable;
pub use values::Assignment;

use enfilade_bake::Baked;
use enfilade_bake::Input;
use enfilade_bake::diagnostic::{Diagnostic, Report};
use enfilade_bake::find::Typing;
use enfilade_bake::pipeline::{Options, Outcome, bake_sheets, read_sheets};
use enfilade_bake::schema::header_of;
use enfilade_bake::sources::{Row, Sources};
use enfilade_sheet::{Cell, Grid, Sheet};

/// A project that bakes, held open.
pub struct OpenProject {
    sheets: Vec<Sheet>,
    options: Options,
    present: Baked,
    sources: Sources,
    warnings: Vec<Diagnostic>,
}

impl OpenProject {
    /// Reads and bakes a project.
    pub fn open(inputs: &[Input], options: &Options) -> Result<Self, Vec<Diagnostic>> {
        let mut options = Options { keep_sources: true, ..options.clone() };
        let mut report = Report::default();
        let sheets = read_sheets(inputs, &options, &mut report);
        let Outcome { baked, diagnostics, .. } = bake_sheets(sheets.clone(), &[], &options, report);
        let Some(mut present) = baked else { return Err(diagnostics) };
        options.progress = None;
        let sources = present.sources.take().unwrap_or_default();
        Ok(Self { sheets, options, present, sources, warnings: diagnostics })
    }

    /// The project as it was saved.
    pub fn present(&self) -> &Baked {
        &self.present
    }

    /// Where its values come from.
    pub fn sources(&self) -> &Sources {
        &self.sources
    }

    /// The project with these texts in these cells, and its sources. Of the warnings, only those
    /// that the saved project does not have are given.
    pub fn bake(&self, cells: &[(&Address, &str)]) -> Outcome {
        self.bake_as(cells, true)
    }

    pub(crate) fn bake_as(&self, cells: &[(&Address, &str)], keep_sources: bool) -> Outcome {
        let typings = Vec::from_iter(cells.iter().map(|&(address, text)| Typing {
            table: &address.table,
            row: address.order,
            meaning: address.meaning,
            text,
        }));
        let sheets = self.sheets_for(cells.iter().map(|&(address, _)| address));
        let options = Options { keep_sources, ..self.options.clone() };
        let mut outcome = bake_sheets(sheets, &typings, &options, Report::default());
        let is_old = |new: &Diagnostic| {
            self.warnings.iter().any(|old| {
                (old.code, old.severity, &old.row, &old.field)
                    == (new.code, new.severity, &new.row, &new.field)
            })
        };
        outcome.diagnostics.retain(|problem| !is_old(problem));
        outcome
    }

    /// Copies of the sheets. A row that the bake supplies itself has no cell to type in, so each
    /// such row gets a new sheet.
    fn sheets_for<'a>(&self, addresses: impl Iterator<Item = &'a Address>) -> Vec<Sheet> {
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
    fn written_out(&self, address: &Address, row: &Row) -> Grid {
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
