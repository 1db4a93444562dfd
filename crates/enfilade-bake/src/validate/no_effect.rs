//! Values that do nothing, because what they work on is missing.

use std::collections::{BTreeMap, HashSet};

use super::gunfire::Gunfire;
use crate::diagnostic::{Code, Report};
use crate::field;
use crate::resolve::{Resolved, Rows};
use crate::schema::{BuiltIn, BuiltInField};

const OF_A_GUN: &[BuiltInField] = &[
    field!(Archetypes.min_bullets_per_fire_task),
    field!(Archetypes.max_time_between_bursts),
    field!(Archetypes.burst_windup),
    field!(Archetypes.off_screen_windup),
    field!(Archetypes.suppress_time),
    field!(Archetypes.fallback_fire),
];

/// These also work on the weapons of its attacks.
const OF_AIM: &[BuiltInField] = &[
    field!(Archetypes.warning_shots),
    field!(Archetypes.aim_settle_time),
    field!(Archetypes.unsettled_spread),
    field!(Archetypes.spread_by_distance),
];

/// What a row lacks, and advice.
type Lack = (&'static str, &'static str);

const GUN: Lack =
    ("it has no gun", "give it bullets, or clear this cell; an attack has a windup of its own");
const SETTLE_TIME: Lack = ("its aim_settle_time is 0", "give it a settle time, such as 2 s");
const WIDE_START: Lack = ("its unsettled_spread is 1", "raise that, so that its aim starts wide");
const SPREAD: Lack = (
    "its shots have no spread to multiply",
    "give its weapon a spread, or give it a max_bullet_spread",
);
const MERCY: Lack = ("its mercy_damage is 0", "set the damage at which mercy starts, such as 40");
const GUNNERS: Lack =
    ("no gun takes its tickets", "set it on a pool that an archetype has as its ticket_pool");
const ANY_MERCY: Lack = ("no pool has a mercy_damage", "set one in Tickets");
const ANY_WINDUP: Lack =
    ("no gun or attack has a windup", "give an archetype a burst_windup, or an attack a windup");

pub(super) fn warn(tables: &Resolved<'_>, report: &mut Report) {
    of_archetypes(tables, report);
    of_pools(tables, report);
    of_scales(tables, report);
}

fn of_archetypes(tables: &Resolved<'_>, report: &mut Report) {
    let rows = &tables[BuiltIn::Archetypes];
    let gunfire = Gunfire::of(tables);
    let [settling, start, radius, accuracy] = [
        field!(Archetypes.aim_settle_time),
        field!(Archetypes.unsettled_spread),
        field!(Archetypes.max_bullet_spread),
        field!(Archetypes.accuracy),
    ]
    .map(|name| rows.column(name));
    let is_pinpoint = |row| {
        radius.is_zero(row)
            && accuracy.number(row).is_some_and(|accuracy| accuracy > 0.0)
            && super::rules::has_no_cone(tables, gunfire, row)
    };
    for &field in OF_A_GUN {
        warn_of(rows, field, |row| gunfire.bullets.is_zero(row).then_some(GUN), report);
    }
    for &field in OF_AIM {
        let (is_start, is_settling) =
            (field.position == start.field, field.position == settling.field);
        let widens = is_settling || field == field!(Archetypes.spread_by_distance);
        let lack = |row| {
            let lacks = [
                (GUN, gunfire.is_unarmed(row)),
                (SETTLE_TIME, is_start && settling.is_zero(row)),
                (WIDE_START, is_settling && start.number(row) == Some(1.0)),
                (SPREAD, widens && is_pinpoint(row)),
            ];
            lacks.into_iter().find_map(|(lack, applies)| applies.then_some(lack))
        };
        warn_of(rows, field, lack, report);
    }
}

fn of_pools(tables: &Resolved<'_>, report: &mut Report) {
    let rows = &tables[BuiltIn::Tickets];
    let mercy = rows.column(field!(Tickets.mercy_damage));
    warn_of(rows, field!(Tickets.mercy_time), |row| mercy.is_zero(row).then_some(MERCY), report);

    if rows.has_column(mercy.field) {
        let gunfire = Gunfire::of(tables);
        let guns = gunfire.bullets.rows().flat_map(|row| gunfire.guns(row));
        let used: Option<HashSet<u32>> = guns.map(|gun| gun.pool).collect();
        let lack = |row| used.as_ref().is_some_and(|it| !it.contains(&row)).then_some(GUNNERS);
        warn_of(rows, field!(Tickets.mercy_damage), lack, report);
    }
}

fn of_scales(tables: &Resolved<'_>, report: &mut Report) {
    let is_unused = |&field: &BuiltInField| {
        let column = tables.column(field);
        column.rows().all(|row| column.is_zero(row))
    };
    let windups = [
        field!(Archetypes.burst_windup),
        field!(Archetypes.off_screen_windup),
        field!(Attacks.windup),
    ];
    let mercy = [field!(Tickets.mercy_damage)];
    for (scale, scaled, lack) in [
        (field!(Difficulties.windup_scale), &windups[..], ANY_WINDUP),
        (field!(Modifiers.windup_scale), &windups, ANY_WINDUP),
        (field!(Difficulties.mercy_damage_scale), &mercy, ANY_MERCY),
        (field!(Modifiers.mercy_damage_scale), &mercy, ANY_MERCY),
    ] {
        if !report.incomplete && scaled.iter().all(is_unused) {
            warn_of(&tables[scale.table], scale, |_| Some(lack), report);
        }
    }
}

/// Warns of each cell that does nothing for any row that gets it. A template's windup is fine
/// while one of its heirs has a gun, and so is a cell that only repeats the default.
fn warn_of(
    rows: &Rows<'_>,
    field: BuiltInField,
    lack: impl Fn(u32) -> Option<Lack>,
    report: &mut Report,
) {
    let column = rows.column(field);
    if !rows.has_column(column.field) {
        return;
    }
    let mut cells = BTreeMap::new();
    for row in column.rows().filter(|&row| column.is_changed(row)) {
        let (lack, source) = (lack(row), rows.source(row, column.field));
        let verdict = cells.entry(source).or_insert(lack.map(|lack| (row, lack)));
        *verdict = verdict.filter(|_| lack.is_some());
    }
    for (row, (why, help)) in cells.into_values().flatten() {
        report.add(column.blame(row, Code::NoEffect, format!("has no effect: {why}"), help));
    }
}
