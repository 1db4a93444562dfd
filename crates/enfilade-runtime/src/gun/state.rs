//! What changes in a gun as it fires.

use super::Gun;
use crate::save::saved_struct;
use crate::time::{self, LastTime, Time};

saved_struct! {
    /// One enemy's magazine and recoil. The default is loaded and rested.
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct GunState {
        pub last_shot: LastTime,
        pub reloaded_at: Time,
        /// Rounds fired from this magazine.
        pub rounds_fired: u32,
        /// In degrees, as of the last shot.
        pub recoil: f32,
        /// Its pause, from 0 for the shortest to 1 for the longest. It is not kept as a time, so that
        /// new tables rescale it.
        pub pause_draw: f32,
    }
}

impl GunState {
    /// When its pause and its reload are over.
    #[inline]
    pub(crate) fn ready_at(&self, gun: &Gun) -> Time {
        self.last_shot.plus(gun.rhythm.pause(self.pause_draw)).max(self.able_at(gun))
    }

    /// When the weapon itself can fire.
    #[inline]
    pub(crate) fn able_at(&self, gun: &Gun) -> Time {
        self.last_shot.plus(gun.rhythm.shot_interval).max(self.reloaded_at)
    }

    pub(crate) fn rounds_left(&self, gun: &Gun, now: Time) -> u32 {
        if now < self.reloaded_at {
            0
        } else {
            gun.weapon.magazine_size.saturating_sub(self.rounds_fired)
        }
    }

    /// Lets the recoil of the last burst fade.
    pub(crate) fn recover(&mut self, gun: &Gun, now: Time) {
        let rested = time::seconds(now.saturating_sub(self.last_shot.plus(0)));
        self.recoil = (self.recoil - gun.weapon.recoil_recovery * rested).max(0.0);
    }

    /// Counts a shot. If it was the magazine's last, gives the length of the reload.
    pub(crate) fn fire(&mut self, gun: &Gun, now: Time) -> Option<Time> {
        self.last_shot = LastTime::at(now);
        self.recoil = (self.recoil + gun.weapon.recoil_per_shot).min(gun.weapon.max_recoil);
        self.rounds_fired += 1;
        (self.rounds_fired >= gun.weapon.magazine_size).then(|| self.reload(gun, now))
    }

    /// Starts a reload, and gives its length.
    pub(crate) fn reload(&mut self, gun: &Gun, now: Time) -> Time {
        (self.rounds_fired, self.reloaded_at) = (0, now.saturating_add(gun.rhythm.reload));
        gun.rhythm.reload
    }

    pub(crate) fn refill(&mut self) {
        (self.rounds_fired, self.reloaded_at) = (0, 0);
    }

    /// Another weapon comes loaded, but the pause after the last burst still runs.
    pub(crate) fn change_weapon(&mut self) {
        self.refill();
        self.recoil = 0.0;
    }

    /// Clamps its magazine and recoil to the limits of a gun that was retuned.
    pub(crate) fn fit(&mut self, gun: &Gun) {
        self.rounds_fired = self.rounds_fired.min(gun.weapon.magazine_size - 1);
        self.recoil = self.recoil.max(0.0).min(gun.weapon.max_recoil);
    }
}
