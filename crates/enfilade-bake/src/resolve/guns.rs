//! The guns that are typed in their enemies' rows.
//!
//! Such a gun starts from the weapon that its enemy would otherwise carry: the one that it names,
//! or else its parent's.

use std::collections::HashMap;

use super::sheet_defaults::SheetDefaults;
use super::{Column, Origin, Parent, Resolved, Row, Rows};
use crate::cell::Value;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault, Report};
use crate::field;
use crate::schema::BuiltIn;

/// Gives each gun its parent, and each enemy its weapon. `order` has every enemy after its parent.
pub(super) fn hand_out(
    enemies: &mut Rows<'_>,
    order: &[u32],
    weapons: &mut Rows<'_>,
    sheet_defaults: &SheetDefaults,
    report: &mut Report,
) {
    let guns = (0..).zip(&weapons.rows).filter_map(|(gun, row)| Some((shared_line(row)?, gun)));
    let guns: HashMap<_, u32> = guns.collect();
    if guns.is_empty() {
        return;
    }
    let mut carriers = Carriers {
        named: enemies.column(field!(Archetypes.weapon)),
        bullets: enemies.column(field!(Archetypes.max_bullets_per_fire_task)),
        guns,
        passed_on: vec![Value::Nothing; enemies.rows.len()],
    };
    let carried = Vec::from_iter(order.iter().map(|&enemy| match carriers.gun_of(enemy) {
        Some(gun) => carriers.arm(enemy, gun, weapons, sheet_defaults, report),
        None => carriers.hand_down(enemy),
    }));
    let fires = Vec::from_iter(order.iter().map(|&enemy| carriers.fires(enemy)));

    let field = carriers.named.field;
    for ((&enemy, (weapon, origin)), fires) in order.iter().zip(carried).zip(fires) {
        if !fires && weapon.rows().any(|it| !weapons.rows[it as usize].baked) {
            enemies.values[field].set(enemy, Value::Nothing, Origin::Default);
        } else {
            enemies.values[field].set(enemy, weapon, origin);
        }
    }
    weapons.sorted.retain(|&gun| weapons.rows[gun as usize].baked);
}

struct Carriers<'a> {
    /// The weapon that each enemy or one of its ancestors names.
    named: Column<'a>,
    bullets: Column<'a>,
    /// The rows of Weapons, by their sheets and lines.
    guns: HashMap<(usize, u32), u32>,
    /// The weapon that each enemy's children start from, even if it fires nothing itself.
    passed_on: Vec<Value>,
}

