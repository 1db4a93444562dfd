//! The files that a project must never write over.

use std::io;
use std::path::{Path, PathBuf};

use super::folder::is_sheet_name;
use super::project::identity;
use super::{Error, Project};

impl Project {
    /// Refuses to write a baked file or a report over an input, the settings, or any sheet.
    pub fn guard(&self, output: &Path) -> Result<(), Error> {
        self.guard_unless(output, !is_sheet_name(&identity(output)))
    }

    /// The same for an output that may be a sheet, if it `is_ours`.
    pub fn guard_unless(&self, output: &Path, is_ours: bool) -> Result<(), Error> {
        let target = identity(output);
        let folder = identity(&std::path::absolute(output).unwrap_or_default().with_file_name(""));
        let is_read = |path: &PathBuf| {
            identity(path) == target || identity(path) == folder && is_sheet_name(output)
        };
        let files = self.files().unwrap_or_default();
        if !is_ours || self.inputs.iter().chain(&files).chain(&self.settings_file).any(is_read) {
            let reason =
                "it is an input or a sheet, and those are never written to; choose another place";
            return Err(Error::Write(output.into(), io::Error::other(reason)));
        }
        Ok(())
    }
}
