//! The three versions of a merge.

use std::fs;
use std::path::{Path, PathBuf};

use enfilade_bake::diagnostic::Report;
use enfilade_bake::files::Project;
use enfilade_bake::pipeline::{bake_sheets, choose_sheets};
use enfilade_bake::sources::Sources;
use enfilade_bake::{Diagnostic, Input, Options, Outcome, Settings};
use enfilade_sheet::{Cell, Grid, Sheet};

use super::OURS;
use crate::diff::Version;
use crate::load;

pub(super) struct Side {
    pub inputs: Vec<Input>,
    pub settings: Settings,
    /// `None` if it does not bake.
    pub version: Option<Version>,
    pub problems: Vec<Diagnostic>,
}

/// Every sheet of each of a version's inputs, switched off or not.
pub(super) type AllSheets = Result<Vec<Vec<Sheet>>, Vec<Diagnostic>>;

pub struct Sides {
    pub(super) sides: [Side; 3],
    pub(super) sheets: [AllSheets; 3],
    /// They are versions of one file, each among the project's other files as those now are.
    pub(super) are_parts: bool,
    /// The file that holds our version, where that is not the one that it is named after.
    pub(super) copy: Option<PathBuf>,
}

impl Sides {
    /// From the names of base, ours and theirs, which [`Version::load`] would take. If they are copies,
    /// as git gives a merge driver, `real_path` is the file's own.
    pub fn load(
        names: [&Path; 3],
        real_path: Option<&Path>,
        options: &Options,
    ) -> Result<Result<Self, Vec<Diagnostic>>, String> {
        let subject =
            [names[OURS]].into_iter().chain(names).find(|name| Version::is_plain_path(name));
        let mut read = Vec::new();
        for name in names {
            match Version::read(name, subject)? {
                Ok(version) => read.push(version),
                Err(problems) => return Ok(Err(problems)),
            }
        }
        let is_one_file = read.iter().all(|(inputs, _)| inputs.len() == 1)
            && names[OURS].is_file()
            && subject == Some(names[OURS]);
        let project = Project::open(&[]).and_then(|project| project.read()).unwrap_or_default();
        let real_name = is_one_file
            .then(|| real_name(names[OURS], &read[OURS].0[0], real_path, &project))
            .flatten();
        let is_in_project = project.iter().any(|input| Some(&input.name) == real_name.as_ref());

        let sides = read.into_iter().map(|(mut inputs, settings)| {
            if let Some(name) = &real_name {
                let own = Input::new(name, inputs.remove(0).bytes);
                let among =
                    project.iter().map(|input| if input.name == *name { &own } else { input });
                inputs = if is_in_project { among.cloned().collect() } else { vec![own] };
            }
            Side::new(inputs, &Options { settings, keep_sources: true, ..options.clone() })
        });
        let [base, ours, theirs] =
            Vec::from_iter(sides).try_into().map_err(|_| "a merge takes three versions")?;
        Ok(Ok(Self {
            sides: [base.0, ours.0, theirs.0],
            sheets: [base.1, ours.1, theirs.1],
            are_parts: is_in_project && project.len() > 1,
            copy: real_name.map(|_| names[OURS].into()),
        }))
    }
}

/// What the project, or else `real_path`, calls our file. A copy that git made has no extension, and is
/// known by its contents.
fn real_name(
    path: &Path,
    ours: &Input,
    real_path: Option<&Path>,
    project: &[Input],
) -> Option<String> {
    let identity = fs::canonicalize(real_path.unwrap_or(path)).ok();
    let is_copy = real_path.is_none() && path.extension().is_none();
    let own = project.iter().find(|input| match is_copy {
        true => input.bytes == ours.bytes,
        false => identity.is_some() && fs::canonicalize(&input.name).ok() == identity,
    });
    own.map(|input| input.name.clone()).or(real_path.map(Project::name_of))
}

fn all_sheets(inputs: &[Input], options: &Options) -> AllSheets {
    let of_input = |input: &Input| {
        options.tell(&format!("reading {}", input.name));
        let sheets = input.all_sheets(&options.settings);
        let sheets = sheets.map_err(|refusal| vec![input.refused(refusal)])?;
        if let Some(sheet) = sheets.iter().find(|sheet| sheet.grid.overflowed) {
            let message = format!("{} is too large to merge", sheet.title());
            return Err(vec![Diagnostic::new(enfilade_bake::Code::TooLarge, message)]);
        }
        Ok(sheets)
    };
    inputs.iter().map(of_input).collect()
}

impl Side {
    /// Each file is read once, for both the bake and the merge.
    fn new(inputs: Vec<Input>, options: &Options) -> (Self, AllSheets) {
        let sheets = all_sheets(&inputs, options);
        let Outcome { baked, diagnostics, .. } = match &sheets {
            Ok(files) if !inputs.iter().any(load::is_baked) => {
                let mut report = Report::default();
                let read =
                    choose_sheets(&inputs, |at| Some(files[at].clone()), options, &mut report);
                bake_sheets(read, &[], options, report)
            }
            _ => load::bake(inputs.clone(), options),
        };
        let (settings, version) = (options.settings.clone(), baked.map(Version::of));
        (Self { inputs, settings, version, problems: diagnostics }, sheets)
    }

    pub(super) fn is_baked(&self) -> bool {
        self.version.as_ref().is_some_and(|version| version.is_baked)
    }

    /// Its baked values as sheets, which is all that can be held against a baked file.
    pub(super) fn values(&self) -> Result<Vec<Sheet>, Vec<Diagnostic>> {
        let sources =
            Sources::of_baked(&self.version.as_ref().ok_or_else(|| self.problems.clone())?.tables);
        let rows = Vec::from_iter(sources.all_rows());
        let sheets = rows.chunk_by(|a, b| a.0 == b.0).map(|rows| {
            let mut grid = Grid::default();
            let header = rows[0].1.values().map(|value| &*value.field).collect();
            let lines =
                rows.iter().map(|(_, row)| Vec::from_iter(row.values().map(|value| &*value.text)));
            for (line, texts) in (0..).zip([header].into_iter().chain(lines)) {
                for (column, text) in (0..).zip(texts) {
                    let cell = Cell::typed((line, column).into(), text);
                    grid.push(cell.position, cell.content, Default::default());
                }
            }
            Sheet::new(&rows[0].0.json_name(), grid)
        });
        Ok(sheets.collect())
    }
}
