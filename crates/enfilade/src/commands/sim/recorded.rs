//! What `sim` says of a recording besides the usual figures, for people and as JSON.

use std::collections::BTreeMap;

use enfilade_runtime::Tables;
use enfilade_sim::{Activity, Encounter, Playtest, Statistics, Times, kind_name};
use enfilade_tools::figures::cut_short;
use schemars::JsonSchema;
use serde::Serialize;

use super::print::{body, healing};
use crate::output::table::TextTable;

/// The recording that took the place of the enemies and the scene.
#[derive(Serialize, JsonSchema)]
pub(super) struct Recording<'a> {
    file: &'a str,
    /// How long the player is in it.
    seconds: f64,
    /// It ends without having been stopped, and was played as far as it goes.
    cut_short: bool,
    /// The player's place among its targets, from 1.
    target: usize,
    targets: usize,
    /// What the game reported in the time of a run, on average, to set beside `damage_taken`. Null
    /// if it reported none at all.
    reported_damage: Option<f64>,
    /// What it reported from start to end.
    whole_reported_damage: Option<f64>,
}

impl<'a> Recording<'a> {
    pub(super) fn new(playtest: &'a Playtest, result: &Statistics) -> Self {
        let Playtest { file, target, survey, .. } = playtest;
        Self {
            file,
            seconds: survey.length.as_secs_f64(),
            cut_short: survey.is_cut_short,
            target: *target,
            targets: survey.targets,
            reported_damage: result.reported_damage,
            whole_reported_damage: survey.reported.last().map(|&(_, sum)| sum),
        }
    }
}

pub(super) fn seconds_by_reason(times: &Times) -> BTreeMap<&'static str, f64> {
    Activity::ALL.iter().map(|&(activity, name, _)| (name, times.of(activity))).collect()
}

/// What stands in for a scene.
pub(super) fn scene(playtest: &Playtest, encounter: &Encounter) -> String {
    let Playtest { file, target, survey, .. } = playtest;
    let parts = [
        Some(format!("{file}: {}", playtest.summary())),
        (survey.targets > 1)
            .then(|| format!("the player is target {target} of {}", survey.targets)),
        (!survey.has_body)
            .then(|| format!("the game gave no body, so the player is {}", body(encounter))),
        healing(encounter).map(|healing| format!("the player {healing}")),
        cut_short(playtest),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}

/// Each enemy's seconds in a run, by what it did or why it did not attack.
pub(super) fn times(result: &Statistics, tables: &Tables) -> TextTable {
    let is_shown = |activity: Activity| {
        matches!(activity, Activity::NoSight | Activity::TooFar | Activity::WaitingForTicket)
            || result.enemies.iter().any(|enemy| enemy.times.of(activity) >= 0.05)
    };
    let shown = Vec::from_iter(Activity::ALL.into_iter().filter(|it| is_shown(it.0)));
    let headings = ["seconds spent", "in the fight"].into_iter().chain(shown.iter().map(|it| it.2));
    let mut table = TextTable::new(&Vec::from_iter(headings));
    for enemy in &result.enemies {
        let seconds =
            [enemy.times.total()].into_iter().chain(shown.iter().map(|it| enemy.times.of(it.0)));
        let name = kind_name(enemy.stand_in, &enemy.modifiers, tables);
        table.push([name].into_iter().chain(seconds.map(|it| format!("{it:.1}"))));
    }
    table
}
