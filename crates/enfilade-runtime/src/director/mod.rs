//! The director: observations in, timed events out. This file has its public calls, which check
//! the game's handles and pass them on to the parts in `fight.rs`.

mod actor;
mod attention;
mod enemies;
mod enemy;
mod event;
mod fallbacks;
mod fight;
mod fuses;
mod loadout;
mod mercy;
mod modifiers;
mod observation;
mod outbox;
mod range;
mod recording;
mod saving;
mod settings;
mod status;
mod targets;
mod tuning;
mod turn;
mod validate;

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::time::Duration;

pub use event::{Advice, Event, EventKind, Interruption, Shot};
use fight::Fight;
pub use loadout::Arms;
use modifiers::Added;
pub use observation::Observation;
use recording::Recorder;
#[cfg(feature = "std")]
pub use recording::RecordingFile;
pub use recording::{Call, Recording};
use saving::{restore, snapshot};
pub use settings::Settings;
pub use status::{Reason, Status};

use crate::tables::{ArchetypeId, AttackId, DifficultyId, ModifierId, Scaled};
use crate::{Body, EnemyId, Error, Tables, TargetId, checked, time};

/// Runs a fight: the game says what each enemy sees, and the director says who shoots, when, and
/// where the bullets go. It moves nothing, traces nothing and reads no clock.
///
/// Clone it to roll back. The [crate's example](crate) shows a whole frame.
#[derive(Clone, Debug)]
pub struct Director {
    fight: Fight,
    recorder: Option<Box<Recorder>>,
}

/// # The frame
impl Director {
    /// A fight with nobody in it yet.
    pub fn new(tables: &Tables, settings: Settings) -> Result<Self, Error> {
        Fight::new(tables, settings).map(|fight| Self { fight, recorder: None })
    }

    /// Reports what one enemy sees. If its target is stale, it is left with none.
    #[inline]
    pub fn observe(&mut self, observation: Observation) -> Result<(), Error> {
        self.fight.enemies.observe(&observation, &self.fight.targets)
    }

    /// Reports what many enemies see, in any order. A stale handle gives an error, but the rest
    /// are still taken.
    pub fn observe_all(&mut self, observations: &[Observation]) -> Result<(), Error> {
        let Fight { enemies, targets, .. } = &mut self.fight;
        let mut rest = observations.iter();
        let result = rest.try_for_each(|seen| enemies.observe(seen, targets));
        rest.for_each(|seen| drop(enemies.observe(seen, targets)));
        result
    }

    /// Lets a frame pass, and gives what happened from its start up to but not including its end,
    /// in order of time. A step of more than a day is cut to a day.
    pub fn step(&mut self, duration: Duration) -> &[Event] {
        self.record(Call::Step(duration));
        self.fight.outbox.start_step();
        self.fight.step(duration);
        self.fight.outbox.deliver()
    }

    /// The events that the last step gave. Swapping the tables or the difficulty clears them.
    pub fn events(&self) -> &[Event] {
        self.fight.outbox.delivered()
    }

    /// Adds an offset to every position that it remembers, when the game moves its world's origin.
    /// Positions that are reported from then on must be in the new world.
    pub fn shift_world(&mut self, offset: impl Into<[f32; 3]>) -> Result<(), Error> {
        let offset = offset.into();
        self.fight.shift(checked::position(offset)?).map(|()| self.record(Call::ShiftWorld(offset)))
    }

    /// The time since the start of the fight: the end of the last step.
    pub fn now(&self) -> Duration {
        Duration::from_micros(self.fight.clock.now)
    }
}

/// # Enemies
impl Director {
    /// Adds an enemy, loaded and rested, with its archetype's own weapon.
    pub fn spawn(&mut self, archetype: ArchetypeId) -> Result<EnemyId, Error> {
        self.spawn_armed(archetype, Arms::Own)
    }

    /// Adds an enemy with a weapon of the game's choosing.
    pub fn spawn_armed(&mut self, archetype: ArchetypeId, arms: Arms) -> Result<EnemyId, Error> {
        let loadout = self.fight.loadout(archetype, arms.clone(), &Added::NONE)?;
        self.fight.spawn(loadout).inspect(|&id| self.record(Call::Spawn(id, archetype, arms)))
    }

