//! What a difficulty does to a row's values.

use enfilade_bake::{Table, words};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{DifficultyId, Value};

/// What a difficulty does to one field.
pub(super) struct Effect {
    pub field: &'static str,
    pub result: String,
    pub how: String,
}

/// The results are the runtime's own; only the names of the scales are known here.
pub(super) fn effects(
    table: Table,
    name: &str,
    tables: &Tables,
    id: DifficultyId,
) -> Option<Vec<Effect>> {
    let it = tables.difficulties().get(id)?;
    let scaled =
        |field: &'static str, scale: &str, by: f32, before: Option<f32>, after: Option<f32>| {
            let declared = table.fields().iter().find(|declared| declared.name == field)?;
            let (before, after) = before.zip(after).filter(|_| by != 1.0)?;
            let is_clamped = (after - before * by).abs() > 1e-5 * after.abs();
            let how = format!(
                "× {by} ({scale}){}",
                if is_clamped { ", clamped to its range" } else { "" }
            );
            Some(Effect { field, result: words::value(&Value::Number(after), declared), how })
        };
    let damage = |before: f32, after: f32| {
        scaled("damage", "damage_scale", it.damage_scale, Some(before), Some(after))
    };
    let effects = match table {
        Table::Archetypes => {
            let a = tables.archetypes().by_name(name)?;
            let (b, spread) = (a.under(it), it.bullet_spread_scale);
            let widened = scaled(
                "max_bullet_spread",
                "bullet_spread_scale, as is the weapon's cone",
                spread,
                Some(a.max_bullet_spread),
                Some(a.max_bullet_spread * spread),
            );
            vec![
                scaled("accuracy", "accuracy_scale", it.accuracy_scale, a.accuracy, b.accuracy),
                scaled(
                    "min_time_between_bursts",
                    "burst_gap_scale",
                    it.burst_gap_scale,
                    a.min_time_between_bursts,
                    b.min_time_between_bursts,
                ),
                scaled(
                    "enemy_recognition_time",
                    "recognition_time_scale",
                    it.recognition_time_scale,
                    Some(a.enemy_recognition_time),
                    Some(b.enemy_recognition_time),
                ),
                scaled(
                    "aim_tracking_lag",
                    "tracking_lag_scale",
                    it.tracking_lag_scale,
                    a.aim_tracking_lag,
                    b.aim_tracking_lag,
                ),
                scaled(
                    "muzzle_velocity_multiplier",
                    "muzzle_velocity_scale",
                    it.muzzle_velocity_scale,
                    a.muzzle_velocity_multiplier,
                    b.muzzle_velocity_multiplier,
                ),
                widened,
            ]
        }
        Table::Weapons => vec![
            tables.weapons().by_name(name).and_then(|row| damage(row.damage, row.under(it).damage)),
        ],
        Table::Attacks => vec![
            tables.attacks().by_name(name).and_then(|row| damage(row.damage, row.under(it).damage)),
        ],
        Table::Tickets => {
            let size = it.tickets_of(tables.pools().find(name)?);
            vec![size.map(|size| Effect {
                field: "tickets",
                result: size.to_string(),
                how: "replaced".into(),
            })]
        }
        _ => Vec::new(),
    };
    Some(effects.into_iter().flatten().collect())
}
