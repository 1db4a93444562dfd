//! The tables and settings that a fight is fought with, and the loadouts that are made of them.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::loadout::{Loadout, Move, TunedAttack};
use super::modifiers::{Added, AddedKey};
use super::range::Reach;
use super::{Arms, Settings};
use crate::gun::check_units;
use crate::tables::{
    ArchetypeId, AttackId, Difficulty, ModifierId, Pool, PoolId, Row, Scaled, Weapon, WeaponId,
    plain,
};
use crate::tickets::PoolRules;
use crate::time::micros;
use crate::{Error, Gun, Tables, checked};

/// Tells loadouts apart: the archetype, the weapon's row or numbers, and the added modifiers.
type LoadoutKey = (usize, Option<usize>, Option<[u32; Weapon::FIELDS.len()]>, AddedKey);

#[derive(Clone, Debug)]
pub(super) struct Tuning {
    pub tables: Tables,
    pub settings: Settings,
    loadouts: BTreeMap<LoadoutKey, Arc<Loadout>>,
}

impl Tuning {
    pub(super) fn new(tables: &Tables, settings: Settings) -> Result<Self, Error> {
        check_units(settings.units_per_metre)?;
        checked::unit(settings.up.into()).ok_or(Error::OutOfRange("up"))?;
        if settings.difficulty.is_some_and(|id| tables.difficulties().get(id).is_none()) {
            return Err(Error::ForeignRow);
        }
        Ok(Self { tables: tables.clone(), settings, loadouts: BTreeMap::new() })
    }

    fn difficulty(&self) -> Option<&Difficulty> {
        self.tables.difficulties().get(self.settings.difficulty?)
    }

    fn tickets_of(&self, pool: PoolId) -> u32 {
        let own = self.tables.pools().get(pool).map_or(0, |row| row.tickets);
        self.difficulty().and_then(|difficulty| difficulty.tickets_of(pool)).unwrap_or(own)
    }

    pub(super) fn pools(&self) -> Vec<PoolRules> {
        let rules = |(id, pool): (PoolId, &Pool)| {
            let scaled =
                self.difficulty().map_or_else(|| pool.clone(), |scales| pool.under(scales));
            PoolRules::new(&scaled, self.tickets_of(id))
        };
        self.tables.pools().iter().map(rules).collect()
    }

    /// `crowd` is how many enemies there are, and so how many loadouts can be in use.
    #[inline]
    pub(super) fn loadout(
        &mut self,
        archetype: ArchetypeId,
        arms: Arms,
        added: &Added,
        crowd: usize,
    ) -> Result<Arc<Loadout>, Error> {
        let (row, numbers) = match &arms {
            Arms::Own => (None, None),
            Arms::Row(weapon) => (Some(weapon.index()), None),
            Arms::Custom(weapon) => {
                let mut words = plain::words(weapon);
                (None, Some(core::array::from_fn(|_| words.next().unwrap_or(0))))
            }
        };
        let key = (archetype.index(), row, numbers, added.key());
        if let Some(known) = self.loadouts.get(&key) {
            return Ok(known.clone());
        }
        // A game may make up a new weapon for every enemy.
        if self.loadouts.len() > 2 * crowd + 256 {
            self.loadouts.clear();
        }
        let added = added.iter().map(|(id, _)| id).collect();
        let loadout = Arc::new(self.make_loadout(archetype, arms, added)?);
        self.loadouts.insert(key, loadout.clone());
        Ok(loadout)
    }