    /// Removes an enemy that has died or left. The release of its ticket comes with the next step.
    pub fn despawn(&mut self, id: EnemyId) -> Result<(), Error> {
        self.fight.enemies.slot(id)?;
        self.fight.despawn(id);
        self.record(Call::Despawn(id));
        Ok(())
    }

    /// Gives an enemy a number of the game's own, such as its entity's. Its events and its status give
    /// that back, and a save keeps it. It is 0 at first.
    pub fn set_user_data(&mut self, id: EnemyId, user_data: u64) -> Result<(), Error> {
        self.actor(id)?.enemy.user_data = user_data;
        self.record(Call::SetUserData(id, user_data));
        Ok(())
    }

    /// Every enemy, in order of [`EnemyId::index`].
    pub fn enemies(&self) -> impl Iterator<Item = EnemyId> {
        self.fight.enemies.ids()
    }

    /// An enemy's score, the bullets of its burst, and why it is not firing.
    pub fn status(&self, id: EnemyId) -> Result<Status, Error> {
        Ok(status::status(&self.fight, self.fight.enemies.slot(id)?))
    }

    /// Who holds the tickets that an enemy's [status](Self::status) is about. It looks at every enemy.
    pub fn holders(&self, id: EnemyId) -> Result<impl Iterator<Item = EnemyId>, Error> {
        Ok(status::holders(&self.fight, self.fight.enemies.slot(id)?))
    }

    /// Where an enemy aims, for a laser, a turret or a head: at its target with its gun's lag and
    /// lead, at where it last saw it, or at where its blast will land. `None` until it has seen its
    /// target.
    pub fn aim_point(&self, id: EnemyId) -> Result<Option<[f32; 3]>, Error> {
        let Fight { enemies, targets, clock, .. } = &self.fight;
        let slot = enemies.slot(id)?;
        let (loadout, sight) = (&enemies.loadouts[slot], &enemies.sights[slot]);
        let muzzle = enemies.observed[slot].muzzle;
        Ok(enemies.states[slot]
            .aim_point(loadout, sight, muzzle, targets, clock.now)
            .map(Into::into))
    }

    /// Changes an enemy's archetype, for a boss's next phase. It keeps its sight, its timers, its
    /// added modifiers and any weapon that was handed over; a burst or an attack goes on if the new
    /// archetype has it in the same pool. Another weapon ends a burst, and comes loaded. An attack that
    /// it loses forgets its cooldown.
    pub fn set_archetype(&mut self, id: EnemyId, archetype: ArchetypeId) -> Result<(), Error> {
        let arms = self.fight.enemies.loadouts[self.fight.enemies.slot(id)?].arms.clone();
        let loadout = self.fight.loadout(archetype, arms, &self.added(id)?)?;
        let previous = self.fight.actor(id).previous();
        self.fight.refit(id, &previous, loadout);
        self.record(Call::SetArchetype(id, archetype));
        Ok(())
    }

    /// Hands an enemy another weapon, loaded. Its turn ends, and it rests as after any burst.
    pub fn set_arms(&mut self, id: EnemyId, arms: Arms) -> Result<(), Error> {
        let archetype = self.fight.enemies.loadouts[self.fight.enemies.slot(id)?].archetype;
        let loadout = self.fight.loadout(archetype, arms.clone(), &self.added(id)?)?;
        let mut actor = self.fight.actor(id);
        actor.abandon_turn(Interruption::Refitted);
        actor.enemy.gun.change_weapon();
        let previous = actor.previous();
        self.fight.refit(id, &previous, loadout);
        self.record(Call::SetArms(id, arms));
        Ok(())
    }
}

/// # Modifiers
impl Director {
    /// Gives an enemy a modifier from now, for its `duration` or until it is removed. Its burst or
    /// attack goes on. Adding one that it has starts the duration again, and never doubles its scales.
    /// An enemy can have eight added at once, besides its archetype's own.
    pub fn add_modifier(&mut self, id: EnemyId, modifier: ModifierId) -> Result<(), Error> {
        let row = self.tables().modifiers().get(modifier).ok_or(Error::ForeignRow)?;
        let end =
            self.fight.clock.now.saturating_add(row.duration.map_or(time::NEVER, time::micros));
        self.fight.modify(id, self.added(id)?.with(modifier, end)?)?;
        self.record(Call::AddModifier(id, modifier));
        Ok(())
    }

