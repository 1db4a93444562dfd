//! `adopt`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use enfilade_bake::Settings;
use enfilade_bake::files::{Assets, Error, Project};
use enfilade_bake::words::{list, printable};
use enfilade_tools::adopt::adopt;

use super::{bake, init};
use crate::arguments::{Adopt, Check};
use crate::failure::{Failure, Result};
use crate::output::{human, terminal};

pub(super) fn run(arguments: &Adopt) -> Result {
    let settings_file = Path::new(Settings::FILE_NAME);
    if is_taken(settings_file) {
        return Err(Failure::call(
            "enfilade.toml is there already, and adopt overwrites nothing; rename it, or adopt in \
             another folder and copy what you need",
        ));
    }
    let project = Project::adopting(&arguments.paths)?;
    let paths = Vec::from_iter(project.inputs.iter().map(|path| match Project::name_of(path) {
        name if name.is_empty() => ".".into(),
        name => name,
    }));
    let fields_file = free_fields_file();
    let assets = RefCell::new(Assets::new(Path::new(".")));
    let has_file = |pattern: &str, name: &str| assets.borrow_mut().has(pattern, name);
    let drafted = match project.read() {
        Ok(inputs) => adopt(&inputs, &paths, &Project::name_of(&fields_file), &has_file),
        Err(Error::Refused(problems)) => Err(problems),
        Err(error) => return Err(error.into()),
    };
    let adoption = drafted.map_err(|problems| {
        terminal::say(&human::problems(&problems));
        let paths = printable(&list(&paths, "or"));
        terminal::status(
            "stopped",
            &format!("as no header with rows under it was found in {paths}; nothing was written"),
        );
        Failure::Data
    })?;

    adoption.tables.iter().for_each(|table| terminal::status("adopted", &printable(table)));
    adoption.remarks.iter().for_each(|remark| terminal::status("left out", &printable(remark)));
    if let Some(fields) = &adoption.fields {
        init::create(&fields_file, fields.as_bytes())?;
    }
    init::create(settings_file, adoption.settings.as_bytes())?;
    // `check` would blame one cell of Fields, and find nothing else.
    if let Some(excess) = &adoption.excess {
        terminal::status("stopped", &format!("as {excess}"));
        terminal::status(
            "next",
            "in the draft, give sheets of one kind the same table, or \"ignore\", and delete the \
             Fields rows of the tables that go; then run `enfilade check`",
        );
        return Err(Failure::Data);
    }
    let checked = bake::check(&Check::default());
    let next = match checked {
        Ok(()) => "read the draft, which is a guess, and run `enfilade bake`",
        Err(_) => "mend those cells, or the draft where it guessed wrong, and run `enfilade check`",
    };
    terminal::status("next", next);
    checked
}

/// `Fields.csv`, or else `2.Fields.csv`.
fn free_fields_file() -> PathBuf {
    let names =
        (1..).map(|at| if at == 1 { "Fields.csv".into() } else { format!("{at}.Fields.csv") });
    names.map(PathBuf::from).find(|path| !is_taken(path)).expect("numbers do not run out")
}

/// A link to nothing has the name all the same.
fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}
