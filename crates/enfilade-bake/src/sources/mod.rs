//! Where every value came from, for `explain` and `diff`.
//!
//! A large project has millions of values, and a command shows few. So the bake only notes each, in a
//! few bytes, and it is put into words when it is first asked for.

mod cells;
mod column;
mod row;
mod tracer;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

pub use cells::SheetRows;
use column::{KeptColumn, KeptSource};
use enfilade_runtime::tables::{Field, Value};
use enfilade_runtime::{Tables, name};
use enfilade_sheet::formula::Calculation;
use enfilade_sheet::{Spot, composed};
use row::Columns;
pub use row::{Row, Slot};

use crate::diagnostic::words;
use crate::schema::{BuiltIn, Table, in_force, tables_of};

#[derive(Default)]
pub struct Sources {
    /// Those that have rows, in their own order.
    tables: Vec<TableRows>,
    /// The formulas of each file that has rows and formulas.
    pub workbooks: BTreeMap<String, Arc<Calculation>>,
    /// What a what-if has typed into cells that are no row's.
    pub constants: BTreeMap<Spot, Sourced>,
    lines: OnceLock<cells::Lines>,
}

/// Every row of a table, templates included.
struct TableRows {
    table: Table,
    /// In reading order.
    rows: Vec<Row>,
    /// Each row's key and its index, in order of key.
    keys: OnceLock<Vec<(String, usize)>>,
}

/// What a row goes by in any version of its project: its table, and its name in any spelling.
pub type Key<'a> = (&'a Table, &'a str);

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.keyed_rows().map(|(key, row)| (key, Vec::from_iter(row.values())));
        f.debug_map().entries(rows).finish()
    }
}

/// A resolved value and its origin.
#[derive(Clone, Debug)]
pub struct Sourced {
    /// The field's name.
    pub field: Arc<str>,
    /// In the field's unit. Two values are equal if these are.
    pub text: Arc<str>,
    /// The value, if it is a number, before it is rounded for the baked file.
    pub number: Option<f64>,
    /// Where it came from.
    pub source: Source,
    /// A text that means what the row's own cell means, whatever the header, format or locale.
    /// `None` if that cell is blank.
    pub literal: Option<Arc<str>>,
    /// The row's own cell for it, blank or not, if its sheet has that column.
    pub cell: Option<Box<str>>,
}

/// Where a value came from.
#[derive(Clone, Debug)]
pub enum Source {
    /// The field's default.
    Default,
    /// The row's own cell, with this text and unit; or a baked file.
    Own(Arc<str>),
    /// The cell of this ancestor.
    Ancestor(Arc<str>),
    /// The settings' `defaults`, on this line.
    Setting(usize),
}

impl Sources {
    fn new(tables: impl Iterator<Item = (Table, Vec<Row>)>) -> Self {
        let tables = tables.filter(|(_, rows)| !rows.is_empty());
        let tables = tables.map(|(table, rows)| TableRows { table, rows, keys: OnceLock::new() });
        let mut tables = Vec::from_iter(tables);
        tables.sort_by(|a, b| a.table.cmp(&b.table));
        Self { tables, ..Self::default() }
    }

    /// The row of a name, in any spelling.
    pub fn row(&self, table: &Table, name: &str) -> Option<&Row> {
        self.get((table, &name::key(&composed(name))))
    }

    /// Every row of a table that has a name. Only Fields can have several, for different tables.
    pub fn rows_named(&self, table: &Table, name: &str) -> Vec<&Row> {
        let (key, Some(own)) = (name::key(&composed(name)), self.table(table)) else {
            return Vec::new();
        };
        let named =
            own.starting_at(&key).take_while(|(own, _)| own.split(' ').next() == Some(&key));
        named.map(|(_, row)| row).collect()
    }

    /// The row of a key.
    pub fn get(&self, (table, key): Key<'_>) -> Option<&Row> {
        let (found, row) = self.table(table)?.starting_at(key).next()?;
        (found == key).then_some(row)
    }

    /// The tables that have rows.
    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.tables.iter().map(|own| &own.table)
    }

    /// A table's rows, templates included, in reading order.
    pub fn rows_of(&self, table: &Table) -> &[Row] {
        self.table(table).map_or(&[], |own| &own.rows)
    }

    /// Every row of the project, in order of key.
    pub fn keyed_rows(&self) -> impl Iterator<Item = (Key<'_>, &Row)> {
        let tables = self.tables.iter();
        tables.flat_map(|own| own.starting_at("").map(|(key, row)| ((&own.table, key), row)))
    }

    /// The same, each with only its table.
    pub fn all_rows(&self) -> impl Iterator<Item = (&Table, &Row)> {
        self.keyed_rows().map(|((table, _), row)| (table, row))
    }

    /// The row of the Fields table that gives a table this field.
    pub fn declaration(&self, table: &Table, field: &str) -> Option<&Row> {
        self.get((&BuiltIn::Fields.into(), &field_key(table, field)))
    }

    fn table(&self, table: &Table) -> Option<&TableRows> {
        Some(&self.tables[self.tables.binary_search_by(|own| own.table.cmp(table)).ok()?])
    }

    /// What can be said of a baked file, which has forgotten its cells.
    pub fn of_baked(tables: &Tables) -> Self {
        Self::new(tables_of(tables).into_iter().zip(tables.views()).map(|(table, view)| {
            let names = Vec::from_iter(view.names().map(Arc::<str>::from));
            let (rows, mut columns) = (0..names.len(), vec![KeptColumn::of_names(&names)]);
            for (at, field) in in_force(&Vec::from_iter(view.fields())) {
                let mut column = KeptColumn::new(field);
                for row in rows.clone() {
                    let value = view.value(row, at).unwrap_or(Value::Nothing);
                    let text = column.keep_text(&words::value(&value, field));
                    column.push(text, KeptSource::Own);
                }
                columns.push(column);
            }
            let columns = Columns::new(columns, names);
            (table, rows.map(|row| columns.row(row)).collect())
        }))
    }
}

impl TableRows {
    /// The rows in order of key, from the first that is not before this one.
    fn starting_at<'a>(
        &'a self,
        first: &str,
    ) -> impl Iterator<Item = (&'a str, &'a Row)> + use<'a> {
        let keys = self.keys.get_or_init(|| {
            let mut keys =
                Vec::from_iter(self.rows.iter().map(|row| row.key(&self.table)).zip(0..));
            keys.sort();
            keys
        });
        let rest = &keys[keys.partition_point(|(key, _)| key.as_str() < first)..];
        rest.iter().map(|(key, at)| (key.as_str(), &self.rows[*at]))
    }
}

impl Row {
    /// What it goes by in its table.
    pub fn key(&self, table: &Table) -> String {
        let is_field = table.built_in == Some(BuiltIn::Fields);
        match is_field.then(|| self.value("table")).flatten() {
            Some(joins) => field_key(&Table::declared(&joins.text), &self.name),
            None => name::key(&self.name),
        }
    }
}

/// Two tables may each declare a field of one name. The name alone is the archetypes' field.
fn field_key(table: &Table, field: &str) -> String {
    let key = name::key(field);
    if table.built_in == Some(BuiltIn::Archetypes) {
        key
    } else {
        format!("{key} {}", name::key(table.title()))
    }
}

/// Every digit, and the unit, so that no setting can make it another number.
pub fn exact(number: f64, field: &Field<'_>) -> String {
    match field.unit {
        "" | "ratio" => number.to_string(),
        unit => format!("{number} {unit}"),
    }
}
