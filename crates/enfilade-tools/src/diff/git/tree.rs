//! The files of one revision, found as they would be in a checkout of it: through links, and in
//! submodules at the commits that it pins.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use enfilade_bake::files::{Project, sheets_among};

use super::repository::{Answer, Entry, EntryKind, Repository};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) struct Tree {
    id: String,
    here: PathBuf,
    root: PathBuf,
    /// Those that git has listed, by their resolved paths.
    folders: RefCell<HashMap<PathBuf, Rc<Folder>>>,
}

struct Folder {
    repository: Repository,
    /// The root of that repository.
    root: PathBuf,
    entries: BTreeMap<PathBuf, Entry>,
}

impl Tree {
    pub(super) fn open(id: String) -> Answer<Self> {
        let here = std::env::current_dir().map_err(|error| error.to_string())?;
        let root = here.ancestors().nth(Repository::Here.depth()?).unwrap_or(&here).into();
        Ok(Self { id, here, root, folders: RefCell::default() })
    }

    /// The sheets in a folder; or the path itself, if it is no folder.
    pub(super) fn sheets(&self, path: &Path) -> Answer<Vec<PathBuf>> {
        let Some(folder) = self.folder(&self.resolve(path)?)? else { return Ok(vec![path.into()]) };
        let files = folder.entries.keys().map(|name| path.join(name)).collect();
        let mut sheets = Vec::new();
        for sheet in sheets_among(files, |file| Answer::Ok(self.read(file).unwrap_or_default()))? {
            if self.folder(&self.resolve(&sheet)?)?.is_none() {
                sheets.push(sheet);
            }
        }
        Ok(sheets)
    }

    pub(super) fn read(&self, path: &Path) -> Answer<Vec<u8>> {
        let path = self.resolve(path)?;
        let Ok(name) = path.strip_prefix(&self.root).map(Project::name_of) else {
            return Err(format!("{} is outside the repository", path.display()));
        };
        let (folder, entry) =
            self.entry(&path)?.ok_or_else(|| format!("that revision has no {name}"))?;
        let inner = path.strip_prefix(&folder.root).unwrap_or(&path);
        folder.repository.read(&entry.id, &Project::name_of(inner))
    }

    /// The absolute path, with no link or `..` in it.
    pub(super) fn resolve(&self, path: &Path) -> Answer<PathBuf> {
        self.follow(self.here.clone(), path, &mut 0)
    }

    fn follow(&self, mut at: PathBuf, path: &Path, links: &mut usize) -> Answer<PathBuf> {
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir => drop(at.pop()),
                Component::Prefix(_) | Component::RootDir => at.push(part),
                Component::Normal(name) => match self.link(&at.join(name))? {
                    Some(_) if *links == MOST_LINKS => return Err("its links form a loop".into()),
                    Some(target) => {
                        *links += 1;
                        at = self.follow(at, &target, links)?;
                    }
                    None => at.push(name),
                },
            }
        }
        Ok(at)
    }

    fn link(&self, path: &Path) -> Answer<Option<PathBuf>> {
        match self.entry(path)? {
            Some((folder, Entry { kind: EntryKind::Link, id })) => {
                folder.repository.target(&id).map(Some)
            }
            Some(_) => Ok(None),
            // A link that git does not have may still lead to a file that it does.
            None => Ok(fs::read_link(path).ok()),
        }
    }

    /// What is at a resolved path, and the folder that it is in.
    fn entry(&self, path: &Path) -> Answer<Option<(Rc<Folder>, Entry)>> {
        let Some((parent, name)) = path.parent().zip(path.file_name()) else { return Ok(None) };
        let found = |folder: Rc<Folder>| {
            let entry = folder.entries.get(Path::new(name))?.clone();
            Some((folder, entry))
        };
        Ok(self.folder(parent)?.and_then(found))
    }

    /// The folder at a resolved path, if the revision has one there.
    fn folder(&self, path: &Path) -> Answer<Option<Rc<Folder>>> {
        if let Some(known) = self.folders.borrow().get(path) {
            return Ok(Some(known.clone()));
        }
        let folder = match self.entry(path)? {
            _ if path == self.root => Folder::list(Repository::Here, path, &self.id)?,
            Some((parent, Entry { kind: EntryKind::Folder, id })) => {
                Folder::list(parent.repository.clone(), &parent.root, &id)?
            }
            Some((_, Entry { kind: EntryKind::Submodule, id })) => {
                Folder::list(Repository::At(path.into()), path, &id).map_err(|_| {
                    let name = Project::name_of(path.strip_prefix(&self.root).unwrap_or(path));
                    format!(
                        "the submodule {name} does not have the commit {id:.12}; run \
                         `git submodule update --init`, and `git fetch` in it"
                    )
                })?
            }
            _ => return Ok(None),
        };
        let folder = Rc::new(folder);
        self.folders.borrow_mut().insert(path.into(), folder.clone());
        Ok(Some(folder))
    }
}

impl Folder {
    fn list(repository: Repository, root: &Path, id: &str) -> Answer<Self> {
        let entries = repository.list(id)?.into_iter().map(|(name, entry)| (name.into(), entry));
        Ok(Self { entries: entries.collect(), repository, root: root.into() })
    }
}
