//! Which duels to play. A short budget takes away distances, and then archetypes, but never runs.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Archetype, ArchetypeId, DifficultyId};
use enfilade_sim::{Encounter, EnemyMovement, Group, pace, usual_distance};
use serde::Serialize;

use super::budget;
use crate::drawing::size::check_pace;

/// In metres.
struct Detail {
    /// The distances at which archetypes are compared.
    common: &'static [f32],
    /// Whether each archetype is also played at the end of its range.
    has_limits: bool,
}

const COMMON: &[f32] = &[2.0, 5.0, 10.0, 20.0, 40.0, 80.0];
/// From the finest.
const DETAILS: [Detail; 3] = [
    Detail { common: COMMON, has_limits: true },
    Detail { common: COMMON, has_limits: false },
    Detail { common: &[5.0, 20.0, 80.0], has_limits: false },
];

/// An enemy with no gun and no attack that reaches this far runs in, if it has a `move_speed`.
const MELEE_REACH: f32 = 10.0;

/// What the budget allowed.
#[derive(Debug, Serialize)]
pub(crate) struct Distances {
    /// At which the archetypes are compared.
    distances: Vec<f32>,
    /// Common ones at which some archetype fights, but that were not played.
    distances_left_out: Vec<f32>,
    has_limits: bool,
}

/// The distances between which a gun or an attack is used.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct DistanceRange {
    /// `None` for the gun.
    attack: Option<String>,
    from: f32,
    to: f32,
    blast_radius: Option<f32>,
    /// The second gun that an attack fires.
    weapon: Option<String>,
}

/// Who fights as an archetype on one difficulty: its substitute, or else itself.
pub(crate) struct Fighter<'a> {
    pub difficulty: Option<DifficultyId>,
    pub id: ArchetypeId,
    pub row: &'a Archetype,
    pub reaches: Vec<DistanceRange>,
    pub pace: f64,
    /// It moves into range from anywhere.
    pub advances: bool,
}

impl<'a> Fighter<'a> {
    pub(crate) fn new(
        tables: &'a Tables,
        id: ArchetypeId,
        difficulty: Option<DifficultyId>,
        scene: &Encounter,
    ) -> Option<Self> {
        let (group, mut charge) = (Group::one(id), scene.clone().on(difficulty));
        charge.enemy_movement = EnemyMovement::Advised;
        let speed = charge.speed_of(charge.scaled(&group, tables)?, tables).unwrap_or(0.0);

        let level = difficulty.and_then(|level| tables.difficulties().get(level));
        let id = level.map_or(id, |level| level.stand_in(id, tables));
        let row = tables.archetypes().get(id)?;
        let gun = row.max_fire_distance.filter(|_| row.has_gun());
        let gun = gun.map(|to| DistanceRange {
            attack: None,
            from: row.min_fire_distance,
            to,
            blast_radius: None,
            weapon: None,
        });
        let attacks = row.attacks.iter().filter_map(|&id| {
            let (row, attack) = (tables.attacks().get(id)?, Some(tables.attacks().name(id).into()));
            let (from, to) = (row.min_distance, row.max_distance);
            let weapon = row.weapon.map(|id| tables.weapons().name(id).into());
            Some(DistanceRange { attack, from, to, blast_radius: row.blast_radius, weapon })
        });
        let reaches = Vec::from_iter(gun.into_iter().chain(attacks));
        let is_melee = !row.has_gun() && reaches.iter().all(|reach| reach.to < MELEE_REACH);
        let charges = is_melee && !reaches.is_empty() && speed > 0.0;
        let advances = charges || scene.enemy_movement == EnemyMovement::Advised;
        Some(Self { difficulty, id, row, reaches, pace: pace(tables, row), advances })
    }

    pub(crate) fn fights_at(&self, distance: f32) -> bool {
        self.advances
            || self.reaches.iter().any(|range| (range.from..=range.to).contains(&distance))
    }
}

/// One archetype, with a fighter for each difficulty.
pub(crate) struct Subject<'a> {
    pub id: ArchetypeId,
    pub fighters: Vec<Fighter<'a>>,
    pub distances: Vec<f32>,
}

impl Subject<'_> {
    fn place(&mut self, tables: &Tables, detail: &Detail) {
        let fighters = &self.fighters;
        let mut distances = detail.common.to_vec();
        distances.retain(|&distance| fighters.iter().any(|fighter| fighter.fights_at(distance)));
        if detail.has_limits {
            for fighter in fighters.iter().filter(|fighter| !fighter.advances) {
                distances.extend(fighter.reaches.iter().map(|reach| reach.to).reduce(f32::max));
            }
        }
        for fighter in fighters {
            if !distances.iter().any(|&distance| fighter.fights_at(distance)) {
                distances.push(usual_distance(tables, fighter.row));
            }
        }
        distances.sort_by(f32::total_cmp);
        distances.dedup();
        self.distances = distances;
    }

    /// Each distance is played against a still player and a strafing one.
    fn duels(&self) -> f64 {
        let playable = self.fighters.iter().filter(|fighter| check_pace(fighter.pace).is_ok());
        let duels = playable.map(|fighter| {
            let count =
                self.distances.iter().filter(|&&distance| fighter.fights_at(distance)).count();
            2.0 * count as f64 * budget::weight(fighter.pace)
        });
        duels.sum()
    }
}

/// Gives each subject its distances, and drops the last ones if it must, down to `fewest`.
pub(crate) fn fit(tables: &Tables, subjects: &mut Vec<Subject<'_>>, fewest: usize) -> Distances {
    let fits = |all: &[Subject]| all.iter().map(Subject::duels).sum::<f64>() <= budget::DUELS;
    let mut used = &DETAILS[0];
    for detail in &DETAILS {
        subjects.iter_mut().for_each(|subject| subject.place(tables, detail));
        used = detail;
        if fits(subjects) {
            break;
        }
    }
    while subjects.len() > fewest && !fits(subjects) {
        subjects.pop();
    }
    let fighters = || subjects.iter().flat_map(|subject| &subject.fighters);
    let wanted = COMMON.iter().filter(|&&distance| fighters().any(|it| it.fights_at(distance)));
    let (distances, distances_left_out) = wanted.partition(|it| used.common.contains(it));
    Distances { distances, distances_left_out, has_limits: used.has_limits }
}
