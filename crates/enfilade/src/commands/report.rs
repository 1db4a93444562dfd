//! `report`.

use enfilade_bake::files::{self, Project};

use crate::arguments::Report;
use crate::failure::{Failure, Result};
use crate::load::{self, Run};
use crate::output::terminal;
use crate::report;

pub(super) fn run(arguments: &Report) -> Result {
    let Run { project, outcome } = load::run(&arguments.inputs.paths, load::only_reading())?;
    let baked = load::baked(outcome)?;
    let project = project.ok_or(Failure::Data)?;
    let path = arguments.output.clone().unwrap_or_else(|| project.output.with_extension("html"));
    let name = Project::name_of(&path);
    project.guard(&path)?;
    if path == project.output || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("enf")) {
        return Err(Failure::call(format!("cannot write {name}: that name is for baked tables")));
    }
    let page =
        report::page(&project.output.file_stem().unwrap_or_default().to_string_lossy(), &baked);
    files::replace(&path, page.as_bytes())?;
    terminal::status("wrote", &format!("{name} ({} bytes)", page.len()));
    Ok(())
}
