//! The tables of a workbook and their fields.

mod built_in;
mod built_in_field;
mod declaration;
mod field_type;
mod fields_table;
mod json;
mod scales;
mod spelling;
mod table;

use std::collections::BTreeSet;

use enfilade_runtime::tables::{Field, Preset, TableId};
use enfilade_runtime::{Tables, name};

pub use built_in::BuiltIn;
pub use built_in_field::BuiltInField;
pub use declaration::{Declaration, Literal};
pub use enfilade_encounter::fields::DISTANCE;
pub use field_type::{FieldType, ItemType};
pub use json::{CUSTOM, project_schema, schema_value, table_schema};
pub use scales::{implied_scales, scale_of, scaled_by};
pub use spelling::{header_of, snake_case};

use crate::field;
pub use table::{INHERITS, Table};

/// The archetypes' fields that are the two ends of a range from which a number is drawn.
pub const RANGES: [[BuiltInField; 2]; 2] = [
    [field!(Archetypes.min_bullets_per_fire_task), field!(Archetypes.max_bullets_per_fire_task)],
    [field!(Archetypes.min_time_between_bursts), field!(Archetypes.max_time_between_bursts)],
];

/// Advice for whoever typed a range into one cell, if the field is one end of a range.
pub fn range_help(field: &Field<'_>) -> Option<String> {
    let ends = RANGES.iter().find(|ends| ends.iter().any(|end| end.is(field)))?;
    let [least, most] = ends.map(|end| header_of(end.name()));
    Some(format!(
        "a range takes two columns: type the least under {least}, and the most under {most}"
    ))
}

/// The pool that exists even if no row declares it, and its size.
pub const DEFAULT_POOL: &str = "fire";
pub const DEFAULT_POOL_TICKETS: f64 = 2.0;

/// What heads the names in one of Unreal's Data Tables.
pub const UNREAL_KEY: &str = "---";

/// What stands for `none` in an optional number, since Unreal's always have a value.
pub const UNREAL_NONE: f64 = -1.0;

/// Every table of a project, in the order of their positions, given the team's own.
pub fn tables_with(own: impl IntoIterator<Item = Table>) -> Vec<Table> {
    let own = BTreeSet::from_iter(own.into_iter().filter(Table::is_own));
    let mut tables = Vec::from_iter(BuiltIn::ALL.iter().map(|&kind| Table::beside(kind, &own)));
    tables.extend(own);
    tables.sort_by_key(|table| !table.is_baked());
    tables.iter_mut().enumerate().for_each(|(index, table)| table.index = index);
    tables
}

/// Every table of the project that some tables were baked from.
pub fn tables_of(baked: &Tables) -> Vec<Table> {
    tables_with(baked.views().map(Table::from))
}

/// The tables of one project, and their fields.
pub struct Schema<'a> {
    pub tables: Vec<Table>,
    fields: Vec<Vec<Field<'a>>>,
    declarations: &'a [Declaration],
}

impl<'a> Schema<'a> {
    pub fn built_in() -> Self {
        Self::with(&[])
    }

    /// In each table, the team's own fields follow the built-in ones.
    pub fn with(declarations: &'a [Declaration]) -> Self {
        let tables = tables_with(declarations.iter().map(|it| it.table.clone()));
        let fields = |table: &Table| {
            let own = declarations.iter().filter(|it| it.table == *table).map(Declaration::field);
            table.built_in_fields().iter().copied().chain(own).collect()
        };
        Self { fields: tables.iter().map(fields).collect(), tables, declarations }
    }

    pub fn built_in_table(&self, kind: BuiltIn) -> &Table {
        self.tables.iter().find(|table| table.built_in == Some(kind)).expect("a built-in table")
    }

    pub fn table_at(&self, id: TableId) -> &Table {
        &self.tables[id.index()]
    }

    /// The table that a sheet of this name belongs to.
    pub fn table_called(&self, text: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.is_called(text))
    }

    pub fn has_own_tables(&self) -> bool {
        self.tables.iter().any(Table::is_own)
    }

    pub fn fields(&self, table: &Table) -> &[Field<'a>] {
        &self.fields[table.index]
    }

    /// What declared the field at a position of a table, if it is the team's own.
    pub fn declaration(&self, table: &Table, field: usize) -> Option<&'a Declaration> {
        let mut own = self.declarations.iter().filter(|it| it.table == *table);
        own.nth(field.checked_sub(table.built_in_fields().len())?)
    }

    /// Whether the field at a position is a scale that no row of Fields declares.
    pub fn is_implied(&self, table: &Table, field: usize) -> bool {
        table.built_in.is_some_and(BuiltIn::has_scales)
            && self.declaration(table, field).is_some_and(|it| it.is_implied)
    }
}

/// Whether it is the team's own field, and may be null. Any number may be one of its values, so no
/// number can stand for null, as one does in a built-in field.
pub fn is_optional(field: &Field<'_>) -> bool {
    field.custom && field.default == Some(Preset::Nothing)
}

/// Whether the field at a position is a built-in one whose name the team has taken for its own.
pub fn is_overridden(fields: &[Field<'_>], at: usize) -> bool {
    let mut own = fields.iter().rev().take_while(|field| field.custom);
    !fields[at].custom && own.any(|own| name::matches(own.name, fields[at].name))
}

/// The fields that a header can mean, with their positions.
pub fn in_force<'f, 'a>(fields: &'f [Field<'a>]) -> impl Iterator<Item = (usize, &'f Field<'a>)> {
    fields.iter().enumerate().filter(|&(at, _)| !is_overridden(fields, at))
}
