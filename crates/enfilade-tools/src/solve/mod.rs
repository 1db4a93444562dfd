//! Finds values for a few cells with which the balance tests pass.

mod axis;
mod evaluator;
mod evolve;
mod search;
mod solution;
mod solver;

use enfilade_bake::Baked;

use crate::balance::bounded;
use crate::what_if::{Dial, Workbench};
use axis::Axis;
use evaluator::Evaluator;
use search::MOST_FIELDS;
use solution::holds;
pub use solution::{Change, Solution, Test};
use solver::{Attempt, Solver, tests_of};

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
    let is_repeat =
        |at: &usize| dials[..*at].iter().any(|earlier| earlier.address == dials[*at].address);
    if let Some(again) = (0..dials.len()).find(is_repeat) {
        return Err(format!("{} is varied twice", dials[again].address));
    }
    let solver = Solver {
        evaluator: Evaluator::new(workbench, dials, progress),
        axes: dials.iter().map(Axis::of).collect(),
        before: evaluator::test(workbench.present(), encounters)?,
        encounters,
    };
    let Attempt { point, tests } = solver.best();
    let (tried, refused) = (solver.evaluator.tried(), solver.evaluator.refused());
    let mut solution = Solution { changes: Vec::new(), tests, spoiled: Vec::new(), tried, refused };
    let is_changed = point.iter().any(Option::is_some);
    if let Some(baked) = solver.evaluator.bake(&point, true).filter(|_| is_changed) {
        let changes = dials
            .iter()
            .zip(point)
            .filter_map(|(dial, value)| change(dial, value?, workbench, &baked));
        solution.changes = changes.collect();
        let mut others = bounded(workbench.present());
        others.retain(|at| !encounters.contains(at));
        let before = evaluator::test(workbench.present(), &others)?;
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
