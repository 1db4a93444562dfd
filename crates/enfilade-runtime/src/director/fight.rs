//! The parts of a fight, and the order in which a step runs them.
//!
//! A step reviews the enemies for whom something has changed, and then runs whatever falls due, in
//! order of time. Nothing looks at the length of the step, so events are the same at any frame rate.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter::repeat_n;
use core::time::Duration;

use glam::Vec3;

use super::actor::{Actor, PreviousLoadout};
use super::enemies::{Enemies, Observed};
use super::enemy::AttackState;
use super::fallbacks::Fallbacks;
use super::fuses::Fuses;
use super::loadout::{Loadout, Move};
use super::mercy::Mercy;
use super::modifiers::{Added, Modifiers};
use super::outbox::Outbox;
use super::targets::{Target, Targets, scope_of};
use super::tuning::Tuning;
use super::{Arms, EventKind, Interruption, Settings};
use crate::checked::shifted;
use crate::schedule::{Due, Phase};
use crate::slots::{Serials, put, put_list};
use crate::tables::ArchetypeId;
use crate::tickets::{Grant, Ledger};
use crate::time::{Clock, LastTime, Time};
use crate::{EnemyId, Error, Tables, TargetId};

#[derive(Clone, Debug)]
pub(super) struct Fight {
    pub tuning: Tuning,
    pub clock: Clock,
    pub serials: Serials,
    pub targets: Targets,
    pub enemies: Enemies,
    pub tickets: Ledger,
    pub fallbacks: Fallbacks,
    /// One for each of the ledger's subpools, and so for each pool and target.
    pub mercies: Vec<Mercy>,
    pub modifiers: Modifiers,
    pub fuses: Fuses,
    pub outbox: Outbox,
}

impl Fight {
    pub(super) fn new(tables: &Tables, settings: Settings) -> Result<Self, Error> {
        let tuning = Tuning::new(tables, settings)?;
        let mut fight = Self {
            tickets: Ledger::new(tuning.pools()),
            tuning,
            clock: Clock::default(),
            serials: Serials::default(),
            targets: Targets::default(),
            enemies: Enemies::default(),
            fallbacks: Fallbacks::default(),
            mercies: Vec::new(),
            modifiers: Modifiers::default(),
            fuses: Fuses::new(),
            outbox: Outbox::new(),
        };
        fight.open_scope(0);
        Ok(fight)
    }

    pub(super) fn step(&mut self, duration: Duration) {
        let end = self.clock.end_of(duration);
        if end == self.clock.now {
            return;
        }
        self.enemies.gather_for_review(&self.targets);
        while let Some(id) = self.enemies.next_to_review() {
            self.actor(id).review();
        }
        self.targets.record(self.clock.now);
        while let Some(due) = self.next_due(end) {
            self.clock.now = due.time;
            self.run(due.phase, due.slot as usize);
        }
        self.clock.now = end;
    }

    fn next_due(&self, before: Time) -> Option<Due> {
        let dues = [
            self.modifiers.schedule.first(),
            self.fuses.next_due(),
            self.enemies.turns.first(),
            self.tickets.next_due(),
            self.fallbacks.schedule.first(),
        ];
        // In most frames nothing is due, and times alone are quicker to compare.
        if dues.iter().all(|due| before <= due.time) { None } else { dues.into_iter().min() }
    }

    /// `slot` is a subpool's index for rescorings and fallbacks, and otherwise an enemy's slot.
    fn run(&mut self, phase: Phase, slot: usize) {
        let Self { enemies, targets, tickets, fallbacks, .. } = self;
        let now = self.clock.now;
        match phase {
            Phase::Expiry => self.end_modifier(slot),
            Phase::Landing => self.fuses.land().into_iter().for_each(|it| self.outbox.push(it)),
            Phase::Action => self.act(slot),
            Phase::Request => {
                if let Some(grant) = tickets.grant_free(slot, now) {
                    self.hand_over(grant);
                }
            }
            Phase::Rescoring => {
                let units = self.tuning.settings.units_per_metre;
                tickets.rescore(slot, now, |bidder| enemies.bidder(bidder, targets, now, units));
                fallbacks.line_up(slot, tickets, enemies, now);
                while let Some(grant) = self.tickets.grant_next(slot, now) {
                    self.hand_over(grant);
                }
            }
            Phase::FirstShot => {
                tickets.open(slot, now);
                self.act(slot);
            }
            Phase::Fallback => {
                if let Some(id) = fallbacks.call_next(slot, tickets, enemies, now) {
                    self.actor(id).fall_back();
                }
            }
        }
    }

    fn act(&mut self, slot: usize) {
        if let Some(id) = self.enemies.slots.handles()[slot] {
            self.actor(id).act();
        }
    }

    fn end_modifier(&mut self, slot: usize) {
        let Some(id) = self.enemies.slots.handles()[slot] else { return };
        let added = *self.modifiers.of(id);
        let (ended, _) = added.soonest();
        let result = self.modify(id, added.without(ended));
        debug_assert!(result.is_ok(), "its archetype and weapon have made a loadout before");
        let mut actor = self.actor(id);
        actor.emit(EventKind::ModifierEnded(ended));
        actor.review();
    }

    fn hand_over(&mut self, grant: Grant) {
        if let Some(id) = self.enemies.slots.handles()[grant.slot] {
            self.actor(id).take_ticket(grant);
        }
    }

