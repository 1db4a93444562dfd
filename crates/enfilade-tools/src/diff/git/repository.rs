//! The questions that are put to git.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

/// An answer, or why there is none.
pub(super) type Answer<T> = Result<T, String>;

#[derive(Clone)]
pub(super) enum Repository {
    /// The one that the working folder is in.
    Here,
    /// The one that another folder is in, such as a submodule.
    At(PathBuf),
}

/// One item of a folder at a revision.
#[derive(Clone)]
pub(super) struct Entry {
    pub kind: EntryKind,
    pub id: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum EntryKind {
    File,
    Folder,
    Link,
    Submodule,
}

impl Repository {
    /// The id of a revision's root folder.
    pub(super) fn object(&self, revision: &str) -> Answer<String> {
        let parse = |name: &str| self.line(&["rev-parse", "--verify", "--end-of-options", name]);
        // In one step, the suffix would become part of the text of `:/text`.
        parse(&format!("{}^{{tree}}", parse(revision)?))
    }

    /// How many folders the working folder is below the root.
    pub(super) fn depth(&self) -> Answer<usize> {
        Ok(self.line(&["rev-parse", "--show-cdup"])?.matches("..").count())
    }

    /// The names and entries in a folder or a commit.
    pub(super) fn list(&self, id: &str) -> Answer<Vec<(String, Entry)>> {
        let listing = self.run(&["ls-tree", "-z", "--full-tree", id], b"")?;
        let entry = |line: &str| {
            let (about, name) = line.split_once('\t')?;
            let kind = match about.split(' ').next()? {
                "040000" => EntryKind::Folder,
                "120000" => EntryKind::Link,
                "160000" => EntryKind::Submodule,
                _ => EntryKind::File,
            };
            Some((name.into(), Entry { kind, id: about.rsplit(' ').next()?.into() }))
        };
        Ok(String::from_utf8_lossy(&listing).split_terminator('\0').filter_map(entry).collect())
    }

    /// Where a link leads.
    pub(super) fn target(&self, id: &str) -> Answer<PathBuf> {
        self.line(&["cat-file", "blob", id]).map(PathBuf::from)
    }

    /// A file's contents. Its path from the root decides which filter fetches a large one.
    pub(super) fn read(&self, id: &str, path: &str) -> Answer<Vec<u8>> {
        let bytes = self.run(&["cat-file", "blob", id], b"")?;
        if !bytes.starts_with(b"version https://git-lfs") {
            return Ok(bytes);
        }
        // If Git LFS cannot get the file, the bake says that it is a pointer.
        let filtered = self.run(&["cat-file", "--filters", &format!("--path={path}"), id], b"");
        let filtered = filtered.ok().filter(|contents| *contents != bytes);
        Ok(filtered.or_else(|| self.run(&["lfs", "smudge"], &bytes).ok()).unwrap_or(bytes))
    }

    pub(super) fn line(&self, arguments: &[&str]) -> Answer<String> {
        Ok(String::from_utf8_lossy(&self.run(arguments, b"")?).trim_end_matches('\n').into())
    }

    /// What git prints, or the first line of its complaint.
    fn run(&self, arguments: &[&str], input: &[u8]) -> Answer<Vec<u8>> {
        let mut command = Command::new("git");
        // In a hook, these would make git take any folder for the root of the hook's repository.
        command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE").env_remove("GIT_INDEX_FILE");
        if let Self::At(folder) = self {
            command.arg("-C").arg(folder);
        }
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
}
