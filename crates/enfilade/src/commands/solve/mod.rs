//! `solve`.

pub(super) mod json;
mod print;

use enfilade_bake::diagnostic::Code;
use enfilade_bake::words;
use enfilade_tools::balance::{bounded_among, unarmed};
use enfilade_tools::lookup::bad_flag;
use enfilade_tools::solve::solve;

use crate::arguments::{SimFormat, Solve};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

pub(super) fn run(arguments: &Solve) -> Result {
    let (project, open_project) = load::open_project(&arguments.inputs.paths)?;
    let tunable = |text: &String| {
        open_project.tunable_named(text).map_err(|why| Failure::Call(bad_flag("vary", text, &why)))
    };
    let tunables: Vec<_> = arguments.vary.iter().map(tunable).collect::<Result<_>>()?;
    for tunable in tunables.iter().filter(|_| arguments.write) {
        open_project.refuse_unwritable(&tunable.address)?;
    }
    let baked = open_project.present();
    let encounters = bounded_among(baked, &arguments.encounter)?;
    // `check` would refuse whatever is found for these.
    for &at in encounters.iter().filter(|_| !project.settings.allow.contains(&Code::ReferenceRifle))
    {
        if let Some(complaint) = unarmed(baked, at) {
            let warning = format!("warning: {} {complaint}", baked.encounters[at].name);
            terminal::say(&(words::printable(&warning) + "\n"));
        }
    }
    let solution = progress::during(|bar| {
        bar.set_message("playing the balance tests");
        let tell = |tried| bar.set_message(format!("searching: {tried} sets of values tried"));
        solve(&open_project, &tunables, &encounters, &tell).map_err(Failure::Call)
    })?;

    let cells =
        Vec::from_iter(solution.changes.iter().map(|it| (&it.address, it.new_text.as_str())));
    let is_to_write = arguments.write && solution.is_solved() && !cells.is_empty();
    let written = if is_to_write {
        open_project.write(&cells).map(|(files, _)| files)
    } else {
        Ok(Vec::new())
    };
    let is_written = is_to_write && written.is_ok();
    match arguments.format {
        SimFormat::Json => {
            terminal::print_json(&json::Solution::new(&solution, baked, is_written))?
        }
        SimFormat::Human => {
            let details = arguments.details;
            terminal::print(&print::human(
                &solution,
                &tunables,
                &open_project,
                is_written,
                details,
            ))?
        }
    }
    terminal::tell_written(&written.map_err(|why| format!("nothing was written: {why}"))?);
    if solution.is_solved() { Ok(()) } else { Err(Failure::Data) }
}
