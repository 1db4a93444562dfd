//! The last stage: plays each encounter that has a bound, on the tables as the game will get them.

use enfilade_runtime::Tables;
use enfilade_sim::balance::Bound;
use enfilade_sim::{Encounter, Runs, Simulation};

use crate::diagnostic::{Code, Diagnostic, Report, Severity, words};
use crate::resolve::{Column, Resolved};
use crate::schema::Table;

/// What to do about the bounds in the Encounters table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Balance {
    /// Simulate nothing.
    Skip,
    /// A broken bound is a warning, so that an experiment can still be played.
    #[default]
    Warn,
    /// A broken bound is an error, as in CI.
    Fail,
}

/// How long an encounter's player may usually live, in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    min: Option<f64>,
    max: Option<f64>,
}

/// How a balance test went.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The time to kill, unless the player outlived the runs.
    pub median: Option<f64>,
    /// The field and value of the bound that does not hold.
    pub broken: Option<(&'static str, f64)>,
    /// What was played.
    pub runs: Runs,
}

impl Bounds {
    const MIN: &str = "min_time_to_kill";
    const MAX: &str = "max_time_to_kill";

    /// The bounds of an encounter whose fields have these numbers.
    pub fn from_fields(number: impl Fn(&str) -> Option<f64>) -> Self {
        Self { min: number(Self::MIN), max: number(Self::MAX) }
    }

    /// The greater bound. With none, the encounter is no test.
    pub fn longest(self) -> Option<f64> {
        self.max.or(self.min)
    }

    /// Plays an encounter for long enough to tell, or says why it cannot be played.
    pub fn test(self, encounter: &Encounter, tables: &Tables) -> Result<Verdict, String> {
        let mut runs = Runs::default();
        runs.seconds = runs.seconds.max(2.0 * self.longest().unwrap_or_default());
        let simulation = Simulation::new(tables, encounter, runs).map_err(|it| it.to_string())?;
        let median = simulation.time_to_kill().median;
        let seconds = median.unwrap_or(f64::INFINITY);
        let too_soon = self.min.filter(|&least| seconds < least).map(|least| (Self::MIN, least));
        let too_late = self.max.filter(|&most| seconds > most).map(|most| (Self::MAX, most));
        Ok(Verdict { median, broken: too_soon.or(too_late), runs })
    }
}

/// Tests each encounter, and gives its bounds.
pub(crate) fn encounters(
    resolved: &Resolved<'_>,
    baked: &crate::baked::Baked,
    balance: Balance,
    tell: &dyn Fn(&str),
    report: &mut Report,
) -> Vec<Vec<Bound>> {
    let column = |name: &str| Column::of(&resolved[Table::Encounters], name);
    let tested = column("enemies").rows().zip(&baked.encounters).map(|(row, encounter)| {
        if balance != Balance::Skip {
            test(encounter, resolved, row, &baked.tables, balance, tell, report);
        }
        Bound::all(|field| column(field).number(row))
    });
    tested.collect()
}

fn test(
    encounter: &Encounter,
    resolved: &Resolved<'_>,
    row: u32,
    tables: &Tables,
    balance: Balance,
    tell: &dyn Fn(&str),
    report: &mut Report,
) {
    let column = |name: &str| Column::of(&resolved[Table::Encounters], name);
    let bounds = Bounds::from_fields(|field| column(field).number(row));
    if bounds.longest().is_none() {
        return;
    }
    tell(&format!("playing {}", encounter.name));
    let Verdict { median, broken, runs } = match bounds.test(encounter, tables) {
        Ok(verdict) => verdict,
        Err(error) => {
            let complaint = format!("cannot be simulated: {error}");
            return report.add(column("enemies").blame(
                row,
                Code::TooLarge,
                complaint,
                "use fewer enemies",
            ));
        }
    };
    let seconds = median.unwrap_or(f64::INFINITY);
    if let Some((field, bound)) = broken {
        // As many decimals as it takes to differ from the bound.
        let rounded = [10.0, 1e3, 1e6].map(|scale| (seconds * scale).round() / scale);
        let shown = rounded
            .into_iter()
            .find(|it| (it - bound) * (seconds - bound) > 0.0)
            .unwrap_or(seconds);
        let fate = match median {
            Some(_) => format!("dies in {} s", words::number(shown)),
            None => format!("is still alive after {} s", words::number(runs.seconds)),
        };
        let complaint = format!(
            "is {} s, but the player {fate} (median of {} runs)",
            words::number(bound),
            runs.count
        );
        let help = format!(
            "`enfilade sim --encounter {}` shows the fight; retune, or move the bound",
            words::quote(&encounter.name)
        );
        let severity = if balance == Balance::Fail { Severity::Error } else { Severity::Warning };
        let mut problem: Diagnostic = column(field).blame(row, Code::Balance, complaint, &help);
        problem.severity = severity;
        report.add(problem);
    }
}
