//! The Rust side of `cargo xtask bench typed`.

mod game_tables;

use std::collections::HashMap;
use std::hint::black_box;
use std::time::Instant;

use enfilade_runtime::Tables;
use game_tables::GameTables;
use serde::Deserialize;

/// Built-in fields that are not listed are skipped, which favours the baseline.
#[derive(Deserialize)]
#[allow(dead_code)]
struct Json {
    archetypes: HashMap<String, Archetype>,
    custom: HashMap<String, HashMap<String, Goods>>,
}

#[derive(Deserialize)]
#[allow(dead_code)]
struct Archetype {
    weapon: String,
    accuracy: f32,
}

#[derive(Deserialize)]
#[allow(dead_code)]
struct Goods {
    price: f64,
    weight: f64,
    level: i64,
    stock: Option<i64>,
    rare: bool,
    label: String,
    slot: Slot,
    upgrade: String,
    sellers: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Slot {
    Head,
    Hand,
    Foot,
}

fn seconds<T>(work: &mut impl FnMut() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let taken = start.elapsed().as_secs_f64();
    // glibc merges freed blocks only when a large one is asked for, and the other side would pay.
    drop(result);
    black_box(Vec::<u8>::with_capacity(1 << 16));
    taken
}

fn race<A, B>(name: &str, mut ours: impl FnMut() -> A, mut baseline: impl FnMut() -> B) {
    let rounds = (0..201).map(|_| (seconds(&mut ours), seconds(&mut baseline)));
    let (mut ours, mut baseline): (Vec<f64>, Vec<f64>) = rounds.unzip();
    ours.sort_by(f64::total_cmp);
    baseline.sort_by(f64::total_cmp);
    println!("{name} {} {}", ours[100], baseline[100]);
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (baked, json) = (std::fs::read("studio.enf")?, std::fs::read_to_string("studio.json")?);
    let bind = || Tables::load(&baked).map(|tables| GameTables::bind(&tables));
    let parse = || serde_json::from_str::<Json>(&json);
    let (game, mut parsed) = (bind()??, parse()?);
    race("bind", bind, parse);

    let plain = Vec::from_iter(parsed.custom.remove("goods0").ok_or("no goods")?.into_values());
    let ids = Vec::from_iter(game.goods0.iter().map(|(id, _)| id));
    race(
        "read",
        || ids.iter().map(|&id| &game.goods0[id]).map(|it| it.price + it.level as f64).sum::<f64>(),
        || {
            ids.iter()
                .map(|id| &plain[id.index()])
                .map(|it| it.price + it.level as f64)
                .sum::<f64>()
        },
    );
    Ok(())
}
