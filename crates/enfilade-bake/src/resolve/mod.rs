//! Stage 4: lines become named rows whose every field has a value, and remembers its cell.

mod bare_lengths;
mod column;
mod doubts;
mod field_values;
mod guessed_tables;
mod guns;
mod inherit;
mod names;
mod relative;
mod rows;
mod sheet_defaults;
mod values;

use std::rc::Rc;

use enfilade_runtime::tables::{Field, Kind, Preset};

pub use column::Column;
use field_values::FieldValues;
pub use field_values::Origin;
use names::Catalogue;
pub use rows::{Parent, Row, Rows};
use sheet_defaults::SheetDefaults;
pub use values::reader;

use crate::cell::{Directory, Entry, Value};
use crate::diagnostic::Report;
use crate::find::Block;
use crate::schema::{BuiltIn, DEFAULT_POOL, DEFAULT_POOL_TICKETS, Schema};
use crate::settings::Settings;

/// All the tables, in the order of their schema.
pub struct Resolved<'a>(pub Vec<Rows<'a>>);

impl<'a> std::ops::Index<BuiltIn> for Resolved<'a> {
    type Output = Rows<'a>;

    fn index(&self, table: BuiltIn) -> &Rows<'a> {
        &self.0[self.0[0].schema.built_in_table(table).index()]
    }
}

pub fn resolve<'a>(
    blocks: &'a [Block<'a>],
    schema: &'a Schema<'a>,
    settings: &'a Settings,
    report: &mut Report,
) -> Resolved<'a> {
    let (rows, catalogue) = Catalogue::collect(blocks, schema, report);
    let (mut tables, mut enemy_order) = (Resolved(Vec::new()), Vec::new());
    for (table, rows) in schema.tables.iter().zip(rows) {
        let fields = schema.fields(table);
        let mut rows = Rows {
            table,
            fields,
            sorted: catalogue.baked_order(table, &rows),
            values: fields
                .iter()
                .map(|it| FieldValues::new(default_of(it, &catalogue), rows.len()))
                .collect(),
            rows,
            schema,
            settings,
        };
        let sheet_defaults = SheetDefaults::read(&mut rows, &catalogue, report);
        values::read(&mut rows, &catalogue, report);
        doubts::report(&rows, report);
        if table.built_in == Some(BuiltIn::Weapons) {
            let enemies = &mut tables.0[schema.built_in_table(BuiltIn::Archetypes).index()];
            guns::hand_out(enemies, &enemy_order, &mut rows, &sheet_defaults, report);
        }
        let order = inherit::inherit(&mut rows, &sheet_defaults, report);
        if table.built_in == Some(BuiltIn::Archetypes) {
            enemy_order = order;
        }
        relative::refuse(&mut rows, &sheet_defaults, report);
        tables.0.push(rows);
    }
    guns::refuse_references(&mut tables, report);
    guessed_tables::warn(&tables, blocks, report);
    tables
}

fn default_of(field: &Field<'_>, catalogue: &Catalogue<'_>) -> Value {
    let text = |text: &str| Value::Text(Rc::new(text.into()));
    let row = |name: &str| {
        field.refers_to.and_then(|it| catalogue.refer(it, name).ok()).unwrap_or(Value::Broken)
    };
    match (field.kind, field.default) {
        (_, None) => Value::Blank,
        (_, Some(Preset::Number(number))) => Value::Number(number),
        (_, Some(Preset::Flag(flag))) => Value::Flag(flag),
        (_, Some(Preset::Nothing)) if field.custom => Value::Nothing,
        (Kind::Reference(_), Some(Preset::Name(name))) => row(name),
        (Kind::References(_), Some(Preset::Name(names))) => {
            let entries = Vec::from_iter(names.lines().map(|it| Entry {
                name: row(it),
                amount: 1.0,
                distance: None,
            }));
            if entries.iter().any(|it| it.name == Value::Broken) {
                Value::Broken
            } else {
                Value::List(entries.into())
            }
        }
        (Kind::Weights, Some(Preset::Name(name))) => {
            Value::List(vec![Entry { name: text(name), amount: 1.0, distance: None }].into())
        }
        (_, Some(Preset::Name(name))) => text(name),
        (Kind::References(_) | Kind::Counts(_) | Kind::Weights, _) => Value::List(Rc::default()),
        (Kind::Curve, _) => Value::Curve(Rc::default()),
        (Kind::Pairs(_), _) => Value::Pairs(Rc::default()),
        _ => Value::Nothing,
    }
}

impl Resolved<'_> {
    pub fn note_default_pool(&self, report: &mut Report) {
        let has_enemies = !self[BuiltIn::Archetypes].rows.is_empty();
        if has_enemies && self[BuiltIn::Tickets].rows.iter().any(|row| row.home.is_none()) {
            let (pool, tickets) = (DEFAULT_POOL, DEFAULT_POOL_TICKETS);
            report
                .summary
                .assume(format!("a pool {pool} of {tickets} tickets, as Tickets has no such row"));
        }
    }

    /// The names of some pairs of a field's rows, in the order of the baked file.
    pub fn names_of(&self, pairs: &[(u32, u32)], field: &Field<'_>) -> Vec<(&str, &str)> {
        let name = |row| field.refers_to.map_or("", |table| self.0[table.index()].name(row));
        let mut names = Vec::from_iter(pairs.iter().map(|&(one, other)| (name(one), name(other))));
        names.sort_by(|a, b| enfilade_runtime::name::compare(a.0, b.0));
        names
    }

    /// The name that a text, a reference or an item of a list stands for.
    pub fn name_of<'s>(&'s self, value: &'s Value, field: &Field<'_>) -> &'s str {
        match (value, field.refers_to) {
            (Value::Text(text), _) => text,
            (Value::Row(row), Some(table)) => self.0[table.index()].name(*row),
            _ => "",
        }
    }
}