    /// Takes away a modifier that was added, if it was. An archetype's own always stay.
    pub fn remove_modifier(&mut self, id: EnemyId, modifier: ModifierId) -> Result<(), Error> {
        self.tables().modifiers().get(modifier).ok_or(Error::ForeignRow)?;
        self.fight.modify(id, self.added(id)?.without(modifier))?;
        self.record(Call::RemoveModifier(id, modifier));
        Ok(())
    }

    /// An enemy's row with all that scales it now: its modifiers, and the team's own fields as scaled.
    pub fn scaled(&self, id: EnemyId) -> Result<Scaled<'_>, Error> {
        let loadout = &self.fight.enemies.loadouts[self.fight.enemies.slot(id)?];
        self.fight.tuning.scaled(loadout.archetype, &loadout.added)
    }

    fn added(&self, id: EnemyId) -> Result<Added, Error> {
        self.fight.enemies.slot(id).map(|_| *self.fight.modifiers.of(id))
    }
}

/// # Orders
impl Director {
    /// Has an enemy fire one burst at the start of the next step, in place of whatever it is doing.
    /// It needs no ticket, recognition or pause, but it winds up, and finishes a reload first. If it
    /// cannot see or reach its target, [`EventKind::BurstEnded`] says so.
    pub fn order_burst(&mut self, id: EnemyId) -> Result<(), Error> {
        self.actor(id)?.order(None).map(|()| self.record(Call::OrderBurst(id)))
    }

    /// As [`Self::order_burst`], for one of its own attacks, whatever its cooldown.
    pub fn order_attack(&mut self, id: EnemyId, attack: AttackId) -> Result<(), Error> {
        self.actor(id)?.order(Some(attack)).map(|()| self.record(Call::OrderAttack(id, attack)))
    }

    /// Keeps the windup of a burst or an attack going for at least this long from now, and says
    /// whether there is one. Each call replaces the last: give `Duration::MAX` when an animation
    /// starts, and zero when it is ready. At its pool's `max_hold_time` the turn ends instead.
    pub fn prolong_windup(&mut self, id: EnemyId, length: Duration) -> Result<bool, Error> {
        let is_winding_up = self.actor(id)?.prolong_windup(time::of_duration(length));
        self.record(Call::ProlongWindup(id, length));
        Ok(is_winding_up)
    }

    /// Has an enemy reload its own gun now, which ends its burst. With a full magazine, nothing happens.
    pub fn reload(&mut self, id: EnemyId) -> Result<(), Error> {
        self.actor(id)?.reload();
        self.record(Call::Reload(id));
        Ok(())
    }

    /// Fills all of an enemy's magazines at once.
    pub fn refill(&mut self, id: EnemyId) -> Result<(), Error> {
        self.actor(id)?.refill();
        self.record(Call::Refill(id));
        Ok(())
    }

    fn actor(&mut self, id: EnemyId) -> Result<actor::Actor<'_>, Error> {
        self.fight.enemies.slot(id)?;
        Ok(self.fight.actor(id))
    }
}

/// # Targets
impl Director {
    /// Adds something to attack. The position is the point to aim at, such as a player's chest.
    pub fn add_target(&mut self, position: impl Into<[f32; 3]>) -> Result<TargetId, Error> {
        let position = position.into();
        let id = self.fight.add_target(checked::position(position)?)?;
        self.record(Call::AddTarget(id, position));
        Ok(id)
    }

    /// Says where a target is from the start of the next step. A position that is not finite is
    /// refused, and the target stays where it was.
    pub fn move_target(
        &mut self,
        id: TargetId,
        position: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        let slot = self.fight.targets.slot(id)?;
        self.fight.targets.positions[slot] = checked::position(position)?;
        Ok(())
    }

    /// Gives a target's velocity, in units a second, for enemies to lead it by. It holds until it
    /// is replaced. With `None`, as at first, it is worked out from the positions.
    pub fn set_target_velocity(
        &mut self,
        id: TargetId,
        velocity: Option<[f32; 3]>,
    ) -> Result<(), Error> {
        let slot = self.fight.targets.slot(id)?;
        self.fight.targets.states[slot].velocity = velocity.map(checked::velocity).transpose()?;
        self.record(Call::SetTargetVelocity(id, velocity));
        Ok(())
    }

