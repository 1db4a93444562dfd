//! One resolved table: its rows, their values, and the cells to blame for them.

use std::borrow::Cow;
use std::iter::successors;

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;
use enfilade_sheet::{Cell, Line, Position};

use super::field_values::{FieldValues, Origin};
use crate::cell::Value;
use crate::diagnostic::{Diagnostic, Fault};
use crate::find::{Block, Meaning};
use crate::schema::{BuiltIn, Schema, Table, is_overridden};
use crate::settings::{Setting, Settings};

/// One table. A row's number is its place in reading order.
pub struct Rows<'a> {
    pub table: &'a Table,
    pub fields: &'a [Field<'a>],
    pub rows: Vec<Row<'a>>,
    /// The rows that are baked, in the order of the baked file.
    pub sorted: Vec<u32>,
    /// The row from which every other takes what it gets nowhere else: `_default`, in Encounters.
    pub default_row: Option<u32>,
    /// For each field.
    pub(super) values: Vec<FieldValues>,
    pub schema: &'a Schema<'a>,
    pub settings: &'a Settings,
}

pub struct Row<'a> {
    /// Empty if it has none that can be used.
    pub name: String,
    /// Where it was typed. The pool that exists by default is nowhere.
    pub home: Option<(&'a Block<'a>, Line<'a>)>,
    pub parent: Parent,
    /// Not a template, not refused for its name, and not a gun that its own enemy does without.
    /// Only such rows must be complete.
    pub baked: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parent {
    None,
    Row(u32),
    /// Unknown, or part of a cycle; that has been reported.
    Broken,
}

impl Parent {
    pub fn row(self) -> Option<u32> {
        if let Self::Row(row) = self { Some(row) } else { None }
    }
}

impl<'a> Rows<'a> {
    pub fn value(&self, row: u32, field: usize) -> &Value {
        self.values[field].value(row)
    }

    pub fn origin(&self, row: u32, field: usize) -> Origin {
        self.values[field].origin(row)
    }

    pub fn default(&self, field: usize) -> &Value {
        &self.values[field].default
    }

    /// Whether any row can differ from the field's default.
    pub fn has_column(&self, field: usize) -> bool {
        self.values[field].is_open()
    }

    /// Marks a value as reported, so that nothing else is said of it.
    pub fn mark_broken(&mut self, row: u32, field: usize) {
        let origin = self.origin(row, field);
        self.values[field].set(row, Value::Broken, origin);
    }

    pub fn name(&self, row: u32) -> &str {
        &self.rows[row as usize].name
    }

    /// The block and the line in which a row was typed.
    pub fn home(&self, row: u32) -> Option<(&'a Block<'a>, Line<'a>)> {
        self.rows[row as usize].home
    }

    pub fn parent(&self, row: u32) -> Parent {
        self.rows[row as usize].parent
    }

    /// A row's name; or where it is, if it has none.
    pub fn subject(&self, row: u32) -> String {
        match &self.rows[row as usize] {
            Row { name, home: Some((block, line)), .. } if name.is_empty() => {
                block.sheet.grid.line_name(line.number)
            }
            Row { name, .. } => name.clone(),
        }
    }

    /// The row that fills a row's blanks: its parent, or else the default row. Cycles must be cut.
    pub fn giver(&self, row: u32) -> Option<u32> {
        let parent = |&row: &u32| self.parent(row).row();
        let is_above_default = || successors(self.default_row, parent).any(|it| it == row);
        parent(&row).or_else(|| self.default_row.filter(|_| !is_above_default()))
    }

    /// The row in which a row's value was typed: an ancestor, or the row itself.
    pub fn source(&self, row: u32, field: usize) -> u32 {
        match self.origin(row, field) {
            Origin::Cell(source) | Origin::Setting(source) => source,
            Origin::Default => row,
        }
    }

    /// The cell in which a row's value was typed; the first, if it is a list over several.
    pub fn cell(&self, row: u32, field: usize) -> Option<Cell<'a>> {
        let Origin::Cell(source) = self.origin(row, field) else { return None };
        let (block, line) = self.home(source)?;
        block.cells_of(line, block.column(Meaning::Field(field))?).next()
    }

    /// The setting that stands in for a row's blank cell.
    pub fn setting(&self, row: u32, field: usize) -> Option<&'a Setting<String>> {
        let Origin::Setting(source) = self.origin(row, field) else { return None };
        default_setting(self.home(source)?.0, field)
    }

    /// A row's value as it was typed, in a cell or in the settings.
    pub fn shown(&self, row: u32, field: usize) -> Option<Cow<'a, str>> {
        let setting = || self.setting(row, field).map(|setting| setting.value.as_str().into());
        self.cell(row, field).map(|cell| cell.shown()).or_else(setting)
    }

    /// Puts a problem where a row's value was typed, or else on the row's own cell for it.
    pub fn locate(&self, row: u32, field: usize, problem: Diagnostic) -> Diagnostic {
        match self.setting(row, field) {
            Some(setting) => {
                self.settings.locate(setting.offset, problem.of_field(self.fields[field].name))
            }
            None => self.locate_own(self.source(row, field), Meaning::Field(field), problem),
        }
    }

    /// Puts a problem on a row's own cell, or on its name if the sheet lacks that column.
    pub fn locate_own(&self, row: u32, meaning: Meaning, problem: Diagnostic) -> Diagnostic {
        let Some((block, line)) = self.home(row) else { return problem };
        let cell = block
            .column(meaning)
            .map(|column| Position { line: line.number, column: column.index });
        self.locate_in(row, cell, problem.of_field(block.field(meaning).name))
    }

    /// Puts a problem on one of the cells of a row's field.
    pub(super) fn locate_cell(
        &self,
        row: u32,
        cell: Position,
        field: &str,
        fault: Fault,
    ) -> Diagnostic {
        self.locate_in(row, Some(cell), self.blame(row, field, fault).of_field(field))
    }

    pub fn locate_name(&self, row: u32, problem: Diagnostic) -> Diagnostic {
        self.locate_in(row, None, problem.of_field("name"))
    }

    fn locate_in(&self, row: u32, cell: Option<Position>, problem: Diagnostic) -> Diagnostic {
        let Row { name, home, .. } = &self.rows[row as usize];
        let problem = if name.is_empty() { problem } else { problem.of_row(name) };
        let Some((block, line)) = home else { return problem };
        block.locate(cell.unwrap_or(Position { line: line.number, column: block.key }), problem)
    }

    /// A cell's fault as a sentence about its row and field.
    pub fn blame(&self, row: u32, field: &str, fault: Fault) -> Diagnostic {
        fault.about(&format!("{}'s {field}", self.subject(row)))
    }

    /// A fault of a row's value, said of the row in which that was typed, and put there.
    pub fn blame_source(&self, row: u32, field: usize, fault: Fault) -> Diagnostic {
        let problem = self.blame(self.source(row, field), self.fields[field].name, fault);
        self.locate(row, field, problem)
    }

    /// A fault of a row's own cell for a field, even where that is blank.
    pub fn blame_own(&self, row: u32, field: usize, fault: Fault) -> Diagnostic {
        let problem = self.blame(row, self.fields[field].name, fault);
        self.locate_own(row, Meaning::Field(field), problem)
    }

    /// Which bound of its field a number is past, and the cell of Fields that declares that bound.
    pub fn bound_passed(&self, field: usize, number: f64) -> (&'static str, Option<&'a str>) {
        let (bound, at) = if number > self.fields[field].max { ("Max", 1) } else { ("Min", 0) };
        let declaration = self.schema.declaration(self.table, field);
        (bound, declaration.and_then(|it| it.range_cells[at].as_deref()))
    }
}

/// Finds [`Rows::default_row`].
pub(super) fn default_row(table: &Table, rows: &[Row<'_>]) -> Option<u32> {
    let is_it = |row: &Row<'_>| row.name.starts_with('_') && name::matches(&row.name, "_default");
    let rows = (table.built_in == Some(BuiltIn::Encounters)).then_some(rows)?;
    rows.iter().position(is_it).map(|row| row as u32)
}

/// The setting that stands in for a block's blank cells of a field.
pub(super) fn default_setting<'a>(block: &Block<'a>, field: usize) -> Option<&'a Setting<String>> {
    let mut defaults = block.rules?.defaults.iter();
    if is_overridden(block.fields, field) {
        return None;
    }
    defaults
        .find(|(own, _)| name::matches(own, block.fields[field].name))
        .map(|(_, setting)| setting)
}
