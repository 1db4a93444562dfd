//! `sim`.

mod bounds;
mod choose;
mod grid;
pub(super) mod json;
mod print;
mod scene;
mod tuning;

pub(crate) use bounds::Bounds;
use enfilade_bake::{files, words};
use enfilade_report::trace;
use enfilade_runtime::Tables;
use enfilade_sim::balance::Judgement;
use enfilade_sim::{Encounter, Runs, Simulation};
pub(crate) use scene::Scene;
use tuning::Tuning;

use crate::arguments::{Sim, SimFormat};
use crate::failure::{Failure, Result};
use crate::output::{file, progress, terminal};

/// A grid of more is more likely an accident than a wish.
const MOST_CASES: usize = 10_000;

/// One encounter as it is to be played, and the tables that it is played on.
struct Case<'a> {
    tuning: &'a Tuning,
    encounter: Encounter,
}

impl Case<'_> {
    fn tables(&self) -> &Tables {
        &self.tuning.baked.tables
    }
}

pub(super) fn run(arguments: &Sim) -> Result {
    let (project, tunings) = tuning::all(arguments)?;
    let (cases, is_grid) = cases(arguments, &tunings)?;
    let mut runs = Runs::default();
    runs.count = arguments.runs.unwrap_or(runs.count);
    runs.seconds = arguments.seconds.unwrap_or(runs.seconds);
    runs.fps = arguments.fps;
    runs.seed = arguments.seed.unwrap_or(runs.seed);
    let refuse = |error: enfilade_sim::Error| Failure::call(error.to_string());
    let simulations =
        cases.iter().map(|it| Simulation::new(it.tables(), &it.encounter, runs).map_err(refuse));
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
        bar.set_length(u64::from(runs.count) * simulations.len() as u64);
        bar.set_message("simulating");
        Vec::from_iter(simulations.iter().map(|simulation| simulation.statistics(|| bar.inc(1))))
    });

    let found = cases.iter().map(|it| arguments.bounds.test(&it.encounter, it.tables()));
    let found: Vec<_> = progress::during(|_| found.collect::<Result<_>>())?;

    let results = cases.iter().zip(&statistics).zip(&found);
    match arguments.format {
        SimFormat::Json => {
            let encounters =
                results.map(|((case, result), found)| json::encounter(case, result, found));
            terminal::print_json(&json::Simulation { encounters: encounters.collect() })?;
        }
        SimFormat::Human if is_grid => {
            terminal::print(&grid::human(&cases, &statistics, &found, runs))?
        }
        SimFormat::Human => {
            let set =
                Vec::from_iter(tunings[0].set.iter().map(|it| format!("{} {}", it.name, it.text)));
            let heading = (!set.is_empty())
                .then(|| format!("With {}:\n", words::printable(&words::list(set, "and"))));
            let pages = results.map(|((case, result), found)| {
                print::human(&case.encounter, result, case.tables(), runs)
                    + &String::from_iter(found.iter().map(bounds::line))
            });
            let parts =
                heading.into_iter().chain(pages).chain([print::footnote(&statistics, runs)]);
            terminal::print(&Vec::from_iter(parts).join("\n"))?;
        }
    }
    let is_broken = found.iter().flatten().any(|it| it.judgement == Judgement::Broken);
    if is_broken { Err(Failure::Data) } else { Ok(()) }
}

/// All that is to be played, with each encounter's cases together; and whether any has several.
fn cases<'a>(arguments: &Sim, tunings: &'a [Tuning]) -> Result<(Vec<Case<'a>>, bool)> {
    let (mut cases, mut is_grid) = (Vec::new(), tunings.len() > 1);
    for tuning in tunings {
        for (at, encounter) in choose::encounters(arguments, &tuning.baked)?.iter().enumerate() {
            let variants = choose::variants(arguments, encounter, &tuning.baked.tables)?;
            is_grid |= variants.len() > 1;
            cases.extend(variants.into_iter().map(|encounter| (at, Case { tuning, encounter })));
            if is_grid && cases.len() > MOST_CASES {
                return Err(Failure::call(format!(
                    "that grid has over {MOST_CASES} lines: pick an --encounter, or fewer values"
                )));
            }
        }
    }
    cases.sort_by_key(|&(at, _)| at);
    Ok((cases.into_iter().map(|(_, case)| case).collect(), is_grid))
}
