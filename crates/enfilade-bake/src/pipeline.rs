//! The one way in: read, find, resolve, validate, write, balance.

use std::sync::Arc;

use enfilade_runtime::tables::Field;
use enfilade_runtime::{LoadError, Tables};
use enfilade_sim::Encounter;

use crate::diagnostic::Report;
use crate::schema::{Declaration, Schema, declarations};
use crate::sources::Sources;
use crate::{
    Balance, Code, Diagnostic, ExportFormat, Settings, Summary, Table, balance, find, read,
    resolve, validate, write,
};

/// The bytes of a workbook or a CSV file, and what diagnostics should call it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// Usually its path. A CSV file's sheet is named after its stem.
    pub name: String,
    /// Its contents, which also decide its format.
    pub bytes: Vec<u8>,
}

impl Input {
    /// An input with this name and these contents.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into() }
    }
}

/// How to bake. The default suits a project without a settings file.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct Options {
    /// The project's settings.
    pub settings: Settings,
    /// Formats that the tables must be fit for, besides those of the settings.
    pub exports: Vec<ExportFormat>,
    /// What to do about balance tests.
    pub balance: Balance,
    #[doc(hidden)]
    pub keep_sources: bool,
    /// Called with a few words as each stage starts, for a progress display.
    pub progress: Option<Progress>,
}

/// Hears what a bake is doing.
pub type Progress = Arc<dyn Fn(&str) + Send + Sync>;

impl Options {
    pub(crate) fn tell(&self, stage: &str) {
        self.progress.iter().for_each(|progress| progress(stage));
    }
}

/// All that a bake gives: it goes on past a problem, to find the others.
#[derive(Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// The result, unless the inputs have errors.
    pub baked: Option<Baked>,
    /// Every error and warning, in reading order.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read, skipped and assumed.
    pub summary: Summary,
}

/// Tables that passed every check.
#[derive(Debug)]
#[non_exhaustive]
pub struct Baked {
    /// The contents of the `.enf` file.
    pub bytes: Vec<u8>,
    /// Those bytes as the game will see them.
    pub tables: Tables,
    /// The Encounters table, which is not in the baked file.
    pub encounters: Vec<Encounter>,
    #[doc(hidden)]
    pub sources: Option<Sources>,
    declared: Vec<Declaration>,
}

impl Baked {
    /// A table's fields, the team's own last. Of those, a baked file knows only the name, type and
    /// unit.
    pub fn fields(&self, table: Table) -> Vec<Field<'_>> {
        match table.baked().filter(|_| self.declared.is_empty()) {
            Some(kind) => self.tables.view(kind).fields().collect(),
            None => Schema::with(&self.declared).fields(table).to_vec(),
        }
    }

    /// Takes up a file that was baked earlier.
    pub fn load(bytes: Vec<u8>) -> Result<Self, LoadError> {
        Ok(Self {
            tables: Tables::load(&bytes)?,
            bytes,
            encounters: Vec::new(),
            sources: None,
            declared: Vec::new(),
        })
    }
}

impl From<Baked> for Outcome {
    fn from(baked: Baked) -> Self {
        Self { baked: Some(baked), ..Vec::new().into() }
    }
}

impl From<Vec<Diagnostic>> for Outcome {
    fn from(diagnostics: Vec<Diagnostic>) -> Self {
        Self { baked: None, diagnostics, summary: Summary::default() }
    }
}

/// Reads some files as one project, checks it, and bakes it.
///
/// ```
/// use enfilade_bake::{Input, Options, bake};
///
/// let csv = "Name,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
///            EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag\n\
///            rifleman,9,2000 cm,2,0.75,33%,0.5,75 ms";
/// let outcome = bake(&[Input::new("enemies.csv", csv)], &Options::default());
/// let tables = outcome.baked.unwrap().tables;
/// assert_eq!(tables.archetypes().by_name("Rifleman").unwrap().max_fire_distance, Some(20.0));
/// ```
pub fn bake(inputs: &[Input], options: &Options) -> Outcome {
    let mut report = Report::default();
    let baked = run(inputs, options, &mut report).filter(|_| !report.has_errors());
    let (diagnostics, summary) = report.finish(&options.settings.allow);
    Outcome { baked, diagnostics, summary }
}

fn run(inputs: &[Input], options: &Options, report: &mut Report) -> Option<Baked> {
    let settings = &options.settings;
    let mut sheets = read::read(inputs, options, report);
    find::report_unused_settings(settings, report);

    // The Fields table says what the other sheets' headers are, so it goes through first.
    let built_in = Schema::built_in();
    let context = find::Context::new(&built_in, settings);
    let mut field_sheets = Vec::from_iter(sheets.extract_if(.., |it| context.declares_fields(it)));
    let field_blocks = find::find(&mut field_sheets, &context, report);
    let mut fields = resolve::resolve(&field_blocks, &built_in, settings, report);
    validate::validate(&mut fields, report);
    let declared = declarations(&fields[Table::Fields], settings, report);

    let schema = Schema::with(&declared);
    let context = find::Context::new(&schema, settings);
    let blocks = find::find(&mut sheets, &context, report);
    let rows: usize = blocks.iter().map(|block| block.lines.len()).sum();
    options.tell(&format!("checking {rows} rows"));
    let mut tables = resolve::resolve(&blocks, &schema, settings, report);
    validate::validate(&mut tables, report);
    validate::require_archetypes(&tables, report);
    tables.note_default_pool(report);
    if report.has_errors() {
        return None;
    }

    let refuse =
        |error| Diagnostic::new(Code::TooLarge, format!("the tables would not load: {error}"));
    let mut baked = Baked::load(write::write(&tables)).map_err(|it| report.add(refuse(it))).ok()?;
    baked.declared = declared.clone();
    let exports = settings.exports.iter().map(|&(format, _)| format).chain(options.exports.clone());
    validate::exportable::check(&baked, &Vec::from_iter(exports), &tables, &fields, report);
    baked.encounters = balance::encounters(&tables, &baked.tables, options, report);
    baked.sources = options.keep_sources.then(|| Sources::of(&tables, settings));
    Some(baked)
}
