//! Where a report or a trace may go.

use std::path::Path;

use enfilade_bake::files::{self, Project};
use enfilade_runtime::tables::format::MAGIC;

use crate::failure::{Failure, Result};

/// Refuses the place of an input, a sheet, the settings, or any baked tables.
pub(crate) fn guard(project: &Project, path: &Path) -> Result {
    project.guard(path)?;
    let has_extension =
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("enf"));
    if has_extension || path == project.output || holds_tables(path)? {
        let name = Project::name_of(path);
        return Err(Failure::call(format!("cannot write {name}: that name is for baked tables")));
    }
    Ok(())
}

/// An engine may need them under another extension, such as Unity's `.bytes`.
fn holds_tables(path: &Path) -> Result<bool> {
    Ok(files::start_of(path)?.starts_with(&MAGIC))
}
