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

use enfilade_runtime::tables::{self, Field, Kind, Preset, Scalar};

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
use crate::schema::{BuiltIn, BuiltInField, DEFAULT_POOL, DEFAULT_POOL_TICKETS, Schema};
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
        field
            .kind
            .refers_to()
            .and_then(|it| catalogue.refer(it, name).ok())
            .unwrap_or(Value::Broken)
    };
    match (field.kind, field.default) {
        (_, None) => Value::Blank,
        (_, Some(Preset::Number(number))) => Value::Number(number),
        (_, Some(Preset::Flag(flag))) => Value::Flag(flag),
        (_, Some(Preset::Nothing)) if field.custom => Value::Nothing,
        (Kind::Scalar(Scalar::Reference(_)), Some(Preset::Name(name))) => row(name),
        (Kind::Scalar(_), Some(Preset::Name(name))) => text(name),
        (Kind::List(_), Some(Preset::Name(names))) => {
            let items = Vec::from_iter(names.lines().map(row));
            if items.contains(&Value::Broken) { Value::Broken } else { Value::List(items.into()) }
        }
        (Kind::Map(..), Some(Preset::Name(name))) => {
            Value::Map(vec![Entry::new(text(name), Value::Number(1.0))].into())
        }
        (Kind::Scalar(_), Some(Preset::Nothing)) => Value::Nothing,
        (Kind::List(_), Some(Preset::Nothing)) => Value::List(Rc::default()),
        (Kind::Map(..), Some(Preset::Nothing)) => Value::Map(Rc::default()),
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

    /// One built-in field of its table.
    pub fn column(&self, field: BuiltInField) -> Column<'_> {
        self[field.table].column(field)
    }

    /// A value as the game would get it, if it is sound.
    pub fn baked<'s>(&'s self, value: &'s Value, kind: Kind) -> tables::Value<'s> {
        let part = |value, scalar| self.baked(value, Kind::Scalar(scalar));
        match (value, kind) {
            (Value::Blank | Value::Dash | Value::Broken | Value::Nothing, _) => {
                tables::Value::Nothing
            }
            (Value::Number(number), Kind::INTEGER) => tables::Value::Integer(*number as i32),
            (Value::Number(number), _) => tables::Value::Number(*number as f32),
            (Value::Flag(flag), _) => tables::Value::Flag(*flag),
            (Value::Text(_) | Value::Row(_), _) => {
                tables::Value::Text(self.name_of(value, &Field::of(kind)))
            }
            (Value::List(items), _) => {
                tables::Value::List(items.iter().map(|item| part(item, kind.item())).collect())
            }
            (Value::Map(entries), _) => {
                let key = if let Kind::Map(key, _) = kind { key } else { kind.item() };
                let entries =
                    entries.iter().map(|it| (part(&it.key, key), part(&it.value, kind.item())));
                tables::Value::Map(entries.collect())
            }
        }
    }

    /// The name that a text, a reference or an item of a list stands for.
    pub fn name_of<'s>(&'s self, value: &'s Value, field: &Field<'_>) -> &'s str {
        match (value, field.kind.refers_to()) {
            (Value::Text(text), _) => text,
            (Value::Row(row), Some(table)) => self.0[table.index()].name(*row),
            _ => "",
        }
    }
}
