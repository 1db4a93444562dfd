//! What a difficulty does to a row's values.

use enfilade_bake::{Table, words};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{DifficultyId, Scaling, Value};

/// What a difficulty does to one field.
pub(super) struct Effect {
    pub field: &'static str,
    pub result: String,
    pub how: String,
}

/// The runtime says which scale does what.
pub(super) fn effects(
    table: Table,
    name: &str,
    tables: &Tables,
    id: DifficultyId,
) -> Option<Vec<Effect>> {
    let it = tables.difficulties().get(id)?;
    let scalings = match table {
        Table::Archetypes => {
            let row = tables.archetypes().by_name(name)?;
            let widened = Scaling {
                field: "max_bullet_spread",
                scale: "bullet_spread_scale, as is the weapon's cone",
                by: it.bullet_spread_scale,
                before: row.max_bullet_spread,
                after: row.max_bullet_spread * it.bullet_spread_scale,
            };
            [row.scalings(it), vec![widened]].concat()
        }
        Table::Weapons => tables.weapons().by_name(name)?.scalings(it),
        Table::Attacks => tables.attacks().by_name(name)?.scalings(it),
        Table::Tickets => {
            let size = it.tickets_of(tables.pools().find(name)?);
            let replaced = |size: u32| Effect {
                field: "tickets",
                result: size.to_string(),
                how: "replaced".into(),
            };
            return Some(size.map(replaced).into_iter().collect());
        }
        _ => Vec::new(),
    };
    Some(scalings.into_iter().filter_map(|scaling| effect(table, scaling)).collect())
}

fn effect(table: Table, Scaling { field, scale, by, before, after }: Scaling) -> Option<Effect> {
    let declared = table.fields().iter().find(|it| it.name == field).filter(|_| by != 1.0)?;
    let is_clamped = (after - before * by).abs() > 1e-5 * after.abs();
    let how = format!("× {by} ({scale}){}", if is_clamped { ", clamped to its range" } else { "" });
    Some(Effect { field, result: words::value(&Value::Number(after), declared), how })
}
