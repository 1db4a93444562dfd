//! A pool lets up on a target that is taking too much damage.

use alloc::collections::VecDeque;

use crate::save::saved_struct;
use crate::tickets::PoolRules;
use crate::time::Time;

/// `mercy_time` is cut into this many parts, and the wounds of one part are merged, at the time of
/// the latest. That bounds the list, and can only make a wound count for a little longer.
const PARTS: usize = 256;

saved_struct! {
    /// One pool's mercy towards one target.
    #[derive(Clone, Debug)]
    pub(super) struct Mercy {
        /// The pool's shots at the target miss until then.
        pub until: Time,
        /// When the target was hurt and how much, within the last `mercy_time`.
        pub wounds: VecDeque<(Time, f32)>,
    }
}

impl Mercy {
    pub(super) fn holds(&self, now: Time, rules: &PoolRules) -> bool {
        rules.mercy_damage > 0.0 && now < self.until
    }

    pub(super) fn note(&mut self, damage: f32, now: Time, rules: &PoolRules) {
        if rules.mercy_damage == 0.0 || damage == 0.0 {
            return;
        }
        self.wounds.retain(|&(time, _)| now < time.saturating_add(rules.mercy_time));
        self.wounds.reserve((PARTS + 2).saturating_sub(self.wounds.len()));
        let part = rules.mercy_time / PARTS as Time + 1;
        match self.wounds.back_mut() {
            Some(last) if last.0 / part == now / part => *last = (now, last.1 + damage),
            _ => self.wounds.push_back((now, damage)),
        }
        let total: f64 = self.wounds.iter().map(|&(_, damage)| f64::from(damage)).sum();
        // Ten wounds of 0.1 make 1, though as floats they may fall short.
        if total >= f64::from(rules.mercy_damage) * (1.0 - 1e-6) {
            self.until = now.saturating_add(rules.mercy_time);
        }
    }
}
