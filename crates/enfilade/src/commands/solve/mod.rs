//! `solve`.

pub(super) mod json;
mod print;

use enfilade_bake::{Baked, words};
use enfilade_runtime::name;
use enfilade_tools::balance::bounded;
use enfilade_tools::solve::solve;

use crate::arguments::{SimFormat, Solve};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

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
        SimFormat::Json => terminal::print_json(&json::Solution::new(&solution, baked))?,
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
