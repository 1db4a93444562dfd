//! What each archetype shoots with: its own gun, and the weapons of its attacks.

use crate::cell::Value;
use crate::field;
use crate::resolve::{Column, Resolved};

#[derive(Clone, Copy)]
pub(super) struct Gunfire<'a> {
    pub bullets: Column<'a>,
    pub weapon: Column<'a>,
    pub pool: Column<'a>,
    pub attacks: Column<'a>,
    attack_weapon: Column<'a>,
    pub attack_pool: Column<'a>,
}

/// One way to shoot. A part is `None` if the game supplies it, or if it is already wrong.
pub(super) struct Gun {
    pub weapon: Option<u32>,
    pub pool: Option<u32>,
}

impl<'a> Gunfire<'a> {
    pub(super) fn of(tables: &'a Resolved<'a>) -> Self {
        Self {
            bullets: tables.column(field!(Archetypes.max_bullets_per_fire_task)),
            weapon: tables.column(field!(Archetypes.weapon)),
            pool: tables.column(field!(Archetypes.ticket_pool)),
            attacks: tables.column(field!(Archetypes.attacks)),
            attack_weapon: tables.column(field!(Attacks.weapon)),
            attack_pool: tables.column(field!(Attacks.ticket_pool)),
        }
    }

    /// Its attacks that name a weapon, rightly or not.
    pub(super) fn armed_attacks(self, archetype: u32) -> impl Iterator<Item = u32> {
        let attacks = self.attacks.value(archetype).rows();
        attacks.filter(move |&attack| *self.attack_weapon.value(attack) != Value::Nothing)
    }

    pub(super) fn guns(self, archetype: u32) -> impl Iterator<Item = Gun> {
        let gun = |[weapon, pool]: [Column<'_>; 2], row| Gun {
            weapon: weapon.reference(row),
            pool: pool.reference(row),
        };
        let has_own = !self.bullets.is_zero(archetype);
        let own = has_own.then(|| gun([self.weapon, self.pool], archetype));
        let second = move |attack| gun([self.attack_weapon, self.attack_pool], attack);
        own.into_iter().chain(self.armed_attacks(archetype).map(second))
    }

    /// Whether it surely fires nothing.
    pub(super) fn is_unarmed(self, archetype: u32) -> bool {
        self.guns(archetype).next().is_none() && *self.attacks.value(archetype) != Value::Broken
    }
}
