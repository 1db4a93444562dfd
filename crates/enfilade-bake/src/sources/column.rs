//! One field's values in all the rows of a table, kept so that no number is spelled until it is wanted.

use std::ops::Range;
use std::sync::Arc;

use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Cell, Grid, Position};

use crate::diagnostic::words;
use crate::resolve::baked_number;

pub(super) struct KeptColumn {
    pub name: Arc<str>,
    kind: Kind,
    unit: Box<str>,
    is_custom: bool,
    /// The last one stands for every further row, so a field that no sheet has takes only one.
    values: Vec<Kept>,
    /// The source of each value, up to the last that is not its row's own.
    origins: Vec<KeptSource>,
    texts: String,
    /// By row, the cells that say more than their values do: a number as it was typed, or a dash.
    cells: Grid,
}

/// A value in 16 bytes.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    Number(f64),
    /// A bound or a default in the Fields table, which is in the unit of the field that it declares.
    Declared(f64),
    /// A span of its column's texts.
    Text {
        start: usize,
        length: u32,
    },
}

/// A [`Source`](super::Source), with an ancestor by its number.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum KeptSource {
    Default,
    Own,
    Ancestor(u32),
    Setting(u32),
}

impl KeptColumn {
    pub(super) fn new(field: &Field<'_>) -> Self {
        Self {
            name: field.name.into(),
            kind: field.kind,
            unit: field.unit.into(),
            is_custom: field.custom,
            values: Vec::new(),
            origins: Vec::new(),
            texts: String::new(),
            cells: Grid::default(),
        }
    }

    /// The column of some rows' names.
    pub(super) fn of_names(names: &[Arc<str>]) -> Self {
        let mut column = Self::new(&Field::of(Kind::TEXT).named("name", ""));
        for name in names {
            let name = column.keep_text(name);
            column.push(name, KeptSource::Own);
        }
        column
    }

    pub(super) fn keep_text(&mut self, text: &str) -> Kept {
        let start = self.texts.len();
        self.texts.push_str(text);
        Kept::Text { start, length: text.len() as u32 }
    }

    /// Notes the next row's value.
    pub(super) fn push(&mut self, value: Kept, origin: KeptSource) {
        if origin != KeptSource::Own {
            self.origins.resize(self.values.len(), KeptSource::Own);
            self.origins.push(origin);
        }
        self.values.push(value);
    }

    /// Notes the cell of the row that is pushed next.
    pub(super) fn keep_cell(&mut self, cell: Cell<'_>) {
        let position = Position { line: self.values.len() as u32, column: 0 };
        self.cells.push_cell(&Cell { position, ..cell });
    }

    pub(super) fn shrink(&mut self) {
        self.values.shrink_to_fit();
        self.origins.shrink_to_fit();
        self.texts.shrink_to_fit();
    }

    /// As much of the field as it takes to spell a number.
    pub(super) fn field(&self) -> Field<'_> {
        Field { unit: &self.unit, custom: self.is_custom, ..Field::of(self.kind) }
    }

    fn index(&self, row: usize) -> usize {
        row.min(self.values.len() - 1)
    }

    pub(super) fn origin(&self, row: usize) -> KeptSource {
        self.origins.get(self.index(row)).copied().unwrap_or(KeptSource::Own)
    }

    pub(super) fn cell(&self, row: usize) -> Option<Cell<'_>> {
        self.cells.get(Position { line: row as u32, column: 0 })
    }

    pub(super) fn number(&self, row: usize) -> Option<f64> {
        match self.values[self.index(row)] {
            Kept::Number(number) | Kept::Declared(number) => Some(number),
            Kept::Text { .. } => None,
        }
    }

    pub(super) fn text(&self, row: usize) -> Arc<str> {
        match self.values[self.index(row)] {
            Kept::Number(number) => {
                let field = self.field();
                words::value(&baked_number(number, &field), &field).into()
            }
            Kept::Declared(number) => words::exact(number).into(),
            Kept::Text { start, length } => self.texts[span(start, length)].into(),
        }
    }

    /// Whether two values are sure to have the same text.
    pub(super) fn is_same(&self, row: usize, other: &Self, other_row: usize) -> bool {
        match (self.values[self.index(row)], other.values[other.index(other_row)]) {
            (Kept::Number(own), Kept::Number(theirs)) => {
                own == theirs
                    && (self.kind, self.is_custom) == (other.kind, other.is_custom)
                    && self.unit == other.unit
            }
            (Kept::Declared(own), Kept::Declared(theirs)) => own == theirs,
            (Kept::Text { start, length }, Kept::Text { start: from, length: count }) => {
                self.texts[span(start, length)] == other.texts[span(from, count)]
            }
            _ => false,
        }
    }
}

fn span(start: usize, length: u32) -> Range<usize> {
    start..start + length as usize
}
