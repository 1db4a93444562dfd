//! What some changes do to the fight: both versions are played, with the same seed.

use std::collections::HashSet;

use enfilade_bake::{Table, words};
use enfilade_runtime::tables::{Archetype, ArchetypeId, DifficultyId};
use enfilade_runtime::{Tables, name};
use enfilade_sim::{Encounter, Movement, usual_distance};
use schemars::JsonSchema;
use serde::Serialize;

use super::Version;
use super::changes::{Change, Kind};
use super::played::{Played, play};
use crate::output::progress;

/// A change to a common ancestor can touch every archetype.
const MOST_FIGHTS: usize = 60;

pub(crate) struct Effects {
    pub fights: Vec<Effect>,
    /// Those that only the new version has.
    pub added: Vec<Effect>,
    pub left_out: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Effect {
    /// An archetype alone, or else an encounter.
    pub archetype: Option<String>,
    pub encounter: Option<String>,
    pub distance: Option<f64>,
    pub difficulty: Option<String>,
    pub player_movement: &'static str,
    pub old: Option<Played>,
    pub new: Played,
    /// The figures that differ by more than their uncertainty.
    pub changed: Vec<&'static str>,
}

/// The rows whose resolved values changed, or those that were added.
struct Touched(HashSet<(Table, String)>);

impl Touched {
    fn has(&self, table: Table, row: &str) -> bool {
        self.0.contains(&(table, name::key(row)))
    }

    fn reaches(&self, name: &str, row: &Archetype, tables: &Tables) -> bool {
        let has_pool = |id| self.has(Table::Tickets, tables.pools().name(id));
        let has_attack = |&id| {
            self.has(Table::Attacks, tables.attacks().name(id))
                || tables.attacks().get(id).is_some_and(|it| has_pool(it.ticket_pool))
        };
        self.has(Table::Archetypes, name)
            || row.weapon.is_some_and(|id| self.has(Table::Weapons, tables.weapons().name(id)))
            || has_pool(row.ticket_pool)
            || row.attacks.iter().any(has_attack)
    }
}

pub(crate) fn between(old: &Version, new: &Version, changes: &[Change]) -> Effects {
    let rows = |kind: Kind| {
        let changes = changes.iter().filter(|change| change.kind == kind);
        let rows = changes.flat_map(|it| {
            it.inherited_by.iter().chain([&it.row]).map(|row| (it.of.kind, name::key(row)))
        });
        Touched(rows.collect())
    };
    let (touched, added) = (rows(Kind::Changed), rows(Kind::Added));
    let pairs = encounters(old, new, &touched).chain(duels(old, new, &touched));
    let (fights, left_out) = play_some(old, new, pairs);
    let (added, also_left_out) = play_some(old, new, debuts(new, &added));
    Effects { fights, added, left_out: left_out + also_left_out }
}

/// The first fights, and how many were not played.
fn play_some(
    old: &Version,
    new: &Version,
    mut pairs: impl Iterator<Item = Pair>,
) -> (Vec<Effect>, usize) {
    let chosen = Vec::from_iter(pairs.by_ref().take(MOST_FIGHTS));
    let effect = |(is_duel, before, after): &Pair| {
        let old = match before {
            Some(before) => Some(play(&old.tables, before)?),
            None => None,
        };
        let played = play(&new.tables, after)?;
        Some(Effect {
            archetype: is_duel.then(|| after.name.clone()),
            encounter: (!is_duel).then(|| after.name.clone()),
            distance: after.groups.first()?.distance.map(words::decimal),
            difficulty: after.difficulty.map(|id| new.tables.difficulties().name(id).into()),
            player_movement: after.player.movement.name(),
            changed: old.map_or_else(Vec::new, |old| old.changes_to(&played)),
            old,
            new: played,
        })
    };
    let fights = progress::during(|bar| {
        bar.set_length(chosen.len() as u64);
        bar.set_message("playing the fights");
        Vec::from_iter(chosen.iter().inspect(|_| bar.inc(1)).filter_map(effect))
    });
    let left_out = pairs.count() + chosen.len() - fights.len();
    (fights, left_out)
}

/// Whether it is one archetype alone, and the same fight in each version that has it.
type Pair = (bool, Option<Encounter>, Encounter);

const MOVEMENTS: [Movement; 2] = [Movement::Still, Movement::Strafe];

/// Each added archetype alone, each added encounter, and every archetype on each added difficulty.
fn debuts<'a>(new: &'a Version, added: &'a Touched) -> impl Iterator<Item = Pair> {
    let (tables, archetypes) = (&new.tables, new.tables.archetypes());
    let duels = move |difficulty: Option<DifficultyId>| {
        let rows = archetypes.iter().filter(move |&(id, _)| {
            difficulty.is_some() || added.has(Table::Archetypes, archetypes.name(id))
        });
        rows.flat_map(move |(id, own)| {
            let row = fighter(tables, id, difficulty).map_or(own, |(_, row)| row);
            let duel = alone(new, tables, id, usual_distance(tables, row), difficulty);
            MOVEMENTS.map(|movement| (true, None, duel.clone().against(movement)))
        })
    };
    let encounters = new.encounters.iter().filter(|it| added.has(Table::Encounters, &it.name));
    let difficulties = tables.difficulties().iter().map(|(id, _)| id);
    let difficulties =
        difficulties.filter(|&id| added.has(Table::Difficulties, tables.difficulties().name(id)));
    duels(None)
        .chain(encounters.map(|it| (false, None, it.clone())))
        .chain(difficulties.map(Some).flat_map(duels))
}