    /// The enemy must be alive.
    #[inline]
    pub(super) fn actor(&mut self, id: EnemyId) -> Actor<'_> {
        let Enemies { observed, sights, states, loadouts, attacks, turns, .. } = &mut self.enemies;
        Actor {
            id,
            now: self.clock.now,
            seed: self.tuning.settings.seed,
            loadout: &loadouts[id.index()],
            enemy: &mut states[id.index()],
            sight: &mut sights[id.index()],
            observed: &mut observed[id.index()],
            attacks: &mut attacks[id.index()],
            turns,
            targets: &self.targets,
            mercies: &self.mercies,
            tickets: &mut self.tickets,
            fuses: &mut self.fuses,
            outbox: &mut self.outbox,
        }
    }

    #[inline]
    pub(super) fn loadout(
        &mut self,
        archetype: ArchetypeId,
        arms: Arms,
        added: &Added,
    ) -> Result<Arc<Loadout>, Error> {
        self.tuning.loadout(archetype, arms, added, self.enemies.states.len())
    }

    /// Changes an enemy's added modifiers from now on.
    pub(super) fn modify(&mut self, id: EnemyId, added: Added) -> Result<(), Error> {
        let Actor { enemy, sight, loadout, now, .. } = self.actor(id);
        enemy.attention.keep_recognition(sight, loadout, now);
        self.set_modifiers(id, added)
    }

    /// Modifiers only scale an enemy's moves, so it needs no refit, and its turn goes on.
    pub(super) fn set_modifiers(&mut self, id: EnemyId, added: Added) -> Result<(), Error> {
        self.modifiers.set(id, added, self.enemies.states.len());
        let old = &self.enemies.loadouts[id.index()];
        let (archetype, arms) = (old.archetype, old.arms.clone());
        self.enemies.loadouts[id.index()] = self.loadout(archetype, arms, &added)?;
        self.enemies.observed[id.index()].mark_for_review();
        Ok(())
    }

    #[inline]
    pub(super) fn spawn(&mut self, loadout: Arc<Loadout>) -> Result<EnemyId, Error> {
        let id = self.enemies.slots.issue(&mut self.serials)?;
        self.fill(id.index(), id.serial(), loadout);
        Ok(id)
    }

    #[inline]
    pub(super) fn fill(&mut self, slot: usize, serial: u32, loadout: Arc<Loadout>) {
        self.tickets.join(slot, serial, loadout.moves.iter().map(Move::new_request));
        put(&mut self.fallbacks.latest, slot, LastTime::default());
        self.enemies.fill(slot, loadout);
    }

    pub(super) fn despawn(&mut self, id: EnemyId) {
        let mut actor = self.actor(id);
        actor.abandon_turn(Interruption::Despawned);
        actor.switch_target(None);
        *actor.observed = Observed::default();
        self.modifiers.clear(id);
        self.enemies.slots.free(id);
    }

    pub(super) fn refit(&mut self, id: EnemyId, previous: &PreviousLoadout, loadout: Arc<Loadout>) {
        let rested = repeat_n(AttackState::default(), loadout.attack_count());
        put_list(&mut self.enemies.attacks, id.index(), rested);
        self.enemies.loadouts[id.index()] = loadout;
        self.actor(id).refit(previous);
    }

    pub(super) fn add_target(&mut self, position: Vec3) -> Result<TargetId, Error> {
        let target = Target::new(position, self.tuning.settings.units_per_metre);
        let id = self.targets.add(target, &mut self.serials)?;
        self.open_scope(scope_of(Some(id)));
        Ok(id)
    }

    pub(super) fn remove_target(&mut self, target: TargetId) {
        for slot in 0..self.enemies.states.len() {
            let Some(id) = self.enemies.slots.handles()[slot] else { continue };
            let mut actor = self.actor(id);
            if actor.observed.target == Some(target) {
                actor.observed.target = None;
                actor.observed.mark_for_review();
            }
            if actor.enemy.target == Some(target) {
                actor.abandon_turn(Interruption::TargetChanged);
                actor.switch_target(None);
            }
        }
        for fuse in self.fuses.iter_mut() {
            fuse.target.take_if(|id| *id == target);
        }
        self.targets.slots.free(target);
        self.open_scope(scope_of(Some(target)));
    }

    pub(super) fn shift(&mut self, offset: Vec3) -> Result<(), Error> {
        self.targets.shift(offset)?;
        self.enemies.observed.iter_mut().for_each(|observed| observed.muzzle += offset);
        let remembered = self.enemies.states.iter_mut().flat_map(|enemy| {
            [enemy.attention.last_seen.as_mut(), enemy.turn.as_mut().map(|turn| &mut turn.point)]
        });
        for point in remembered.flatten().chain(self.fuses.iter_mut().map(|fuse| &mut fuse.point)) {
            *point = shifted(*point, offset);
        }
        Ok(())
    }

    pub(super) fn report_damage(&mut self, target: TargetId, damage: f32) {
        for (pool, rules) in (0..).zip(self.tickets.pools()) {
            let subpool = self.tickets.subpool_at(pool, scope_of(Some(target)));
            self.mercies[subpool].note(damage, self.clock.now, rules);
        }
    }

    /// Creates or resets the subpools of a scope, with their fallback queues and mercies.
    pub(super) fn open_scope(&mut self, scope: u32) {
        let subpools = self.tickets.open_scope(scope);
        self.mercies.resize_with(self.tickets.subpools().len(), Mercy::default);
        self.mercies[subpools.clone()].fill_with(Mercy::default);
        self.fallbacks.open(subpools, &self.tickets);
    }
}
