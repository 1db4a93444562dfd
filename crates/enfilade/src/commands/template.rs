//! `template`.

use enfilade_bake::Declared;
use enfilade_bake::files::{Error, Project};

use super::init;
use crate::arguments::Template;
use crate::failure::{Failure, Result};
use crate::output::{human, terminal};
use crate::starter;

pub(super) fn run(arguments: &Template) -> Result {
    let (path, name) = (&arguments.output, Project::name_of(&arguments.output));
    let refuse = |reason: &str| Err(Failure::call(format!("cannot write {name}: {reason}")));
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("xlsx")) {
        return refuse("a template is a workbook, so end its name with .xlsx");
    }
    if path.symlink_metadata().is_ok() {
        return refuse(
            "it is there already, and a sheet is never written over; choose another name",
        );
    }
    let opened = Project::open(&arguments.inputs.paths)
        .and_then(|project| Ok((project.read()?, project.settings)));
    let declared = match opened {
        Ok((inputs, settings)) => Declared::of(&inputs, &settings),
        Err(Error::NoInputs) => Ok(Declared::default()),
        Err(Error::Refused(problems)) => Err(problems),
        Err(error) => return Err(error.into()),
    };
    let declared = declared.map_err(|problems| {
        terminal::say(&human::problems(&problems));
        Failure::Data
    })?;
    match starter::template(&declared) {
        Ok(workbook) => init::create(path, &workbook),
        Err(error) => refuse(&error.to_string()),
    }
}
