//! All that one page shows of a project.

use std::collections::HashSet;

use enfilade_bake::{Baked, Settings};
use enfilade_runtime::tables::DifficultyId;
use enfilade_sim::Runs;
use enfilade_tools::balance;
use rayon::prelude::*;
use serde::Serialize;

use super::archetype::Level;
use super::choice::Choice;
use super::encounter::PlayedEncounter;
use super::plan::{Distances, Fighter, Subject};
use super::verdict::Verdict;
use super::{archetype, budget, plan};
use crate::drawing::figures::SceneSummary;
use crate::refusal::Refusal;

/// The verdict on every test, and the archetypes and encounters that are shown.
#[derive(Debug, Serialize)]
pub struct Report {
    runs: u32,
    seconds: f64,
    seed: u64,
    verdict: Verdict,
    /// In which the archetypes fight.
    scene: SceneSummary,
    #[serde(flatten)]
    distances: Distances,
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
    /// The designer's own words.
    note: Option<String>,
    result: Option<T>,
    refusal: Option<String>,
}

impl<T> Section<T> {
    fn new(name: &str, result: Result<T, Refusal>) -> Self {
        let refusal = result.as_ref().err().map(Refusal::to_string);
        Self { name: name.into(), note: None, result: result.ok(), refusal }
    }
}

/// The rows of one table that are not shown.
#[derive(Debug, Serialize)]
struct LeftOut {
    /// The flag that chooses such rows.
    flag: &'static str,
    /// Whether it was used. If not, the budget left them out.
    is_chosen: bool,
    count: usize,
    names: Vec<String>,
}

impl LeftOut {
    fn new<'a>(
        flag: &'static str,
        is_chosen: bool,
        all: impl Iterator<Item = &'a str>,
        shown: impl Iterator<Item = &'a str>,
    ) -> Self {
        let shown = HashSet::<_>::from_iter(shown);
        let rest = Vec::from_iter(all.filter(|name| !shown.contains(name)));
        let names = rest.iter().take(budget::NAMES).map(|&name| name.into()).collect();
        Self { flag, is_chosen, count: rest.len(), names }
    }
}

impl Report {
    /// Plays it all, in parallel. `progress` is called after each row, with how many there are.
    pub fn new(
        baked: &Baked,
        settings: &Settings,
        choice: &Choice,
        progress: impl Fn(usize) + Sync,
    ) -> Self {
        let (tables, scene) = (&baked.tables, baked.scene("", &[]));
        let mut levels = choice.difficulties(baked);
        let mut subjects = Vec::from_iter(choice.archetypes(baked).into_iter().map(|id| {
            let fighters =
                levels.iter().filter_map(|&level| Fighter::new(tables, id, level, &scene));
            Subject { id, fighters: fighters.collect(), distances: Vec::new() }
        }));
        let fewest = choice.archetypes.len().max(1);
        let distances = plan::fit(tables, &mut subjects, fewest);

        let tests = balance::bounded(baked).len();
        let verdict = Verdict::new(baked, settings, || progress(tests + subjects.len()));
        let shown = choice.encounters(baked, &verdict);
        let done = || progress(tests + subjects.len() + shown.len());
        let archetypes = subjects.par_iter().map(|subject| {
            let name = tables.archetypes().name(subject.id);
            Section::new(name, archetype::levels(tables, &scene, subject))
        });
        let mut archetypes: Vec<_> = archetypes.inspect(|_| done()).collect();
        put_easiest_first(&mut levels, &mut archetypes);
        let encounters = shown.par_iter().map(|&at| {
            let (encounter, note) = (&baked.encounters[at], baked.notes[at].clone());
            Section {
                note,
                ..Section::new(&encounter.name, PlayedEncounter::new(tables, encounter))
            }
        });
        let encounters: Vec<_> = encounters.inspect(|_| done()).collect();

        let (roster, difficulties) = (tables.archetypes(), tables.difficulties());
        let left_out = [
            LeftOut::new(
                "archetype",
                !choice.archetypes.is_empty(),
                roster.iter().map(|(id, _)| roster.name(id)),
                archetypes.iter().map(|section| &*section.name),
            ),
            LeftOut::new(
                "difficulty",
                !choice.difficulties.is_empty(),
                difficulties.iter().map(|(id, _)| difficulties.name(id)),
                levels.iter().flatten().map(|&id| difficulties.name(id)),
            ),
            LeftOut::new(
                "encounter",
                !choice.encounters.is_empty(),
                baked.encounters.iter().map(|encounter| &*encounter.name),
                encounters.iter().map(|section| &*section.name),
            ),
        ];
        let levels =
            levels.iter().map(|level| level.map_or("as written", |id| difficulties.name(id)));
        let Runs { count, seconds, seed, .. } = Runs::default();
        Self {
            runs: count,
            seconds,
            seed,
            verdict,
            scene: (&scene).into(),
            distances,
            difficulties: levels.map(String::from).collect(),
            archetypes,
            encounters,
            left_out,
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
