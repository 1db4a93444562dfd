//! Which fights are worth playing to see what some changes do.

use std::collections::HashSet;

use enfilade_bake::BuiltIn;
use enfilade_runtime::tables::{
    Archetype, ArchetypeId, Attack, AttackId, DifficultyId, ModifierId, PoolId, WeaponId,
};
use enfilade_runtime::{Tables, name};
use enfilade_sim::{Encounter, Movement, usual_distance};

use super::changes::{Change, ChangeKind};
use super::version::Version;
use crate::balance::FightInputs;

const MOVEMENTS: [Movement; 2] = [Movement::Still, Movement::Strafe];

/// The same fight in each version that has it.
pub(super) struct Pair {
    /// It is one archetype alone.
    pub is_duel: bool,
    pub before: Option<Encounter>,
    pub after: Encounter,
}

impl Pair {
    fn duel(before: Option<Encounter>, after: Encounter) -> Self {
        Self { is_duel: true, before, after }
    }

    fn encounter(before: Option<&Encounter>, after: &Encounter) -> Self {
        Self { is_duel: false, before: before.cloned(), after: after.clone() }
    }
}

/// The rows whose resolved values changed, or those that were added.
pub(super) struct Touched(HashSet<(Option<BuiltIn>, String)>);

impl Touched {
    pub(super) fn by(changes: &[Change], kind: ChangeKind) -> Self {
        let results = changes
            .iter()
            .filter(|change| change.kind != ChangeKind::Renamed)
            .flat_map(|change| &change.follows);
        let rows =
            changes.iter().chain(results).filter(|change| change.kind == kind).flat_map(|change| {
                change.inherited_by.iter().chain([&change.row]).map(|row| {
                    (change.of.as_ref().and_then(|table| table.built_in), name::key(row))
                })
            });
        Self(rows.collect())
    }

    fn has(&self, table: BuiltIn, row: &str) -> bool {
        self.0.contains(&(Some(table), name::key(row)))
    }

    fn reaches(&self, name: &str, row: &Archetype, tables: &Tables) -> bool {
        self.has(BuiltIn::Archetypes, name)
            || self.has_either(row.ticket_pool, row.weapon, tables)
            || row.attacks.iter().any(|&id| self.has_attack(id, tables))
            || self.has_any_of(&row.modifiers, tables)
    }

    fn has_attack(&self, id: AttackId, tables: &Tables) -> bool {
        let uses = |it: &Attack| self.has_either(it.ticket_pool, it.weapon, tables);
        self.has(BuiltIn::Attacks, tables.attacks().name(id))
            || tables.attacks().get(id).is_some_and(uses)
    }

    fn has_either(&self, pool: PoolId, weapon: Option<WeaponId>, tables: &Tables) -> bool {
        self.has(BuiltIn::Tickets, tables.pools().name(pool))
            || weapon.is_some_and(|id| self.has(BuiltIn::Weapons, tables.weapons().name(id)))
    }

    fn has_any_of(&self, modifiers: &[ModifierId], tables: &Tables) -> bool {
        modifiers.iter().any(|&id| self.has(BuiltIn::Modifiers, tables.modifiers().name(id)))
    }
}

/// The fights of both versions that have a touched row in them.
pub(super) fn in_both<'a>(
    old: &'a Version,
    new: &'a Version,
    touched: &'a Touched,
) -> impl Iterator<Item = Pair> {
    encounters(old, new, touched).chain(duels(old, new, touched))
}

/// Each added archetype alone, each added encounter, and every archetype on each added difficulty.
pub(super) fn in_new_only<'a>(new: &'a Version, added: &'a Touched) -> impl Iterator<Item = Pair> {
    let (tables, archetypes) = (&new.tables, new.tables.archetypes());
    let duels = move |difficulty: Option<DifficultyId>| {
        let rows = archetypes.iter().filter(move |&(id, _)| {
            difficulty.is_some() || added.has(BuiltIn::Archetypes, archetypes.name(id))
        });
        rows.flat_map(move |(id, own)| {
            let on = difficulty.or(usual_difficulty(new, tables));
            let row = fighter(tables, id, on).map_or(own, |(_, row)| row);
            let duel = alone(new, tables, id, usual_distance(tables, row), on);
            MOVEMENTS.map(|movement| Pair::duel(None, duel.clone().against(movement)))
        })
    };
    let encounters =
        new.encounters.iter().filter(|encounter| added.has(BuiltIn::Encounters, &encounter.name));
    let difficulties = tables.difficulties().iter().map(|(id, _)| id);
    let difficulties =
        difficulties.filter(|&id| added.has(BuiltIn::Difficulties, tables.difficulties().name(id)));
    duels(None)
        .chain(encounters.map(|encounter| Pair::encounter(None, encounter)))
        .chain(difficulties.map(Some).flat_map(duels))
}

