//! `sim`.

mod grid;
pub(super) mod json;
mod print;

use enfilade_bake::files::{self, Project};
use enfilade_bake::words;
use enfilade_sim::balance::{self, Judgement};
use enfilade_sim::{Runs, Simulation};
use enfilade_tools::grid::{Case, Combination, Grid, Request, combinations};
use enfilade_tools::trace;

use crate::arguments::{Sim, SimFormat};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{file, progress, terminal};

pub(super) fn run(arguments: &Sim) -> Result {
    let (project, combinations) = load_combinations(arguments)?;
    let request = Request {
        encounter: arguments.encounter.as_deref(),
        enemy: &arguments.enemy,
        inherits: arguments.inherits.as_deref(),
        difficulty: &arguments.difficulty,
        player_movement: &arguments.player_movement,
        enemy_movement: arguments.fields.enemy_movement.as_deref(),
        numbers: &arguments.fields.numbers,
    };
    let Grid { cases, has_variants } = Grid::new(&request, &combinations)?;
    let count = arguments.runs.unwrap_or(Runs::default().count);
    let runs = |case: &Case<'_>| {
        let Runs { seconds, seed, .. } = Runs::usual(&case.encounter);
        let (seconds, seed) =
            (arguments.seconds.unwrap_or(seconds), arguments.seed.unwrap_or(seed));
        Runs { count, seconds, fps: arguments.fps, seed }
    };
    let refuse = |error: enfilade_sim::Error| Failure::call(error.to_string());
    let simulations = cases
        .iter()
        .map(|case| Simulation::new(case.tables(), &case.encounter, runs(case)).map_err(refuse));
    let simulations: Vec<Simulation> = simulations.collect::<Result<_>>()?;

    if let Some((path, first)) = arguments.trace.as_ref().zip(simulations.first()) {
        file::guard(&project, path)?;
        files::replace(
            path,
            trace::lines(&first.trace().map_err(refuse)?, cases[0].tables()).as_bytes(),
        )?;
        terminal::status(
            "traced",
            &format!("the first run of {} to {}", cases[0].encounter.name, path.display()),
        );
    }
    let statistics = progress::during(|bar| {
        bar.set_length(u64::from(count) * simulations.len() as u64);
        bar.set_message("simulating");
        Vec::from_iter(simulations.iter().map(|simulation| simulation.statistics(|| bar.inc(1))))
    });

    let test = |case: &Case<'_>| match &arguments.fields.bounds[..] {
        [] => Ok(Vec::new()),
        bounds => {
            Ok(balance::test(case.tables(), &case.encounter, bounds).map_err(refuse)?.findings)
        }
    };
    let found: Vec<_> = progress::during(|_| cases.iter().map(test).collect::<Result<_>>())?;

    let results = cases.iter().zip(&statistics).zip(&found);
    match arguments.format {
        SimFormat::Json => {
            let encounters =
                results.map(|((case, result), found)| json::encounter(case, result, found));
            terminal::print_json(&json::Simulation { encounters: encounters.collect() })?;
        }
        SimFormat::Human if has_variants => {
            terminal::print(&grid::human(&cases, &statistics, &found))?
        }
        SimFormat::Human => {
            let set = Vec::from_iter(
                combinations[0].set.iter().map(|cell| format!("{} {}", cell.name, cell.text)),
            );
            let heading = (!set.is_empty())
                .then(|| format!("With {}:\n", words::printable(&words::list(set, "and"))));
            let pages = results.map(|((case, result), found)| {
                print::human(&case.encounter, result, case.tables())
                    + &String::from_iter(found.iter().map(print::bound))
            });
            let parts = heading.into_iter().chain(pages).chain([print::footnote(&statistics)]);
            terminal::print(&Vec::from_iter(parts).join("\n"))?;
        }
    }
    let is_broken = found.iter().flatten().any(|finding| finding.judgement == Judgement::Broken);
    if is_broken { Err(Failure::Data) } else { Ok(()) }
}

/// The project, and its tables under each combination of the values of `--set`.
fn load_combinations(arguments: &Sim) -> Result<(Project, Vec<Combination>)> {
    if arguments.set.is_empty() {
        let (project, baked) = load::project(&arguments.inputs.paths)?;
        return Ok((project, vec![Combination { baked, set: Vec::new() }]));
    }
    let (project, open_project) = load::open_project(&arguments.inputs.paths)?;
    let (combinations, warnings) =
        progress::of_steps(|progress| combinations(&open_project, &arguments.set, progress))?;
    for warning in warnings {
        terminal::say(&format!("warning: {warning}\n"));
    }
    Ok((project, combinations))
}
