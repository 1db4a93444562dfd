//! The project as it was at a revision, with the settings that it had then.

mod repository;
mod revision;
mod tree;

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use enfilade_bake::files::{Error, Project, Recordings};
use enfilade_bake::{Input, Settings};

use super::version::Files;
use repository::{Answer, Repository};
pub use revision::Revision;
use tree::Tree;

/// `REV:PATH`; or at `REV` the subject, or else the settings' inputs.
pub(super) fn read(name: &str, subject: Option<&Path>) -> Answer<Files> {
    let (revision, id, path) = split(name)?;
    let tree = Tree::open(id.clone())?;
    let name_of = |path: &Path| format!("git:{revision}:{}", Project::name_of(path));
    let unread = |path: &Path, why| format!("cannot read {}: {why}", name_of(path));
    // A CSV file's sheet is named after what follows the last slash.
    let input = |path: &Path, bytes| {
        Input::new(format!("git:{revision}:./{}", Project::name_of(path)), bytes)
    };

    let settings_file = Project::settings_file().unwrap_or(Settings::FILE_NAME.into());
    let then = tree.read(&settings_file).map(|bytes| input(&settings_file, bytes));
    let mut settings = match then.map(|file| Settings::parse(&file.name, &file.bytes)) {
        Ok(Ok(settings)) => settings,
        Ok(Err(problems)) => return Ok(Err(problems)),
        // Settings that were never committed still say how the sheets are read.
        Err(_) => Project::open(&[".".into()]).map_err(|error| error.to_string())?.settings,
    };
    let root = settings_file.parent().unwrap_or("".as_ref());
    // A team may keep its recordings out of git, and then today's file is the only one.
    settings.recordings = Recordings::new(root, move |path| {
        let then = Tree::open(id.clone()).and_then(|tree| tree.read(path));
        then.or_else(|why| Recordings::read_file(path).or(Err(why)))
    });
    let paths: Vec<PathBuf> = path.or(subject).map_or_else(
        || settings.inputs.iter().map(|input| root.join(input)).collect(),
        |path| vec![path.into()],
    );
    if paths.is_empty() {
        return Err(Error::NoInputs.to_string());
    }

    let (mut inputs, mut seen) = (Vec::new(), HashSet::new());
    for path in &paths {
        for file in tree.sheets(path).map_err(|why| unread(path, why))? {
            if seen.insert(tree.resolve(&file).map_err(|why| unread(&file, why))?) {
                inputs.push(input(&file, tree.read(&file).map_err(|why| unread(&file, why))?));
            }
        }
    }
    Ok(Ok((inputs, settings)))
}

/// The revision in a name, its object, and the path after it. Either may have colons of its own, as
/// `main@{10:30}` has, so git is asked where the revision ends.
fn split(name: &str) -> Answer<(&str, String, Option<&Path>)> {
    let colons = name.match_indices(':').map(|(at, _)| at).filter(|&at| at > 0);
    let mut ends = Vec::from_iter(colons.chain([name.len()]));
    // `:/text` finds a commit by its message, which any start of the text would fit too.
    if name.starts_with(":/") {
        ends.reverse();
    }
    let mut complaint = String::new();
    for end in ends {
        let revision = &name[..end];
        match Repository::Here.object(revision) {
            Ok(id) => return Ok((revision, id, name.get(end + 1..).map(Path::new))),
            Err(why) if complaint.is_empty() => complaint = why,
            Err(_) => {}
        }
    }
    Err(format!("git does not know the revision {name:?}: {complaint}"))
}
