//! A solution, or the nearest miss, for people.

use enfilade_bake::{Baked, words};
use enfilade_tools::balance::demand;
use enfilade_tools::figures::short_value;
use enfilade_tools::solve::{Change, Solution, Test};
use enfilade_tools::what_if::{OpenProject, Tunable};

use crate::output::findings::{figure, verdict};
use crate::output::notes::Notes;
use crate::output::table::TextTable;

pub(super) fn human(
    solution: &Solution,
    tunables: &[Tunable],
    open_project: &OpenProject,
    is_written: bool,
    details: bool,
) -> String {
    let baked = open_project.present();
    let (Solution { changes, tests, spoiled, .. }, is_solved) = (solution, solution.is_solved());
    let heading = match (is_solved, changes.is_empty()) {
        (true, true) => "Every test holds already, so there is nothing to change.".into(),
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
    parts.push(figures(tests, !changes.is_empty(), baked, details));
    parts.extend(caveats(tests, baked));
    if !spoiled.is_empty() {
        parts.push("These were not asked for, and would stop passing:\n".into());
        parts.push(figures(spoiled, true, baked, details));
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
        table.push([&address.to_string(), &short_value(old_text), new_text, &address.place()]);
    }
    table.plain()
}

fn figures(tests: &[Test], is_changed: bool, baked: &Baked, details: bool) -> String {
    let before = if is_changed { "before" } else { "now" };
    let mut table = TextTable::new(&["encounter", "test", before, "after", ""]);
    for test in tests {
        for after in &test.after.findings {
            let before =
                test.before.findings.iter().find(|before| before.bound.field == after.bound.field);
            table.push([
                baked.encounters[test.encounter].name.clone(),
                demand(&after.bound),
                before.map(|before| figure(before, details)).unwrap_or_default(),
                if is_changed { figure(after, details) } else { String::new() },
                verdict(after).into(),
            ]);
        }
    }
    table.plain()
}

/// What else decides the figures that the tests end with.
fn caveats(tests: &[Test], baked: &Baked) -> Option<String> {
    let mut notes = Notes::default();
    for test in tests {
        for finding in &test.after.findings {
            let name = &baked.encounters[test.encounter].name;
            notes.add_caveats(name, finding.restraint, finding.undecided);
        }
    }
    Some(notes.plain()).filter(|lines| !lines.is_empty())
}

/// What stands in the way, and what to try next.
fn obstacles(solution: &Solution, tunables: &[Tunable], baked: &Baked) -> Vec<String> {
    let name = |at: usize| &baked.encounters[at].name;
    let resists = solution.resisting().map(|(at, finding)| {
        let (field, figure) = (finding.bound.field, figure(finding, false));
        format!("{}'s {field} is still {}, at {figure}.", name(at), verdict(finding))
    });
    let idle = solution.tests.iter().filter(|test| test.idles_an_enemy());
    let idle =
        idle.map(|test| format!("These values leave an enemy of {} idle.", name(test.encounter)));
    let ranges = tunables.iter().map(|tunable| {
        format!(
            "{} from {} to {}",
            tunable.address,
            short_value(&tunable.text(tunable.range[0])),
            short_value(&tunable.text(tunable.range[1]))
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