    /// Gives a target's shape, for deliberate misses to pass. At first it is a sphere of radius 1 m.
    pub fn set_target_body(&mut self, id: TargetId, body: Body) -> Result<(), Error> {
        let slot = self.fight.targets.slot(id)?;
        self.fight.targets.states[slot].body = body;
        self.record(Call::SetTargetBody(id, body));
        Ok(())
    }

    /// Says that a target has just taken this much damage, from anything, for pools that show mercy.
    pub fn report_damage(&mut self, id: TargetId, damage: f32) -> Result<(), Error> {
        self.fight.targets.slot(id)?;
        if !(damage >= 0.0 && damage.is_finite()) {
            return Err(Error::OutOfRange("damage"));
        }
        self.fight.report_damage(id, damage);
        self.record(Call::ReportDamage(id, damage));
        Ok(())
    }

    /// Moves a target in one jump. Enemies aim at its old place until their lag has passed, and never
    /// at the way between.
    pub fn teleport_target(
        &mut self,
        id: TargetId,
        position: impl Into<[f32; 3]>,
    ) -> Result<(), Error> {
        let position = position.into();
        self.move_target(id, position)?;
        self.fight.targets.states[id.index()].has_jumped = true;
        self.record(Call::TeleportTarget(id, position));
        Ok(())
    }

    /// Removes a target. Those who had it are left with none, and give back their tickets.
    pub fn remove_target(&mut self, id: TargetId) -> Result<(), Error> {
        self.fight.targets.slot(id)?;
        self.fight.remove_target(id);
        self.record(Call::RemoveTarget(id));
        Ok(())
    }
}

/// # Saves and swaps
impl Director {
    /// The tables in use, which the handles in events belong to.
    pub fn tables(&self) -> &Tables {
        &self.fight.tuning.tables
    }

    /// The settings, with the difficulty that is now in use.
    pub fn settings(&self) -> Settings {
        self.fight.tuning.settings
    }

    /// The whole fight as bytes, for a saved game. It names its rows and holds no tuning, so it can
    /// be [restored](Self::restore) with the tables of a later patch, and by any later release.
    pub fn save(&self) -> Vec<u8> {
        saving::to_bytes(&snapshot(&self.fight))
    }

    /// Takes up a [saved](Self::save) fight. With the same tables it goes on bit for bit; with
    /// others, as after [`Self::set_tables`]. The game's handles to enemies and targets stay good.
    pub fn restore(save: &[u8], tables: &Tables) -> Result<Self, Error> {
        restore(saving::from_bytes(save)?, tables).map(|fight| Self { fight, recorder: None })
    }

    /// Swaps in new tables mid-fight. Enemies keep their state and find their rows by name; a turn
    /// ends if its attack or pool is gone, and that event's handle then names no row.
    ///
    /// If an archetype, weapon, modifier or difficulty that is in use is gone, nothing changes.
    pub fn set_tables(&mut self, tables: &Tables) -> Result<(), Error> {
        self.fight = restore(snapshot(&self.fight), tables)?;
        self.record(Call::SetTables);
        Ok(())
    }

    /// Changes the difficulty mid-fight. A pool that shrinks lets running bursts finish.
    pub fn set_difficulty(&mut self, difficulty: Option<DifficultyId>) -> Result<(), Error> {
        let (rows, mut saved) = (self.tables().difficulties(), snapshot(&self.fight));
        let name = |id| rows.get(id).map(|_| rows.name(id).into()).ok_or(Error::ForeignRow);
        saved.difficulty = difficulty.map(name).transpose()?;
        self.fight = restore(saved, self.tables())?;
        self.record(Call::SetDifficulty(difficulty));
        Ok(())
    }

    /// Works out again everything that it caches, and names the first cache that disagrees. An
    /// error is a bug in Enfilade. This is slow, so keep it for tests.
    pub fn validate(&self) -> Result<(), &'static str> {
        validate::validate(&self.fight)
    }
}
