//! All that one page shows of a project.

use std::collections::HashSet;

use enfilade_bake::Baked;
use enfilade_runtime::tables::DifficultyId;
use enfilade_sim::{EnemyMovement, Runs};
use rayon::prelude::*;
use serde::Serialize;

use crate::archetype::{self, Level};
use crate::encounter::Played;
use crate::plan::{self, Entrant, Fighter};
use crate::{Refusal, Scene, budget};

/// Every archetype on every difficulty, and every encounter, as far as the budget goes.
#[derive(Debug, Serialize)]
pub struct Report {
    runs: u32,
    seconds: f64,
    seed: u64,
    /// In which the archetypes fight.
    scene: Scene,
    /// At which they are compared.
    distances: Vec<f32>,
    /// From the easiest. Each archetype's levels are in this order.
    difficulties: Vec<String>,
    archetypes: Vec<Row<Vec<Level>>>,
    encounters: Vec<Row<Played>>,
    left_out: [LeftOut; 3],
}

/// It has either a result or a refusal.
#[derive(Debug, Serialize)]
struct Row<T> {
    name: String,
    result: Option<T>,
    refusal: Option<String>,
}

impl<T> Row<T> {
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
        let names = rest.iter().take(budget::NAMES).map(|&it| it.into()).collect();
        Self { what, shown, count: rest.len(), names }
    }
}

impl Report {
    /// Plays it all, in parallel. `progress` is called after each row, with how many there are.
    pub fn new(baked: &Baked, progress: impl Fn(usize) + Sync) -> Self {
        let (Baked { tables, encounters, .. }, scene) = (baked, baked.scene("", &[]));
        let groups = encounters.iter().flat_map(|it| &it.groups);
        let used: HashSet<usize> = groups.map(|it| it.archetype.index()).collect();
        let mut roster = Vec::from_iter(tables.archetypes().iter().map(|(id, _)| id));
        roster.sort_by_key(|id| !used.contains(&id.index()));
        let all_levels = || tables.difficulties().iter().map(|(id, _)| id);
        let mut levels = Vec::from_iter(all_levels().take(budget::DIFFICULTIES).map(Some));
        if levels.is_empty() {
            levels.push(None);
        }

        let advances = scene.enemy_movement == EnemyMovement::Advised;
        let mut entrants = Vec::from_iter(roster.iter().take(budget::ARCHETYPES).map(|&id| {
            let fighters = levels.iter().filter_map(|&it| Fighter::new(tables, id, it, advances));
            Entrant { id, fighters: fighters.collect(), distances: Vec::new() }
        }));
        let distances = plan::fit(tables, &mut entrants);
        let shown = &encounters[..encounters.len().min(budget::ENCOUNTERS)];

        let done = || progress(entrants.len() + shown.len());
        let archetypes = entrants.par_iter().map(|it| {
            Row::new(tables.archetypes().name(it.id), archetype::levels(tables, &scene, it))
        });
        let mut archetypes: Vec<_> = archetypes.inspect(|_| done()).collect();
        let played = shown
            .par_iter()
            .enumerate()
            .map(|(at, it)| Row::new(&it.name, Played::new(tables, it, &baked.bounds(at))));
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
            difficulties: levels.iter().map(|it| it.map_or("as written", name).into()).collect(),
            left_out: [
                LeftOut::new("archetypes", archetypes.len(), roster),
                LeftOut::new("difficulties", levels.len(), all_levels().map(name)),
                LeftOut::new("encounters", shown.len(), encounters.iter().map(|it| &*it.name)),
            ],
            archetypes,
            encounters: played.inspect(|_| done()).collect(),
        }
    }
}

/// By the damage that was measured: neither names nor the order of rows say which is harder.
fn put_easiest_first(levels: &mut Vec<Option<DifficultyId>>, archetypes: &mut [Row<Vec<Level>>]) {
    fn sort<T>(items: &mut Vec<T>, keys: &[f64]) {
        let mut pairs = Vec::from_iter(keys.iter().zip(items.drain(..)));
        pairs.sort_by(|a, b| a.0.total_cmp(b.0));
        items.extend(pairs.into_iter().map(|it| it.1));
    }
    let danger = |level: usize| {
        archetypes.iter().flat_map(|it| &it.result).map(|it| it[level].danger()).sum::<f64>()
    };
    let dangers = Vec::from_iter((0..levels.len()).map(danger));
    sort(levels, &dangers);
    archetypes.iter_mut().flat_map(|it| &mut it.result).for_each(|it| sort(it, &dangers));
}
