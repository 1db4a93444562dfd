//! What the search gives: blocks of rows whose columns have been matched to fields.

use std::borrow::Cow;

use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Cell, Line, Position, Sheet};

use super::constants::Constants;
use super::heading::{Header, Meaning};
use super::line_kind::LineKind;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic};
use crate::quantity::{Notation, Unit};
use crate::schema::Table;
use crate::settings::{Role, Setting, SheetRules};

/// One header and the data under it. A table may have several, on any sheets.
#[derive(Clone)]
pub struct Block<'a> {
    pub sheet: &'a Sheet,
    pub table: &'a Table,
    pub fields: &'a [Field<'a>],
    pub(crate) rules: Option<&'a SheetRules>,
    /// Neither the sheet's name nor the settings say that it holds this table.
    pub(crate) is_guessed: bool,
    /// The lines over the header that belong to no other block: titles, groups and units.
    pub(super) above: Vec<Line<'a>>,
    pub header: Line<'a>,
    /// The line of its sheet's first header. Only what is above that can be a title.
    pub(super) first_header: u32,
    /// The column of the rows' names. If `is_numbered` there is none, and this is the first column.
    pub key: u32,
    /// The columns of the names' further parts, where the settings give several.
    pub(super) more_keys: Vec<u32>,
    pub is_numbered: bool,
    /// A column that seems to hold ids, though the rows are numbered.
    pub(crate) ids: Option<u32>,
    /// Set if it lists its fields down a column, each with one value.
    pub(super) constants: Option<Constants>,
    /// It is an export of one of Unreal's Data Tables, going by the header of its names.
    pub(crate) from_unreal: bool,
    pub notation: Notation,
    pub columns: Vec<FieldColumn>,
    /// Headers that are no field.
    pub unknown: Vec<Position>,
    /// A header could not be read or renamed, so a column that seems to be missing may be that one.
    pub(crate) has_unreadable_header: bool,
    pub lines: Vec<Line<'a>>,
    /// The lines that are switched off, or that the settings skip.
    pub(crate) off: Vec<Line<'a>>,
    /// What each line under the header turned out to be, by its number.
    pub(super) kinds: Vec<(u32, LineKind)>,
    /// The lines that go on with the lists of a row, in order, each with the number of that row's
    /// first line.
    pub(super) continuations: Vec<(u32, Line<'a>)>,
    /// The cells that were typed over. Each holds all of its list.
    pub(super) retyped: Vec<Position>,
}

/// A column of a block that is read as a field.
#[derive(Clone)]
pub struct FieldColumn {
    pub index: u32,
    /// The last column that its list runs over; `index` for any other field.
    pub last: u32,
    pub meaning: Meaning,
    pub unit: Option<Unit>,
    /// Its unit is wrong, and that has been reported.
    pub(crate) broken: bool,
}

impl FieldColumn {
    pub(super) fn new(index: u32, meaning: Meaning) -> Self {
        Self { index, last: index, meaning, unit: None, broken: false }
    }

    pub(super) fn covers(&self, column: u32) -> bool {
        (self.index..=self.last).contains(&column)
    }

    /// Its cells on one line, with the copies that a merge makes.
    pub(super) fn cells_on<'a>(&self, line: Line<'a>) -> impl Iterator<Item = Cell<'a>> + use<'a> {
        let further = self.index + 1..=self.last;
        let rest = (!further.is_empty())
            .then(|| line.cells().filter(move |cell| further.contains(&cell.position.column)));
        line.get(self.index).into_iter().chain(rest.into_iter().flatten())
    }
}

impl<'a> Block<'a> {
    /// The columns that name the rows. Numbered rows have none.
    pub(crate) fn keys(&self) -> impl Iterator<Item = u32> {
        (!self.is_numbered).then_some(self.key).into_iter().chain(self.more_keys.iter().copied())
    }

