//! The baked file: its size, and loading it against serde_json reading the same rows into structs.

use std::collections::HashMap;

use enfilade_bake::{Input, Options, bake};
use enfilade_export::dump;
use enfilade_runtime::Tables;
use serde::Deserialize;
use serde_json::Value;

use super::workbooks::{Style, workbook};
use super::{Goal, figure, race, speed};
use crate::Result;

pub(super) fn run() -> Result {
    for (rows, rounds) in [(10_000, 31), (100_000, 7)] {
        let inputs = [Input::new("enemies.xlsx", workbook(rows, Style::Clean)?)];
        let baked = bake(&inputs, &Options::default()).baked.ok_or("the workbook does not bake")?;
        let mut indented = Vec::new();
        dump(&baked.tables, &mut indented)?;
        let json = as_shipped(serde_json::from_slice(&indented)?);
        if serde_json::from_str::<Tuning>(&json)?.archetypes.len() != rows as usize {
            return Err("the JSON lacks rows".into());
        }

        let size = baked.bytes.len() as f64 / f64::from(rows);
        figure(&format!("baked file, {rows} rows"), size, "bytes a row", Goal::AtMost(40.0), "");
        let times =
            race(rounds, || Tables::load(&baked.bytes), || serde_json::from_str::<Tuning>(&json));
        speed(&format!("load, {rows} rows"), times, Goal::AtLeast(10.0));
    }
    Ok(())
}

/// Without white space, or the fields that all rows have alike: the baked file leaves out its defaults too.
fn as_shipped(mut tables: Value) -> String {
    for table in ["archetypes", "weapons"] {
        let rows = tables[table].as_object_mut().into_iter().flat_map(|rows| rows.values_mut());
        let mut rows = Vec::from_iter(rows.filter_map(Value::as_object_mut));
        let mut alike = rows.first().map(|row| (*row).clone()).unwrap_or_default();
        alike.retain(|field, value| rows.iter().all(|row| row.get(field) == Some(value)));
        rows.iter_mut().for_each(|row| row.retain(|field, _| !alike.contains_key(field)));
    }
    tables.to_string()
}

#[derive(Deserialize)]
#[expect(dead_code, reason = "only loading is timed")]
struct Tuning {
    archetypes: HashMap<String, Archetype>,
    weapons: HashMap<String, Weapon>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Archetype {
    weapon: Option<String>,
    max_bullets_per_fire_task: u32,
    max_fire_distance: Option<f32>,
    min_fire_distance: f32,
    min_time_between_bursts: Option<f32>,
    enemy_recognition_time: f32,
    accuracy: Option<f32>,
    muzzle_velocity_multiplier: Option<f32>,
    aim_tracking_lag: Option<f32>,
    aim_lead: f32,
    sight_grace: f32,
    max_bullet_spread: f32,
    ticket_pool: String,
    ticket_cost: u32,
    ticket_priority: f32,
    attacks: Vec<String>,
    fallback_tasks: HashMap<String, f32>,
    fallback_interval: f32,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Weapon {
    spread: f32,
    muzzle_velocity: Option<f32>,
    fire_rate: f32,
    magazine_size: u32,
    reload_time: f32,
    damage: f32,
    pellets: u32,
    recoil_per_shot: f32,
    max_recoil: f32,
    recoil_recovery: f32,
}

#[test]
fn a_row_takes_at_most_40_bytes() {
    for style in [Style::Clean, Style::Own] {
        let inputs = [Input::new("enemies.xlsx", workbook(2000, style).unwrap())];
        let size = bake(&inputs, &Options::default()).baked.unwrap().bytes.len();
        assert!(size <= 2000 * 40, "{size}");
    }
}
