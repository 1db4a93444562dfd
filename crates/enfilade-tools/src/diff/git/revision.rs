//! The commit from which some files were checked out.

use std::path::{self, PathBuf};

use serde::Serialize;

use super::repository::Repository;

#[derive(Debug, Serialize)]
pub struct Revision {
    /// Abbreviated.
    id: String,
    /// Such as `2024-03-01`.
    date: String,
    subject: String,
    /// Whether any of the files differs from the commit, or is not in it.
    is_modified: bool,
}

impl Revision {
    /// That of the first file's repository. `None` without git, a repository or a commit.
    pub fn of(files: &[PathBuf]) -> Option<Self> {
        let files = Vec::from_iter(files.iter().filter_map(|file| path::absolute(file).ok()));
        let repository = Repository::At(files.first()?.parent()?.into());
        let commit = repository.line(&["log", "-1", "--no-show-signature", "--format=%h %cs %s"]);
        let commit = commit.ok()?;
        let mut parts = commit.splitn(3, ' ').map(String::from);

        let names = Vec::from_iter(files.iter().map(|file| file.to_string_lossy()));
        let mut status = vec!["--no-optional-locks", "--literal-pathspecs", "status"];
        status.extend(["--porcelain", "--untracked-files=all", "--ignored", "--"]);
        status.extend(names.iter().map(|name| &**name));
        // Git refuses a file outside the repository, which is not in the commit either.
        let is_modified = !repository.line(&status).is_ok_and(|changes| changes.is_empty());
        Some(Self { id: parts.next()?, date: parts.next()?, subject: parts.next()?, is_modified })
    }
}
