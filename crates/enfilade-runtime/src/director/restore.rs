//! Builds a fight from a snapshot and some tables, which need not be those that it was fought with.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::enemy::{Enemy, Stage};
use super::loadout::{Loadout, MoveName};
use super::save::{SavedEnding, SavedEnemy, SavedKind, SavedLane, SavedTarget, Snapshot};
use super::targets::Target;
use super::wire::{ENVELOPE, take};
use super::{Arms, Director, Event, EventKind, Settings};
use crate::aim::{AimHistory, is_a_place};
use crate::envelope::ensure;
use crate::tables::{DifficultyId, Id, Table, plain};
use crate::time::{LATEST, NEVER, Past, Time};
use crate::{Error, Tables};

/// A loadout in the new tables, and the moves that it had in the old.
type Kind = (Arc<Loadout>, Vec<MoveName>);

impl Director {
    /// Takes up a [saved](Self::save) fight. With the same tables it goes on bit for bit; with
    /// others, as after [`Self::set_tables`]. The game's handles to enemies and targets stay good.
    pub fn restore(save: &[u8], tables: &Tables) -> Result<Self, Error> {
        let mut body = ENVELOPE.open(save)?;
        let snapshot = take(&mut body)?;
        body.finish()?;
        Self::from_snapshot(snapshot, tables)
    }

    /// Swaps in new tables mid-fight. Enemies keep their state and find their rows by name; a turn
    /// ends if its attack or pool is gone, and that event's handle then names no row.
    ///
    /// If an archetype, weapon or difficulty that is in use is gone, nothing changes.
    pub fn set_tables(&mut self, tables: &Tables) -> Result<(), Error> {
        *self = Self::from_snapshot(self.snapshot(), tables)?;
        Ok(())
    }

    /// Changes the difficulty mid-fight. A pool that shrinks lets running bursts finish.
    pub fn set_difficulty(&mut self, difficulty: Option<DifficultyId>) -> Result<(), Error> {
        let rows = self.tables.difficulties();
        let name = difficulty
            .map(|id| rows.get(id).map(|_| rows.name(id).into()).ok_or(Error::ForeignRow));
        *self = Self::from_snapshot(
            Snapshot { difficulty: name.transpose()?, ..self.snapshot() },
            &self.tables,
        )?;
        Ok(())
    }

    /// A save's checksum proves nothing of what it says, so whatever could cause a panic is checked.
    fn from_snapshot(saved: Snapshot, tables: &Tables) -> Result<Self, Error> {
        let difficulty =
            saved.difficulty.map(|name| required(tables.difficulties(), &name)).transpose()?;
        let settings =
            Settings { seed: saved.seed, units_per_metre: saved.units_per_metre, difficulty };
        let mut director = Self::new(tables, settings)?;
        ensure(saved.clock.now <= LATEST && saved.clock.nanos < 1000, "its clock is impossible")?;
        (director.clock, director.serials.0) = (saved.clock, saved.serials);

        saved.targets.into_iter().try_for_each(|target| director.restore_target(target))?;
        director.open_lanes();
        saved.endings.into_iter().for_each(|ending| director.restore_ending(ending));
        let lines = saved.lanes.into_iter().flat_map(|lane| director.restore_lane(lane));
        let lines: Vec<u32> = lines.collect();

        let kinds = saved.kinds.into_iter().map(|kind| director.restore_kind(kind));
        let kinds: Vec<Kind> = kinds.collect::<Result<_, _>>()?;
        let nobody = Arc::new(Loadout::empty());
        for enemy in saved.enemies {
            director.make_room();
            director.watches.push();
            director.enemies.push(Enemy::new(nobody.clone(), Box::default()));
            if let Some(enemy) = enemy {
                director.restore_enemy(enemy, &kinds)?;
            }
        }

        let mut vacant = saved.vacant.clone();
        vacant.sort_unstable();
        let empty = (0..)
            .zip(director.watches.iter())
            .filter(|(_, it)| it.enemy.is_none())
            .map(|(slot, _)| slot);
        ensure(empty.eq(vacant), "its vacant slots are not vacant")?;
        director.vacant.extend(saved.vacant);
        director.restore_lines(&lines);
        Ok(director)
    }

    fn restore_target(
        &mut self,
        SavedTarget { id, position, history: samples }: SavedTarget,
    ) -> Result<(), Error> {
        let mut places = samples.iter().map(|sample| sample.position).chain([position]);
        let is_in_its_slot = id.is_none_or(|id| id.index() == self.targets.len());
        ensure(is_in_its_slot && places.all(is_a_place), "a target is impossible")?;
        let mut history = AimHistory::new();
        samples.into_iter().for_each(|sample| history.push(sample));
        self.targets.push(Target { id, place: position.extend(0.0), history });
        Ok(())
    }

    fn restore_ending(&mut self, SavedEnding { enemy, target, is_attack, row }: SavedEnding) {
        let kind = if is_attack {
            EventKind::AttackEnded(self.tables.attacks().find(&row).unwrap_or(Id::GONE))
        } else {
            EventKind::TicketReleased(self.tables.pools().find(&row).unwrap_or(Id::GONE))
        };
        self.events.push(Event { time: self.now(), enemy, target, kind });
    }

