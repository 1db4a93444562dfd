//! The rules that a schema cannot state, because they span fields or tables.
//!
//! A value that is already wrong reads as `None` here, so its rules stay silent.

use super::gunfire::Gunfire;
use crate::diagnostic::{Code, Report, words};
use crate::field;
use crate::resolve::{Column, Resolved, Rows};
use crate::schema::{BuiltIn, BuiltInField, RANGES};

/// A lag beyond this, in seconds, is more often a lost zero than a choice.
const LONG_LAG: f64 = 0.5;

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    let (archetypes, attacks) = (&tables[BuiltIn::Archetypes], &tables[BuiltIn::Attacks]);
    let armed = archetypes.column(field!(Archetypes.max_bullets_per_fire_task));
    let with_gun = || armed.rows().filter(|&row| !armed.is_zero(row));
    let all_attacks = || attacks.sorted.iter().copied();

    ordered(
        archetypes,
        with_gun(),
        [field!(Archetypes.min_fire_distance), field!(Archetypes.max_fire_distance)],
        false,
        report,
    );
    for range in RANGES {
        ordered(archetypes, with_gun(), range, true, report);
    }
    ordered(
        attacks,
        all_attacks(),
        [field!(Attacks.min_distance), field!(Attacks.max_distance)],
        false,
        report,
    );
    ordered(
        attacks,
        all_attacks(),
        [field!(Attacks.windup), field!(Attacks.duration)],
        true,
        report,
    );
    payable(
        tables,
        [field!(Archetypes.ticket_cost), field!(Archetypes.ticket_pool)],
        with_gun(),
        report,
    );
    payable(
        tables,
        [field!(Attacks.ticket_cost), field!(Attacks.ticket_pool)],
        all_attacks(),
        report,
    );
    can_attack(armed, report);
    for bullets_and_weapon in [
        [field!(Archetypes.max_bullets_per_fire_task), field!(Archetypes.weapon)],
        [field!(Attacks.bullets), field!(Attacks.weapon)],
    ] {
        burst_fits(tables, bullets_and_weapon, report);
    }
    let gunfire = Gunfire::of(tables);
    accuracy_matters(tables, gunfire, report);
    lag_is_short(archetypes, armed.rows().filter(|&row| !gunfire.is_unarmed(row)), report);
}

/// The first field must be below the second.
pub(super) fn ordered(
    table: &Rows<'_>,
    rows: impl Iterator<Item = u32>,
    [low, high]: [BuiltInField; 2],
    may_be_equal: bool,
    report: &mut Report,
) {
    let (low_name, high_name) = (low.name(), high.name());
    let (low, high) = (table.column(low), table.column(high));
    for row in rows {
        let Some((a, b)) = low.number(row).zip(high.number(row)) else { continue };
        if (a as f32) < b as f32 || may_be_equal && a as f32 == b as f32 {
            continue;
        }
        let origin = |column: Column<'_>, row| table.origin(row, column.field);
        // The one that was typed further down the line of inheritance made the conflict.
        let (low_source, high_source) =
            (table.source(row, low.field), table.source(row, high.field));
        let high_is_later =
            low_source != high_source && origin(low, high_source) == origin(low, row);
        let (blamed, found, bound, other_name, other) = match (high_is_later, may_be_equal) {
            (true, true) => (high, b, "at least", low_name, a),
            (true, false) => (high, b, "above", low_name, a),
            (false, true) => (low, a, "at most", high_name, b),
            (false, false) => (low, a, "below", high_name, b),
        };
        let (found, other) = (low.amount(found), low.amount(other));
        let complaint = format!("is {found}, but it must be {bound} its {other_name} of {other}");
        let help = format!("lower {low_name}, or raise {high_name}");
        report.add(blamed.blame(row, Code::ConflictingValues, complaint, &help));
    }
}

