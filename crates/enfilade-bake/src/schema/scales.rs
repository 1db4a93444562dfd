//! The scale that each numeric field of the team's own on Archetypes has in Difficulties and
//! Modifiers: `health_scale` for `health`.

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;

use super::{BuiltIn, Declaration, FieldType, ItemType, Literal, Table};
use crate::field;

/// The built-in scale whose unit and ranges they share.
pub(super) const MODEL: Field<'static> =
    BuiltIn::Modifiers.fields()[field!(Modifiers.damage_scale).position];

/// The scales of some declared fields, but for those that their table already has.
pub fn implied_scales(declared: &[Declaration], tables: &[Table]) -> Vec<Declaration> {
    let is_scaled =
        |it: &&Declaration| it.table.built_in == Some(BuiltIn::Archetypes) && it.kind.is_numeric();
    let mut implied = Vec::new();
    for table in tables.iter().filter(|it| it.built_in.is_some_and(BuiltIn::has_scales)) {
        let own = declared.iter().filter(|it| it.table == *table).map(|it| &*it.name);
        let taken = Vec::from_iter(table.built_in_fields().iter().map(|it| it.name).chain(own));
        let scales = declared.iter().filter(is_scaled).map(|field| scale(field, table));
        implied.extend(scales.filter(|it| !taken.iter().any(|own| name::matches(own, &it.name))));
    }
    implied
}

fn scale(field: &Declaration, table: &Table) -> Declaration {
    Declaration {
        table: table.clone(),
        row: field.row,
        name: format!("{}_scale", field.name),
        kind: MODEL.kind,
        unit: MODEL.unit.into(),
        range: (MODEL.min, MODEL.max),
        range_cells: [None, None],
        default: Some(Literal::Number(1.0)),
        choices: String::new(),
        files: String::new(),
        field_type: FieldType::One(ItemType::Number),
        length: MODEL.length,
        help: format!("Multiplies an enemy's {}.", field.name),
        is_implied: true,
    }
}

/// What a name would be the scale of: `Health` for `Health scale`.
pub fn scaled_by(scale: &str) -> Option<&str> {
    let (field, end) = scale.split_at_checked(scale.len().checked_sub("scale".len())?)?;
    let field = field.trim_end_matches([' ', '_', '-', '\n']);
    (end.eq_ignore_ascii_case("scale") && !field.is_empty()).then_some(field)
}

/// The position of the scale of one of the team's own fields, among those of Difficulties or Modifiers.
pub fn scale_of(field: &str, fields: &[Field<'_>]) -> Option<usize> {
    fields.iter().rposition(|it| scaled_by(it.name).is_some_and(|own| name::matches(own, field)))
}