    /// Gives the lane's line, which can be filled only once there are enemies.
    fn restore_lane(&mut self, saved: SavedLane) -> impl Iterator<Item = u32> + use<> {
        let pool = self
            .tables
            .pools()
            .find(&saved.pool)
            .filter(|_| saved.row as usize <= self.targets.len());
        if let Some(index) = pool.map(|pool| saved.row as usize * self.pools.len() + pool.index()) {
            let past = |time: Option<Time>| time.map_or(Past::default(), Past::at);
            let lane = &mut self.lanes[index];
            (lane.booth.resting, lane.booth.rescored_at) = (saved.resting, past(saved.rescored_at));
            (lane.booth.opened_at, lane.idlers) = (past(saved.opened_at), saved.idlers);
            lane.last_fallback = saved.last_fallback;
            self.schedule_lane(index);
        }
        saved.line.into_iter()
    }

    fn restore_kind(&mut self, saved: SavedKind) -> Result<Kind, Error> {
        let tables = self.tables.clone();
        let arms = match (saved.weapon, saved.custom_weapon) {
            (Some(name), _) => Arms::Row(required(tables.weapons(), &name)?),
            (None, Some(words)) => Arms::Custom(plain::from_words(&words)?),
            (None, None) => Arms::Own,
        };
        let moves = saved.moves.iter().map(|(attack, pool)| MoveName {
            attack: attack.as_ref().map(|name| tables.attacks().find(name).unwrap_or(Id::GONE)),
            pool: tables.pools().find(pool).unwrap_or(Id::GONE),
        });
        Ok((self.loadout(required(tables.archetypes(), &saved.archetype)?, arms)?, moves.collect()))
    }

    fn restore_enemy(&mut self, saved: SavedEnemy, kinds: &[Kind]) -> Result<(), Error> {
        let slot = self.enemies.len() - 1;
        let kind = kinds.get(saved.kind as usize).filter(|(_, moves)| {
            let has_its_move = saved
                .turn
                .is_none_or(|turn| (turn.choice as usize) < moves.len() && turn.cost < 256);
            let mut targets = [saved.target, saved.observed_target].into_iter().flatten();
            saved.id.index() == slot
                && saved.stances.len() == moves.len()
                && has_its_move
                && targets.all(|target| self.has_target(target))
                && (saved.target.is_some() || !saved.sight.holds(self.clock.now))
        });
        let (loadout, moves) = kind.ok_or(crate::LoadError::Damaged("an enemy is impossible"))?;

        let mut turn = saved.turn;
        if let Some(turn) =
            turn.as_mut().filter(|turn| moves[turn.choice as usize].pool != Id::GONE)
        {
            turn.lane = self.lane_of(moves[turn.choice as usize].pool, saved.target) as u32;
            let booth = &mut self.lanes[turn.lane as usize].booth;
            booth.held = booth.held.saturating_add(turn.cost.into());
        }
        let watch = &mut self.watches[slot];
        (watch.enemy, watch.target) = (Some(saved.id), saved.observed_target);
        watch.flags = [saved.sees_target, saved.on_screen, saved.busy, false].map(u8::from);
        self.watches.set_muzzle(slot, saved.muzzle, saved.spread_scale);
        let SavedEnemy { target, sight, barrel, stances, last_fallback, draws, advice, .. } = saved;
        self.enemies[slot] = Enemy {
            loadout: loadout.clone(),
            target,
            sight,
            barrel,
            stances: stances.into(),
            turn,
            last_fallback,
            draws,
            advice,
        };
        self.refit(slot, moves, loadout.clone());
        Ok(())
    }

    /// Lines up those who were waiting to open fire, in their old order.
    fn restore_lines(&mut self, slots: &[u32]) {
        let is_waiting =
            |enemy: &Enemy| enemy.turn.is_some_and(|it| it.stage == Stage::Granted && it.cost > 0);
        let mut waiting: Vec<bool> = self.enemies.iter().map(is_waiting).collect();
        for slot in slots.iter().copied().chain(0..waiting.len() as u32) {
            if waiting.get_mut(slot as usize).is_some_and(core::mem::take)
                && let Some(turn) = &mut self.enemies[slot as usize].turn
            {
                turn.next = NEVER;
                self.lanes[turn.lane as usize].booth.line.push_back(slot);
            }
        }
        (0..self.lanes.len()).for_each(|lane| self.call_next(lane));
    }
}

fn required<R>(table: &Table<R>, name: &str) -> Result<Id<R>, Error> {
    table.find(name).ok_or_else(|| Error::MissingRow(name.into()))
}

#[cfg(test)]
mod tests {
    use core::time::Duration;

    use super::*;

    #[test]
    fn a_fight_restored_at_the_end_of_time_saves_again() {
        let tables = Tables::load(include_bytes!("../../tests/frozen/v1.enf")).unwrap();
        let mut director = Director::new(&tables, Settings::new(1)).unwrap();
        director.clock.now = LATEST;
        let mut director = Director::restore(&director.save(), &tables).unwrap();
        director.step(Duration::from_secs(1));
        assert_eq!(Director::restore(&director.save(), &tables).err(), None);
    }
}
