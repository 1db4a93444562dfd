//! `export`.

use enfilade_bake::files::{self, Error, Project};

use crate::arguments::Export;
use crate::failure::Result;
use crate::load;
use crate::output::terminal;

pub(super) fn run(arguments: &Export) -> Result {
    let (project, baked) =
        load::project_with(&arguments.inputs.paths, |options| options.exports.push(arguments.to))?;
    let outputs = match enfilade_export::outputs(&project, &baked, arguments.to, &arguments.output)
    {
        Err(Error::Refused(problems)) => return Err(load::refuse(problems)),
        outputs => outputs?,
    };
    files::guard_apart(outputs.iter().map(|(path, _)| path).chain([&project.output]))?;
    for (path, bytes) in outputs {
        let verb = if files::replace(&path, &bytes)? { "wrote" } else { "unchanged" };
        terminal::status(verb, &Project::name_of(&path));
    }
    Ok(())
}
