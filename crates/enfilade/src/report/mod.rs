//! The page that `report` writes. Every number on it comes from the simulator.

mod budget;
mod html;
mod pattern;
mod replay;
mod sweep;

use std::collections::HashSet;

use enfilade_bake::Baked;
use enfilade_sim::Player;
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::output::{figures, progress};

pub(crate) fn page(title: &str, Baked { tables, encounters, .. }: &Baked) -> String {
    let groups = encounters.iter().flat_map(|it| &it.groups);
    let used: HashSet<usize> = groups.map(|it| it.archetype.index()).collect();
    let mut archetypes = Vec::from_iter(tables.archetypes().iter());
    archetypes.sort_by_key(|(id, _)| !used.contains(&id.index()));
    let difficulties = Vec::from_iter(tables.difficulties().iter().map(|(id, _)| id));

    let (archetypes, more_archetypes) = split(&archetypes, budget::ARCHETYPES);
    let (difficulties, more_difficulties) = split(&difficulties, budget::DIFFICULTIES);
    let (encounters, more_encounters) = split(encounters, budget::ENCOUNTERS);
    let mut levels = Vec::from_iter(difficulties.iter().copied().map(Some));
    if levels.is_empty() {
        levels.push(None);
    }
    let level_names =
        levels.iter().map(|it| it.map_or("as written", |id| tables.difficulties().name(id)));
    let runs = budget::runs(archetypes.len() * levels.len());

    let (charts, replays): (Vec<Value>, Vec<Value>) = progress::during(|bar| {
        bar.set_message("simulating");
        bar.set_length((archetypes.len() + encounters.len()) as u64);
        let finish = |name: &str, section: Result<Value, Refusal>| {
            bar.inc(1);
            let mut section = section.unwrap_or_else(|why| json!({ "refusal": why.to_string() }));
            section["name"] = name.into();
            section
        };
        let charts = archetypes.par_iter().map(|&(id, row)| {
            finish(tables.archetypes().name(id), sweep::archetype(tables, id, row, &levels, runs))
        });
        let replays =
            encounters.par_iter().map(|it| finish(&it.name, replay::encounter(tables, it)));
        (charts.collect(), replays.collect())
    });

    let Player { radius, health, speed, .. } = Player::default();
    html::page(&json!({
        "title": title,
        "seconds": sweep::SECONDS,
        "player": { "radius": rounded(radius), "health": rounded(health), "speed": rounded(speed) },
        "reference_rifle": figures::reference_rifle(),
        "difficulties": Vec::from_iter(level_names),
        "archetypes": charts,
        "encounters": replays,
        "left_out": [
            left_out("archetypes", budget::ARCHETYPES, more_archetypes.iter().map(|it| tables.archetypes().name(it.0))),
            left_out("difficulties", budget::DIFFICULTIES, more_difficulties.iter().map(|&id| tables.difficulties().name(id))),
            left_out("encounters", budget::ENCOUNTERS, more_encounters.iter().map(|it| it.name.as_str())),
        ],
    }))
}

/// Why one section is a note instead of a chart.
type Refusal = Box<dyn std::error::Error>;

fn split<T>(all: &[T], most: usize) -> (&[T], &[T]) {
    all.split_at(all.len().min(most))
}

fn left_out<'a>(what: &str, shown: usize, names: impl ExactSizeIterator<Item = &'a str>) -> Value {
    let count = names.len();
    json!({ "what": what, "shown": shown, "count": count, "names": Vec::from_iter(names.take(budget::NAMES)) })
}

/// Millimetres and milliseconds are enough to draw with, and keep the page small.
fn rounded(number: impl Into<f64>) -> f64 {
    (number.into() * 1e3).round() / 1e3
}
