//! Version 2: the records that differ from version 1.

use alloc::string::String;
use alloc::vec::Vec;

pub(crate) use super::v1::{Advice, Claim, Move, Observed, Resting, Sight};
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
        /// The last is filled first.
        vacant_targets: Vec<u32>,
        kinds: Vec<Kind>,
        enemies: Vec<Option<Enemy>>,
        vacant_enemies: Vec<u32>,
        stocks: Vec<Stock>,
        pending: Vec<Pending>,
    }

    struct Target {
        id: Option<TargetId>,
        position: [f32; 3],
        last_position: [f32; 3],
        velocity: Option<[f32; 3]>,
        history: Vec<Sample>,
        radius: f32,
        half_axis: [f32; 3],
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
        attention: Attention,
        gun: Gun,
        claims: Vec<Claim>,
        turn: Option<Turn>,
        last_fallback: u64,
        draws: u32,
        advice: Advice,
        has_fired_for_show: bool,
    }

    struct Attention {
        last_seen: Option<[f32; 3]>,
        breaks_at: u64,
        recognition: Recognition,
        shots: u16,
    }

    struct Gun {
        last_shot: u64,
        reloaded_at: u64,
        spent: u32,
        recoil: f32,
        pause_draw: f32,
    }

    struct Turn {
        warrant: Warrant,
        stage: Stage,
        next: u64,
        opened_at: u64,
        windup_ends: u64,
        point: [f32; 3],
        choice: u32,
        cost: u16,
        fired: u16,
        shortfall: u16,
    }

    struct Stock {
        pool: String,
        /// 0 for all targets, or a target's slot plus 1.
        row: u32,
        resting: Vec<Resting>,
        rescored_at: Option<u64>,
        granted_at: Option<u64>,
        opened_at: Option<u64>,
        queue: Vec<u32>,
        idlers: Vec<EnemyId>,
        last_fallback: u64,
        merciful_until: u64,
        wounds: Vec<Wound>,
    }

    struct Wound {
        time: u64,
        damage: f32,
    }

    /// An event that the next step is yet to give.
    struct Pending {
        enemy: EnemyId,
        target: Option<TargetId>,
        kind: PendingKind,
        /// The attack that ended, or the pool whose ticket came back.
        row: String,
        /// Of a reload.
        length: u64,
        cut_short: Option<Interruption>,
    }
}

choices! {
    enum Recognition {
        Full = 0,
        Turning = 1,
        Retarget = 2,
    }

    enum Warrant {
        Ticket = 0,
        Order = 1,
        Fallback = 2,
    }

    enum Stage {
        Granted = 0,
        WindingUp = 1,
        Firing = 2,
        Finishing = 3,
    }

    enum PendingKind {
        TicketReleased = 0,
        AttackEnded = 1,
        BurstEnded = 2,
        ReloadStarted = 3,
    }

    enum Interruption {
        LostSight = 0,
        OutOfRange = 1,
        Busy = 2,
        TargetChanged = 3,
        EmptyMagazine = 4,
        Reloaded = 5,
        Ordered = 6,
        Refitted = 7,
        Despawned = 8,
    }
}
