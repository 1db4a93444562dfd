//! Values that do nothing, because what they work on is missing.

use std::collections::{BTreeMap, HashSet};

use crate::diagnostic::{Code, Report};
use crate::resolve::{Column, Resolved, Rows};
use crate::schema::BuiltIn;

const OF_A_GUN: [&str; 10] = [
    "min_bullets_per_fire_task",
    "max_time_between_bursts",
    "burst_windup",
    "off_screen_windup",
    "warning_shots",
    "aim_settle_time",
    "unsettled_spread",
    "spread_by_distance",
    "suppress_time",
    "fallback_fire",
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
    of_difficulties(tables, report);
}

fn of_archetypes(tables: &Resolved<'_>, report: &mut Report) {
    let rows = &tables[BuiltIn::Archetypes];
    let [bullets, settling, start, radius, accuracy, weapon] = [
        "max_bullets_per_fire_task",
        "aim_settle_time",
        "unsettled_spread",
        "max_bullet_spread",
        "accuracy",
        "weapon",
    ]
    .map(|name| Column::of(rows, name));
    let is_pinpoint = |row| {
        radius.is_zero(row)
            && accuracy.number(row).is_some_and(|accuracy| accuracy > 0.0)
            && weapon.reference(row).is_some_and(|it| super::rules::has_no_cone(tables, it))
    };
    for field in OF_A_GUN {
        let lack = |row| match field {
            _ if bullets.is_zero(row) => Some(GUN),
            "unsettled_spread" if settling.is_zero(row) => Some(SETTLE_TIME),
            "aim_settle_time" if start.number(row) == Some(1.0) => Some(WIDE_START),
            "aim_settle_time" | "spread_by_distance" if is_pinpoint(row) => Some(SPREAD),
            _ => None,
        };
        warn_of(rows, field, lack, report);
    }
}

fn of_pools(tables: &Resolved<'_>, report: &mut Report) {
    let rows = &tables[BuiltIn::Tickets];
    let mercy = Column::of(rows, "mercy_damage");
    warn_of(rows, "mercy_time", |row| mercy.is_zero(row).then_some(MERCY), report);

    let [bullets, pools] = ["max_bullets_per_fire_task", "ticket_pool"]
        .map(|name| Column::of(&tables[BuiltIn::Archetypes], name));
    if rows.has_column(mercy.field) {
        let armed = bullets.rows().filter(|&row| !bullets.is_zero(row));
        let used: Option<HashSet<u32>> = armed.map(|row| pools.reference(row)).collect();
        let lack = |row| used.as_ref().is_some_and(|it| !it.contains(&row)).then_some(GUNNERS);
        warn_of(rows, "mercy_damage", lack, report);
    }
}

fn of_difficulties(tables: &Resolved<'_>, report: &mut Report) {
    let rows = &tables[BuiltIn::Difficulties];
    let is_unused = |&(table, field): &(BuiltIn, &str)| {
        let column = Column::of(&tables[table], field);
        column.rows().all(|row| column.is_zero(row))
    };
    let windups = [
        (BuiltIn::Archetypes, "burst_windup"),
        (BuiltIn::Archetypes, "off_screen_windup"),
        (BuiltIn::Attacks, "windup"),
    ];
    for (scale, scaled, lack) in [
        ("windup_scale", &windups[..], ANY_WINDUP),
        ("mercy_damage_scale", &[(BuiltIn::Tickets, "mercy_damage")], ANY_MERCY),
    ] {
        if !report.incomplete && scaled.iter().all(is_unused) {
            warn_of(rows, scale, |_| Some(lack), report);
        }
    }
}

/// Warns of each cell that does nothing for any row that gets it. A template's windup is fine
/// while one of its heirs has a gun, and so is a cell that only repeats the default.
fn warn_of(rows: &Rows<'_>, field: &str, lack: impl Fn(u32) -> Option<Lack>, report: &mut Report) {
    let column = Column::of(rows, field);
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
