//! Finds values for a few cells with which the balance tests pass.

mod axis;
mod evaluator;
mod evolve;
mod search;
mod solution;
mod solver;

use enfilade_bake::{Baked, Code};

use crate::balance::bounded;
use crate::what_if::{OpenProject, Tunable, Wanted};
use axis::Axis;
use evaluator::Evaluator;
use search::MOST_FIELDS;
use solution::holds;
pub use solution::{Change, Solution, Test};
use solver::{Attempt, Solver, tests_of};

/// Changes the tunables as little as it can, until the encounters at these positions keep their bounds.
/// `progress` hears how many sets of values have been tried.
pub fn solve(
    open_project: &OpenProject,
    tunables: &[Tunable],
    encounters: &[usize],
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Solution, String> {
    if !(1..=MOST_FIELDS).contains(&tunables.len()) {
        return Err(format!(
            "{} fields cannot be varied at once: name 1 to {MOST_FIELDS}",
            tunables.len()
        ));
    }
    let is_repeat =
        |at: &usize| tunables[..*at].iter().any(|earlier| earlier.address == tunables[*at].address);
    if let Some(again) = (0..tunables.len()).find(is_repeat) {
        return Err(format!("{} is varied twice", tunables[again].address));
    }
    // A formula that cannot be recalculated would refuse every value, so say that at once.
    for tunable in tunables {
        let text = tunable.text(tunable.present.unwrap_or(tunable.range[1]));
        let problems =
            open_project.bake_as(&[(&tunable.address, &text)], Wanted::Tables).diagnostics;
        if let Some(problem) = problems.iter().find(|it| it.code == Code::UncalculatedFormula) {
            return Err(format!("{} cannot be varied: {}", tunable.address, problem.sentence()));
        }
    }
    let solver = Solver {
        evaluator: Evaluator::new(open_project, tunables, progress),
        axes: tunables.iter().map(Axis::of).collect(),
        before: evaluator::test(open_project.present(), encounters)?,
        encounters,
    };
    let Attempt { point, tests } = solver.best();
    let (tried, refused) = (solver.evaluator.tried(), solver.evaluator.refused());
    let mut solution = Solution { changes: Vec::new(), tests, spoiled: Vec::new(), tried, refused };
    let is_changed = point.iter().any(Option::is_some);
    if let Some(baked) = solver.evaluator.bake(&point, true).filter(|_| is_changed) {
        let changes = tunables
            .iter()
            .zip(point)
            .filter_map(|(tunable, value)| change(tunable, value?, open_project, &baked));
        solution.changes = changes.collect();
        let mut others = bounded(open_project.present());
        others.retain(|at| !encounters.contains(at));
        let before = evaluator::test(open_project.present(), &others)?;
        solution.spoiled = tests_of(&baked, &others, &before)?;
        solution.spoiled.retain(|test| holds(&test.before) && !test.passes());
    }
    Ok(solution)
}

fn change(
    tunable: &Tunable,
    value: f64,
    open_project: &OpenProject,
    baked: &Baked,
) -> Option<Change> {
    let old = tunable.address.value_in(open_project.sources())?;
    Some(Change {
        address: tunable.address.clone(),
        old: old.number,
        new: tunable.address.value_in(baked.sources.as_ref()?)?.number?,
        old_text: tunable
            .present
            .map_or_else(|| old.text.to_string(), |present| tunable.text(present)),
        new_text: tunable.text(value),
    })
}