impl Carriers<'_> {
    fn enemy(&self, enemy: u32) -> &Row<'_> {
        &self.named.rows.rows[enemy as usize]
    }

    fn gun_of(&self, enemy: u32) -> Option<u32> {
        self.guns.get(&shared_line(self.enemy(enemy))?).copied()
    }

    fn fires(&self, enemy: u32) -> bool {
        self.enemy(enemy).baked && self.bullets.number(enemy).is_some_and(|it| it > 0.0)
    }

    fn origin(&self, enemy: u32) -> Origin {
        self.named.rows.origin(enemy, self.named.field)
    }

    /// Whether its own row says what it carries, other than the gun in that row.
    fn names_another(&self, enemy: u32) -> bool {
        [Origin::Cell(enemy), Origin::Setting(enemy)].contains(&self.origin(enemy))
            && self.gun_of(enemy).is_none_or(|gun| self.named.reference(enemy) != Some(gun))
    }

    /// What an enemy would carry without a gun of its own, and whether that is its parent's own.
    fn base(&self, enemy: u32) -> (Value, bool) {
        match self.enemy(enemy).parent {
            Parent::Row(parent) if !self.names_another(enemy) => {
                let base = self.passed_on[parent as usize].clone();
                let is_own = self.gun_of(parent).is_some_and(|gun| base == Value::Row(gun));
                (base, is_own)
            }
            _ => (self.named.value(enemy).clone(), false),
        }
    }

    /// The weapon of an enemy whose row has no gun.
    fn hand_down(&mut self, enemy: u32) -> (Value, Origin) {
        let (base, _) = self.base(enemy);
        self.passed_on[enemy as usize] = base.clone();
        let is_as_named = base == *self.named.value(enemy);
        (base, if is_as_named { self.origin(enemy) } else { Origin::Cell(enemy) })
    }

    /// The weapon of an enemy whose row has a gun, which is baked only if the enemy carries it.
    fn arm(
        &mut self,
        enemy: u32,
        gun: u32,
        weapons: &mut Rows<'_>,
        sheet_defaults: &SheetDefaults,
        report: &mut Report,
    ) -> (Value, Origin) {
        let (enemies, (base, is_parents_own)) = (self.named.rows, self.base(enemy));
        let parent = match base {
            Value::Row(weapon) if weapon != gun => Parent::Row(weapon),
            Value::Broken => Parent::Broken,
            _ => Parent::None,
        };
        let home = weapons.home(gun);
        let has_cells = home.is_some_and(|(block, line)| block.has_values(line));
        let is_empty = !has_cells
            && parent == Parent::None
            && (0..weapons.fields.len()).all(|it| sheet_defaults.get(weapons, gun, it).is_none());
        let is_own = has_cells || is_parents_own || self.origin(enemy) == Origin::Default;

        let fault = if has_cells && base == Value::Nothing && self.names_another(enemy) {
            let complaint = "is none, but its row has the numbers of a gun";
            Some(Fault::new(Code::ConflictingValues, complaint, "clear this cell, or the gun's"))
        } else if is_own && is_empty && self.fires(enemy) {
            let complaint = "is blank, and so are all the cells of its gun";
            let help =
                "fill those in, or name a weapon under Weapon; type 0 bullets if it has no gun";
            Some(Fault::new(Code::MissingValue, complaint, help))
        } else {
            None
        };
        let is_carried = is_own && self.fires(enemy) && fault.is_none();
        self.passed_on[enemy as usize] = match fault {
            Some(fault) => {
                report.add(enemies.blame_own(enemy, self.named.field, fault));
                Value::Broken
            }
            None if is_own && !is_empty => Value::Row(gun),
            None => base,
        };
        if has_cells && self.enemy(enemy).baked && self.bullets.is_zero(enemy) {
            report.summary.skip(format!("the gun of {}, which has 0 bullets", enemies.name(enemy)));
        }

        let row = &mut weapons.rows[gun as usize];
        (row.parent, row.baked) = (parent, row.baked && is_carried);
        if is_carried {
            (Value::Row(gun), Origin::Cell(enemy))
        } else {
            (self.named.value(enemy).clone(), self.origin(enemy))
        }
    }
}

/// The sheet and line of a row that is both an enemy and a gun.
fn shared_line(row: &Row<'_>) -> Option<(usize, u32)> {
    let (block, line) = row.home.filter(|(block, _)| block.is_armed())?;
    Some((block.sheet.number, line.number))
}

/// Refuses each reference to a gun that is not baked, which is known only after inheritance.
pub(super) fn refuse_references(tables: &mut Resolved<'_>, report: &mut Report) {
    let weapons = &tables[BuiltIn::Weapons];
    let is_unbaked = |row: &Row<'_>| !row.baked && shared_line(row).is_some();
    // After an error, a gun may be unbaked only because its enemy's row is wrong.
    if report.has_errors() || !weapons.rows.iter().any(is_unbaked) {
        return;
    }
    let mut refused = Vec::new();
    for users in &tables.0 {
        let fields = (0..users.fields.len())
            .filter(|&it| users.fields[it].kind.refers_to() == weapons.table.id());
        for (field, row) in
            fields.flat_map(|it| (0..users.rows.len() as u32).map(move |row| (it, row)))
        {
            let unbaked =
                users.value(row, field).rows().filter(|&it| is_unbaked(&weapons.rows[it as usize]));
            let names = Vec::from_iter(unbaked.map(|gun| quote(weapons.name(gun))));
            if !names.is_empty() {
                let complaint =
                    format!("is the gun of {}, which is not baked", words::list(names, "and"));
                let help = "a template, an enemy with 0 bullets and one that carries another weapon \
                            have no gun under their own name: name another weapon";
                let fault = Fault::new(Code::UnknownReference, complaint, help);
                report.add(users.blame_source(row, field, fault));
                refused.push((users.table.index(), row, field));
            }
        }
    }
    for (table, row, field) in refused {
        tables.0[table].mark_broken(row, field);
    }
}