fn encounters<'a>(
    old: &'a Version,
    new: &'a Version,
    touched: &'a Touched,
) -> impl Iterator<Item = Pair> {
    let tables = &new.tables;
    let is_touched = move |it: &&Encounter| {
        let mut rows =
            it.groups.iter().filter_map(|group| fighter(tables, group.archetype, it.difficulty));
        touched.has(Table::Encounters, &it.name)
            || it
                .difficulty
                .is_some_and(|id| touched.has(Table::Difficulties, tables.difficulties().name(id)))
            || rows.any(|(name, row)| touched.reaches(name, row, tables))
    };
    new.encounters.iter().filter(is_touched).filter_map(|after| {
        let before = old.encounters.iter().find(|it| name::matches(&it.name, &after.name))?;
        Some((false, Some(before.clone()), after.clone()))
    })
}

/// Each touched archetype alone, and every archetype on each touched difficulty.
fn duels<'a>(
    old: &'a Version,
    new: &'a Version,
    touched: &'a Touched,
) -> impl Iterator<Item = Pair> {
    // Both play in one scene, or the scene would pass for the change. A baked file has none.
    let (stage, old, new) = (if new.is_baked { old } else { new }, &old.tables, &new.tables);
    let difficulties = new.difficulties().iter().map(|(id, _)| new.difficulties().name(id));
    let difficulties = difficulties.filter(|name| touched.has(Table::Difficulties, name)).map(Some);
    [None].into_iter().chain(difficulties).flat_map(move |difficulty| {
        let pairs = new.archetypes().iter().filter_map(move |(id, row)| {
            let name = new.archetypes().name(id);
            let before = old
                .archetypes()
                .find(name)
                .filter(|_| difficulty.is_some() || touched.reaches(name, row, new))?;
            let on = |tables: &Tables| difficulty.and_then(|name| tables.difficulties().find(name));
            let ((_, was), (_, is)) = (fighter(old, before, on(old))?, fighter(new, id, on(new))?);
            let distance = common_distance(was, is, new);
            let duel = |tables: &Tables, id, movement| {
                alone(stage, tables, id, distance, on(tables)).against(movement)
            };
            Some(MOVEMENTS.map(|it| (true, Some(duel(old, before, it)), duel(new, id, it))))
        });
        pairs.flatten()
    })
}

/// One archetype of some tables, in a version's `_default` scene.
fn alone(
    stage: &Version,
    tables: &Tables,
    id: ArchetypeId,
    distance: f32,
    difficulty: Option<DifficultyId>,
) -> Encounter {
    let mut duel = stage.scene.clone().with(id, 1, Some(distance));
    let usual = duel
        .difficulty
        .and_then(|it| tables.difficulties().find(stage.tables.difficulties().name(it)));
    duel.name = tables.archetypes().name(id).into();
    duel.on(difficulty.or(usual))
}

/// The name and the row of whoever fights for an archetype on a difficulty.
fn fighter(
    tables: &Tables,
    id: ArchetypeId,
    on: Option<DifficultyId>,
) -> Option<(&str, &Archetype)> {
    let difficulty = on.and_then(|id| tables.difficulties().get(id));
    let id = difficulty.map_or(id, |it| it.stand_in(id, tables));
    Some((tables.archetypes().name(id), tables.archetypes().get(id)?))
}

/// The middle of the distances that both versions fire from, or else the new one's usual distance.
fn common_distance(old: &Archetype, new: &Archetype, tables: &Tables) -> f32 {
    let near = old.min_fire_distance.max(new.min_fire_distance);
    let far = old.max_fire_distance.zip(new.max_fire_distance).map(|(a, b)| a.min(b));
    far.filter(|&far| new.has_gun() && near <= far)
        .map_or_else(|| usual_distance(tables, new), |far| near.midpoint(far))
}
