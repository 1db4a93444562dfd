//! Baking from a game's `build.rs`.

use std::path::{Path, PathBuf};

use super::{Error, Project, replace};
use crate::Baked;
use crate::diagnostic::Diagnostic;
use crate::diagnostic::words::{inert, printable};
use crate::pipeline::{Options, bake};

/// The most problems to print, so that they do not flood Cargo's output.
const MOST_SHOWN: usize = 20;

/// Bakes a workbook, a CSV file or a folder into Cargo's `OUT_DIR`, as its stem with `.enf`.
///
/// Cargo runs it again when the input, the settings or a recording change. Warnings show as Cargo's, and errors
/// fail the build. It plays no balance test: `enfilade check` does.
///
/// ```no_run
/// // In `main` of build.rs:
/// enfilade_bake::build("data/enemies.xlsx");
/// ```
///
/// The game then loads `include_bytes!(concat!(env!("OUT_DIR"), "/enemies.enf"))`.
pub fn build(input: impl AsRef<Path>) {
    build_with(input.as_ref(), Options::default(), |_, _| Ok(()));
}

/// As [`build`], and then lets a later stage write into the same folder.
pub fn build_with(input: &Path, options: Options, then: fn(&Baked, &Path) -> Result<(), Error>) {
    for path in [input.to_path_buf()].into_iter().chain(Project::settings_file()) {
        watch(&path);
    }
    match bake_into_out_dir(input, options, then) {
        Ok(problems) | Err(Error::Refused(problems)) => show(problems),
        Err(error) => tell_cargo("error", &error.to_string()),
    }
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", printable(&path.to_string_lossy()));
}

fn bake_into_out_dir(
    input: &Path,
    options: Options,
    then: fn(&Baked, &Path) -> Result<(), Error>,
) -> Result<Vec<Diagnostic>, Error> {
    let unset = || {
        Error::Write(
            "OUT_DIR".into(),
            std::io::Error::other("it is not set: call this from build.rs"),
        )
    };
    let folder = PathBuf::from(std::env::var_os("OUT_DIR").ok_or_else(unset)?);
    let project = Project::open(&[input.into()])?;
    let inputs = project.read()?;
    let options = Options { settings: project.settings, ..options };
    let outcome = bake(&inputs, &options);
    options.settings.recordings.paths().iter().for_each(|path| watch(path));
    if let Some(baked) = outcome.baked {
        let stem = input.file_stem().unwrap_or("enemies".as_ref());
        replace(&folder.join(stem).with_added_extension("enf"), &baked.bytes)?;
        then(&baked, &folder)?;
    }
    Ok(outcome.diagnostics)
}

fn show(mut problems: Vec<Diagnostic>) {
    problems.sort_by_key(|problem| problem.severity);
    for problem in problems.iter().take(MOST_SHOWN) {
        // Cargo writes the severity itself.
        let severity = problem.severity.to_string();
        tell_cargo(&severity, problem.to_string().trim_start_matches(&severity));
    }
    if problems.len() > MOST_SHOWN {
        tell_cargo(
            "warning",
            &format!("{} more; `enfilade check` lists them", problems.len() - MOST_SHOWN),
        );
    }
}

fn tell_cargo(severity: &str, text: &str) {
    inert(text).lines().for_each(|line| println!("cargo::{severity}={line}"));
}
