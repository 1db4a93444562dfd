//! `solve`.

mod print;

use enfilade_bake::solve::{Solution, bounded, solve};
use enfilade_bake::{Baked, words};
use enfilade_runtime::name;
use serde_json::{Value, json};

use crate::arguments::{SimFormat, Solve};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{findings, progress, terminal};

pub(super) fn run(arguments: &Solve) -> Result {
    let (_, workbench) = load::workbench(&arguments.inputs.paths)?;
    let dial = |text: &String| {
        workbench.dial_named(text).map_err(|why| Failure::of_flag("vary", text, &why))
    };
    let dials: Vec<_> = arguments.vary.iter().map(dial).collect::<Result<_>>()?;
    let baked = workbench.present();
    let encounters = encounters(&arguments.encounter, baked)?;
    let solution = progress::during(|bar| {
        bar.set_message("playing the balance tests");
        let tell = |tried| bar.set_message(format!("searching: {tried} sets of values tried"));
        solve(&workbench, &dials, &encounters, &tell).map_err(Failure::Call)
    })?;

    match arguments.format {
        SimFormat::Json => terminal::print_json(&json(&solution, baked))?,
        SimFormat::Human => terminal::print(&print::human(&solution, &dials, baked))?,
    }
    if solution.is_solved() { Ok(()) } else { Err(Failure::Data) }
}

/// The positions of those that are named, or else of all that have a bound.
fn encounters(named: &[String], baked: &Baked) -> Result<Vec<usize>> {
    const ADVICE: &str = "give it one in Encounters, such as MinTimeToKill or MaxTimeToKill";
    let bounded = bounded(baked);
    let position = |wanted: &String| {
        let names = || baked.encounters.iter().map(|it| it.name.as_str());
        let found = names().position(|own| name::matches(own, wanted));
        let at = found.ok_or_else(|| Failure::unknown("encounter", wanted, names()))?;
        let refusal = || format!("{} has no bound to solve for; {ADVICE}", words::quote(wanted));
        bounded.contains(&at).then_some(at).ok_or_else(|| Failure::Call(refusal()))
    };
    let named: Vec<usize> = named.iter().map(position).collect::<Result<_>>()?;
    if bounded.is_empty() {
        return Err(Failure::Call(format!("no encounter has a bound to solve for; {ADVICE}")));
    }
    Ok(bounded.into_iter().filter(|at| named.is_empty() || named.contains(at)).collect())
}

fn json(solution: &Solution, baked: &Baked) -> Value {
    let changes = solution.changes.iter().map(|it| {
        let (file, sheet) = it.address.sheet.clone().unzip();
        json!({
            "table": it.address.table.title(),
            "row": it.address.row,
            "field": it.address.field,
            "file": file,
            "sheet": sheet,
            "cell": it.address.cell,
            "old": it.old,
            "new": it.new,
            "text": it.new_text,
        })
    });
    let name = |at: usize| &baked.encounters[at].name;
    let [tests, spoiled] = [&solution.tests, &solution.spoiled].map(|tests| {
        Vec::from_iter(tests.iter().map(|test| {
            let [before, after] = [&test.before, &test.after]
                .map(|verdict| Vec::from_iter(verdict.findings.iter().map(findings::json)));
            json!({"name": name(test.encounter), "before": before, "after": after})
        }))
    });
    let resists = solution.resisting().map(|(at, finding)| {
        let mut bound = findings::json(finding);
        bound["encounter"] = json!(name(at));
        bound
    });
    json!({
        "solved": solution.is_solved(),
        "changes": Vec::from_iter(changes),
        "encounters": tests,
        "spoiled": spoiled,
        "resists": resists,
    })
}
