//! Any table's values without its Rust type: for tools, debug panels and other languages.

use super::custom::CustomColumn;
use super::names::Names;
use super::{Field, Kind, Row, Table, TableId, TableKind, Tables, Value};
use crate::name;

/// One table, addressed by the positions of its rows and fields.
#[derive(Clone, Copy)]
pub struct View<'a> {
    id: TableId,
    table: &'a dyn AnyTable,
    /// Those of every table, for references.
    names: &'a [Names],
}

trait AnyTable {
    fn title(&self) -> &str;
    fn names(&self) -> &Names;
    fn custom(&self) -> &[CustomColumn];
    fn value<'a>(&'a self, row: usize, field: usize, names: &'a [Names]) -> Option<Value<'a>>;
}

impl<R: Row> AnyTable for Table<R> {
    fn title(&self) -> &str {
        &self.title
    }

    fn names(&self) -> &Names {
        &self.names
    }

    fn custom(&self) -> &[CustomColumn] {
        &self.custom
    }

    fn value<'a>(&'a self, row: usize, field: usize, names: &'a [Names]) -> Option<Value<'a>> {
        match field.checked_sub(R::FIELDS.len()) {
            Some(custom) => self.custom.get(custom)?.value(row),
            None => self.rows.get(row)?.value(field, names),
        }
    }
}

impl Tables {
    /// One built-in table, without its Rust type. [`TableKind::Own`] gives an empty one.
    pub fn view(&self, kind: TableKind) -> View<'_> {
        let nothing = View {
            id: TableId::at(u32::MAX as usize),
            table: &self.0.no_table,
            names: &self.0.names,
        };
        kind.id().and_then(|id| self.view_at(id)).unwrap_or(nothing)
    }

    /// Any table, by its handle.
    pub fn view_at(&self, id: TableId) -> Option<View<'_>> {
        let table: &dyn AnyTable = match id.kind() {
            TableKind::Archetypes => self.archetypes(),
            TableKind::Weapons => self.weapons(),
            TableKind::Tickets => self.pools(),
            TableKind::Attacks => self.attacks(),
            TableKind::Difficulties => self.difficulties(),
            TableKind::Modifiers => self.modifiers(),
            TableKind::Own => self.0.own.get(id.index() - TableKind::ALL.len())?,
        };
        Some(View { id, table, names: &self.0.names })
    }

    /// Any table, by its name in any [spelling](crate::name). The team's own wins over a built-in one.
    pub fn find_view(&self, wanted: &str) -> Option<View<'_>> {
        let own = self.0.own_titles.find(wanted).map(|at| TableKind::ALL.len() + at);
        let built_in = || TableKind::ALL.iter().position(|it| name::matches(it.name(), wanted));
        self.view_at(TableId::at(own.or_else(built_in)?))
    }

    /// The built-in tables, and then the team's own.
    pub fn views(&self) -> impl Iterator<Item = View<'_>> {
        (0..).map_while(|index| self.view_at(TableId::at(index)))
    }
}

impl<'a> View<'a> {
    /// Which table it is.
    pub fn id(self) -> TableId {
        self.id
    }

    /// The table's name; that of one of the team's own is as the designer spelled it.
    pub fn title(self) -> &'a str {
        self.table.title()
    }

    /// The names of the rows, in order.
    pub fn names(self) -> impl ExactSizeIterator<Item = &'a str> {
        (0..self.table.names().len()).map(move |row| self.name(row).unwrap_or_default())
    }

    /// The name of the row at a position.
    pub fn name(self, row: usize) -> Option<&'a str> {
        self.table.names().get(row)
    }

    /// The position of the row with this name, in any [spelling](crate::name).
    pub fn find(self, name: &str) -> Option<usize> {
        self.table.names().find(name)
    }

    /// The built-in fields and then the team's own, in the order that [`Self::value`] counts them.
    pub fn fields(self) -> impl Iterator<Item = Field<'a>> {
        self.id
            .kind()
            .fields()
            .iter()
            .copied()
            .chain(self.table.custom().iter().map(CustomColumn::field))
    }

    /// The position of the field with this name. The team's own wins over a built-in one.
    pub fn find_field(self, wanted: &str) -> Option<usize> {
        let matching =
            self.fields().enumerate().filter(|(_, field)| name::matches(field.name, wanted));
        matching.last().map(|(position, _)| position)
    }

    /// The value at a row's and a field's position.
    pub fn value(self, row: usize, field: usize) -> Option<Value<'a>> {
        self.table.value(row, field, self.names)
    }

    /// How many items the list or the map in a cell has; `None` if the cell holds neither.
    pub fn length(self, row: usize, field: usize) -> Option<usize> {
        if let Some(column) = self.custom(field) {
            return Some(column.values.list(row)?.len());
        }
        match self.value(row, field)? {
            Value::List(items) => Some(items.len()),
            Value::Map(entries) => Some(entries.len()),
            _ => None,
        }
    }

    /// One key of the map in a cell, with its value; or [`Value::Nothing`], with one item of a list.
    /// In the team's own fields, it takes no longer for a long list than for a short one.
    pub fn entry(self, row: usize, field: usize, at: usize) -> Option<(Value<'a>, Value<'a>)> {
        if let Some(column) = self.custom(field) {
            return column.entry(row, at);
        }
        match self.value(row, field)? {
            Value::List(items) => Some((Value::Nothing, items.into_iter().nth(at)?)),
            Value::Map(entries) => entries.into_iter().nth(at),
            _ => None,
        }
    }

    /// The position and the kind of the built-in field, or the team's, with this name.
    pub(super) fn field(self, wanted: &str, is_built_in: bool) -> Option<(usize, Kind)> {
        let is_it =
            |field: &Field<'_>| field.custom != is_built_in && name::matches(field.name, wanted);
        self.fields()
            .enumerate()
            .find(|(_, field)| is_it(field))
            .map(|(at, field)| (at, field.kind))
    }

    pub(super) fn row_names(self) -> &'a Names {
        self.table.names()
    }

    /// The position of a row of another table.
    pub(super) fn find_in(self, table: TableId, name: &str) -> Option<usize> {
        self.names.get(table.index())?.find(name)
    }

    pub(super) fn custom(self, field: usize) -> Option<&'a CustomColumn> {
        self.table.custom().get(field.checked_sub(self.id.kind().fields().len())?)
    }
}
