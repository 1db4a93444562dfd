//! An attack either lands or fires a weapon, and the cells of the other kind cannot work for it.

use super::gunfire::Gunfire;
use crate::cell::Value;
use crate::diagnostic::{Code, Fault, Report};
use crate::field;
use crate::resolve::{Column, Resolved};
use crate::schema::{BuiltIn, BuiltInField, header_of};

const OF_A_LANDING: [(BuiltInField, &str); 3] = [
    (field!(Attacks.damage), "the weapon's damage is what counts"),
    (field!(Attacks.blast_radius), "bullets hurt only what they hit"),
    (field!(Attacks.fuse), "for a delay before the first shot, use windup"),
];

/// What a gun cannot be aimed without.
const AIM: [BuiltInField; 3] = [
    field!(Archetypes.accuracy),
    field!(Archetypes.muzzle_velocity_multiplier),
    field!(Archetypes.aim_tracking_lag),
];

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    let [weapons, bullets] =
        [field!(Attacks.weapon), field!(Attacks.bullets)].map(|field| tables.column(field));
    for row in weapons.rows() {
        if let Some(weapon) = weapons.reference(row) {
            for (field, why) in OF_A_LANDING {
                let column = tables.column(field);
                if column.is_changed(row) {
                    let weapon = tables[BuiltIn::Weapons].name(weapon);
                    let complaint = format!("cannot work: it fires {weapon}, and so never lands");
                    let help = format!("{}; {why}", how_to_undo(column, row));
                    report.add(column.blame(row, Code::ConflictingValues, complaint, &help));
                }
            }
        } else if *weapons.value(row) == Value::Nothing && bullets.is_changed(row) {
            let complaint = "cannot work: it has no weapon to fire them".into();
            let help = format!("name one under Weapon, or {}", how_to_undo(bullets, row));
            report.add(bullets.blame(row, Code::ConflictingValues, complaint, &help));
        }
    }
    require_aim(tables, report);
}

/// An inherited cell may be right for the row that it is typed in.
fn how_to_undo(column: Column<'_>, row: u32) -> String {
    if column.rows.source(row, column.field) == row {
        return "clear this cell".into();
    }
    let default = column.rows.default(column.field).number();
    let default = default.map_or("none".into(), |number| number.to_string());
    format!("type {default} in the row of {}, which inherits this", column.rows.name(row))
}

/// An archetype with no gun of its own still aims those of its attacks.
fn require_aim(tables: &Resolved<'_>, report: &mut Report) {
    let (gunfire, rows) = (Gunfire::of(tables), &tables[BuiltIn::Archetypes]);
    for row in gunfire.bullets.rows().filter(|&row| gunfire.bullets.is_zero(row)) {
        let Some(attack) = gunfire.armed_attacks(row).next() else { continue };
        for field in AIM.into_iter().filter(|it| *rows.value(row, it.position) == Value::Blank) {
            let attack = tables[BuiltIn::Attacks].name(attack);
            let complaint = format!("is blank, but it needs one to fire the weapon of {attack}");
            let help = format!("fill in {}, as for a gun of its own", header_of(field.name()));
            let fault = Fault::new(Code::MissingValue, complaint, help);
            report.add(rows.blame_own(row, field.position, fault));
        }
    }
}