    /// What a line has in the first column of notes.
    pub(crate) fn note_of(&self, line: Line<'a>) -> Option<Cow<'a, str>> {
        let notes = self.header.cells().find(|cell| Header::new(&cell.shown()).is_notes())?;
        Some(line.get(notes.position.column)?.shown())
    }

    /// What a line has under the keys, joined with `_`.
    pub(crate) fn name_of(&self, line: Line<'a>) -> Option<Cow<'a, str>> {
        let parts = self.keys().filter_map(|column| Some(line.get(column)?.label()));
        parts.reduce(|name, part| format!("{name}_{part}").into())
    }

    pub(crate) fn lists_constants(&self) -> bool {
        self.constants.is_some()
    }

    pub fn column(&self, meaning: Meaning) -> Option<&FieldColumn> {
        self.columns.iter().find(|column| column.meaning == meaning)
    }

    /// Whether a cell below its header is a name or a value, in a line that is not switched off.
    pub fn reads(&self, line: u32, column: u32) -> bool {
        (self.keys().any(|key| key == column) || self.column_at(column).is_some())
            && self.off.binary_search_by_key(&line, |off| off.number).is_err()
    }

    /// Whether each of its lines is an enemy and the gun that it carries.
    pub(crate) fn is_armed(&self) -> bool {
        self.rules.is_some_and(|rules| matches!(rules.role, Some(Role::Armed)))
    }

    /// The item of `skip_rows` that a line's name fits.
    pub(crate) fn skipped_by(&self, line: Line<'a>) -> Option<&'a Setting<String>> {
        let rules = self.rules.filter(|rules| !rules.skip_rows.is_empty() && !self.is_numbered)?;
        rules.skips(&self.name_of(line)?)
    }

    /// Whether a line has more than dashes under its fields.
    pub(crate) fn has_values(&self, line: Line<'a>) -> bool {
        self.columns.iter().any(|column| self.cells_of(line, column).any(|cell| !cell.is_dash()))
    }

    pub(super) fn column_at(&self, index: u32) -> Option<&FieldColumn> {
        self.columns.iter().find(|column| column.covers(index))
    }

    pub(crate) fn field(&self, meaning: Meaning) -> Field<'a> {
        match meaning {
            Meaning::Field(position) => self.fields[position],
            Meaning::Inherits => self.table.inherits().unwrap_or(Field::of(Kind::TEXT)),
        }
    }

    pub(super) fn is_numeric(&self, meaning: Meaning) -> bool {
        self.field(meaning).kind.is_numeric()
    }

    pub(super) fn is_text(&self, column: u32) -> bool {
        self.column_at(column).is_some_and(|column| self.field(column.meaning).kind == Kind::TEXT)
    }

    /// Whether a unit that is written over the column applies to it.
    pub(super) fn takes_unit(&self, meaning: Meaning) -> bool {
        let field = self.field(meaning);
        field.kind.is_numeric()
            || field.is_curve()
            || field.custom && field.kind.item().is_numeric()
    }

    /// Whether a cell is only the lower half of a header that is merged over two lines.
    pub(super) fn is_header_again(&self, cell: &Cell<'_>) -> bool {
        cell.covered
            && self
                .header
                .get(cell.position.column)
                .is_some_and(|header| header.content == cell.content)
    }

    /// The cells of a line that are under fields, and are no part of its name.
    pub(super) fn values(&self, line: Line<'a>) -> impl Iterator<Item = (Meaning, Cell<'a>)> {
        self.value_columns()
            .flat_map(move |column| column.cells_on(line).map(|cell| (column.meaning, cell)))
    }

    fn value_columns(&self) -> impl Iterator<Item = &FieldColumn> {
        self.columns.iter().filter(|column| self.keys().all(|key| key != column.index))
    }

    /// Whether a line leaves a required field blank, and names no parent to fill it.
    pub(super) fn is_incomplete(&self, line: Line<'a>) -> bool {
        let has = |column: &FieldColumn| column.cells_on(line).any(|cell| !cell.is_dash());
        !self.column(Meaning::Inherits).is_some_and(has)
            && self
                .value_columns()
                .any(|column| self.field(column.meaning).default.is_none() && !has(column))
    }

    pub(crate) fn header_cell(&self, column: u32) -> Position {
        Position { line: self.header.number, column }
    }

    /// The cell whose line has the headers and whose column has the names.
    pub(crate) fn anchor(&self) -> Position {
        self.header_cell(self.key)
    }

    /// Puts a problem on one of the block's cells.
    pub fn locate(&self, cell: Position, problem: Diagnostic) -> Diagnostic {
        problem.at(self.sheet, cell, self.anchor())
    }

    /// A problem of a whole line, as a sentence about it, on the cell of its name.
    pub(super) fn blame_line(
        &self,
        line: Line<'_>,
        code: Code,
        complaint: &str,
        help: &str,
    ) -> Diagnostic {
        self.blame_line_at(line, self.key, code, complaint, help)
    }

    /// The same, on another of its cells.
    pub(super) fn blame_line_at(
        &self,
        line: Line<'_>,
        column: u32,
        code: Code,
        complaint: &str,
        help: &str,
    ) -> Diagnostic {
        let name = line.get(self.key).map(|cell| cell.shown());
        let subject = name.as_deref().map_or_else(|| self.sheet.grid.line_name(line.number), quote);
        let mut problem = Diagnostic::new(code, format!("{subject} {complaint}")).with_help(help);
        problem.row = name.map(String::from);
        self.locate(Position { line: line.number, column }, problem)
    }

    /// `enemies.xlsx › Fields!E2`.
    pub(crate) fn address(&self, cell: Position) -> String {
        format!("{}!{}", self.sheet.title(), self.sheet.grid.place(cell))
    }

    /// The error for a field that has two headers. `cells` are the later one, then the first.
    pub(super) fn duplicate(
        &self,
        field: &str,
        cells: [Position; 2],
        anchor: Position,
    ) -> Diagnostic {
        let [again, first] = cells.map(|cell| self.sheet.grid.place(cell));
        let message = format!("{field} is there twice, at {first} and at {again}");
        Diagnostic::new(Code::DuplicateColumn, message)
            .with_help("delete one, or start its header with # to keep it as scratch")
            .of_field(field)
            .at_both(self.sheet, cells, anchor, "first here")
            .labelled("and again here")
    }
}
