//! Version 1. A save knows rows by name, and holds nothing that can be worked out again.
//!
//! Times are microseconds, and `u64::MAX` is never. A `last_` time is one more than its instant, or
//! 0 if there was none.

use alloc::string::String;
use alloc::vec::Vec;

use super::wire::{choices, records};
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
        kinds: Vec<Kind>,
        enemies: Vec<Option<Enemy>>,
        vacant_enemies: Vec<u32>,
        stocks: Vec<Stock>,
        endings: Vec<Ending>,
    }

    struct Target {
        id: Option<TargetId>,
        position: [f32; 3],
        history: Vec<Sample>,
    }

    struct Sample {
        time: u64,
        position: [f32; 3],
    }

    /// An archetype, and the weapon that the game handed over, if it did.
    struct Kind {
        archetype: String,
        weapon: Option<String>,
        custom_weapon: Option<Vec<u32>>,
        moves: Vec<Move>,
    }

    struct Move {
        /// `None` for the gun.
        attack: Option<String>,
        pool: String,
    }

    struct Enemy {
        id: EnemyId,
        kind: u32,
        observed: Observed,
        target: Option<TargetId>,
        sight: Sight,
        gun: Gun,
        /// One for each of its kind's moves.
        claims: Vec<Claim>,
        turn: Option<Turn>,
        last_fallback: u64,
        draws: u32,
        advice: Advice,
    }

    struct Observed {
        target: Option<TargetId>,
        muzzle: [f32; 3],
        spread_scale: f32,
        sees_target: bool,
        on_screen: bool,
        busy: bool,
    }

    struct Sight {
        since: u64,
        until: u64,
        earlier: u64,
    }

    struct Gun {
        last_shot: u64,
        reloaded_at: u64,
        spent: u32,
        recoil: f32,
    }

    struct Claim {
        asks_from: u64,
        served: u64,
        cooled_at: u64,
    }

    struct Turn {
        stage: Stage,
        next: u64,
        opened_at: u64,
        choice: u32,
        cost: u16,
        fired: u16,
    }

    struct Stock {
        pool: String,
        /// 0 for all targets, or a target's slot plus 1.
        row: u32,
        resting: Vec<Resting>,
        rescored_at: Option<u64>,
        opened_at: Option<u64>,
        queue: Vec<u32>,
        idlers: Vec<EnemyId>,
        last_fallback: u64,
    }

    struct Resting {
        since: u64,
        count: u32,
    }

    /// An event that the next step is yet to give.
    struct Ending {
        enemy: EnemyId,
        target: Option<TargetId>,
        is_attack: bool,
        /// The attack that ended, or the pool whose ticket came back.
        row: String,
    }
}

choices! {
    enum Advice {
        Hold = 0,
        Advance = 1,
        Retreat = 2,
    }

    enum Stage {
        Granted = 0,
        Attacking = 1,
        Finishing = 2,
    }
}
