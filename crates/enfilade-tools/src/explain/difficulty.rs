//! What a difficulty does to a row's values.

use enfilade_bake::{BuiltIn, words};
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
    table: BuiltIn,
    name: &str,
    tables: &Tables,
    id: DifficultyId,
) -> Option<Vec<Effect>> {
    let difficulty = tables.difficulties().get(id)?;
    let mut effects = Vec::new();
    let scalings = match table {
        BuiltIn::Archetypes => {
            let row = tables.archetypes().by_name(name).filter(|row| !row.ignores_difficulty)?;
            let widened = Scaling {
                field: "max_bullet_spread",
                scale: "bullet_spread_scale, as is the weapon's cone",
                by: difficulty.bullet_spread_scale,
                before: row.max_bullet_spread,
                after: row.max_bullet_spread * difficulty.bullet_spread_scale,
            };
            [row.scalings(&difficulty.into()), vec![widened]].concat()
        }
        BuiltIn::Weapons => tables.weapons().by_name(name)?.scalings(&difficulty.into()),
        BuiltIn::Attacks => tables.attacks().by_name(name)?.scalings(&difficulty.into()),
        BuiltIn::Tickets => {
            let size = difficulty.tickets_of(tables.pools().find(name)?);
            let replaced = |size: u32| Effect {
                field: "tickets",
                result: size.to_string(),
                how: "replaced".into(),
            };
            effects.extend(size.map(replaced));
            tables.pools().by_name(name)?.scalings(&difficulty.into())
        }
        _ => Vec::new(),
    };
    effects.extend(scalings.into_iter().filter_map(|scaling| effect(table, scaling)));
    // No scale reaches a field of the team's own, whatever its name.
    let view = tables.view(table.baked()?);
    effects
        .retain(|effect| view.find_field(effect.field).is_some_and(|at| at < table.fields().len()));
    Some(effects)
}

/// The archetype that fights in place of this one on a difficulty, if another does.
pub(super) fn stand_in<'a>(name: &str, tables: &'a Tables, id: DifficultyId) -> Option<&'a str> {
    let own = tables.archetypes().find(name)?;
    let other = tables.difficulties().get(id)?.stand_in(own, tables);
    (other != own).then(|| tables.archetypes().name(other))
}

/// What an archetype's values do not show of one difficulty, or of them all.
pub(super) fn remarks(name: &str, tables: &Tables, chosen: Option<DifficultyId>) -> Vec<String> {
    let difficulties = tables.difficulties();
    let is_exempt = tables.archetypes().by_name(name).is_some_and(|row| row.ignores_difficulty);
    if let Some(id) = chosen.filter(|_| is_exempt) {
        let difficulty = difficulties.name(id);
        return vec![format!(
            "It ignores difficulty: {difficulty} scales nothing of it, its weapon or its attacks."
        )];
    }
    let ids = difficulties
        .iter()
        .map(|(id, _)| id)
        .filter(|&id| chosen.is_none_or(|chosen| chosen == id));
    let replaced = ids.filter_map(|id| Some((difficulties.name(id), stand_in(name, tables, id)?)));
    replaced
        .map(|(difficulty, other)| format!("On {difficulty}, {other} fights in place of {name}."))
        .collect()
}

fn effect(table: BuiltIn, Scaling { field, scale, by, before, after }: Scaling) -> Option<Effect> {
    let declared =
        table.fields().iter().find(|declared| declared.name == field).filter(|_| by != 1.0)?;
    let is_clamped = (after - before * by).abs() > 1e-5 * after.abs();
    let how = format!("× {by} ({scale}){}", if is_clamped { ", clamped to its range" } else { "" });
    Some(Effect {
        field,
        result: words::value(&Value::Number(words::decimal(after)), declared),
        how,
    })
}
