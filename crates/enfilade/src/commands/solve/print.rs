//! A solution, or the nearest miss, for people.

use enfilade_bake::{Baked, words};
use enfilade_sim::balance::{Bound, Figure};
use enfilade_tools::balance;
use enfilade_tools::figures::percent;
use enfilade_tools::solve::{Change, Solution, Test};
use enfilade_tools::what_if::{OpenProject, Tunable};

use crate::output::findings::{figure, verdict};
use crate::output::table::TextTable;

pub(super) fn human(
    solution: &Solution,
    tunables: &[Tunable],
    open_project: &OpenProject,
    is_written: bool,
) -> String {
    let baked = open_project.present();
    let (Solution { changes, tests, spoiled, .. }, is_solved) = (solution, solution.is_solved());
    let heading = match (is_solved, changes.is_empty()) {
        (true, true) => "Every bound holds already, so there is nothing to change.".into(),
        (true, false) => {
            let verb = if is_written { "Wrote" } else { "Retype" };
            format!("Solved. {verb} {}:", words::count(changes.len(), "cell", "cells"))
        }
        (false, true) => "Not solved. No value comes nearer than the present ones.".into(),
        (false, false) => "Not solved. The nearest miss:".into(),
    };
    let mut parts = vec![heading + "\n"];
    if !changes.is_empty() {
        parts.push(cells(changes));
        let formulas = changes.iter().filter_map(|change| open_project.formula_in(&change.address));
        parts.extend(formulas.map(|formula| {
            words::printable(&format!("{formula}. To keep it, vary what feeds it.")) + "\n"
        }));
    }
    parts.push(figures(tests, !changes.is_empty(), baked));
    parts.extend(caveats(tests, baked));
    if !spoiled.is_empty() {
        parts.push("These were not asked for, and would stop passing:\n".into());
        parts.push(figures(spoiled, true, baked));
    }
    if !is_solved {
        let lines = obstacles(solution, tunables, baked).into_iter();
        parts.push(lines.map(|line| words::printable(&line) + "\n").collect());
    }
    parts.join("\n")
}

fn cells(changes: &[Change]) -> String {
    let mut table = TextTable::new(&["field", "from", "to", "cell"]);
    for Change { address, old_text, new_text, .. } in changes {
        table.push([&address.to_string(), old_text, new_text, &address.place()]);
    }
    table.plain()
}

fn figures(tests: &[Test], is_changed: bool, baked: &Baked) -> String {
    let before = if is_changed { "before" } else { "figure" };
    let mut table = TextTable::new(&["encounter", "bound", before, "after", ""]);
    for test in tests {
        for after in &test.after.findings {
            let before =
                test.before.findings.iter().find(|before| before.bound.field == after.bound.field);
            table.push([
                baked.encounters[test.encounter].name.clone(),
                bound(&after.bound),
                before.map(figure).unwrap_or_default(),
                if is_changed { figure(after) } else { String::new() },
                verdict(after).into(),
            ]);
        }
    }
    table.plain()
}

/// What else decides the figures that the tests end with.
fn caveats(tests: &[Test], baked: &Baked) -> Option<String> {
    let lines = tests.iter().flat_map(|test| {
        let name = &baked.encounters[test.encounter].name;
        let caveats = test.after.findings.iter().take(1).flat_map(balance::caveats);
        caveats.map(move |caveat| words::printable(&format!("In {name}, {caveat}.")) + "\n")
    });
    Some(String::from_iter(lines)).filter(|lines| !lines.is_empty())
}

fn bound(&Bound { field, figure, value, .. }: &Bound) -> String {
    match figure {
        Figure::TimeToKill | Figure::TimeToClear => format!("{field} {value} s"),
        Figure::Survival => format!("{field} {}", percent(value)),
        Figure::PeakDamage | Figure::DamageTaken => format!("{field} {value}"),
    }
}

/// What stands in the way, and what to try next.
fn obstacles(solution: &Solution, tunables: &[Tunable], baked: &Baked) -> Vec<String> {
    let name = |at: usize| &baked.encounters[at].name;
    let resists = solution.resisting().map(|(at, finding)| {
        let (bound, figure) = (bound(&finding.bound), figure(finding));
        format!("{}'s {bound} resists: it is {}, at {figure}.", name(at), verdict(finding))
    });
    let idle = solution.tests.iter().filter(|test| test.idles_an_enemy());
    let idle =
        idle.map(|test| format!("These values leave an enemy of {} idle.", name(test.encounter)));
    let ranges = tunables.iter().map(|tunable| {
        format!(
            "{} from {} to {}",
            tunable.address,
            tunable.text(tunable.range[0]),
            tunable.text(tunable.range[1])
        )
    });
    let tried =
        format!("Tried {} sets of values, with {}.", solution.tried, words::list(ranges, "and"));
    let refused = solution.refused.as_ref().map(|(count, reason)| {
        format!("{count} of them would not pass `check` for another reason, such as: {reason}.")
    });
    let advice = "Widen a range, vary another field, or move the bound.".into();
    resists.into_iter().chain(idle).chain([tried]).chain(refused).chain([advice]).collect()
}