    pub(super) fn scaled<'a>(
        &'a self,
        archetype: ArchetypeId,
        added: &'a [ModifierId],
    ) -> Result<Scaled<'a>, Error> {
        self.tables.scaled(archetype, self.settings.difficulty, added).ok_or(Error::ForeignRow)
    }

    fn make_loadout(
        &self,
        archetype: ArchetypeId,
        arms: Arms,
        added: Vec<ModifierId>,
    ) -> Result<Loadout, Error> {
        let scaled = self.scaled(archetype, &added)?;
        let (stand_in, row) = (scaled.stand_in(), scaled.written().scaled(&scaled.scales()));
        let (weapon_row, weapon) = match &arms {
            Arms::Own => (row.weapon, row.weapon.map(|id| self.weapon(id)).transpose()?),
            Arms::Row(id) => (Some(*id), Some(self.weapon(*id)?)),
            Arms::Custom(weapon) => (None, plain::check(weapon).map(|()| Some(weapon))?),
        };

        let attacks = row.attacks.iter().map(|&id| self.make_attack(id, scaled));
        let mut moves = attacks.collect::<Result<Vec<Move>, Error>>()?;
        // Moves that fire one weapon share its magazine.
        for at in 0..moves.len() {
            let weapon = moves[at].weapon.filter(|&id| !row.has_gun() || weapon_row != Some(id));
            moves[at].magazine =
                weapon.and_then(|_| moves.iter().position(|it| it.weapon == weapon));
        }
        if row.has_gun() {
            let name = || self.tables.archetypes().name(stand_in).into();
            let weapon = weapon.ok_or_else(|| Error::NoWeapon(name()))?;
            let distances = [row.min_fire_distance, row.max_fire_distance.unwrap_or(0.0)];
            moves.push(Move {
                is_wanted: true,
                gun: Some(self.make_gun(weapon, scaled)?),
                weapon: weapon_row,
                ..self.bare_move(row.ticket_pool, row.ticket_cost, distances)
            });
        }
        if moves.iter().all(|own| !own.is_wanted)
            && let Some(last) = moves.last_mut()
        {
            last.is_wanted = true;
        }

        Ok(Loadout {
            archetype,
            stand_in,
            arms,
            mercy_scale: scaled.modifier_scales().mercy_damage_scale as f32,
            added,
            settles: row.aim_settle_time > 0.0,
            recognition: micros(row.enemy_recognition_time),
            retarget: micros(row.retarget_time.unwrap_or(row.enemy_recognition_time)),
            grace: micros(row.sight_grace),
            suppress: if row.has_gun() { micros(row.suppress_time) } else { 0 },
            fallback_fire: if row.has_gun() { row.fallback_fire } else { 0.0 },
            priority: row.ticket_priority,
            fallback_interval: micros(row.fallback_interval),
            fallback_weight: row.fallback_tasks.iter().map(|(_, weight)| weight).sum(),
            fallback_tasks: row.fallback_tasks,
            moves,
        })
    }

    fn weapon(&self, id: WeaponId) -> Result<&Weapon, Error> {
        self.tables.weapons().get(id).ok_or(Error::ForeignRow)
    }

    fn make_gun(&self, weapon: &Weapon, holder: Scaled<'_>) -> Result<Gun, Error> {
        let Settings { units_per_metre, up, .. } = self.settings;
        Ok(Gun::scaled(holder.written(), weapon, &holder.scales(), units_per_metre)?.with_up(up))
    }

    fn make_attack(&self, id: AttackId, attacker: Scaled<'_>) -> Result<Move, Error> {
        let row =
            self.tables.attacks().get(id).ok_or(Error::ForeignRow)?.scaled(&attacker.scales());
        let gun = row.weapon.map(|weapon| self.make_gun(self.weapon(weapon)?, attacker));
        Ok(Move {
            attack: Some(TunedAttack {
                id,
                windup: micros(row.windup),
                duration: micros(row.duration),
                cooldown: micros(row.cooldown),
                damage: row.damage,
                is_committed: row.committed,
                blast_radius: row.blast_radius.map(|metres| metres * self.settings.units_per_metre),
                fuse: micros(row.fuse),
            }),
            gun: gun.transpose()?.map(|gun| gun.with_bullets(row.bullets)),
            weapon: row.weapon,
            ..self.bare_move(row.ticket_pool, row.ticket_cost, [row.min_distance, row.max_distance])
        })
    }

    /// A move that does nothing yet.
    fn bare_move(&self, pool: PoolId, cost: u32, [near, far]: [f32; 2]) -> Move {
        Move {
            pool,
            cost,
            is_wanted: self.tickets_of(pool) > 0,
            reach: Reach::new(near, far, self.settings.units_per_metre),
            max_hold: self
                .tables
                .pools()
                .get(pool)
                .map_or(1, |row| micros(row.max_hold_time).max(1)),
            attack: None,
            gun: None,
            weapon: None,
            magazine: None,
        }
    }
}
