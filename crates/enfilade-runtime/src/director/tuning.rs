//! The tables and settings that a fight is fought with, and the loadouts that are made of them.

use alloc::collections::BTreeMap;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::loadout::{Action, Loadout, Move, TunedAttack};
use super::range::Reach;
use super::{Arms, Settings};
use crate::gun::check_units;
use crate::tables::{ArchetypeId, AttackId, Difficulty, Pool, PoolId, Row, Weapon, plain};
use crate::tickets::PoolRules;
use crate::time::micros;
use crate::{Error, Gun, Tables};

/// Tells loadouts apart: the archetype, and the weapon's row or numbers.
type LoadoutKey = (usize, Option<usize>, Option<[u32; Weapon::FIELDS.len()]>);

#[derive(Clone, Debug)]
pub(super) struct Tuning {
    pub tables: Tables,
    pub settings: Settings,
    loadouts: BTreeMap<LoadoutKey, Arc<Loadout>>,
}

impl Tuning {
    pub(super) fn new(tables: &Tables, settings: Settings) -> Result<Self, Error> {
        check_units(settings.units_per_metre)?;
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
        crowd: usize,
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
        if self.loadouts.len() > 2 * crowd + 256 {
            self.loadouts.clear();
        }
        let loadout = Arc::new(self.make_loadout(archetype, arms)?);
        self.loadouts.insert(key, loadout.clone());
        Ok(loadout)
    }

    fn make_loadout(&self, id: ArchetypeId, arms: Arms) -> Result<Loadout, Error> {
        let (tables, units) = (&self.tables, self.settings.units_per_metre);
        let stand_in = self.difficulty().map_or(id, |difficulty| difficulty.stand_in(id, tables));
        let written = tables.archetypes().get(stand_in).ok_or(Error::ForeignRow)?;
        let difficulty = self.difficulty().filter(|_| !written.ignores_difficulty);
        let row = difficulty.map_or_else(|| written.clone(), |scales| written.under(scales));
        let weapon_of = |id| tables.weapons().get(id).ok_or(Error::ForeignRow);
        let (weapon_row, weapon) = match &arms {
            Arms::Own => (row.weapon, row.weapon.map(weapon_of).transpose()?),
            Arms::Row(id) => (Some(*id), Some(weapon_of(*id)?)),
            Arms::Custom(weapon) => (None, plain::check(weapon).map(|()| Some(weapon))?),
        };

        let mut moves =
            Vec::from_iter(row.attacks.iter().filter_map(|&id| self.make_attack(id, difficulty)));
        if row.has_gun() {
            let weapon =
                weapon.ok_or_else(|| Error::NoWeapon(tables.archetypes().name(stand_in).into()))?;
            moves.push(Move {
                pool: row.ticket_pool,
                cost: row.ticket_cost,
                is_wanted: true,
                reach: Reach::new(
                    row.min_fire_distance,
                    row.max_fire_distance.unwrap_or(0.0),
                    units,
                ),
                action: Action::Gun(Gun::new(written, weapon, difficulty, units)?),
            });
        }
        if moves.iter().all(|own| !own.is_wanted)
            && let Some(last) = moves.last_mut()
        {
            last.is_wanted = true;
        }

        Ok(Loadout {
            archetype: id,
            stand_in,
            arms,
            weapon: weapon_row.filter(|_| row.has_gun()),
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

    fn make_attack(&self, id: AttackId, difficulty: Option<&Difficulty>) -> Option<Move> {
        let written = self.tables.attacks().get(id)?;
        let row = difficulty.map_or_else(|| written.clone(), |scales| written.under(scales));
        let units = self.settings.units_per_metre;
        let [windup, duration, cooldown] = [row.windup, row.duration, row.cooldown].map(micros);
        Some(Move {
            pool: row.ticket_pool,
            cost: row.ticket_cost,
            is_wanted: self.tickets_of(row.ticket_pool) > 0,
            reach: Reach::new(row.min_distance, row.max_distance, units),
            action: Action::Attack(TunedAttack {
                id,
                windup,
                duration,
                cooldown,
                damage: row.damage,
                is_committed: row.committed,
                blast_radius: row.blast_radius.map(|metres| metres * units),
            }),
        })
    }
}
