//! `merge`, and the `diff` of three versions that is its dry run.

use std::path::{Path, PathBuf, absolute};

use enfilade_bake::Settings;
use enfilade_tools::diff::{Planned, Sides, Version};

use super::diff::merge::merge as describe;
use crate::arguments::{DiffFormat, DiffStyle, Merge};
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::{progress, terminal};

pub(super) fn run(arguments: &Merge) -> Result {
    let Merge { base, ours, theirs, path, style } = arguments;
    if ours.to_str().is_some_and(|name| name.starts_with("git:")) {
        return Err(Failure::call(
            "OURS is what gets changed, so it must be a file, a folder or `.`",
        ));
    }
    let (mut names, mut path) = ([base, ours, theirs].map(PathBuf::clone), path.clone());
    if let Some(path) = &mut path {
        enter_project(path, &mut names)
            .map_err(|error| format!("cannot find the project of {}: {error}", path.display()))?;
    }
    let mut planned = plan(names.each_ref().map(PathBuf::as_path), path.as_deref())?;
    let written = planned.write().map_err(|why| format!("nothing was merged: {why}"))?;
    planned.merge.written = written.is_ok();
    print(&planned, *style)?;
    match &written {
        Ok(files) => terminal::tell_written(files),
        Err(why) => terminal::error(&format!("ours was left as it is, because {why}")),
    }
    if written.is_ok() && planned.merge.conflicts.is_empty() { Ok(()) } else { Err(Failure::Data) }
}

pub(super) fn dry_run(names: [&Path; 3], style: DiffStyle) -> Result {
    let planned = plan(names, None)?;
    print(&planned, style)?;
    if planned.merge.conflicts.is_empty() { Ok(()) } else { Err(Failure::Data) }
}

fn plan(names: [&Path; 3], real_path: Option<&Path>) -> Result<Planned> {
    let sides = load::with_progress(|options| Sides::load(names, real_path, &options))?
        .map_err(load::refuse)?;
    let planned =
        progress::of_steps(|progress| sides.plan(&enfilade_tools::load::options(), progress));
    planned.map_err(load::refuse)
}

fn print(Planned { merge, .. }: &Planned, style: DiffStyle) -> Result {
    match style.format {
        DiffFormat::Json => terminal::print_json(merge),
        _ => terminal::print(&describe(merge, style)),
    }
}

/// Git runs a merge driver at the top of the repository, and the file's settings may be further down.
fn enter_project(path: &mut PathBuf, names: &mut [PathBuf; 3]) -> std::io::Result<()> {
    let whole = absolute(&*path)?;
    let Some(root) =
        whole.ancestors().skip(1).find(|folder| folder.join(Settings::FILE_NAME).is_file())
    else {
        return Ok(());
    };
    for name in names.iter_mut().filter(|name| Version::is_plain_path(name)) {
        *name = absolute(&*name)?;
    }
    *path = whole.strip_prefix(root).unwrap_or(&whole).into();
    std::env::set_current_dir(root)
}
