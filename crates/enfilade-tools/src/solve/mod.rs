//! Finds values for a few cells with which the balance tests pass.

mod axis;
mod evolve;
mod judge;
mod search;
mod solver;

use enfilade_bake::Baked;
use enfilade_sim::balance::{Finding, Judgement, Verdict};

use crate::balance::bounded;
use crate::what_if::{Address, Dial, Workbench};
use axis::Axis;
use judge::Judge;
use solver::{Attempt, Solver, tests_of};

/// A scan of more would be too thin to find anything.
const MOST_FIELDS: usize = 6;

/// One cell to retype.
#[derive(Clone, Debug)]
pub struct Change {
    /// The cell.
    pub address: Address,
    /// The present value in the field's unit, if it is a number.
    pub old: Option<f64>,
    /// The value that was found, in the field's unit.
    pub new: f64,
    /// The present value, as the cell would write it.
    pub old_text: String,
    /// What to type.
    pub new_text: String,
}

/// One encounter's balance test, without the changes and with them.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its position among the encounters.
    pub encounter: usize,
    /// As the project is.
    pub before: Verdict,
    /// With the changes.
    pub after: Verdict,
}

impl Test {
    /// Whether the changes leave an enemy with nothing to do, which keeps a bound only in name.
    pub fn idles_an_enemy(&self) -> bool {
        self.after.idle.iter().any(|group| !self.before.idle.contains(group))
    }

    fn passes(&self) -> bool {
        holds(&self.after) && !self.idles_an_enemy()
    }
}

/// Values that pass, or else the nearest miss.
#[derive(Clone, Debug)]
pub struct Solution {
    /// In the order of the dials. There are none if the tests pass as they are.
    pub changes: Vec<Change>,
    /// Of the encounters that were asked for.
    pub tests: Vec<Test>,
    /// Of the others, those that pass as the project is and would not with the changes.
    pub spoiled: Vec<Test>,
    /// How many sets of values were tried.
    pub tried: usize,
    /// How many of them had an error or a new warning, and one of those.
    pub refused: Option<(usize, String)>,
}

impl Solution {
    /// Whether every bound that was asked for clearly holds.
    pub fn is_solved(&self) -> bool {
        self.tests.iter().all(Test::passes)
    }

    /// The bound that is furthest from holding, and its encounter's position.
    pub fn resisting(&self) -> Option<(usize, &Finding)> {
        let all =
            self.tests.iter().flat_map(|it| it.after.findings.iter().map(|of| (it.encounter, of)));
        let open = all.filter(|(_, finding)| finding.judgement != Judgement::Holds);
        open.max_by(|a, b| judge::gap(a.1, 1.0).total_cmp(&judge::gap(b.1, 1.0)))
    }
}

fn holds(verdict: &Verdict) -> bool {
    verdict.findings.iter().all(|finding| finding.judgement == Judgement::Holds)
}

/// Turns the dials as little as it can, until the encounters at these positions keep their bounds.
/// `progress` hears how many sets of values have been tried.
pub fn solve(
    workbench: &Workbench,
    dials: &[Dial],
    encounters: &[usize],
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Solution, String> {
    if !(1..=MOST_FIELDS).contains(&dials.len()) {
        return Err(format!(
            "{} fields cannot be varied at once: name 1 to {MOST_FIELDS}",
            dials.len()
        ));
    }
    let is_repeat = |at: &usize| dials[..*at].iter().any(|it| it.address == dials[*at].address);
    if let Some(again) = (0..dials.len()).find(is_repeat) {
        return Err(format!("{} is varied twice", dials[again].address));
    }
    let solver = Solver {
        judge: Judge::new(workbench, dials, progress),
        axes: dials.iter().map(Axis::of).collect(),
        before: judge::test(workbench.present(), encounters)?,
        encounters,
    };
    let Attempt { point, tests } = solver.best();
    let (tried, refused) = (solver.judge.tried(), solver.judge.refused());
    let mut solution = Solution { changes: Vec::new(), tests, spoiled: Vec::new(), tried, refused };
    let is_changed = point.iter().any(Option::is_some);
    if let Some(baked) = solver.judge.bake(&point, true).filter(|_| is_changed) {
        let changes = dials
            .iter()
            .zip(point)
            .filter_map(|(dial, value)| change(dial, value?, workbench, &baked));
        solution.changes = changes.collect();
        let mut others = bounded(workbench.present());
        others.retain(|at| !encounters.contains(at));
        let before = judge::test(workbench.present(), &others)?;
        solution.spoiled = tests_of(&baked, &others, &before)?;
        solution.spoiled.retain(|test| holds(&test.before) && !test.passes());
    }
    Ok(solution)
}

fn change(dial: &Dial, value: f64, workbench: &Workbench, baked: &Baked) -> Option<Change> {
    let old = dial.address.value_in(workbench.sources())?;
    Some(Change {
        address: dial.address.clone(),
        old: old.number,
        new: dial.address.value_in(baked.sources.as_ref()?)?.number?,
        old_text: dial.present.map_or_else(|| old.text.to_string(), |present| dial.text(present)),
        new_text: dial.text(value),
    })
}
