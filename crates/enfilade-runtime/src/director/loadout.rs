//! An archetype with its weapon, under the difficulty, in microseconds and the game's units.
//! Enemies of a kind share one.

use alloc::sync::Arc;
use alloc::vec::Vec;

use super::{Advice, Director};
use crate::tables::{ArchetypeId, AttackId, Id, PoolId, Row, Weapon, WeaponId, plain};
use crate::time::{Time, decimal, micros};
use crate::{Error, Spread};

/// Distances are inclusive, give or take this many metres.
const SLACK: f32 = 0.001;

/// Where an enemy's weapon comes from.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Arms {
    /// The one that its archetype names.
    #[default]
    Own,
    /// A row of the Weapons table. It follows new tables by name.
    Row(WeaponId),
    /// The game's own numbers: see [`Weapon::new`].
    Custom(Weapon),
}

/// Tells loadouts apart: the archetype, and the weapon's row or numbers.
pub(super) type Key = (usize, Option<usize>, Option<[u32; Weapon::FIELDS.len()]>);

#[derive(Debug)]
pub(super) struct Loadout {
    pub archetype: ArchetypeId,
    pub arms: Arms,
    pub recognition: Time,
    pub grace: Time,
    pub priority: f32,
    pub fallback_interval: Time,
    pub fallback_tasks: Arc<[(Arc<str>, f32)]>,
    pub fallback_weight: f32,
    /// Its attacks in their listed order, then its gun.
    pub moves: Vec<Move>,
}

/// One way to attack.
#[derive(Debug)]
pub(super) struct Move {
    pub pool: PoolId,
    pub cost: u32,
    /// It costs nothing and its pool is on, so it never queues.
    pub is_free: bool,
    /// Advice and fallback tasks heed it. They pass over an attack that is switched off, unless
    /// the enemy has nothing else.
    pub counts: bool,
    /// The squares of its least and greatest distance.
    pub near: f32,
    pub far: f32,
    pub action: Action,
}

#[derive(Debug)]
pub(super) enum Action {
    Gun(Gun),
    Attack { id: AttackId, windup: Time, duration: Time, cooldown: Time, damage: f32 },
}

#[derive(Debug)]
pub(super) struct Gun {
    pub weapon: Weapon,
    pub bullets: u32,
    pub shot_interval: Time,
    pub rest: Time,
    pub reload: Time,
    pub lag: Time,
    pub lead: f32,
    pub speed: Option<f32>,
    accuracy: f32,
    fixed_spread: f32,
    spread_scale: f32,
}

/// What makes a move the same one in another loadout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct MoveName {
    pub attack: Option<AttackId>,
    pub pool: PoolId,
}

impl Move {
    pub(super) fn name(&self) -> MoveName {
        let attack = match self.action {
            Action::Attack { id, .. } => Some(id),
            Action::Gun(_) => None,
        };
        MoveName { attack, pool: self.pool }
    }

    #[inline]
    pub(super) fn reaches(&self, distance_squared: f32) -> bool {
        (self.near..=self.far).contains(&distance_squared)
    }
}

impl Gun {
    pub(super) fn spread(&self, recoil: f32, games_scale: f32) -> Spread {
        Spread::new(self.weapon.spread + recoil, self.accuracy)
            .with_max_bullet_spread(self.fixed_spread)
            .with_spread_scale(games_scale)
            .with_bullet_spread_scale(self.spread_scale)
    }
}

impl Loadout {
    /// For a slot that has no enemy.
    pub(super) fn empty() -> Self {
        Self {
            archetype: Id::GONE,
            arms: Arms::Own,
            recognition: 0,
            grace: 0,
            priority: 0.0,
            fallback_interval: 0,
            fallback_tasks: Arc::default(),
            fallback_weight: 0.0,
            moves: Vec::new(),
        }
    }

    pub(super) fn gun(&self) -> Option<&Gun> {
        match &self.moves.last()?.action {
            Action::Gun(gun) => Some(gun),
            Action::Attack { .. } => None,
        }
    }

    /// Towards its gun's distances; without a gun, towards those of an attack that is on.
    pub(super) fn advice(&self, distance_squared: f32) -> Advice {
        let first = if self.gun().is_some() { self.moves.len() - 1 } else { 0 };
        let mut moves = self.moves[first..].iter().filter(|it| it.counts);
        if !distance_squared.is_finite() || moves.clone().any(|it| it.reaches(distance_squared)) {
            Advice::Hold
        } else if moves.any(|it| distance_squared > it.far) {
            Advice::Advance
        } else {
            Advice::Retreat
        }
    }
}

