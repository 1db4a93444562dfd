//! `sim`.

mod enemies;
mod grid;
pub(super) mod json;
mod print;
mod recorded;

use std::path::Path;

use enfilade_bake::files::{self, Project, Recordings};
use enfilade_bake::words;
use enfilade_sim::balance::{self, Judgement};
use enfilade_sim::{Runs, Simulation};
use enfilade_tools::grid::{Case, Combination, Grid, RecordingFile, Request, combinations};
use enfilade_tools::trace;

use self::print::Page;
use crate::arguments::{Sim, SimFormat};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{file, progress, terminal};

pub(super) fn run(arguments: &Sim) -> Result {
    let read = |path: &Path| {
        let name = Project::name_of(path);
        Recordings::read_file(path).map(|bytes| RecordingFile { name, bytes: bytes.into() })
    };
    let request = Request {
        recording: arguments.recording.as_deref().map(read).transpose()?,
        recording_target: arguments.recording_target,
        encounter: arguments.encounter.as_deref(),
        enemy: &arguments.enemy,
        inherits: arguments.inherits.as_deref(),
        difficulty: &arguments.difficulty,
        player_movement: &arguments.player_movement,
        enemy_movement: arguments.fields.enemy_movement.as_deref(),
        numbers: &arguments.fields.numbers,
    };
    let (project, combinations) = load_combinations(arguments, &request)?;
    let Grid { cases, has_variants } = Grid::new(&request, &combinations)?;
    let count = arguments.runs.unwrap_or(Runs::default().count);
    let runs = |case: &Case<'_>| {
        let Runs { seconds, seed, .. } = Runs::usual(&case.encounter);
        let (seconds, seed) =
            (arguments.seconds.unwrap_or(seconds), arguments.seed.unwrap_or(seed));
        Runs { count, seconds, fps: arguments.fps, seed }
    };
    let refuse = |error: enfilade_sim::Error| Failure::call(error.to_string());
    // Each is made when it is needed, since a recording's calls are too large to hold for a whole grid.
    let simulation = |case: &Case<'_>| {
        Simulation::new(case.tables(), &case.encounter, runs(case)).map_err(refuse)
    };
    cases.iter().try_for_each(|case| simulation(case).map(drop))?;

    let outputs = || arguments.trace.iter().chain(&arguments.record);
    outputs().try_for_each(|path| file::guard(&project, path))?;
    files::guard_apart(outputs())?;
    if let Some(played) = &arguments.recording {
        outputs().try_for_each(|path| files::guard_input(played, path))?;
    }
    if let Some(first) = cases.first() {
        let save = |verb, path: &Path, bytes: &[u8]| -> Result {
            files::replace(path, bytes)?;
            let what = format!("the first fight of {} to {}", first.encounter.name, path.display());
            terminal::status(verb, &what);
            Ok(())
        };
        if let Some(path) = &arguments.trace {
            let run = simulation(first)?.trace().map_err(refuse)?;
            save("traced", path, trace::lines(&run, first.tables()).as_bytes())?;
        }
        if let Some(path) = &arguments.record {
            save("recorded", path, &simulation(first)?.record().map_err(refuse)?)?;
        }
    }
    let statistics: Vec<_> = progress::during(|bar| {
        bar.set_length(u64::from(count) * cases.len() as u64);
        bar.set_message("simulating");
        cases
            .iter()
            .map(|case| Ok(simulation(case)?.statistics(|| bar.inc(1))))
            .collect::<Result<_>>()
    })?;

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
            terminal::print(&grid::human(&cases, &statistics, &found, arguments.details))?
        }
        SimFormat::Human => {
            let set = Vec::from_iter(
                combinations[0].set.iter().map(|cell| format!("{} {}", cell.name, cell.text)),
            );
            let heading = (!set.is_empty())
                .then(|| format!("With {}:\n", words::printable(&words::list(set, "and"))));
            let pages = Vec::from_iter(results.map(|((case, result), found)| Page {
                encounter: &case.encounter,
                tables: case.tables(),
                result,
                found,
                details: arguments.details,
            }));
            let footnote = print::footnote(&pages, &statistics, arguments.details);
            let parts = heading.into_iter().chain(pages.iter().map(Page::text)).chain([footnote]);
            terminal::print(&Vec::from_iter(parts).join("\n"))?;
        }
    }
    let is_broken = found.iter().flatten().any(|finding| finding.judgement == Judgement::Broken);
    if is_broken { Err(Failure::Data) } else { Ok(()) }
}

/// The project, and its tables under each combination of the values of `--set`.
fn load_combinations(
    arguments: &Sim,
    request: &Request<'_>,
) -> Result<(Project, Vec<Combination>)> {
    if arguments.set.is_empty() {
        let (project, baked) = load::project(&arguments.inputs.paths)?;
        return Ok((project, vec![Combination { baked, set: Vec::new() }]));
    }
    let (project, open_project) = load::open_project(&arguments.inputs.paths)?;
    let (combinations, warnings) = progress::of_steps(|progress| {
        combinations(&open_project, request, &arguments.set, progress)
    })?;
    for warning in warnings {
        terminal::say(&format!("warning: {warning}\n"));
    }
    Ok((project, combinations))
}
