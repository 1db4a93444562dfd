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
        /// The pool's shots at the target miss until then, unless a modifier scales its mercy.
        pub until: Time,
        /// When the target was hurt and how much, as far back as could still bring mercy.
        pub wounds: VecDeque<(Time, f32)>,
    }
}

impl Mercy {
    /// `scale` is what one enemy's modifiers multiply `mercy_damage` by.
    pub(super) fn holds(&self, now: Time, rules: &PoolRules, scale: f32) -> bool {
        let damage = rules.mercy_damage * scale;
        damage > 0.0 && now < if scale == 1.0 { self.until } else { self.end(damage, rules) }
    }

    pub(super) fn note(&mut self, damage: f32, now: Time, rules: &PoolRules) {
        if rules.mercy_damage == 0.0 || damage == 0.0 {
            return;
        }
        self.wounds.retain(|&(time, _)| now < time.saturating_add(2 * rules.mercy_time));
        self.wounds.reserve((2 * PARTS + 2).saturating_sub(self.wounds.len()));
        let part = rules.mercy_time / PARTS as Time + 1;
        match self.wounds.back_mut() {
            Some(last) if last.0 / part == now / part => *last = (now, last.1 + damage),
            _ => self.wounds.push_back((now, damage)),
        }
        self.until = self.until.max(self.end(rules.mercy_damage, rules));
    }

    /// When mercy ends: one `mercy_time` after the latest wound at which the damage of the preceding
    /// `mercy_time` came to `enough`. 0 if it never did.
    fn end(&self, enough: f32, rules: &PoolRules) -> Time {
        let healed_at = |time: Time| time.saturating_add(rules.mercy_time);
        let (mut oldest, mut total, mut end) = (self.wounds.iter().peekable(), 0.0, 0);
        for &(time, damage) in &self.wounds {
            total += f64::from(damage);
            while let Some(healed) = oldest.next_if(|wound| healed_at(wound.0) <= time) {
                total -= f64::from(healed.1);
            }
            // Ten wounds of 0.1 make 1, though as floats they may fall short.
            if total >= f64::from(enough) * (1.0 - 1e-6) {
                end = healed_at(time);
            }
        }
        end
    }
}
