//! All that one page shows of a project.

use std::collections::HashSet;

use enfilade_bake::Baked;
use enfilade_runtime::tables::DifficultyId;
use enfilade_sim::{EnemyMovement, Runs};
use rayon::prelude::*;
use serde::Serialize;

use super::archetype::Level;
use super::encounter::PlayedEncounter;
use super::plan::{Fighter, Subject};
use super::{archetype, budget, plan};
use crate::drawing::figures::SceneSummary;
use crate::refusal::Refusal;

/// Every archetype on every difficulty, and every encounter, as far as the budget goes.
#[derive(Debug, Serialize)]
pub struct Report {
    runs: u32,
    seconds: f64,
    seed: u64,
    /// In which the archetypes fight.
    scene: SceneSummary,
    /// At which they are compared.
    distances: Vec<f32>,
    /// From the easiest. Each archetype's levels are in this order.
    difficulties: Vec<String>,
    archetypes: Vec<Section<Vec<Level>>>,
    encounters: Vec<Section<PlayedEncounter>>,
    left_out: [LeftOut; 3],
}

/// It has either a result or a refusal.
#[derive(Debug, Serialize)]
struct Section<T> {
    name: String,
    result: Option<T>,
    refusal: Option<String>,
}

impl<T> Section<T> {
    fn new(name: &str, result: Result<T, Refusal>) -> Self {
        let refusal = result.as_ref().err().map(Refusal::to_string);
        Self { name: name.into(), result: result.ok(), refusal }
    }
}

#[derive(Debug, Serialize)]
struct LeftOut {
    what: &'static str,
    shown: usize,
    count: usize,
    names: Vec<String>,
}

impl LeftOut {
    fn new<'a>(what: &'static str, shown: usize, all: impl Iterator<Item = &'a str>) -> Self {
        let rest = Vec::from_iter(all.skip(shown));
        let names = rest.iter().take(budget::NAMES).map(|&name| name.into()).collect();
        Self { what, shown, count: rest.len(), names }
    }
}

impl Report {
    /// Plays it all, in parallel. `progress` is called after each row, with how many there are.
    pub fn new(baked: &Baked, progress: impl Fn(usize) + Sync) -> Self {
        let (Baked { tables, encounters, .. }, scene) = (baked, baked.scene("", &[]));
        let groups = encounters.iter().flat_map(|encounter| &encounter.groups);
        let used: HashSet<usize> = groups.map(|group| group.archetype.index()).collect();
        let mut roster = Vec::from_iter(tables.archetypes().iter().map(|(id, _)| id));
        roster.sort_by_key(|id| !used.contains(&id.index()));
        let all_levels = || tables.difficulties().iter().map(|(id, _)| id);
        let mut levels = Vec::from_iter(all_levels().take(budget::DIFFICULTIES).map(Some));
        if levels.is_empty() {
            levels.push(None);
        }

        let advances = scene.enemy_movement == EnemyMovement::Advised;
        let mut subjects = Vec::from_iter(roster.iter().take(budget::ARCHETYPES).map(|&id| {
            let fighters =
                levels.iter().filter_map(|&level| Fighter::new(tables, id, level, advances));
            Subject { id, fighters: fighters.collect(), distances: Vec::new() }
        }));
        let distances = plan::fit(tables, &mut subjects);
        let shown = &encounters[..encounters.len().min(budget::ENCOUNTERS)];

        let done = || progress(subjects.len() + shown.len());
        let archetypes = subjects.par_iter().map(|subject| {
            Section::new(
                tables.archetypes().name(subject.id),
                archetype::levels(tables, &scene, subject),
            )
        });
        let mut archetypes: Vec<_> = archetypes.inspect(|_| done()).collect();
        let played = shown.par_iter().enumerate().map(|(at, encounter)| {
            Section::new(
                &encounter.name,
                PlayedEncounter::new(tables, encounter, &baked.bounds(at)),
            )
        });
        put_easiest_first(&mut levels, &mut archetypes);

        let (Runs { count, seconds, seed, .. }, name) =
            (Runs::default(), |id| tables.difficulties().name(id));
        let roster = roster.iter().map(|&id| tables.archetypes().name(id));
        Self {
            runs: count,
            seconds,
            seed,
            scene: (&scene).into(),
            distances,
            difficulties: levels
                .iter()
                .map(|level| level.map_or("as written", name).into())
                .collect(),
            left_out: [
                LeftOut::new("archetypes", archetypes.len(), roster),
                LeftOut::new("difficulties", levels.len(), all_levels().map(name)),
                LeftOut::new(
                    "encounters",
                    shown.len(),
                    encounters.iter().map(|encounter| &*encounter.name),
                ),
            ],
            archetypes,
            encounters: played.inspect(|_| done()).collect(),
        }
    }
}

/// By the damage that was measured: neither names nor the order of rows say which is harder.
fn put_easiest_first(
    levels: &mut Vec<Option<DifficultyId>>,
    archetypes: &mut [Section<Vec<Level>>],
) {
    fn sort<T>(items: &mut Vec<T>, keys: &[f64]) {
        let mut pairs = Vec::from_iter(keys.iter().zip(items.drain(..)));
        pairs.sort_by(|a, b| a.0.total_cmp(b.0));
        items.extend(pairs.into_iter().map(|pair| pair.1));
    }
    let danger = |level: usize| {
        archetypes
            .iter()
            .flat_map(|section| &section.result)
            .map(|levels| levels[level].danger())
            .sum::<f64>()
    };
    let dangers = Vec::from_iter((0..levels.len()).map(danger));
    sort(levels, &dangers);
    archetypes
        .iter_mut()
        .flat_map(|section| &mut section.result)
        .for_each(|levels| sort(levels, &dangers));
}
