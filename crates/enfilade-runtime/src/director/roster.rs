//! Enemies come, go, and change their archetypes and weapons.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::enemy::{Barrel, Enemy, Sight, Stage, Stance};
use super::loadout::{Loadout, MoveName};
use super::{Arms, Director};
use crate::tables::ArchetypeId;
use crate::{EnemyId, Error};

impl Director {
    /// Adds an enemy, loaded and rested, with its archetype's own weapon.
    pub fn spawn(&mut self, archetype: ArchetypeId) -> Result<EnemyId, Error> {
        self.spawn_armed(archetype, Arms::Own)
    }

    /// Adds an enemy with a weapon of the game's choosing.
    pub fn spawn_armed(&mut self, archetype: ArchetypeId, arms: Arms) -> Result<EnemyId, Error> {
        let loadout = self.loadout(archetype, arms)?;
        let slot = self.vacant.last().map_or(self.enemies.len(), |&slot| slot as usize);
        let id = EnemyId(self.serials.issue(slot)?);
        if self.vacant.pop().is_some() {
            let stances = core::mem::take(&mut self.enemies[slot].stances);
            self.enemies[slot] = Enemy::new(loadout, stances);
        } else {
            self.make_room();
            self.watches.push();
            self.enemies.push(Enemy::new(loadout, Box::default()));
        }
        self.watches.reset(slot, Some(id));
        self.note_news(slot);
        Ok(id)
    }

    /// Makes room for one more slot in everything that a frame may fill. It grows by a sixteenth:
    /// doubling would leave a large crowd with as much spare memory as it uses.
    pub(super) fn make_room(&mut self) {
        let slots = self.enemies.len();
        if slots == self.enemies.capacity() {
            let room = slots + (slots / 16).max(8);
            self.enemies.reserve_exact(room - slots);
            self.watches.reserve_exact(room - slots);
            self.news.reserve_exact(room - self.news.len());
            self.vacant.reserve_exact(room - self.vacant.len());
        }
        self.enemies_due.reserve(self.enemies.capacity());
    }

    /// Removes an enemy that has died or left. The release of its ticket comes with the next step.
    pub fn despawn(&mut self, id: EnemyId) -> Result<(), Error> {
        let slot = self.slot(id)?;
        self.abandon_turn(slot);
        (self.enemies[slot].sight, self.enemies[slot].target) = (Sight::default(), None);
        self.schedule(slot);
        self.watches.reset(slot, None);
        self.vacant.push(slot as u32);
        Ok(())
    }

    /// Every enemy, in order of [`EnemyId::index`].
    pub fn enemies(&self) -> impl Iterator<Item = EnemyId> {
        self.watches.iter().filter_map(|watch| watch.enemy)
    }

    /// Changes an enemy's archetype, for a boss's next phase. It keeps its sight, its timers, its
    /// magazine and any weapon that was handed over; a burst or an attack goes on if the new
    /// archetype has it in the same pool. An attack that it loses forgets its cooldown.
    pub fn set_archetype(&mut self, id: EnemyId, archetype: ArchetypeId) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let loadout = self.loadout(archetype, self.enemies[slot].loadout.arms.clone())?;
        self.refit(slot, &self.move_names(slot), loadout);
        Ok(())
    }

    /// Hands an enemy another weapon, loaded. Its turn ends, and it rests as after any burst.
    pub fn set_arms(&mut self, id: EnemyId, arms: Arms) -> Result<(), Error> {
        let slot = self.slot(id)?;
        let loadout = self.loadout(self.enemies[slot].loadout.archetype, arms)?;
        self.abandon_turn(slot);
        let barrel = &mut self.enemies[slot].barrel;
        *barrel = Barrel { last_shot: barrel.last_shot, ..Barrel::default() };
        self.refit(slot, &self.move_names(slot), loadout);
        Ok(())
    }

    #[inline]
    pub(super) fn slot(&self, id: EnemyId) -> Result<usize, Error> {
        let is_live = self.watches.get(id.index()).is_some_and(|watch| watch.enemy == Some(id));
        is_live.then_some(id.index()).ok_or(Error::StaleHandle)
    }

    fn move_names(&self, slot: usize) -> Vec<MoveName> {
        self.enemies[slot].loadout.moves.iter().map(|it| it.name()).collect()
    }

    /// Carries an enemy's state over from the moves that it had to those of another loadout.
    pub(super) fn refit(&mut self, slot: usize, old: &[MoveName], loadout: Arc<Loadout>) {
        let enemy = &mut self.enemies[slot];
        let stances = loadout.moves.iter().map(|it| {
            let find = |is_same: &dyn Fn(&MoveName) -> bool| {
                Some(enemy.stances[old.iter().position(is_same)?])
            };
            let (same, in_pool) =
                (find(&|old| old.attack == it.name().attack), find(&|old| old.pool == it.pool));
            Stance {
                served: in_pool.map_or(0, |stance| stance.served),
                cooled_at: same.map_or(0, |stance| stance.cooled_at),
                ..find(&|old| *old == it.name()).unwrap_or(Stance::FRESH)
            }
        });
        enemy.stances = stances.collect();
        enemy.loadout = loadout;

        let gun = enemy.loadout.gun();
        if let Some(gun) = gun {
            enemy.barrel.spent = enemy.barrel.spent.min(gun.weapon.magazine_size - 1);
            enemy.barrel.recoil = enemy.barrel.recoil.max(0.0).min(gun.weapon.max_recoil);
        }
        if let Some(turn) = &mut enemy.turn {
            let made = old[turn.choice as usize];
            let burst = gun.filter(|_| made.attack.is_none() && turn.stage != Stage::Finishing);
            let is_over = burst.is_some_and(|gun| u32::from(turn.fired) >= gun.bullets);
            // A slower gun must not fire sooner after the last shot than it can.
            let earliest = burst.map_or(0, |gun| enemy.barrel.last_shot.plus(gun.shot_interval));
            let is_early = turn.stage == Stage::Granted && earliest > self.clock.now;
            match enemy.loadout.moves.iter().position(|it| it.name() == made) {
                Some(choice) if !is_over && !is_early => {
                    (turn.choice, turn.next) = (choice as u32, turn.next.max(earliest))
                }
                _ => self.end_turn(slot, made),
            }
        }
        self.note_news(slot);
    }
}
