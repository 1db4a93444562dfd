//! A pool lets up on a target that is being shredded.

use alloc::collections::VecDeque;

use crate::save::saved_struct;
use crate::tickets::PoolRules;
use crate::time::Time;

/// Reports that fall within the same one of this many parts of `mercy_time` count as one, at the
/// later time. That bounds the log, and errs on the side of mercy.
const PARTS: usize = 256;

saved_struct! {
    /// One pool's regard for one target.
    #[derive(Clone, Debug)]
    pub(super) struct Mercy {
        /// The pool's shots at him miss until then.
        pub until: Time,
        /// When he was hurt and how much, within the last `mercy_time`.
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
