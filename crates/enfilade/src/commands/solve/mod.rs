//! `solve`.

pub(super) mod json;
mod print;

use enfilade_tools::balance::bounded_among;
use enfilade_tools::lookup::bad_flag;
use enfilade_tools::solve::solve;

use crate::arguments::{SimFormat, Solve};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

pub(super) fn run(arguments: &Solve) -> Result {
    let (_, open_project) = load::open_project(&arguments.inputs.paths)?;
    let tunable = |text: &String| {
        open_project.tunable_named(text).map_err(|why| Failure::Call(bad_flag("vary", text, &why)))
    };
    let tunables: Vec<_> = arguments.vary.iter().map(tunable).collect::<Result<_>>()?;
    let baked = open_project.present();
    let encounters = bounded_among(baked, &arguments.encounter)?;
    let solution = progress::during(|bar| {
        bar.set_message("playing the balance tests");
        let tell = |tried| bar.set_message(format!("searching: {tried} sets of values tried"));
        solve(&open_project, &tunables, &encounters, &tell).map_err(Failure::Call)
    })?;

    match arguments.format {
        SimFormat::Json => terminal::print_json(&json::Solution::new(&solution, baked))?,
        SimFormat::Human => terminal::print(&print::human(&solution, &tunables, baked))?,
    }
    if solution.is_solved() { Ok(()) } else { Err(Failure::Data) }
}
