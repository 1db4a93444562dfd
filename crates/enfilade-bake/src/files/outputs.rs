//! The files that a project writes, and those that it must never write over.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::folder::is_sheet_name;
use super::project::identity;
use super::{Error, Project, lock};
use crate::baked::Baked;
use crate::export::export;
use crate::schema::UNREAL_KEY;
use crate::settings::ExportFormat;

impl Project {
    /// Refuses to write a baked file or a report over an input, the settings, or any sheet.
    pub fn guard(&self, output: &Path) -> Result<(), Error> {
        self.guard_unless(output, !is_sheet_name(&identity(output)))
    }

    fn guard_unless(&self, output: &Path, is_ours: bool) -> Result<(), Error> {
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

    /// The paths and contents of an export into a folder. Nothing is written yet.
    pub fn export(
        &self,
        baked: &Baked,
        format: ExportFormat,
        folder: &Path,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>, Error> {
        let mut outputs = Vec::new();
        for file in export(baked, format).map_err(Error::Refused)? {
            let path = folder.join(&file.name);
            let existing = lock::peek(&path, || fs::read(&path))?;
            let old = existing.as_deref().map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
            if file.is_idle && old.is_none() {
                continue;
            }
            let is_an_export = old.as_ref().is_none_or(|old| {
                old.is_empty() || old.trim_start_matches('"').starts_with(UNREAL_KEY)
            });
            self.guard_unless(&path, is_an_export || !is_sheet_name(&path))?;
            // Version control may have changed the line endings, which makes no file stale.
            let is_current = old.is_some_and(|old| {
                old.replace("\r\n", "\n") == file.text.trim_start_matches('\u{feff}')
            });
            outputs.push((path, existing.filter(|_| is_current).unwrap_or(file.text.into_bytes())));
        }
        Ok(outputs)
    }
}
