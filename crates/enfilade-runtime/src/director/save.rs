//! A snapshot of a fight, which knows rows by name and holds nothing that can be worked out again.
//!
//! It serves both saved games and swaps of the tables or the difficulty. The order of the fields
//! below is version 1 of the format: to change it, raise the version and keep reading this one.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use glam::Vec3;

use super::enemy::{Barrel, Sight, Stance, Turn};
use super::loadout::Loadout;
use super::wire::{ENVELOPE, Wire, structs};
use super::{Advice, Arms, Director, Event, EventKind};
use crate::aim::Sample;
use crate::tables::plain;
use crate::time::{Clock, NEVER, Past, Time};
use crate::{EnemyId, TargetId};

macro_rules! saved {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {
        $($(#[$doc])* pub(super) struct $name { $($(#[$note])* pub $field: $type,)* })*
        structs! { $($name { $($field),* })* }
    };
}

saved! {
    struct Snapshot {
        seed: u64,
        units_per_metre: f32,
        difficulty: Option<String>,
        clock: Clock,
        serials: u32,
        targets: Vec<SavedTarget>,
        kinds: Vec<SavedKind>,
        enemies: Vec<Option<SavedEnemy>>,
        vacant: Vec<u32>,
        lanes: Vec<SavedLane>,
        endings: Vec<SavedEnding>,
    }

    struct SavedTarget {
        id: Option<TargetId>,
        position: Vec3,
        history: Vec<Sample>,
    }

    /// A loadout.
    struct SavedKind {
        archetype: String,
        weapon: Option<String>,
        custom_weapon: Option<Vec<u32>>,
        /// The attack, if it is not the gun, and the pool of each move.
        moves: Vec<(Option<String>, String)>,
    }

    struct SavedEnemy {
        id: EnemyId,
        kind: u32,
        observed_target: Option<TargetId>,
        muzzle: Vec3,
        spread_scale: f32,
        sees_target: bool,
        on_screen: bool,
        busy: bool,
        target: Option<TargetId>,
        sight: Sight,
        barrel: Barrel,
        stances: Vec<Stance>,
        turn: Option<Turn>,
        last_fallback: Past,
        draws: u32,
        advice: Advice,
    }

    struct SavedLane {
        pool: String,
        /// 0 for all targets, or a target's slot plus 1.
        row: u32,
        resting: VecDeque<(Time, u32)>,
        rescored_at: Option<Time>,
        opened_at: Option<Time>,
        line: VecDeque<u32>,
        idlers: Vec<EnemyId>,
        last_fallback: Past,
    }

    /// An event that the next step is yet to give. Between steps, only endings can happen.
    struct SavedEnding {
        enemy: EnemyId,
        target: Option<TargetId>,
        is_attack: bool,
        /// The attack that ended, or the pool whose ticket came back.
        row: String,
    }
}

impl Director {
    /// The whole fight as bytes, for a saved game. It names its rows and holds no tuning, so it can
    /// be [restored](Self::restore) with the tables of a later patch, and by any later release.
    pub fn save(&self) -> Vec<u8> {
        let mut body = Vec::new();
        self.snapshot().put(&mut body);
        ENVELOPE.seal(&body)
    }

    pub(super) fn snapshot(&self) -> Snapshot {
        let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
        let enemies = self.enemies.iter().zip(self.watches.iter()).map(|(enemy, watch)| {
            let id = watch.enemy?;
            let kind = *known.entry(Arc::as_ptr(&enemy.loadout)).or_insert_with(|| {
                kinds.push(self.saved_kind(&enemy.loadout));
                kinds.len() as u32 - 1
            });
            // So that two fights in the same state save the same bytes.
            let lapsed = if enemy.sight.holds(self.clock.now) { 0 } else { NEVER };
            Some(SavedEnemy {
                id,
                kind,
                observed_target: watch.target,
                muzzle: self.watches.muzzle(id.index()),
                spread_scale: self.watches.spread_scale(id.index()),
                sees_target: watch.sees_target(),
                on_screen: watch.is_on_screen(),
                busy: watch.is_busy(),
                target: enemy.target,
                sight: enemy.sight,
                barrel: enemy.barrel,
                stances: enemy
                    .stances
                    .iter()
                    .map(|&it| Stance { asks_from: it.asks_from.max(lapsed), ..it })
                    .collect(),
                turn: enemy.turn,
                last_fallback: enemy.last_fallback,
                draws: enemy.draws,
                advice: enemy.advice,
            })
        });
        let enemies = enemies.collect();
        let targets = self.targets.iter().map(|it| SavedTarget {
            id: it.id,
            position: it.position(),
            history: it.history.samples().copied().collect(),
        });
        Snapshot {
            seed: self.settings.seed,
            units_per_metre: self.settings.units_per_metre,
            difficulty: self
                .settings
                .difficulty
                .map(|id| self.tables.difficulties().name(id).into()),
            clock: self.clock,
            serials: self.serials.0,
            targets: targets.collect(),
            kinds,
            enemies,
            vacant: self.vacant.clone(),
            lanes: (0..self.lanes.len()).map(|lane| self.saved_lane(lane)).collect(),
            endings: self.events[self.delivered..]
                .iter()
                .filter_map(|it| self.saved_ending(it))
                .collect(),
        }
    }

    fn saved_kind(&self, loadout: &Loadout) -> SavedKind {
        let tables = &self.tables;
        let (weapon, custom_weapon) = match &loadout.arms {
            Arms::Own => (None, None),
            Arms::Row(weapon) => (Some(tables.weapons().name(*weapon).into()), None),
            Arms::Custom(weapon) => (None, Some(plain::words(weapon).collect())),
        };
        let moves = loadout.moves.iter().map(|it| {
            (
                it.name().attack.map(|id| tables.attacks().name(id).into()),
                tables.pools().name(it.pool).into(),
            )
        });
        let archetype = tables.archetypes().name(loadout.archetype).into();
        SavedKind { archetype, weapon, custom_weapon, moves: moves.collect() }
    }

    fn saved_lane(&self, index: usize) -> SavedLane {
        let lane = &self.lanes[index];
        SavedLane {
            pool: self.tables.pools().name(self.pool_of(index)).into(),
            row: (index / self.pools.len()) as u32,
            resting: lane.booth.resting.clone(),
            rescored_at: lane.booth.rescored_at.time(),
            opened_at: lane.booth.opened_at.time(),
            line: lane.booth.line.clone(),
            idlers: lane.idlers.clone(),
            last_fallback: lane.last_fallback,
        }
    }

    fn saved_ending(&self, event: &Event) -> Option<SavedEnding> {
        let (is_attack, row) = match event.kind {
            EventKind::AttackEnded(attack) => (true, self.tables.attacks().name(attack)),
            EventKind::TicketReleased(pool) => (false, self.tables.pools().name(pool)),
            _ => return None,
        };
        Some(SavedEnding { enemy: event.enemy, target: event.target, is_attack, row: row.into() })
    }
}
