//! Finds a project's settings and inputs.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use enfilade_sheet::{Refusal, limits};

use super::{Error, Recordings, folder, lock};
use crate::read::{Input, refused};
use crate::settings::{ExportFormat, Settings};

/// The files of one project, as paths from the working folder.
#[derive(Clone, Debug)]
pub struct Project {
    /// The settings, or the defaults if there is no settings file.
    pub settings: Settings,
    /// The settings file.
    pub(super) settings_file: Option<PathBuf>,
    /// Workbooks, CSV files and folders.
    pub inputs: Vec<PathBuf>,
    /// Where the baked file goes: as the settings say, or else beside the first input.
    pub output: PathBuf,
    /// The exports that every bake keeps current, and their folders.
    pub exports: Vec<(ExportFormat, PathBuf)>,
}

impl Project {
    /// The project of the working folder, whose settings are there or in a folder above.
    /// Any `inputs` replace those of the settings.
    pub fn open(inputs: &[PathBuf]) -> Result<Self, Error> {
        let settings_file = Self::settings_file();
        let mut settings = match &settings_file {
            Some(file) => {
                let bytes = lock::wait_out(|| fs::read(file)).map_err(Error::reading(file))?;
                Settings::parse(&Self::name_of(file), &bytes).map_err(Error::Refused)?
            }
            None => Settings::default(),
        };

        let root = settings_file.as_deref().and_then(Path::parent).unwrap_or("".as_ref());
        settings.folder = Some(root.into());
        settings.recordings = Recordings::new(root, Recordings::read_file);
        let own = Vec::from_iter(settings.inputs.iter().map(|input| root.join(input)));
        // Baking some other workbook must not overwrite the project's tables or exports.
        let files =
            |paths: &[PathBuf]| HashSet::<_>::from_iter(paths.iter().map(|it| identity(it)));
        let is_own = inputs.is_empty() || own.is_empty() || files(inputs) == files(&own);
        let inputs = if inputs.is_empty() { own } else { inputs.to_vec() };
        let first = inputs.first().ok_or(Error::NoInputs)?;
        let output = match settings.output.as_ref().filter(|_| is_own) {
            Some(output) => root.join(output),
            None => beside(first),
        };
        settings.exports.retain(|_| is_own);
        let exports =
            settings.exports.iter().map(|(format, folder)| (*format, root.join(folder))).collect();
        Ok(Self { settings, settings_file, inputs, output, exports })
    }

    /// A new project of these inputs, for `adopt`, which ignores any settings file. The `.txt`
    /// tables that their folder would pass over are listed as inputs too.
    pub fn adopting(inputs: &[PathBuf]) -> Result<Self, Error> {
        let output = beside(inputs.first().ok_or(Error::NoInputs)?);
        let (settings, settings_file, exports) = Default::default();
        let mut project = Self { settings, settings_file, inputs: inputs.into(), output, exports };
        let read = HashSet::<_>::from_iter(project.files()?);
        for input in inputs.iter().filter(|input| input.is_dir()) {
            let tables = folder::text_tables(&folder::files(input)?, folder::start_of)?;
            project.inputs.extend(tables.into_iter().filter(|path| !read.contains(path)));
        }
        Ok(project)
    }

    /// The nearest settings file: in the working folder, or a folder above.
    pub fn settings_file() -> Option<PathBuf> {
        let depth = std::env::current_dir().map_or(1, |folder| folder.ancestors().count());
        let mut files = (0..depth).map(|up| Path::new(&"../".repeat(up)).join(Settings::FILE_NAME));
        files.find(|file| file.is_file())
    }

    /// The input files: each once, with folders expanded in order of name.
    pub fn files(&self) -> Result<Vec<PathBuf>, Error> {
        let mut files = Vec::new();
        for input in &self.inputs {
            if input.is_dir() {
                files.extend(folder::sheets_among(folder::files(input)?, folder::start_of)?);
            } else {
                files.push(input.clone());
            }
        }
        let mut seen = HashSet::new();
        files.retain(|file| seen.insert(identity(file)));
        Ok(files)
    }

    /// A path as diagnostics show it: with `/`, and without `./`.
    pub fn name_of(path: &Path) -> String {
        let plain: PathBuf = path.components().filter(|part| *part != Component::CurDir).collect();
        plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
    }

    /// Reads every input file.
    pub fn read(&self) -> Result<Vec<Input>, Error> {
        self.files()?.iter().map(|path| read(path)).collect()
    }
}

pub(super) fn read(path: &Path) -> Result<Input, Error> {
    let name = Project::name_of(path);
    let file = lock::wait_out(|| File::open(path)).map_err(Error::reading(path))?;
    let length = file.metadata().map_err(Error::reading(path))?.len();
    if length > limits::FILE_BYTES {
        return Err(Error::Refused(vec![refused(&name, Refusal::oversized())]));
    }
    // A pipe or a device has no length.
    let mut bytes = Vec::with_capacity(length as usize);
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(Error::reading(path))?;
    Ok(Input { name, bytes })
}

pub(super) fn identity(path: &Path) -> PathBuf {
    fs::canonicalize(path).unwrap_or_else(|_| path.into())
}

/// `enemies.enf` for `enemies.xlsx` or a folder `enemies`; for `.`, a file inside it.
fn beside(input: &Path) -> PathBuf {
    match input.file_name() {
        Some(_) if !input.is_dir() => input.with_extension("enf"),
        Some(_) => input.components().as_path().with_added_extension("enf"),
        None => input
            .join(identity(input).file_name().unwrap_or("enemies".as_ref()))
            .with_added_extension("enf"),
    }
}
