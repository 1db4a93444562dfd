//! `report`.

use enfilade_bake::files::{self, Project};
use enfilade_tools::diff::Revision;
use enfilade_tools::lookup;
use enfilade_web::report;

use crate::arguments::Report;
use crate::failure::Result;
use crate::load;
use crate::output::{file, progress, terminal};

pub(super) fn run(arguments: &Report) -> Result {
    let (project, baked) = load::project(&arguments.inputs.paths)?;
    lookup::require_enemies(&baked.tables)?;
    let Report { archetype, difficulty, encounter, .. } = arguments;
    let choice = report::Choice::new(&baked, archetype, difficulty, encounter)?;
    let path = arguments.output.clone().unwrap_or_else(|| project.output.with_extension("html"));
    file::guard(&project, &path)?;
    let source = source(&project)?;
    let played = progress::during(|bar| {
        bar.set_message("simulating");
        report::Report::new(&baked, &project.settings, &choice, |rows| {
            bar.set_length(rows as u64);
            bar.inc(1);
        })
    });
    let page = report::page(&source, &played);
    files::replace(&path, page.as_bytes())?;
    terminal::status("wrote", &format!("{} ({} bytes)", Project::name_of(&path), page.len()));
    Ok(())
}

fn source(project: &Project) -> Result<report::Source> {
    let mut files = project.files()?;
    let inputs = files.iter().map(|path| Project::name_of(path)).collect();
    files.extend(Project::settings_file());
    Ok(report::Source {
        title: project.output.file_stem().unwrap_or_default().to_string_lossy().into(),
        inputs,
        revision: Revision::of(&files),
    })
}
