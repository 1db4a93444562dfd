//! What an enemy makes of its sight: when it has recognised its target, and what it goes on
//! firing at once the target is out of view.

use glam::Vec3;

use super::loadout::Loadout;
use crate::enums::named_enum;
use crate::save::saved_struct;
use crate::sight::Sight;
use crate::time::{LastTime, NEVER, Time};

saved_struct! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Attention {
        /// Where its target was when it last went out of view.
        pub last_seen: Option<Vec3>,
        /// When `sight_grace` ends, or ended. During suppression its [`Sight`] lasts past this.
        pub grace_ends: Time,
        pub recognition: Recognition,
        /// Its shots since it recognised its target.
        pub shots: u16,
        /// Since when it has been unable to fire, if it is. Its aim does not settle meanwhile.
        pub idle_since: LastTime = LastTime::default(),
        /// How long it had been unable to fire before then, since it recognised its target.
        pub idled: Time = 0,
        /// When it recognised its target, if its modifiers have changed since.
        pub recognised_at: LastTime = LastTime::default(),
    }
}

named_enum! {
    /// How long it takes to recognise its target.
    pub(super) enum Recognition {
        /// The whole `enemy_recognition_time`.
        Full = "full",
        /// It has turned from a target that it had recognised, and has not yet seen the next.
        Turning = "turning",
        /// It saw the next target at once, so `retarget_time` applies.
        Retarget = "retarget",
    }
}

impl Attention {
    #[inline]
    pub(super) fn recognises_at(&self, sight: &Sight, loadout: &Loadout) -> Time {
        let is_quick = self.recognition == Recognition::Retarget;
        let time = if is_quick { loadout.retarget } else { loadout.recognition };
        self.recognised_at.time().unwrap_or(sight.since.saturating_add(time))
    }

    /// Notes when it recognised its target, if it has, so that a longer recognition time in its next
    /// loadout does not undo that.
    pub(super) fn keep_recognition(&mut self, sight: &Sight, loadout: &Loadout, now: Time) {
        let time = self.recognises_at(sight, loadout);
        if time <= now {
            self.recognised_at = LastTime::at(time);
        }
    }

    #[inline]
    pub(super) fn see(&mut self, sight: &mut Sight, now: Time) {
        if !sight.holds(now) {
            let has_just_turned = self.recognition == Recognition::Turning && sight.until == now;
            self.recognition =
                if has_just_turned { Recognition::Retarget } else { Recognition::Full };
            (self.shots, self.idled, self.recognised_at) = (0, 0, LastTime::default());
        }
        self.grace_ends = NEVER;
        sight.update(true, now, 0);
    }

    /// Starts the grace, followed by suppression if it will have recognised its target by then.
    #[inline]
    pub(super) fn lose(&mut self, sight: &mut Sight, loadout: &Loadout, place: Vec3, now: Time) {
        if sight.is_in_view() {
            (self.last_seen, self.grace_ends) = (Some(place), now.saturating_add(loadout.grace));
            let has_recognised = self.recognises_at(sight, loadout) < self.grace_ends;
            sight.update(
                false,
                now,
                loadout.grace + if has_recognised { loadout.suppress } else { 0 },
            );
        }
    }

    /// Ends its sight at once: the grace does not carry over to another target.
    pub(super) fn turn_away(&mut self, sight: &mut Sight, loadout: &Loadout, now: Time) {
        if sight.holds(now) && self.recognises_at(sight, loadout) <= now {
            self.recognition = Recognition::Turning;
        }
        (sight.until, self.grace_ends) = (sight.until.min(now), self.grace_ends.min(now));
        self.last_seen = None;
    }

    /// When its target went out of view, if it is out of view.
    pub(super) fn lost_at(&self, loadout: &Loadout) -> Time {
        self.grace_ends.saturating_sub(loadout.grace)
    }

    /// Stops or starts the clock by which its aim settles.
    #[inline]
    pub(super) fn set_able(&mut self, is_able: bool, recognised: Time, now: Time) {
        match (is_able, self.idle_since.time()) {
            (true, Some(_)) => {
                (self.idled, self.idle_since) = (self.idle(recognised, now), LastTime::default())
            }
            (false, None) => self.idle_since = LastTime::at(now),
            _ => {}
        }
    }

    /// How long it has been able to fire since it recognised its target.
    pub(super) fn settled_for(&self, recognised: Time, now: Time) -> Time {
        now.saturating_sub(recognised).saturating_sub(self.idle(recognised, now))
    }

    fn idle(&self, recognised: Time, now: Time) -> Time {
        let since = self.idle_since.time().map_or(now, |since| since.max(recognised));
        self.idled.saturating_add(now.saturating_sub(since))
    }

    /// The point that it suppresses, or will once the grace has run out.
    #[inline]
    pub(super) fn suppressed_point(&self, sight: &Sight, now: Time) -> Option<Vec3> {
        self.last_seen.filter(|_| self.grace_ends < sight.until && sight.holds(now))
    }
}
