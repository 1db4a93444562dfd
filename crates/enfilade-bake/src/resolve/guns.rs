//! The guns that are typed in their enemies' rows.
//!
//! Such a gun starts from the weapon that its enemy would otherwise carry: the one that it names,
//! or else its parent's.

use std::collections::HashMap;

use super::stand_ins::StandIns;
use super::{Column, Origin, Parent, Resolved, Row, Rows};
use crate::cell::Value;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault, Report};
use crate::find::Meaning;
use crate::schema::Table;

const BULLETS: &str = "max_bullets_per_fire_task";

/// Gives each gun its parent, and each enemy its weapon. `order` has every enemy after its parent.
pub(super) fn hand_out(
    enemies: &mut Rows<'_>,
    order: &[u32],
    weapons: &mut Rows<'_>,
    stand_ins: &StandIns,
    report: &mut Report,
) {
    let guns = (0..).zip(&weapons.rows).filter_map(|(gun, row)| Some((shared_line(row)?, gun)));
    let guns: HashMap<_, u32> = guns.collect();
    if guns.is_empty() {
        return;
    }
    let gun_of = |enemy: u32| guns.get(&shared_line(&enemies.rows[enemy as usize])?).copied();
    let (named, bullets) = (Column::of(enemies, "weapon"), Column::of(enemies, BULLETS));

    // What each enemy passes on to its children, even if it fires nothing itself.
    let mut passed_on = vec![Value::Nothing; enemies.rows.len()];
    let mut carried = Vec::with_capacity(order.len());
    for &enemy in order {
        let origin = enemies.origin(enemy, named.field);
        let is_typed_here =
            origin != Origin::Default && enemies.source(enemy, named.field) == enemy;
        let (base, is_parents_own) = match enemies.rows[enemy as usize].parent {
            Parent::Row(parent) if !is_typed_here => {
                let base = passed_on[parent as usize].clone();
                let is_own = gun_of(parent).is_some_and(|it| base == Value::Row(it));
                (base, is_own)
            }
            _ => (named.value(enemy).clone(), false),
        };
        let Some(gun) = gun_of(enemy) else {
            let origin = match &base {
                Value::Row(_) if base != *named.value(enemy) => Origin::Cell(enemy),
                _ => origin,
            };
            passed_on[enemy as usize] = base.clone();
            carried.push((enemy, base, origin));
            continue;
        };

        let row = &mut weapons.rows[gun as usize];
        let has_cells = row.home.is_some_and(|(block, line)| block.has_values(line));
        row.parent = match base {
            Value::Row(weapon) if weapon != gun => Parent::Row(weapon),
            Value::Broken => Parent::Broken,
            _ => Parent::None,
        };
        let is_empty = !has_cells
            && row.parent == Parent::None
            && (0..weapons.fields.len()).all(|it| stand_ins.get(weapons, gun, it).is_none());
        let is_own = has_cells || is_parents_own || origin == Origin::Default;
        let fires =
            enemies.rows[enemy as usize].baked && bullets.number(enemy).is_some_and(|it| it > 0.0);

        let flaw =
            if has_cells && is_typed_here && base == Value::Nothing {
                Some(Fault::new(
                    Code::ConflictingValues,
                    "is none, but its row has the numbers of a gun",
                    "clear this cell, or the gun's",
                ))
            } else {
                (is_own && fires && is_empty).then(|| Fault::new(
                Code::MissingValue,
                "is blank, and so are all the cells of its gun",
                "fill those in, or name a weapon under Weapon; type 0 bullets if it has no gun",
            ))
            };
        let is_carried = is_own && fires && flaw.is_none();
        if let Some(fault) = flaw {
            let problem = enemies.blame(enemy, "weapon", fault);
            report.add(enemies.locate_own(enemy, Meaning::Field(named.field), problem));
            passed_on[enemy as usize] = Value::Broken;
        } else {
            passed_on[enemy as usize] = if is_own && !is_empty { Value::Row(gun) } else { base };
        }
        if has_cells && bullets.is_zero(enemy) && enemies.rows[enemy as usize].baked {
            report.summary.skip(format!("the gun of {}, which has 0 bullets", enemies.name(enemy)));
        }
        weapons.rows[gun as usize].baked &= is_carried;
        carried.push(match is_carried {
            true => (enemy, Value::Row(gun), Origin::Cell(enemy)),
            false if *named.value(enemy) == Value::Row(gun) => (enemy, Value::Nothing, origin),
            false => (enemy, named.value(enemy).clone(), origin),
        });
    }

    let (field, bullets) = (named.field, bullets.field);
    for (enemy, weapon, origin) in carried {
        let is_unbaked = weapon.rows().any(|it| !weapons.rows[it as usize].baked);
        let fires = enemies.rows[enemy as usize].baked
            && *enemies.value(enemy, bullets) != Value::Number(0.0);
        if is_unbaked && !fires {
            enemies.slots[field].set(enemy, Value::Nothing, Origin::Default);
        } else {
            enemies.slots[field].set(enemy, weapon, origin);
        }
    }
    weapons.sorted.retain(|&gun| weapons.rows[gun as usize].baked);
}

/// The sheet and line of a row that is both an enemy and a gun.
fn shared_line(row: &Row<'_>) -> Option<(usize, u32)> {
    let (block, line) = row.home.filter(|(block, _)| block.is_armed())?;
    Some((block.sheet.number, line.number))
}

/// Refuses each reference to a gun that is not baked, which is known only after inheritance.
pub(super) fn refuse_references(tables: &mut Resolved<'_>, report: &mut Report) {
    let weapons = &tables[Table::Weapons];
    let is_unbaked = |row: &Row<'_>| !row.baked && shared_line(row).is_some();
    // After an error, a gun may be unbaked only because its enemy's row is wrong.
    if report.has_errors() || !weapons.rows.iter().any(is_unbaked) {
        return;
    }
    let mut refused = Vec::new();
    for users in &tables.0 {
        let fields =
            (0..users.fields.len()).filter(|&it| users.fields[it].refers_to == weapons.table.id());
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
                let problem =
                    users.blame(users.source(row, field), users.fields[field].name, fault);
                report.add(users.locate(row, field, problem));
                refused.push((users.table.index(), row, field));
            }
        }
    }
    for (table, row, field) in refused {
        tables.0[table].condemn(row, field);
    }
}
