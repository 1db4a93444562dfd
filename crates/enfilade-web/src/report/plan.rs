//! Which duels to play. A short budget takes away distances, and then archetypes, but never runs.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Archetype, ArchetypeId, DifficultyId};
use enfilade_sim::{pace, usual_distance};
use serde::Serialize;

use crate::budget;

/// In metres.
struct Detail {
    /// The distances at which archetypes are compared.
    common: &'static [f32],
    /// Others that fill in a chart.
    between: &'static [f32],
    /// Whether each archetype is also played at the limits of its gun and attacks.
    has_limits: bool,
}

const COMMON: &[f32] = &[2.0, 5.0, 10.0, 20.0, 40.0, 80.0];
/// From the finest.
const DETAILS: [Detail; 4] = [
    Detail { common: COMMON, between: &[3.0, 7.0, 15.0, 30.0, 60.0], has_limits: true },
    Detail { common: COMMON, between: &[], has_limits: true },
    Detail { common: COMMON, between: &[], has_limits: false },
    Detail { common: &[5.0, 20.0, 80.0], between: &[], has_limits: false },
];

/// The distances between which a gun or an attack is used.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Reach {
    /// `None` for the gun.
    attack: Option<String>,
    from: f32,
    to: f32,
    blast_radius: Option<f32>,
}

/// Who fights as an archetype on one difficulty: its substitute, or else itself.
pub(crate) struct Fighter<'a> {
    pub difficulty: Option<DifficultyId>,
    pub id: ArchetypeId,
    pub row: &'a Archetype,
    pub reaches: Vec<Reach>,
    pub pace: f64,
    /// It walks into range from anywhere.
    advances: bool,
}

impl<'a> Fighter<'a> {
    pub(crate) fn new(
        tables: &'a Tables,
        id: ArchetypeId,
        difficulty: Option<DifficultyId>,
        advances: bool,
    ) -> Option<Self> {
        let level = difficulty.and_then(|it| tables.difficulties().get(it));
        let id = level.map_or(id, |it| it.stand_in(id, tables));
        let row = tables.archetypes().get(id)?;
        let gun = row.max_fire_distance.filter(|_| row.has_gun());
        let gun = gun.map(|to| Reach {
            attack: None,
            from: row.min_fire_distance,
            to,
            blast_radius: None,
        });
        let attacks = row.attacks.iter().filter_map(|&id| {
            let (it, attack) = (tables.attacks().get(id)?, Some(tables.attacks().name(id).into()));
            let (from, to) = (it.min_distance, it.max_distance);
            Some(Reach { attack, from, to, blast_radius: it.blast_radius })
        });
        let reaches = gun.into_iter().chain(attacks).collect();
        Some(Self { difficulty, id, row, reaches, pace: pace(tables, row), advances })
    }

    pub(crate) fn fights_at(&self, distance: f32) -> bool {
        self.advances || self.reaches.iter().any(|it| (it.from..=it.to).contains(&distance))
    }
}

/// One archetype, with a fighter for each difficulty.
pub(crate) struct Entrant<'a> {
    pub id: ArchetypeId,
    pub fighters: Vec<Fighter<'a>>,
    pub distances: Vec<f32>,
}

impl Entrant<'_> {
    fn place(&mut self, tables: &Tables, detail: &Detail) {
        let fighters = &self.fighters;
        let mut distances = [detail.common, detail.between].concat();
        distances.retain(|&distance| fighters.iter().any(|it| it.fights_at(distance)));
        if detail.has_limits {
            for reach in fighters.iter().flat_map(|it| &it.reaches) {
                distances.push(reach.to);
                distances
                    .extend((reach.attack.is_none() && reach.from > 0.0).then_some(reach.from));
            }
        }
        for fighter in fighters {
            if !distances.iter().any(|&it| fighter.fights_at(it)) {
                distances.push(usual_distance(tables, fighter.row));
            }
        }
        distances.sort_by(f32::total_cmp);
        distances.dedup();
        self.distances = distances;
    }

    /// Each distance is played against a still player and a strafing one.
    fn duels(&self) -> f64 {
        let playable = self.fighters.iter().filter(|it| budget::check_pace(it.pace).is_ok());
        let duels = playable.map(|fighter| {
            let count = self.distances.iter().filter(|&&it| fighter.fights_at(it)).count();
            2.0 * count as f64 * budget::weight(fighter.pace)
        });
        duels.sum()
    }
}

/// Gives each entrant its distances, drops the last ones if it must, and returns the common distances.
pub(crate) fn fit(tables: &Tables, entrants: &mut Vec<Entrant<'_>>) -> Vec<f32> {
    let fits = |all: &[Entrant]| all.iter().map(Entrant::duels).sum::<f64>() <= budget::DUELS;
    let mut common = Vec::new();
    for detail in &DETAILS {
        entrants.iter_mut().for_each(|it| it.place(tables, detail));
        common = detail.common.to_vec();
        if fits(entrants) {
            break;
        }
    }
    while entrants.len() > 1 && !fits(entrants) {
        entrants.pop();
    }
    common.retain(|distance| entrants.iter().any(|it| it.distances.contains(distance)));
    common
}
