//! The tables of a workbook and their fields.

mod built_in;
mod custom;
mod encounters;
mod field_type;
mod json;
mod table;

use std::collections::BTreeSet;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Preset, TableId};

pub use built_in::Table;
pub(crate) use custom::{Declaration, Literal};
pub(crate) use encounters::DISTANCE;
pub(crate) use field_type::FieldType;
pub(crate) use json::{CUSTOM, project_schema, schema_value, table_schema};
pub use json::{dump_schema, json_schema};
pub use table::TableDef;
pub(crate) use table::snake_case;

/// The archetypes' fields that are the two ends of a range from which a number is drawn.
pub(crate) const RANGES: [[&str; 2]; 2] = [
    ["min_bullets_per_fire_task", "max_bullets_per_fire_task"],
    ["min_time_between_bursts", "max_time_between_bursts"],
];

/// Advice for whoever typed a range into one cell, if the field is one end of a range.
pub(crate) fn range_help(field: &Field<'_>) -> Option<String> {
    let ends = RANGES.iter().find(|ends| !field.custom && ends.contains(&field.name))?;
    let [least, most] = ends.map(header_of);
    Some(format!(
        "a range takes two columns: type the least under {least}, and the most under {most}"
    ))
}

/// The pool that exists even if no row declares it, and its size.
pub(crate) const DEFAULT_POOL: &str = "fire";
pub(crate) const DEFAULT_POOL_TICKETS: f64 = 2.0;

/// What heads the names in one of Unreal's Data Tables.
pub(crate) const UNREAL_KEY: &str = "---";

/// What stands for `none` in an optional number, since Unreal's always have a value.
pub(crate) const UNREAL_NONE: f64 = -1.0;

/// Every table of a project, in the order of their positions, given the team's own.
pub(crate) fn tables_with(own: impl IntoIterator<Item = TableDef>) -> Vec<TableDef> {
    let own = BTreeSet::from_iter(own.into_iter().filter(TableDef::is_own));
    let mut tables = Vec::from_iter(Table::ALL.iter().map(|&kind| TableDef::from(kind)).chain(own));
    tables.sort_by_key(|table| table.kind.baked().is_none());
    tables.iter_mut().enumerate().for_each(|(index, table)| table.index = index);
    tables
}

/// The tables of one project, and their fields.
pub(crate) struct Schema<'a> {
    pub tables: Vec<TableDef>,
    fields: Vec<Vec<Field<'a>>>,
    declarations: &'a [Declaration],
}

impl<'a> Schema<'a> {
    pub(crate) fn built_in() -> Self {
        Self::with(&[])
    }

    /// In each table, the team's own fields follow the built-in ones.
    pub(crate) fn with(declarations: &'a [Declaration]) -> Self {
        let tables = tables_with(declarations.iter().map(|it| it.table.clone()));
        let fields = |table: &TableDef| {
            let own = declarations.iter().filter(|it| it.table == *table).map(Declaration::field);
            table.kind.fields().iter().copied().chain(own).collect()
        };
        Self { fields: tables.iter().map(fields).collect(), tables, declarations }
    }

    pub(crate) fn built_in_table(&self, kind: Table) -> &TableDef {
        self.tables.iter().find(|table| table.kind == kind).expect("a built-in table")
    }

    pub(crate) fn table_at(&self, id: TableId) -> &TableDef {
        &self.tables[id.index()]
    }

    /// The table that a sheet of this name belongs to.
    pub(crate) fn table_called(&self, text: &str) -> Option<&TableDef> {
        self.tables.iter().find(|table| table.is_called(text))
    }

    pub(crate) fn has_own_tables(&self) -> bool {
        self.tables.iter().any(TableDef::is_own)
    }

    pub(crate) fn fields(&self, table: &TableDef) -> &[Field<'a>] {
        &self.fields[table.index]
    }

    /// What declared the field at a position of a table, if it is the team's own.
    pub(crate) fn declaration(&self, table: &TableDef, field: usize) -> Option<&'a Declaration> {
        let mut own = self.declarations.iter().filter(|it| it.table == *table);
        own.nth(field.checked_sub(table.kind.fields().len())?)
    }
}

/// Whether it is the team's own field, and may be null. Any number may be one of its values, so none
/// can stand for null as one does in ours.
pub(crate) fn is_optional(field: &Field<'_>) -> bool {
    field.custom && field.default == Some(Preset::Nothing)
}

/// Whether the field at a position is a built-in one whose name the team has taken for its own.
pub(crate) fn is_overridden(fields: &[Field<'_>], at: usize) -> bool {
    let mut own = fields.iter().rev().take_while(|field| field.custom);
    !fields[at].custom && own.any(|own| name::matches(own.name, fields[at].name))
}

/// The fields that a header can mean, with their positions.
pub(crate) fn in_force<'f, 'a>(
    fields: &'f [Field<'a>],
) -> impl Iterator<Item = (usize, &'f Field<'a>)> {
    fields.iter().enumerate().filter(|&(at, _)| !is_overridden(fields, at))
}

/// A text that must be one of these lines.
const fn choice(choices: &'static str) -> Field<'static> {
    let mut field = Field::of(Kind::Text);
    field.choices = choices;
    field
}

/// A field's name as a header: `MaxFireDistance`.
pub fn header_of(field: &str) -> String {
    let words = field.split(['_', ' ', '-']).flat_map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    words.collect()
}
