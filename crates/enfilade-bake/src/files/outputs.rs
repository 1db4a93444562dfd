//! The files that a project must never write over.

use std::collections::HashSet;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::folder::is_sheet_name;
use super::project::identity;
use super::{Error, Project};

const IS_AN_INPUT: &str = "it is an input or a sheet, and those are never written to";
const IS_SHARED: &str = "another output has that path too, or the same but for letter case";

impl Project {
    /// Refuses to write a baked file or a report over an input, the settings, any sheet, or another
    /// of the project's outputs.
    pub fn guard(&self, output: &Path) -> Result<(), Error> {
        if is_sheet_name(&identity(output)) {
            return Err(refusal(output, IS_AN_INPUT));
        }
        self.guard_inputs(&[output])?;
        let target = place(output);
        let is_code = self.exports.iter().any(|(format, folder)| {
            format.code_file().is_some_and(|name| target == place(&folder.join(name)))
        });
        let differs_in_case =
            target == place(&self.output) && resolved(output) != resolved(&self.output);
        if is_code || differs_in_case { Err(refusal(output, IS_SHARED)) } else { Ok(()) }
    }

    /// Refuses the settings, an input, and a sheet in a folder that is an input. The inputs of the
    /// settings count even when the command names others.
    pub fn guard_inputs(&self, outputs: &[&Path]) -> Result<(), Error> {
        let root = self.settings_file.as_deref().and_then(Path::parent).unwrap_or("".as_ref());
        let mut inputs = self.files().unwrap_or_default();
        inputs.extend(self.settings.inputs.iter().map(|input| root.join(input)));
        inputs.extend(self.inputs.iter().chain(&self.settings_file).cloned());
        inputs.extend(self.settings.recordings.paths());
        let inputs = HashSet::<_>::from_iter(inputs.iter().map(|input| place(input)));
        for output in outputs {
            let folder = place(output.parent().unwrap_or(output));
            if inputs.contains(&place(output)) || inputs.contains(&folder) && is_sheet_name(output)
            {
                return Err(refusal(output, IS_AN_INPUT));
            }
        }
        Ok(())
    }
}

/// Refuses to write over a file that the command reads besides its project.
pub fn guard_input(input: &Path, output: &Path) -> Result<(), Error> {
    if place(input) == place(output) { Err(refusal(output, IS_AN_INPUT)) } else { Ok(()) }
}

/// Refuses two outputs with one path, of which only the later would be left.
pub fn guard_apart<'a>(outputs: impl IntoIterator<Item = &'a PathBuf>) -> Result<(), Error> {
    let mut taken = HashSet::new();
    let again = outputs.into_iter().find(|output| !taken.insert(place(output)));
    again.map_or(Ok(()), |output| Err(refusal(output, IS_SHARED)))
}

fn refusal(output: &Path, reason: &str) -> Error {
    Error::Write(output.into(), io::Error::other(format!("{reason}; choose another place")))
}

/// The same for all paths that are one file on a disk that ignores case. Someone on the team has
/// such a disk, even if this is not one.
fn place(path: &Path) -> PathBuf {
    enfilade_sheet::composed(&resolved(path).to_string_lossy()).to_lowercase().into()
}

/// The absolute path with no links or `..`, of a file that need not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut resolved = identity(".".as_ref());
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir => drop(resolved.pop()),
            Component::Normal(name) => resolved = identity(&resolved.join(name)),
            Component::Prefix(_) | Component::RootDir => resolved.push(part),
        }
    }
    resolved
}
