//! The project as it was at a revision, with the settings that it had then.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use enfilade_bake::files::{Error, Project};
use enfilade_bake::{Input, Options, Outcome, Settings};

use crate::failure::{Failure, Result};
use crate::load;

pub(super) fn bake(revision: &str, path: Option<&Path>, mut options: Options) -> Result<Outcome> {
    let commit =
        git(&["rev-parse", "--verify", "--end-of-options", &format!("{revision}^{{tree}}")], b"");
    let commit = commit.map_err(|why| {
        Failure::call(format!("git does not know the revision {revision:?}: {why}"))
    })?;
    let tree = Tree { id: String::from_utf8_lossy(&commit).trim().into(), revision };

    let settings_file = Project::settings_file().unwrap_or(Settings::FILE_NAME.into());
    let then = tree.read(&settings_file).ok().map(|file| Settings::parse(&file.name, &file.bytes));
    options.settings = match then {
        Some(Ok(settings)) => settings,
        Some(Err(problems)) => return Ok(problems.into()),
        // Settings that were never committed still say how the sheets are read.
        None => Project::open(&[".".into()])?.settings,
    };
    let root = settings_file.parent().unwrap_or("".as_ref());
    let inputs = path.map_or_else(
        || options.settings.inputs.iter().map(|it| root.join(it)).collect(),
        |it| vec![it.into()],
    );
    if inputs.is_empty() {
        return Err(Error::NoInputs.into());
    }
    let files = inputs.iter().flat_map(|input: &PathBuf| tree.files(input));
    Ok(load::bake(files.map(|file| tree.read(&file)).collect::<Result<_>>()?, &options))
}

struct Tree<'a> {
    id: String,
    revision: &'a str,
}

impl Tree<'_> {
    /// The sheets in a folder; or the path itself, if it is no folder.
    fn files(&self, path: &Path) -> Vec<PathBuf> {
        let listing =
            git(&["ls-tree", "-z", "--name-only", "--full-tree", &self.object(path)], b"");
        let Ok(listing) = listing else { return vec![path.into()] };
        let names = String::from_utf8_lossy(&listing);
        names
            .split_terminator('\0')
            .map(|name| path.join(name))
            .filter(|it| Project::is_sheet_name(it))
            .collect()
    }

    fn read(&self, path: &Path) -> Result<Input> {
        let name = format!("git:{}:{}", self.revision, Project::name_of(path));
        let unread = |why| Failure::call(format!("cannot read {name}: {why}"));
        let mut bytes = git(&["cat-file", "blob", &self.object(path)], b"").map_err(unread)?;
        if bytes.starts_with(b"version https://git-lfs") {
            // If Git LFS cannot get the file, the bake says that it is a pointer.
            let smudged = git(&["cat-file", "--filters", &self.object(path)], b"")
                .ok()
                .filter(|it| *it != bytes);
            bytes = smudged.or_else(|| git(&["lfs", "smudge"], &bytes).ok()).unwrap_or(bytes);
        }
        // A CSV file's sheet is named after what follows the last slash.
        Ok(Input::new(format!("git:{}:./{}", self.revision, Project::name_of(path)), bytes))
    }

    fn object(&self, path: &Path) -> String {
        format!("{}:./{}", self.id, Project::name_of(&from_here(path)))
    }
}

/// Git takes no absolute path after a revision.
fn from_here(path: &Path) -> PathBuf {
    let here = std::env::current_dir().unwrap_or_default();
    let mut ancestors = here.ancestors().enumerate().filter(|_| path.is_absolute());
    let relative = ancestors.find_map(|(up, folder)| {
        Some(Path::new(&"../".repeat(up)).join(path.strip_prefix(folder).ok()?))
    });
    relative.unwrap_or_else(|| path.into())
}

/// What git prints, or the first line of its complaint.
fn git(arguments: &[&str], input: &[u8]) -> std::result::Result<Vec<u8>, String> {
    let mut command = Command::new("git");
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let output = command.spawn().and_then(|mut child| {
        // A pointer is far smaller than a pipe's buffer, and git may not read it at all.
        child.stdin.take().into_iter().for_each(|mut stdin| drop(stdin.write_all(input)));
        child.wait_with_output()
    });
    let output = output.map_err(|error| format!("git could not be run ({error})"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint = complaint.lines().next().unwrap_or_default().trim_start_matches("fatal: ");
    if output.status.success() { Ok(output.stdout) } else { Err(complaint.into()) }
}