fn encounters<'a>(
    old: &'a Version,
    new: &'a Version,
    touched: &'a Touched,
) -> impl Iterator<Item = Pair> {
    let tables = &new.tables;
    let is_touched = move |encounter: &&Encounter| {
        // A game can bring in any row at any time, and its file can change under the same name.
        if encounter.playtest.is_some() {
            let inputs = |at: usize| FightInputs::of(&old.encounters[at], &old.tables);
            return old.find_encounter(&encounter.name).map(inputs)
                != Some(FightInputs::of(encounter, tables));
        }
        let mut rows = encounter
            .groups
            .iter()
            .filter_map(|group| fighter(tables, group.archetype, encounter.difficulty));
        touched.has(BuiltIn::Encounters, &encounter.name)
            || encounter.difficulty.is_some_and(|id| {
                touched.has(BuiltIn::Difficulties, tables.difficulties().name(id))
            })
            || encounter.groups.iter().any(|group| touched.has_any_of(&group.modifiers, tables))
            || rows.any(|(name, row)| touched.reaches(name, row, tables))
    };
    new.encounters.iter().filter(is_touched).filter_map(|after| {
        let before = &old.encounters[old.find_encounter(&after.name)?];
        Some(Pair::encounter(Some(before), after))
    })
}

/// Each touched archetype alone, and every archetype on each touched difficulty.
fn duels<'a>(
    old: &'a Version,
    new: &'a Version,
    touched: &'a Touched,
) -> impl Iterator<Item = Pair> {
    // Both versions play in the same scene, so that only the changed rows differ. It is the new
    // version's, unless that is a baked file, which has no scene.
    let (scene_source, old, new) = (if new.is_baked { old } else { new }, &old.tables, &new.tables);
    let difficulties = new.difficulties().iter().map(|(id, _)| new.difficulties().name(id));
    let difficulties =
        difficulties.filter(|name| touched.has(BuiltIn::Difficulties, name)).map(Some);
    [None].into_iter().chain(difficulties).flat_map(move |difficulty| {
        let pairs = new.archetypes().iter().filter_map(move |(id, row)| {
            let name = new.archetypes().name(id);
            let before = old.archetypes().find(name)?;
            let on = |tables: &Tables| {
                let named = difficulty.and_then(|name| tables.difficulties().find(name));
                named.or(usual_difficulty(scene_source, tables))
            };
            let ((_, was), (stand_in, is)) =
                (fighter(old, before, on(old))?, fighter(new, id, on(new))?);
            if difficulty.is_none()
                && !touched.reaches(name, row, new)
                && !touched.reaches(stand_in, is, new)
            {
                return None;
            }
            let pairs =
                distances((was, old), (is, new), touched).into_iter().flat_map(|distance| {
                    let duel = |tables: &Tables, id, movement| {
                        alone(scene_source, tables, id, distance, on(tables)).against(movement)
                    };
                    MOVEMENTS.map(|movement| {
                        Pair::duel(Some(duel(old, before, movement)), duel(new, id, movement))
                    })
                });
            Some(Vec::from_iter(pairs))
        });
        pairs.flatten()
    })
}

/// One archetype of some tables, in a version's `_default` scene.
fn alone(
    scene_source: &Version,
    tables: &Tables,
    id: ArchetypeId,
    distance: f32,
    difficulty: Option<DifficultyId>,
) -> Encounter {
    let mut duel = scene_source.scene.clone().with(id, 1, Some(distance));
    duel.name = tables.archetypes().name(id).into();
    duel.on(difficulty)
}

/// The difficulty of a version's `_default` scene, in some tables.
fn usual_difficulty(scene_source: &Version, tables: &Tables) -> Option<DifficultyId> {
    tables
        .difficulties()
        .find(scene_source.tables.difficulties().name(scene_source.scene.difficulty?))
}

/// The name and the row of whoever fights for an archetype on a difficulty.
fn fighter(
    tables: &Tables,
    id: ArchetypeId,
    on: Option<DifficultyId>,
) -> Option<(&str, &Archetype)> {
    let enemy = tables.scaled(id, on, &[])?;
    Some((tables.archetypes().name(enemy.stand_in()), enemy.written()))
}

/// Where to play an archetype: at its common distance, and within reach of each attack that was
/// changed, given to it or taken from it.
fn distances(
    old: (&Archetype, &Tables),
    new: (&Archetype, &Tables),
    touched: &Touched,
) -> Vec<f32> {
    let mut distances = vec![common_distance(old.0, new.0, new.1)];
    for ((row, tables), (other_row, other_tables)) in [(new, old), (old, new)] {
        let is_changed = |&&id: &&AttackId| {
            let same = other_tables.attacks().find(tables.attacks().name(id));
            touched.has_attack(id, tables) || same.is_none_or(|it| !other_row.attacks.contains(&it))
        };
        for attack in
            row.attacks.iter().filter(is_changed).filter_map(|&id| tables.attacks().get(id))
        {
            if !distances.iter().any(|it| (attack.min_distance..=attack.max_distance).contains(it))
            {
                distances.push(attack.min_distance.midpoint(attack.max_distance));
            }
        }
    }
    distances
}

/// The middle of the distances that both versions fire from, or else the new one's usual distance.
fn common_distance(old: &Archetype, new: &Archetype, tables: &Tables) -> f32 {
    let near = old.min_fire_distance.max(new.min_fire_distance);
    let far = old.max_fire_distance.zip(new.max_fire_distance).map(|(a, b)| a.min(b));
    far.filter(|&far| new.has_gun() && near <= far)
        .map_or_else(|| usual_distance(tables, new), |far| near.midpoint(far))
}
