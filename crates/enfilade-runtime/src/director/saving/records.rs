//! A fight apart from its tables: rows are known by name, and no tuning is held. The state of an
//! enemy, a target or a subpool is the live struct itself.

use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec3;

use crate::director::enemies::Observed;
use crate::director::enemy::Enemy;
use crate::director::event::Interruption;
use crate::director::fallbacks::FallbackQueue;
use crate::director::fuses::Fuse;
use crate::director::mercy::Mercy;
use crate::director::targets::Target;
use crate::director::turn::Turn;
use crate::enums::named_enum;
use crate::gun::GunState;
use crate::save::saved_struct;
use crate::sight::Sight;
use crate::tickets::Subpool;
use crate::time::{LastTime, Time};
use crate::{EnemyId, TargetId};

saved_struct! {
    pub(crate) struct FightRecord {
        pub seed: u64,
        pub units_per_metre: f32,
        pub difficulty: Option<String>,
        pub now: Time,
        pub nanos: u32,
        pub serials: u32,
        pub(super) targets: Vec<TargetRecord>,
        /// The last is filled first.
        pub vacant_targets: Vec<u32>,
        /// The field that each word of a custom weapon belongs to.
        pub weapon_fields: Vec<String>,
        pub(super) loadouts: Vec<LoadoutRecord>,
        pub(super) enemies: Vec<Option<EnemyRecord>>,
        pub vacant_enemies: Vec<u32>,
        pub(super) subpools: Vec<SubpoolRecord>,
        pub(super) pending: Vec<PendingEvent>,
        pub up: Vec3 = Vec3::Y,
        /// Each with the name of its attack, in order of landing.
        pub(super) fuses: Vec<(String, Fuse)> = Vec::new(),
    }

    pub(super) struct TargetRecord {
        /// `None` for a vacant slot.
        pub id: Option<TargetId>,
        pub position: Vec3,
        pub state: Target,
    }

    /// An archetype, and the weapon that the game handed over, if it did.
    pub(super) struct LoadoutRecord {
        pub archetype: String,
        pub weapon: Option<String>,
        pub custom_weapon: Option<Vec<u32>>,
        /// The row of the weapon that it fired, if that is known.
        pub fired_weapon: Option<String>,
        pub moves: Vec<MoveRecord>,
    }

    pub(super) struct MoveRecord {
        /// `None` for the gun.
        pub attack: Option<String>,
        pub pool: String,
        /// That of an attack.
        pub weapon: Option<String> = None,
    }

    pub(super) struct EnemyRecord {
        pub id: EnemyId,
        /// An index into the fight's loadouts.
        pub loadout: u32,
        pub observed: Observed,
        pub sight: Sight,
        pub state: Enemy,
        /// One for each move of its loadout.
        pub timers: Vec<MoveTimers>,
        pub turn: Option<TurnRecord>,
        pub last_fallback: LastTime,
        /// Those that were added, each with its end.
        pub modifiers: Vec<(String, Time)> = Vec::new(),
    }

    pub(super) struct MoveTimers {
        /// `NEVER` if it is not asking for a ticket.
        pub asks_from: Time,
        pub served: Time,
        pub cooled_at: Time,
        /// That of an attack with a weapon.
        pub gun: Option<GunState> = None,
    }

    pub(super) struct TurnRecord {
        pub state: Turn,
        /// The tickets that it took, whatever its move costs in later tables.
        pub cost: u16,
    }

    pub(super) struct SubpoolRecord {
        pub pool: String,
        pub scope: u32,
        pub tickets: Subpool,
        pub fallbacks: FallbackQueue,
        pub mercy: Mercy,
    }

    /// An event that a call between two steps caused, and that the next step will give.
    pub(super) struct PendingEvent {
        pub enemy: EnemyId,
        pub target: Option<TargetId>,
        pub kind: PendingKind,
        /// The attack that ended, or the pool whose ticket came back.
        pub row: String,
        /// Of a reload.
        pub length: Time,
        pub cut_short: Option<Interruption>,
        pub user_data: u64 = 0,
    }
}

named_enum! {
    pub(super) enum PendingKind {
        TicketReleased = "ticket_released",
        AttackEnded = "attack_ended",
        BurstEnded = "burst_ended",
        ReloadStarted = "reload_started",
    }
}
