//! `check` and `bake`.

use std::path::PathBuf;

use enfilade_bake::files::{self, Project};
use enfilade_bake::{Balance, Options, Outcome, Severity};

use crate::arguments::{Bake, Check, Format};
use crate::failure::{Failure, Result};
use crate::load::{self, Run};
use crate::output::{self, human, terminal};

pub(super) fn check(arguments: &Check) -> Result {
    let mut options = Options::default();
    options.balance = Balance::Fail;
    let Run { outcome, .. } = load::run(&arguments.inputs.paths, options)?;
    conclude(&outcome, arguments, "")?;
    status(arguments, "checked", &human::tally(&outcome.diagnostics));
    Ok(())
}

pub(super) fn bake(arguments: &Bake) -> Result {
    finish(load::run(&arguments.check.inputs.paths, Options::default())?, arguments, false)
        .map(drop)
}

/// Paths and their contents.
pub(super) type Outputs = Vec<(PathBuf, Vec<u8>)>;

/// Shows the problems and writes the outputs. A retry of the same bake shows only errors.
pub(super) fn finish(
    Run { project, mut outcome }: Run,
    arguments: &Bake,
    is_retry: bool,
) -> Result<Outputs> {
    let check = &arguments.check;
    let mut outputs = Outputs::new();
    if let Some((project, baked)) = project.zip(outcome.baked.take()) {
        let path = arguments.output.as_ref().unwrap_or(&project.output);
        project.guard(path)?;
        for (format, folder) in &project.exports {
            outputs.extend(project.export(&baked, *format, folder)?);
        }
        outputs.insert(0, (path.clone(), baked.bytes));
    }

    if arguments.verify {
        outcome
            .diagnostics
            .extend(outputs.iter().filter_map(|(path, bytes)| files::verify(path, bytes)));
    }
    if !is_retry || stops(&outcome, check) {
        conclude(&outcome, check, if arguments.verify { "" } else { "; nothing was written" })?;
    }
    for (path, bytes) in &outputs {
        let written = !arguments.verify && files::replace(path, bytes)?;
        let verb = if written { "baked" } else { "unchanged" };
        status(check, verb, &format!("{} ({} bytes)", Project::name_of(path), bytes.len()));
    }
    Ok(outputs)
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
    outcome.diagnostics.iter().any(|it| it.severity == Severity::Error || arguments.deny_warnings)
}

fn status(arguments: &Check, verb: &str, what: &str) {
    if arguments.format != Some(Format::Json) {
        terminal::status(verb, what);
    }
}