impl Director {
    pub(super) fn loadout(
        &mut self,
        archetype: ArchetypeId,
        arms: Arms,
    ) -> Result<Arc<Loadout>, Error> {
        let key = match &arms {
            Arms::Own => (archetype.index(), None, None),
            Arms::Row(weapon) => (archetype.index(), Some(weapon.index()), None),
            Arms::Custom(weapon) => {
                let mut words = plain::words(weapon);
                (archetype.index(), None, Some(core::array::from_fn(|_| words.next().unwrap_or(0))))
            }
        };
        if let Some(known) = self.loadouts.get(&key) {
            return Ok(known.clone());
        }
        // A game may make up a new weapon for every enemy.
        if self.loadouts.len() > 2 * self.enemies.len() + 256 {
            self.loadouts.clear();
        }
        let loadout = Arc::new(self.make_loadout(archetype, arms)?);
        self.top_priority = self.top_priority.max(loadout.priority);
        self.loadouts.insert(key, loadout.clone());
        Ok(loadout)
    }

    fn make_loadout(&self, id: ArchetypeId, arms: Arms) -> Result<Loadout, Error> {
        let (tables, units) = (&self.tables, self.settings.units_per_metre);
        let difficulty = self.settings.difficulty.and_then(|id| tables.difficulties().get(id));
        let row = tables.archetypes().get(id).ok_or(Error::ForeignRow)?;
        let row = difficulty.map_or_else(|| row.clone(), |it| row.under(it));
        let make_move = |pool: PoolId, cost: u32, min: f32, max: f32, action: Action| {
            let is_on = self.pools[pool.index()].rules.size > 0;
            let [near, far] =
                [(min - SLACK).max(0.0), max + SLACK].map(|it| it * units).map(|it| it * it);
            Move { pool, cost, is_free: cost == 0 && is_on, counts: is_on, near, far, action }
        };

        let mut moves = Vec::with_capacity(row.attacks.len() + 1);
        for (id, attack) in
            row.attacks.iter().filter_map(|&id| Some((id, tables.attacks().get(id)?)))
        {
            let attack = difficulty.map_or_else(|| attack.clone(), |it| attack.under(it));
            let [windup, duration, cooldown] =
                [attack.windup, attack.duration, attack.cooldown].map(micros);
            let action = Action::Attack { id, windup, duration, cooldown, damage: attack.damage };
            moves.push(make_move(
                attack.ticket_pool,
                attack.ticket_cost,
                attack.min_distance,
                attack.max_distance,
                action,
            ));
        }
        let weapon = match &arms {
            Arms::Own => row.weapon.and_then(|weapon| tables.weapons().get(weapon)),
            Arms::Row(weapon) => Some(tables.weapons().get(*weapon).ok_or(Error::ForeignRow)?),
            Arms::Custom(weapon) => plain::check(weapon).map(|()| Some(weapon))?,
        };
        if row.has_gun() {
            let weapon =
                weapon.ok_or_else(|| Error::NoWeapon(tables.archetypes().name(id).into()))?;
            let multiplier = row.muzzle_velocity_multiplier.unwrap_or(1.0);
            let gun = Gun {
                weapon: difficulty.map_or_else(|| weapon.clone(), |it| weapon.under(it)),
                bullets: row.max_bullets_per_fire_task,
                shot_interval: libm::round(60e6 / decimal(weapon.fire_rate)) as Time,
                rest: micros(row.min_time_between_bursts.unwrap_or(0.0)),
                reload: micros(weapon.reload_time),
                lag: micros(row.aim_tracking_lag.unwrap_or(0.0)),
                lead: row.aim_lead,
                speed: weapon
                    .muzzle_velocity
                    .map(|it| (it * multiplier * units).max(f32::MIN_POSITIVE)),
                accuracy: row.accuracy.unwrap_or(0.0),
                fixed_spread: row.max_bullet_spread * units,
                spread_scale: difficulty.map_or(1.0, |it| it.bullet_spread_scale),
            };
            let (min, max) = (row.min_fire_distance, row.max_fire_distance.unwrap_or(0.0));
            moves.push(make_move(row.ticket_pool, row.ticket_cost, min, max, Action::Gun(gun)));
        }
        let is_all_off = moves.iter().all(|it| !it.counts);
        if let Some(last) = moves.last_mut() {
            last.counts |= row.has_gun() || is_all_off;
        }

        Ok(Loadout {
            archetype: id,
            arms,
            recognition: micros(row.enemy_recognition_time),
            grace: micros(row.sight_grace),
            priority: row.ticket_priority,
            fallback_interval: micros(row.fallback_interval),
            fallback_weight: row.fallback_tasks.iter().map(|(_, weight)| weight).sum(),
            fallback_tasks: row.fallback_tasks,
            moves,
        })
    }
}
