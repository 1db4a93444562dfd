//! Version 2: the records that differ from version 1, and the upgrade from it.

use alloc::string::String;
use alloc::vec::Vec;

use super::v1;
pub(crate) use super::v1::{
    Advice, Claim, Ending, Gun, Move, Observed, Resting, Sight, Stage, Stock, Turn,
};
use super::wire::records;
use crate::{EnemyId, TargetId};

records! {
    struct Fight {
        seed: u64,
        units_per_metre: f32,
        difficulty: Option<String>,
        now: u64,
        nanos: u32,
        serials: u32,
        targets: Vec<Target>,
        /// The last is filled first.
        vacant_targets: Vec<u32>,
        kinds: Vec<Kind>,
        enemies: Vec<Option<Enemy>>,
        vacant_enemies: Vec<u32>,
        stocks: Vec<Stock>,
        endings: Vec<Ending>,
    }

    struct Target {
        id: Option<TargetId>,
        position: [f32; 3],
        last_position: [f32; 3],
        velocity: Option<[f32; 3]>,
        history: Vec<Sample>,
    }

    struct Sample {
        time: u64,
        position: [f32; 3],
        velocity: Option<[f32; 3]>,
    }

    struct Kind {
        archetype: String,
        weapon: Option<String>,
        custom_weapon: Option<Vec<u32>>,
        /// The row of the weapon that it fired, if that is known.
        fired: Option<String>,
        moves: Vec<Move>,
    }

    struct Enemy {
        id: EnemyId,
        kind: u32,
        observed: Observed,
        target: Option<TargetId>,
        sight: Sight,
        last_seen: [f32; 3],
        gun: Gun,
        claims: Vec<Claim>,
        turn: Option<Turn>,
        last_fallback: u64,
        draws: u32,
        advice: Advice,
    }
}

impl From<v1::Fight> for Fight {
    fn from(old: v1::Fight) -> Self {
        // Version 1 filled the lowest slot first.
        let slots = (0..old.targets.len() as u32).rev();
        let vacant_targets = slots.filter(|&it| old.targets[it as usize].id.is_none()).collect();
        let targets = Vec::from_iter(old.targets.into_iter().map(target));
        let enemies = old.enemies.into_iter().map(|it| Some(enemy(it?, &targets))).collect();
        Self {
            seed: old.seed,
            units_per_metre: old.units_per_metre,
            difficulty: old.difficulty,
            now: old.now,
            nanos: old.nanos,
            serials: old.serials,
            targets,
            vacant_targets,
            kinds: old.kinds.into_iter().map(kind).collect(),
            enemies,
            vacant_enemies: old.vacant_enemies,
            stocks: old.stocks,
            endings: old.endings,
        }
    }
}

fn target(v1::Target { id, position, history }: v1::Target) -> Target {
    let last_position = history.last().map_or(position, |it| it.position);
    let sample = |v1::Sample { time, position }| Sample { time, position, velocity: None };
    let history = history.into_iter().map(sample).collect();
    Target { id, position, last_position, velocity: None, history }
}

fn kind(v1::Kind { archetype, weapon, custom_weapon, moves }: v1::Kind) -> Kind {
    Kind { archetype, weapon, custom_weapon, fired: None, moves }
}

/// In version 1 an enemy knew where its target was, even out of view.
fn enemy(old: v1::Enemy, targets: &[Target]) -> Enemy {
    let target = old.target.and_then(|id| targets.get(id.index()));
    Enemy {
        id: old.id,
        kind: old.kind,
        observed: old.observed,
        target: old.target,
        sight: old.sight,
        last_seen: target.map_or([0.0; 3], |it| it.last_position),
        gun: old.gun,
        claims: old.claims,
        turn: old.turn,
        last_fallback: old.last_fallback,
        draws: old.draws,
        advice: old.advice,
    }
}
