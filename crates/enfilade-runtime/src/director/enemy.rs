//! One enemy's state. It is all timestamps and no countdowns, so an enemy costs nothing in the
//! frames in which nothing changes for it.

use alloc::boxed::Box;
use alloc::sync::Arc;
use alloc::vec;

use super::Advice;
use super::loadout::{Action, Loadout, Move};
use crate::TargetId;
use crate::time::{NEVER, Past, Time};

/// All that a rescoring reads is in the first 64 bytes: one line of the cache.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(super) struct Enemy {
    pub loadout: Arc<Loadout>,
    /// The target as of the last step; its `Watch` may have a newer one.
    pub target: Option<TargetId>,
    pub sight: Sight,
    /// One for each of the loadout's moves.
    pub stances: Box<[Stance]>,
    pub last_fallback: Past,
    pub barrel: Barrel,
    pub turn: Option<Turn>,
    /// How many times it has drawn random numbers.
    pub draws: u32,
    pub advice: Advice,
}

/// The latest unbroken sight of the target, which gaps shorter than the grace do not end.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sight {
    pub since: Time,
    /// `NEVER` while the target is in view; else when the grace runs, or ran, out.
    pub until: Time,
    /// The length of all the sights before this one.
    pub earlier: Time,
}

impl Sight {
    #[inline]
    pub(super) fn holds(&self, now: Time) -> bool {
        now < self.until
    }

    /// A clock that runs only while the target is in sight.
    #[inline]
    pub(super) fn total(&self, now: Time) -> Time {
        self.earlier.saturating_add(now.min(self.until).saturating_sub(self.since))
    }

    pub(super) fn update(&mut self, in_view: bool, now: Time, grace: Time) {
        if in_view && !self.holds(now) {
            *self = Self { since: now, until: NEVER, earlier: self.total(now) };
        } else if in_view {
            self.until = NEVER;
        } else if self.until == NEVER {
            self.until = now.saturating_add(grace);
        }
    }
}

/// The state of its gun.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Barrel {
    pub last_shot: Past,
    pub reloaded_at: Time,
    /// Rounds fired from this magazine.
    pub spent: u32,
    /// In degrees, as of the last shot.
    pub recoil: f32,
}

/// Where it stands with one of its moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stance {
    /// Its request stands from this time until its sight breaks. The time may be to come, so
    /// that nothing needs to wake an enemy whose rest is over.
    pub asks_from: Time,
    /// The sight clock when it last gave back a ticket of this move's pool.
    pub served: Time,
    /// When an attack's own cooldown is over.
    pub cooled_at: Time,
}

impl Stance {
    pub(super) const FRESH: Self = Self { asks_from: NEVER, served: 0, cooled_at: 0 };
}

/// The time from a ticket's grant to its release.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub stage: Stage,
    /// When the stage ends; `NEVER` while others are ahead in line.
    pub next: Time,
    pub opened_at: Time,
    /// Which of its moves it is making.
    pub choice: u32,
    pub lane: u32,
    pub cost: u16,
    pub fired: u16,
    /// It can no longer attack, and its turn ends at once.
    pub cut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    /// Waiting for the stagger.
    Granted,
    /// Between two shots, or winding up.
    Attacking,
    /// After the last shot, or the landing.
    Finishing,
}

impl Enemy {
    /// Loaded and rested. It reuses the stances of the slot's last enemy if they fit.
    pub(super) fn new(loadout: Arc<Loadout>, mut stances: Box<[Stance]>) -> Self {
        stances.fill(Stance::FRESH);
        if stances.len() != loadout.moves.len() {
            stances = vec![Stance::FRESH; loadout.moves.len()].into();
        }
        Self {
            loadout,
            target: None,
            sight: Sight::default(),
            barrel: Barrel::default(),
            stances,
            turn: None,
            last_fallback: Past::default(),
            draws: 0,
            advice: Advice::Hold,
        }
    }

    #[inline]
    pub(super) fn moves(&self) -> impl Iterator<Item = (usize, &Move, &Stance)> {
        let pairs = self.loadout.moves.iter().zip(&self.stances);
        pairs.enumerate().map(|(choice, (it, stance))| (choice, it, stance))
    }

    pub(super) fn recognises_at(&self) -> Time {
        self.sight.since.saturating_add(self.loadout.recognition)
    }

    /// When its timers allow a move.
    pub(super) fn ready_at(&self, choice: usize) -> Time {
        let own = match &self.loadout.moves[choice].action {
            Action::Gun(gun) => self
                .barrel
                .last_shot
                .plus(gun.rest.max(gun.shot_interval))
                .max(self.barrel.reloaded_at),
            Action::Attack { .. } => self.stances[choice].cooled_at,
        };
        own.max(self.recognises_at())
    }

    #[inline]
    pub(super) fn is_asking(&self, stance: &Stance, now: Time) -> bool {
        stance.asks_from <= now && self.sight.holds(now)
    }

    #[inline]
    pub(super) fn waited(&self, stance: &Stance, now: Time) -> Time {
        self.sight.total(now).saturating_sub(stance.served)
    }

    #[inline]
    pub(super) fn may_fall_back(&self, now: Time) -> bool {
        self.loadout.fallback_weight > 0.0
            && self.last_fallback.plus(self.loadout.fallback_interval) <= now
    }
}
