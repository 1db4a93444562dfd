//! The balance tests that hold in one version and not in the next.

use enfilade_bake::Table;
use enfilade_bake::balance::{Bounds, Verdict};
use enfilade_runtime::name;
use enfilade_sim::Encounter;
use serde::Serialize;

use super::Version;
use super::place::Place;
use super::played::TimeToKill;
use crate::output::progress;

#[derive(Serialize)]
pub(crate) struct Broken {
    pub encounter: String,
    pub field: &'static str,
    pub bound: f64,
    #[serde(flatten)]
    pub place: Place,
    /// `None` if the encounter was not there.
    pub old: Option<Tested>,
    pub new: Tested,
}

#[derive(Serialize)]
pub(crate) struct Tested {
    pub time_to_kill: TimeToKill,
    /// The length of a run.
    pub seconds: f64,
}

impl From<Verdict> for Tested {
    fn from(Verdict { median, runs, .. }: Verdict) -> Self {
        Self { time_to_kill: TimeToKill { median }, seconds: runs.seconds }
    }
}

/// The bounds that `check` refuses in the new version, less those that it refused already. Their
/// places are in `shown`.
pub(crate) fn broken(old: &Version, new: &Version, shown: &Version) -> Vec<Broken> {
    let test = |after: &Encounter| {
        let verdict = bounds(new, after).filter(|it| it.longest().is_some())?;
        let verdict = verdict.test(after, &new.tables).ok()?;
        let (field, bound) = verdict.broken?;
        let before = old.encounters.iter().find(|it| name::matches(&it.name, &after.name));
        let before = before.and_then(|it| bounds(old, it)?.test(it, &old.tables).ok());
        let was_broken = before.and_then(|it| it.broken).is_some_and(|(own, _)| own == field);
        let row = shown.sources.row(Table::Encounters, &after.name);
        (!was_broken).then(|| Broken {
            encounter: after.name.clone(),
            field,
            bound,
            place: row.map(|row| Place::of(row, field)).unwrap_or_default(),
            old: before.map(Tested::from),
            new: verdict.into(),
        })
    };
    progress::during(|bar| {
        bar.set_length(new.encounters.len() as u64);
        bar.set_message("playing the balance tests");
        new.encounters.iter().inspect(|_| bar.inc(1)).filter_map(test).collect()
    })
}

fn bounds(version: &Version, encounter: &Encounter) -> Option<Bounds> {
    let row = version.sources.row(Table::Encounters, &encounter.name)?;
    Some(Bounds::from_fields(|field| row.value(field)?.number))
}
