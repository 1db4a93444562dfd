//! The rules that span the cells of an encounter.

use super::rules::ordered;
use crate::cell::Value;
use crate::diagnostic::{Code, Report};
use crate::encounters::is_recorded;
use crate::field;
use crate::resolve::{Origin, Rows};
use crate::schema::{BuiltInField, header_of};

const TIME_TO_CLEAR: [BuiltInField; 2] =
    [field!(Encounters.min_time_to_clear), field!(Encounters.max_time_to_clear)];

pub(super) fn check(rows: &Rows<'_>, report: &mut Report) {
    let enemies = rows.column(field!(Encounters.enemies));
    for range in [
        [field!(Encounters.min_time_to_kill), field!(Encounters.max_time_to_kill)],
        [field!(Encounters.min_survival), field!(Encounters.max_survival)],
        [field!(Encounters.min_damage_taken), field!(Encounters.max_damage_taken)],
        TIME_TO_CLEAR,
    ] {
        ordered(rows, enemies.rows(), range, true, report);
    }
    let recording = rows.column(field!(Encounters.recording));
    for row in enemies.rows() {
        // Asked for now, so that a watch knows of the file even when the bake stops here.
        if let Value::Text(name) = recording.value(row) {
            drop(rows.settings.recordings.get(name));
        }
    }
    for row in
        enemies.rows().filter(|&row| enemies.value(row).is_empty() && !is_recorded(rows, row))
    {
        let help = "list some, as in rifleman:3, sniper";
        report.add(enemies.blame(row, Code::InvalidValue, "is empty".into(), help));
    }
    for row in enemies.rows().chain(rows.default_row) {
        has_both_turns(rows, row, report);
        is_upright(rows, row, report);
    }
    enemies.rows().for_each(|row| can_be_cleared(rows, row, report));
}

/// A bound on the time to clear needs a player whose shots decide when the enemies die.
fn can_be_cleared(rows: &Rows<'_>, row: u32, report: &mut Report) {
    let (why, help) = if is_recorded(rows, row) {
        (
            "its enemies die when the recording says",
            "no tuning can move that time: type none, and test the player's damage or survival",
        )
    } else if rows.column(field!(Encounters.player_damage_per_second)).is_zero(row) {
        (
            "its player does not shoot",
            "fill in PlayerDamagePerSecond, or type none in this encounter's own cell",
        )
    } else {
        return;
    };
    for bound in TIME_TO_CLEAR.map(|it| rows.column(it)) {
        if let Some(seconds) = bound.number(row) {
            let complaint = format!("is {}, but {why}", bound.amount(seconds));
            report.add(bound.blame(row, Code::ConflictingValues, complaint, help));
        }
    }
}

fn has_both_turns(rows: &Rows<'_>, row: u32, report: &mut Report) {
    let [open, hidden] =
        [field!(Encounters.player_exposed_time), field!(Encounters.player_cover_time)]
            .map(|it| rows.column(it));
    for (given, lacking) in [(open, hidden), (hidden, open)] {
        if let (Some(seconds), Value::Nothing) = (given.number(row), lacking.value(row)) {
            let other = lacking.declared().name;
            let complaint = format!("is {}, but it has no {other}", given.amount(seconds));
            let help = format!(
                "the player takes cover by turns: fill in {} too, or type none in both",
                header_of(other)
            );
            report.add(given.blame(row, Code::ConflictingValues, complaint, &help));
        }
    }
}

fn is_upright(rows: &Rows<'_>, row: u32, report: &mut Report) {
    let [heights, radii] = [field!(Encounters.player_height), field!(Encounters.player_radius)]
        .map(|it| rows.column(it));
    // The usual height gives way to a wider body.
    if let Some((height, radius)) = heights.number(row).zip(radii.number(row))
        && rows.origin(row, heights.field) != Origin::Default
        && (height as f32) < 2.0 * radius as f32
    {
        let [height, radius, width] = [height, radius, 2.0 * radius].map(|it| heights.amount(it));
        let complaint =
            format!("is {height}, but a player_radius of {radius} makes the player {width} wide");
        let help = "the height is from head to foot: raise it, or lower player_radius";
        report.add(heights.blame(row, Code::ConflictingValues, complaint, help));
    }
}