/// A cost must fit its pool, as written and under each difficulty, unless the pool is off.
fn payable(
    tables: &Resolved<'_>,
    cost_and_pool: [BuiltInField; 2],
    rows: impl Iterator<Item = u32>,
    report: &mut Report,
) {
    let sizes = tables.column(field!(Tickets.tickets));
    let overrides = tables.column(field!(Difficulties.tickets));
    // For each pool, its smallest size that is not off, and the difficulty that gives it.
    let mut smallest = vec![(f64::INFINITY, None); sizes.rows.rows.len()];
    let written = sizes.rows().filter_map(|pool| Some((pool, sizes.number(pool)?, None)));
    let replaced = overrides.rows().flat_map(|difficulty| {
        overrides.entries(difficulty).unwrap_or_default().iter().filter_map(move |entry| {
            Some((entry.key.row()?, entry.value.number()?, Some(difficulty)))
        })
    });
    for (pool, size, difficulty) in written.chain(replaced) {
        if size > 0.0 && size < smallest[pool as usize].0 {
            smallest[pool as usize] = (size, difficulty);
        }
    }

    let [costs, pools] = cost_and_pool.map(|field| tables.column(field));
    for row in rows {
        let Some((cost, pool)) = costs.number(row).zip(pools.reference(row)) else { continue };
        let (size, difficulty) = smallest[pool as usize];
        if cost > size {
            let when = difficulty
                .map_or_else(String::new, |it| format!(" on {}", overrides.rows.name(it)));
            let (pool, size) =
                (sizes.rows.name(pool), words::count(size as usize, "ticket", "tickets"));
            let complaint = format!(
                "is {cost}, but the pool {pool} has only {size}{when}, so it could never attack"
            );
            let help = "lower the cost, or give the pool more tickets; 0 tickets switches it off on purpose";
            report.add(costs.blame(row, Code::ConflictingValues, complaint, help));
        }
    }
}

fn can_attack(bullets: Column<'_>, report: &mut Report) {
    let attacks = bullets.rows.column(field!(Archetypes.attacks));
    for row in bullets.rows() {
        if bullets.is_zero(row) && attacks.value(row).is_empty() {
            let complaint = "is 0, which means no gun, but it has no attacks either".into();
            let help = "give it bullets, or name an attack under Attacks";
            report.add(bullets.blame(row, Code::ConflictingValues, complaint, help));
        }
    }
}

fn burst_fits(tables: &Resolved<'_>, bullets_and_weapon: [BuiltInField; 2], report: &mut Report) {
    let [bullets, weapons] = bullets_and_weapon.map(|field| tables.column(field));
    let magazines = tables.column(field!(Weapons.magazine_size));
    for (row, weapon) in bullets.rows().filter_map(|row| Some((row, weapons.reference(row)?))) {
        if let Some((burst, magazine)) = bullets.number(row).zip(magazines.number(weapon))
            && burst > magazine
        {
            let complaint = format!(
                "is {burst}, but the magazine of {} holds {magazine}",
                magazines.rows.name(weapon)
            );
            let help =
                "a burst ends when the magazine is empty: shorten it, or enlarge the magazine";
            report.add(bullets.blame(row, Code::BurstExceedsMagazine, complaint, help));
        }
    }
}

fn accuracy_matters(tables: &Resolved<'_>, gunfire: Gunfire<'_>, report: &mut Report) {
    let accuracy = tables.column(field!(Archetypes.accuracy));
    for row in accuracy.rows() {
        // 1 asks for no widening, and 0 is wild with any weapon.
        if has_no_cone(tables, gunfire, row)
            && gunfire.bullets.number(row).is_some()
            && accuracy.number(row).is_some_and(|accuracy| accuracy > 0.0 && accuracy < 1.0)
            && let Some(weapon) = gunfire.guns(row).find_map(|gun| gun.weapon)
        {
            let complaint = format!(
                "has no effect: {} has no spread or recoil to widen",
                tables[BuiltIn::Weapons].name(weapon)
            );
            let help = "give the weapon a spread, or use max_bullet_spread to make it miss";
            report.add(accuracy.blame(row, Code::AccuracyHasNoEffect, complaint, help));
        }
    }
}

/// Whether every weapon that an archetype fires has neither spread nor recoil.
pub(super) fn has_no_cone(tables: &Resolved<'_>, gunfire: Gunfire<'_>, archetype: u32) -> bool {
    let is_straight = |weapon| {
        let is_zero = |field| tables.column(field).is_zero(weapon);
        is_zero(field!(Weapons.spread))
            && (is_zero(field!(Weapons.recoil_per_shot)) || is_zero(field!(Weapons.max_recoil)))
    };
    let mut guns = gunfire.guns(archetype).peekable();
    guns.peek().is_some() && guns.all(|gun| gun.weapon.is_some_and(is_straight))
}

fn lag_is_short(table: &Rows<'_>, rows: impl Iterator<Item = u32>, report: &mut Report) {
    let lags = table.column(field!(Archetypes.aim_tracking_lag));
    for row in rows {
        if let Some(lag) = lags.number(row).filter(|&lag| lag as f32 > LONG_LAG as f32) {
            let complaint =
                format!("is {}, so it will hardly ever hit a moving target", lags.amount(lag));
            let help = format!("did you mean {}? Around 0.1 s is usual", lags.amount(lag / 10.0));
            report.add(lags.blame(
                table.source(row, lags.field),
                Code::LongTrackingLag,
                complaint,
                &help,
            ));
        }
    }
}
