//! One encounter: its figures and its bounds.

use enfilade_runtime::Tables;
use enfilade_sim::balance::{self, Bound, Finding, Judgement};
use enfilade_sim::{Encounter, Runs, Simulation, kind_name};
use enfilade_tools::figures::{cut_short, reported_damage, restraint, undecided};
use serde::Serialize;

use super::figures::{Estimate, Figures, SceneSummary};
use crate::refusal::Refusal;

/// What the simulator expects of an encounter.
#[derive(Debug, Serialize)]
pub(crate) struct Outlook {
    difficulty: Option<String>,
    scene: SceneSummary,
    groups: Vec<GroupSummary>,
    figures: Figures,
    /// The longest that a run could last.
    seconds: f64,
    /// What a designer must know to read the figures rightly.
    caveats: Vec<String>,
    bounds: Vec<Judged>,
    /// The run to replay.
    #[serde(skip)]
    pub median_run: u32,
}

#[derive(Debug, Serialize)]
struct GroupSummary {
    /// Of the archetype that fights, which may be a substitute, and the modifiers that are added to it.
    name: String,
    count: u32,
    distance: f32,
    has_reference_rifle: bool,
    is_idle: bool,
    /// The part of all the damage that its enemies deal together.
    share: f64,
}

/// A bound as `check` judges it, which may take more runs than the figures have, or longer ones.
#[derive(Debug, Serialize)]
pub(crate) struct Judged {
    figure: &'static str,
    is_min: bool,
    value: f32,
    judgement: &'static str,
    found: Estimate,
    runs: u32,
    seconds: f64,
    horizon: Option<f64>,
}

impl Outlook {
    /// The figures that `sim` gives, with no bounds yet.
    pub(crate) fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Refusal> {
        let runs = Runs::usual(encounter);
        let statistics = Simulation::new(tables, encounter, runs)?.statistics(|| {});
        let mut enemies = statistics.enemies.iter();
        let groups = encounter.groups.iter().filter_map(|group| {
            let members = Vec::from_iter(enemies.by_ref().take(group.count as usize));
            members.first().map(|first| GroupSummary {
                name: kind_name(first.stand_in, &first.modifiers, tables),
                count: group.count,
                distance: first.distance,
                has_reference_rifle: first.has_reference_rifle,
                // In a real fight, some enemies never get their turn.
                is_idle: encounter.playtest.is_none() && members.iter().all(|enemy| enemy.is_idle),
                share: members.iter().map(|enemy| enemy.share).sum(),
            })
        });
        let playtest = encounter.playtest.as_ref();
        let caveats = [
            undecided(statistics.undecided, runs.seconds),
            restraint(statistics.restraint),
            playtest.map(|it| reported_damage(it, &statistics)),
            playtest.and_then(cut_short),
        ];
        Ok(Self {
            seconds: runs.seconds,
            caveats: caveats.into_iter().flatten().collect(),
            difficulty: encounter.difficulty.map(|id| tables.difficulties().name(id).into()),
            scene: encounter.into(),
            groups: groups.collect(),
            figures: (&statistics).into(),
            bounds: Vec::new(),
            median_run: statistics.median_run,
        })
    }

    /// The same, with what `check` makes of these bounds.
    pub(crate) fn judged(
        mut self,
        tables: &Tables,
        encounter: &Encounter,
        bounds: &[Bound],
    ) -> Result<Self, Refusal> {
        if !bounds.is_empty() {
            let findings = balance::test(tables, encounter, bounds)?.findings;
            self.bounds = findings.iter().map(Judged::from).collect();
        }
        Ok(self)
    }
}

impl From<&Finding> for Judged {
    fn from(Finding { bound, figure, interval, judgement, runs, horizon, .. }: &Finding) -> Self {
        Self {
            figure: bound.figure.name(),
            is_min: bound.is_min,
            value: bound.value as f32,
            judgement: match judgement {
                Judgement::Holds => "holds",
                Judgement::Broken => "broken",
                Judgement::TooClose => "close",
            },
            found: Estimate::new(*figure, *interval),
            runs: runs.count,
            seconds: runs.seconds,
            horizon: Some(*horizon).filter(|it| it.is_finite()),
        }
    }
}
