//! Where every value came from, for `explain` and `diff`.

mod cells;
mod tracer;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::sync::{Arc, OnceLock};

use enfilade_runtime::{Tables, name};
use enfilade_sheet::formula::Calculation;
use enfilade_sheet::{Spot, composed};
pub use tracer::exact;

use crate::diagnostic::words;
use crate::schema::{BuiltIn, Table, in_force, tables_of};

#[derive(Default)]
pub struct Sources {
    /// Every row of a project, templates included, by table and by its name's key.
    pub rows: BTreeMap<(Table, String), Row>,
    /// The formulas of each file that has rows and formulas.
    pub workbooks: BTreeMap<String, Arc<Calculation>>,
    /// What a what-if has typed into cells that are no row's.
    pub constants: BTreeMap<Spot, Sourced>,
    /// For each cell that a row has.
    read: OnceLock<HashMap<Spot, ValuePlace>>,
}

/// A row's key, and the index of one of its values.
type ValuePlace = (Arc<(Table, String)>, usize);

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows.fmt(f)
    }
}

/// One row, with a value for its name, its parent, and each of its fields.
#[derive(Debug)]
pub struct Row {
    /// Its name.
    pub name: Arc<str>,
    /// Its number in its table, in reading order.
    pub order: usize,
    /// It is not baked.
    pub is_template: bool,
    /// No cell holds its name, which is its place in its table.
    pub is_numbered: bool,
    /// The row that fills its blanks: the one that it inherits from, or `_default`.
    pub parent: Option<Arc<str>>,
    /// Its file and sheet, and its line there: `row 4`. A baked file knows none of them.
    pub place: Option<(Arc<str>, Arc<str>, String)>,
    /// `name`, `inherits` if its table has that, then the fields.
    pub values: Vec<Sourced>,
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
    /// The row of a name, in any spelling.
    pub fn row(&self, table: &Table, name: &str) -> Option<&Row> {
        self.rows.get(&(table.clone(), name::key(&composed(name))))
    }

    pub fn all_rows(&self) -> impl Iterator<Item = (&Table, &Row)> {
        self.rows.iter().map(|((table, _), row)| (table, row))
    }

    /// The row of the Fields table that gives a table this field.
    pub fn declaration(&self, table: &Table, field: &str) -> Option<&Row> {
        self.rows.get(&(BuiltIn::Fields.into(), field_key(table, field)))
    }

    /// What can be said of a baked file, which has forgotten its cells.
    pub fn of_baked(tables: &Tables) -> Self {
        let mut all = BTreeMap::new();
        for (table, view) in tables_of(tables).into_iter().zip(tables.views()) {
            let fields = Vec::from_iter(view.fields());
            let fields = Vec::from_iter(
                in_force(&fields).map(|(at, it)| (at, Arc::<str>::from(it.name), it)),
            );
            for (row, name) in view.names().enumerate() {
                let own = |field: Arc<str>, text: Arc<str>| Sourced {
                    field,
                    source: Source::Own(text.clone()),
                    literal: None,
                    number: None,
                    text,
                    cell: None,
                };
                let values = fields.iter().filter_map(|(at, name, field)| {
                    Some(own(name.clone(), words::value(&view.value(row, *at)?, field).into()))
                });
                let values = [own("name".into(), name.into())].into_iter().chain(values).collect();
                all.insert(
                    (table.clone(), name::key(name)),
                    Row {
                        name: name.into(),
                        order: row,
                        is_template: false,
                        is_numbered: false,
                        parent: None,
                        place: None,
                        values,
                    },
                );
            }
        }
        Self { rows: all, ..Self::default() }
    }
}

impl Row {
    fn key(&self, table: &Table) -> String {
        let joins = self.value("table").filter(|_| table.built_in == Some(BuiltIn::Fields));
        let joins = joins.map(|it| Table::declared(&it.text));
        joins.map_or_else(|| name::key(&self.name), |table| field_key(&table, &self.name))
    }

    /// The value of a field, `name` or `inherits`.
    pub fn value(&self, field: &str) -> Option<&Sourced> {
        // As a rule it is spelled the same, which is far quicker to see.
        let same = self.values.iter().rfind(|value| *value.field == *field);
        same.or_else(|| self.values.iter().rfind(|value| name::matches(&value.field, field)))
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
