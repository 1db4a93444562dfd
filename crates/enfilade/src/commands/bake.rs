//! `check` and `bake`.

use std::path::PathBuf;

use enfilade_bake::files::{self, Project};
use enfilade_bake::words::{count, printable};
use enfilade_bake::{Baked, Outcome, Severity};
use enfilade_tools::balance::{self, Baselines, Tester};

use crate::arguments::{Bake, Check, Format};
use crate::failure::{Failure, Result};
use crate::load::{self, Run};
use crate::output::{self, human, progress, terminal};

pub(super) fn check(arguments: &Check) -> Result {
    let Run { project, mut outcome } = load::run(&arguments.inputs.paths)?;
    if let Some(project) = project.filter(|_| !arguments.skip_balance) {
        progress::during(|bar| {
            let tell = |stage: &str| bar.set_message(printable(stage));
            balance::require(&mut outcome, &project.settings, tell);
        });
    }
    conclude(&outcome, arguments, "")?;
    let skipped = if arguments.skip_balance { "; no balance test was played" } else { "" };
    status(arguments, "checked", &(human::tally(&outcome.diagnostics) + skipped));
    Ok(())
}

pub(super) fn bake(arguments: &Bake) -> Result {
    let run = load::run(&arguments.check.inputs.paths)?;
    finish(run, arguments, &mut History::default(), &|| false, false).map(drop)
}

/// What earlier bakes found of the fights, so that a save plays only what it changes.
#[derive(Default)]
pub(super) struct History {
    tester: Tester,
    baselines: Baselines,
}

/// Paths and their contents.
pub(super) type Outputs = Vec<(PathBuf, Vec<u8>)>;

/// Shows the problems, writes the outputs, and only then plays the balance tests, until
/// `is_outdated`. A retry of the same bake shows only errors.
pub(super) fn finish(
    Run { project, mut outcome }: Run,
    arguments: &Bake,
    History { tester, baselines }: &mut History,
    is_outdated: &dyn Fn() -> bool,
    is_retry: bool,
) -> Result<Outputs> {
    let check = &arguments.check;
    let ready = project.zip(outcome.baked.take());
    let outputs = ready.as_ref().map(|(project, baked)| outputs(project, baked, arguments));
    let mut outputs = outputs.transpose()?.unwrap_or_default();
    outputs.retain(|(path, _)| !arguments.if_present || path.exists());
    let tested = ready.as_ref().filter(|_| !check.skip_balance);
    let mut test = |is_outdated: &dyn Fn() -> bool| {
        tested.map(|(project, baked)| {
            progress::of_steps(|progress| {
                tester.test(baked, &project.settings, is_outdated, progress)
            })
        })
    };

    // Where a warning stops the bake, nothing may be written before the tests have passed.
    let tests_first = check.deny_warnings || arguments.verify;
    if tests_first {
        outcome.diagnostics.extend(test(&|| false).into_iter().flatten());
    }
    if arguments.verify {
        for (path, bytes) in &outputs {
            outcome.diagnostics.extend(files::verify(path, bytes)?);
        }
    }
    if stops(&outcome, check) {
        conclude(&outcome, check, if arguments.verify { "" } else { "; nothing was written" })?;
    }
    if !is_retry {
        output::show_people(&outcome.diagnostics, &outcome.summary, check.format);
    }
    let written = write(&outputs, arguments);
    let mut late = Vec::new();
    if written.is_ok() && !tests_first {
        late.extend(test(is_outdated).into_iter().flatten());
    }
    let is_tested = written.is_ok() && tested.is_some();
    if !is_retry || is_tested && tester.played > 0 {
        output::show_people(&late, &"", check.format);
        outcome.diagnostics.extend(late);
        output::show_scripts(&outcome, check.format)?;
    }
    if let Some((_, baked)) = tested.filter(|_| is_tested && check.format != Some(Format::Json)) {
        let all = balance::bounded(baked).len();
        let encounters = count(all, "encounter", "encounters");
        match tester.played {
            0 => {}
            played if played == all => {
                terminal::status("played", &format!("the tests of {encounters}"))
            }
            played => terminal::status("played", &format!("the tests of {played} of {encounters}")),
        }
        for line in progress::of_steps(|progress| baselines.moved(baked, is_outdated, progress)) {
            terminal::status("moved", &line);
        }
    }
    written.map(|()| outputs)
}

fn outputs(project: &Project, baked: &Baked, arguments: &Bake) -> Result<Outputs> {
    let path = arguments.output.as_ref().unwrap_or(&project.output);
    project.guard(path)?;
    let mut outputs = vec![(path.clone(), baked.bytes.clone())];
    for (format, folder) in &project.exports {
        outputs.extend(enfilade_export::outputs(project, baked, *format, folder)?);
    }
    files::guard_apart(outputs.iter().map(|(path, _)| path))?;
    Ok(outputs)
}

fn write(outputs: &Outputs, arguments: &Bake) -> Result {
    for (path, bytes) in outputs {
        let written = !arguments.verify && files::replace(path, bytes)?;
        let verb = if written { "baked" } else { "unchanged" };
        let what = format!("{} ({} bytes)", Project::name_of(path), bytes.len());
        status(&arguments.check, verb, &what);
    }
    Ok(())
}

/// Shows the problems, and fails if they are reason to.
fn conclude(outcome: &Outcome, arguments: &Check, consequence: &str) -> Result {
    output::show(outcome, arguments.format)?;
    if stops(outcome, arguments) {
        status(
            arguments,
            "stopped",
            &format!("by {}{consequence}", human::tally(&outcome.diagnostics)),
        );
        return Err(Failure::Data);
    }
    Ok(())
}

fn stops(outcome: &Outcome, arguments: &Check) -> bool {
    outcome
        .diagnostics
        .iter()
        .any(|problem| problem.severity == Severity::Error || arguments.deny_warnings)
}

fn status(arguments: &Check, verb: &str, what: &str) {
    if arguments.format != Some(Format::Json) {
        terminal::status(verb, what);
    }
}
