//! `sim`.

mod bounds;
mod choose;
mod json;
mod print;
mod scene;
mod trace;

pub(crate) use bounds::Bounds;
use enfilade_bake::files;
use enfilade_sim::balance::Judgement;
use enfilade_sim::{Runs, Simulation};
pub(crate) use scene::Scene;

use crate::arguments::{Sim, SimFormat};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{file, progress, terminal};

pub(super) fn run(arguments: &Sim) -> Result {
    let (project, baked) = load::project(&arguments.inputs.paths, load::only_reading())?;
    let (tables, encounters) = (&baked.tables, choose::encounters(arguments, &baked)?);
    let mut runs = Runs::default();
    runs.count = arguments.runs.unwrap_or(runs.count);
    runs.seconds = arguments.seconds.unwrap_or(runs.seconds);
    runs.fps = arguments.fps;
    runs.seed = arguments.seed.unwrap_or(runs.seed);
    let refuse = |error: enfilade_sim::Error| Failure::call(error.to_string());
    let simulations = encounters.iter().map(|it| Simulation::new(tables, it, runs).map_err(refuse));
    let simulations: Vec<Simulation> = simulations.collect::<Result<_>>()?;

    if let Some((path, first)) = arguments.trace.as_ref().zip(simulations.first()) {
        file::guard(&project, path)?;
        files::replace(path, trace::lines(&first.trace().map_err(refuse)?, tables).as_bytes())?;
        terminal::status(
            "traced",
            &format!("the first run of {} to {}", encounters[0].name, path.display()),
        );
    }
    let statistics = progress::during(|bar| {
        bar.set_length(u64::from(runs.count) * simulations.len() as u64);
        bar.set_message("simulating");
        Vec::from_iter(simulations.iter().map(|simulation| simulation.statistics(|| bar.inc(1))))
    });

    let findings = encounters.iter().map(|it| arguments.bounds.test(it, tables));
    let findings: Vec<_> = progress::during(|_| findings.collect::<Result<_>>())?;

    let results = encounters.iter().zip(&statistics).zip(&findings);
    match arguments.format {
        SimFormat::Json => {
            let encounters = Vec::from_iter(results.map(|((it, result), findings)| {
                let mut figures = json::encounter(it, result, tables);
                figures["bounds"] = findings.iter().map(bounds::json).collect();
                figures
            }));
            terminal::print_json(&serde_json::json!({ "encounters": encounters }))?;
        }
        SimFormat::Human => {
            let pages = Vec::from_iter(results.map(|((it, result), findings)| {
                print::human(it, result, tables, runs)
                    + &String::from_iter(findings.iter().map(bounds::line))
            }));
            terminal::print(&format!(
                "{}\n{}",
                pages.join("\n"),
                print::footnote(&statistics, runs)
            ))?;
        }
    }
    let is_broken = findings.iter().flatten().any(|it| it.judgement == Judgement::Broken);
    if is_broken { Err(Failure::Data) } else { Ok(()) }
}
