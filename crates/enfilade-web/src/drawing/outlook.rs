//! One encounter: its figures, its bounds, and a replay.

use enfilade_runtime::Tables;
use enfilade_sim::balance::{self, Bound, Figure, Finding, Judgement};
use enfilade_sim::{Encounter, Runs, Simulation, pace};
use serde::Serialize;

use crate::figures::Estimate;
use crate::{Figures, Refusal, Replay, Scene, budget};

#[derive(Debug, Serialize)]
pub(crate) struct Played {
    #[serde(flatten)]
    outlook: Outlook,
    replay: Replay,
}

/// What the simulator expects of an encounter.
#[derive(Debug, Serialize)]
pub struct Outlook {
    difficulty: Option<String>,
    scene: Scene,
    groups: Vec<Group>,
    figures: Figures,
    bounds: Vec<Judged>,
}

#[derive(Debug, Serialize)]
struct Group {
    /// Of the archetype that fights, which may be a substitute.
    name: String,
    count: u32,
    distance: f32,
    has_reference_rifle: bool,
    is_idle: bool,
}

/// A bound as `check` judges it, which may take more runs than the figures have, or longer ones.
#[derive(Debug, Serialize)]
struct Judged {
    figure: &'static str,
    is_min: bool,
    value: f32,
    judgement: &'static str,
    found: Estimate,
    runs: u32,
    seconds: f64,
}

impl Played {
    pub(crate) fn new(
        tables: &Tables,
        encounter: &Encounter,
        bounds: &[Bound],
    ) -> Result<Self, Refusal> {
        check_size(tables, encounter, budget::ENEMIES, "a report")?;
        let outlook = Outlook::new(tables, encounter)?.judged(tables, encounter, bounds)?;
        Ok(Self { outlook, replay: Replay::usual(tables, encounter)? })
    }
}

impl Outlook {
    /// The figures that `sim` gives, with no bounds yet.
    pub fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Refusal> {
        let statistics = Simulation::new(tables, encounter, Runs::default())?.statistics(|| {});
        let mut enemies = statistics.enemies.iter();
        let groups = encounter.groups.iter().filter_map(|group| {
            let members = Vec::from_iter(enemies.by_ref().take(group.count as usize));
            members.first().map(|first| Group {
                name: tables.archetypes().name(first.stand_in).into(),
                count: group.count,
                distance: first.distance,
                has_reference_rifle: first.has_reference_rifle,
                is_idle: members.iter().all(|it| it.shots + it.attacks == 0.0),
            })
        });
        Ok(Self {
            difficulty: encounter.difficulty.map(|id| tables.difficulties().name(id).into()),
            scene: encounter.into(),
            groups: groups.collect(),
            figures: (&statistics).into(),
            bounds: Vec::new(),
        })
    }

    /// The same, with what `check` makes of these bounds.
    pub fn judged(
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

/// Refuses an encounter that is too much for a page, which holds at most so many enemies.
pub fn check_size(
    tables: &Tables,
    encounter: &Encounter,
    most: u64,
    page: &str,
) -> Result<(), Refusal> {
    let count: u64 = encounter.groups.iter().map(|it| u64::from(it.count)).sum();
    if count > most {
        return Err(format!("it has {count} enemies, and {page} holds {most}").into());
    }
    let difficulty = encounter.difficulty.and_then(|id| tables.difficulties().get(id));
    let fighters =
        encounter.groups.iter().filter_map(|&enfilade_sim::Group { archetype, .. }| {
            tables
                .archetypes()
                .get(difficulty.map_or(archetype, |it| it.stand_in(archetype, tables)))
        });
    fighters.map(|row| pace(tables, row)).try_for_each(budget::check_pace)
}

impl From<&Finding> for Judged {
    fn from(Finding { bound, figure, interval, judgement, runs }: &Finding) -> Self {
        Self {
            figure: match bound.figure {
                Figure::TimeToKill => "time_to_kill",
                Figure::Survival => "survival",
                Figure::PeakDamage => "peak_damage",
            },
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
        }
    }
}
