//! GitHub Actions: annotations on the files, and a job summary with a table of all problems.

use std::env;
use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use enfilade_bake::files::{Error, Project};
use enfilade_bake::words::{inert, printable, shorten};
use enfilade_bake::{Diagnostic, Severity};

use super::{human, markdown, terminal};
use crate::failure::Result;

/// GitHub shows no more than this many errors of a step, and as many warnings.
const ANNOTATIONS: usize = 10;
/// It cuts a message at 4,096 characters, and escapes can triple them.
const MESSAGE_WIDTH: usize = 1300;
/// It drops a step's whole summary past 1 MiB.
const SUMMARY_BYTES: usize = 1_000_000;

pub(super) fn is_running() -> bool {
    env::var_os("GITHUB_ACTIONS").is_some_and(|value| value == "true")
}

pub(super) fn report(diagnostics: &[Diagnostic]) -> Result {
    let mut annotations = String::new();
    for severity in [Severity::Error, Severity::Warning] {
        // A few of each kind, so that one kind does not take all ten.
        let shown = human::examples(diagnostics)
            .0
            .into_iter()
            .filter(|problem| problem.severity == severity);
        annotations.extend(shown.take(ANNOTATIONS).map(annotation));
    }
    terminal::print_raw(&annotations)?;

    if let Some(path) = env::var_os("GITHUB_STEP_SUMMARY").filter(|path| !path.is_empty()) {
        let append = |mut file: File| {
            let room = SUMMARY_BYTES.saturating_sub(file.metadata()?.len() as usize);
            file.write_all(summary(diagnostics, room).as_bytes())
        };
        let written = File::options().append(true).create(true).open(&path).and_then(append);
        written.map_err(|error| Error::Write(path.into(), error))?;
    }
    Ok(())
}

fn annotation(problem: &Diagnostic) -> String {
    let escape = |text: &str| inert(&printable(text)).replace('%', "%25");
    let property = |text: &str| escape(text).replace(':', "%3A").replace(',', "%2C");
    let mut properties = String::new();
    if let Some(file) = &problem.file {
        properties =
            format!("file={},line={},", property(&in_repository(file)), problem.line.unwrap_or(1));
    }
    let title = place(problem)
        .map_or_else(|| problem.code.to_string(), |at| format!("{} at {at}", problem.code));
    let mut message = escape(&shorten(&problem.message, MESSAGE_WIDTH / 2));
    if let Some(help) = &problem.help {
        message += &format!("%0Ahelp: {}", escape(&shorten(help, MESSAGE_WIDTH / 2)));
    }
    format!(
        "::{} {properties}title={}::{message}\n",
        problem.severity,
        property(&shorten(&title, 200))
    )
}

/// `Archetypes!C7`.
fn place(problem: &Diagnostic) -> Option<String> {
    match (&problem.sheet, &problem.cell) {
        (Some(sheet), Some(cell)) => Some(format!("{sheet}!{cell}")),
        (sheet, _) => sheet.clone().or(problem.line.map(|line| format!("line {line}"))),
    }
}

/// Annotations attach only to paths from the repository's root.
fn in_repository(file: &str) -> String {
    let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let root = env::var_os("GITHUB_WORKSPACE").map_or_else(|| PathBuf::from("."), PathBuf::from);
    let relative = whole(file.as_ref()).zip(whole(&root));
    let relative =
        relative.and_then(|(file, root)| file.strip_prefix(root).ok().map(Project::name_of));
    relative.unwrap_or_else(|| file.into())
}

fn summary(diagnostics: &[Diagnostic], room: usize) -> String {
    let mut page = format!("### Enfilade: {}\n\n", human::tally(diagnostics));
    if !diagnostics.is_empty() {
        page += &markdown::header(&["", "code", "file", "cell", "problem", "help"]);
    }
    let mut errors_first = Vec::from_iter(diagnostics);
    errors_first.sort_by_key(|problem| problem.severity);
    for (shown, problem) in errors_first.iter().enumerate() {
        let row = markdown::row([
            &problem.severity.to_string(),
            problem.code.name(),
            &problem.file.as_deref().map(in_repository).unwrap_or_default(),
            &place(problem).unwrap_or_default(),
            &problem.message,
            problem.help.as_deref().unwrap_or_default(),
        ]);
        if page.len() + row.len() > room {
            page += &format!(
                "\n{} more do not fit here; `--format json` lists them.\n",
                diagnostics.len() - shown
            );
            break;
        }
        page += &row;
    }
    page + "\n"
}
