//! `init`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use enfilade_bake::Settings;
use enfilade_bake::files::{Error, Project};

use crate::arguments::{Ci, Init};
use crate::failure::{Failure, Result};
use crate::output::terminal;
use crate::starter;

pub(super) fn run(arguments: &Init) -> Result {
    let workbook = starter::workbook().map_err(|error| Failure::call(error.to_string()))?;
    let path = |name: &str| arguments.dir.join(name);
    create(&path("data/enemies.xlsx"), &workbook)?;
    create(&path(Settings::FILE_NAME), include_bytes!("../starter/enfilade.toml"))?;
    create(&path("enfilade.schema.json"), Settings::json_schema().as_bytes())?;
    for command in ["bake", "play"] {
        let [batch, shell] =
            [include_str!("../starter/script.bat"), include_str!("../starter/script.command")]
                .map(|script| script.replace("{command}", command));
        let batch = Vec::from_iter(batch.lines()).join("\r\n") + "\r\n";
        create(&path(&format!("{command}.bat")), batch.as_bytes())?;
        create(&path(&format!("{command}.command")), shell.as_bytes())?;
    }
    if arguments.ci == Some(Ci::Github) {
        create_workflow(&arguments.dir)?;
        terminal::status(
            "next",
            "fill in ENFILADE_GIT and ENFILADE_REV in the workflow, which builds Enfilade from git",
        );
    }
    terminal::status(
        "next",
        "edit data/enemies.xlsx, and run `enfilade play` or `enfilade bake` in that project's folder",
    );
    Ok(())
}

/// GitHub reads only the workflows at a repository's root.
fn create_workflow(project: &Path) -> Result {
    let whole = fs::canonicalize(project).map_err(|error| Error::Write(project.into(), error))?;
    let depth = whole.ancestors().position(|folder| folder.join(".git").exists()).unwrap_or(0);
    let folders = Vec::from_iter(whole.iter().map(|name| name.to_string_lossy()));
    let from_root = [&[".".into()], &folders[folders.len() - depth..]].concat().join("/");
    // A string in JSON is one in YAML too.
    let from_root = serde_json::Value::from(from_root).to_string();
    let workflow = include_str!("../starter/workflow.yml").replace("\"{project}\"", &from_root);
    let root = if depth == 0 { project } else { whole.ancestors().nth(depth).unwrap_or(project) };
    let mut path = root.join(".github/workflows/enfilade.yml");
    let is_anothers = fs::read_to_string(&path).is_ok_and(|old| !old.contains(&from_root));
    if depth > 0 && is_anothers {
        path.set_file_name(format!("enfilade-{}.yml", folders[folders.len() - depth..].join("-")));
    }
    create(&path, workflow.as_bytes())
}

pub(super) fn create(path: &Path, bytes: &[u8]) -> Result {
    let failed = |error: io::Error| Error::Write(path.into(), error);
    fs::create_dir_all(path.parent().unwrap_or(path)).map_err(failed)?;
    let mut options = File::options();
    #[cfg(unix)]
    if bytes.starts_with(b"#!") {
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    }
    match options.write(true).create_new(true).open(path) {
        Ok(mut file) => {
            // Half a file would be kept by the next `init`.
            file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path))).map_err(failed)?;
            terminal::status("wrote", &Project::name_of(path));
        }
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            terminal::status(
                "kept",
                &format!("{}, which is there already", Project::name_of(path)),
            );
        }
        Err(error) => return Err(failed(error).into()),
    }
    Ok(())
}
