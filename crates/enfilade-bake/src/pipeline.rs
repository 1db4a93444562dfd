//! The one way in: read, calculate, find, resolve, declare, validate, write.

use std::sync::Arc;

use enfilade_sheet::Sheet;

use crate::baked::Baked;
use crate::declare::{check_against, declarations};
use crate::diagnostic::{Code, Diagnostic, Report, Summary};
use crate::find::{Block, Retyped, Typing};
use crate::read::{self, Input};
use crate::resolve::Resolved;
use crate::schema::{BuiltIn, Declaration, Schema, Table};
use crate::settings::{ExportFormat, Settings};
use crate::sources::Sources;
use crate::{calculate, encounters, find, resolve, validate, write};

/// How to bake. The default suits a project without a settings file.
#[derive(Clone, Default)]
pub struct Options {
    /// The project's settings.
    pub settings: Settings,
    /// Formats that the tables must be fit for, besides those of the settings.
    pub exports: Vec<ExportFormat>,
    /// A later stage's own check, such as that of the exports.
    pub check: Option<Check>,
    /// Tables of the team's own whose sheets were left out on purpose. They are baked with no rows.
    pub left_out: Vec<Table>,
    /// Whether to fill in [`Baked::sources`].
    pub keep_sources: bool,
    /// Called with a few words as each stage starts, for a progress display.
    pub progress: Option<Progress>,
}

/// Looks at the baked tables while their rows, and those of Fields, still know their cells.
pub type Check = fn(&Baked, &Options, &Resolved<'_>, &Resolved<'_>, &mut Report);

/// Hears what a bake is doing.
pub type Progress = Arc<dyn Fn(&str) + Send + Sync>;

impl Options {
    pub fn tell(&self, stage: &str) {
        self.progress.iter().for_each(|progress| progress(stage));
    }
}

/// All that a bake gives: it goes on past a problem, to find the others.
#[derive(Debug)]
pub struct Outcome {
    /// The result, unless the inputs have errors.
    pub baked: Option<Baked>,
    /// Every error and warning, in reading order.
    pub diagnostics: Vec<Diagnostic>,
    /// What was read, skipped and assumed.
    pub summary: Summary,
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
    let sheets = read_sheets(inputs, options, &mut report);
    bake_sheets(sheets, &[], options, report)
}

/// All that follows the reading, with some cells retyped.
pub fn bake_sheets(
    mut sheets: Vec<Sheet>,
    typings: &[Typing<'_>],
    options: &Options,
    mut report: Report,
) -> Outcome {
    let settings = &options.settings;
    let baked =
        with_fields(&mut sheets, typings, settings, &mut report, |others, fields, report| {
            bake_tables(others, fields, typings, options, report)
        });
    let baked = baked.filter(|_| !report.has_errors());
    let (diagnostics, summary) = report.finish(&settings.allow);
    Outcome { baked, diagnostics, summary }
}

pub fn read_sheets(inputs: &[Input], options: &Options, report: &mut Report) -> Vec<Sheet> {
    choose_sheets(inputs, |_| None, options, report)
}

/// The same, where `known` may give [all the sheets](Input::all_sheets) of the input at an index, so
/// that it is not read twice.
pub fn choose_sheets(
    inputs: &[Input],
    mut known: impl FnMut(usize) -> Option<Vec<Sheet>>,
    options: &Options,
    report: &mut Report,
) -> Vec<Sheet> {
    let settings = &options.settings;
    let (mut sheets, mut room) = (Vec::new(), enfilade_sheet::limits::CELLS);
    for (at, input) in inputs.iter().enumerate() {
        options.tell(&format!("reading {}", input.name));
        read::read(input, known(at), settings, &mut sheets, &mut room, report);
    }
    find::report_unused_settings(settings, report);
    calculate::calculate(&mut sheets, settings);
    sheets
}

/// Takes the Fields table out of some sheets, for a caller that needs only what it declares.
pub fn take_declarations(
    sheets: &mut Vec<Sheet>,
    settings: &Settings,
    report: &mut Report,
) -> Option<Vec<Declaration>> {
    with_fields(sheets, &[], settings, report, |_, fields, report| {
        declarations(&fields[BuiltIn::Fields], settings, report)
    })
}

/// Lends out the blocks of every table but Fields, whatever is wrong with the sheets.
pub fn with_blocks<T>(
    mut sheets: Vec<Sheet>,
    settings: &Settings,
    then: impl FnOnce(&[Block<'_>]) -> T,
) -> T {
    let report = &mut Report::default();
    let declared = take_declarations(&mut sheets, settings, report).unwrap_or_default();
    let schema = Schema::with(&declared);
    let context = find::Context::new(&schema, settings);
    then(&find::find(&mut sheets, &context, report))
}

/// Takes the Fields table out of some sheets and through the stages, before the others: it says what
/// their headers are. Its rows borrow from here, so they are lent to `then`.
fn with_fields<T>(
    sheets: &mut Vec<Sheet>,
    typings: &[Typing<'_>],
    settings: &Settings,
    report: &mut Report,
    then: impl FnOnce(&mut [Sheet], &Resolved<'_>, &mut Report) -> T,
) -> T {
    report.allow(&settings.allow);
    let built_in = Schema::built_in();
    let context = find::Context::new(&built_in, settings);
    let mut declares = context.declare_fields(sheets).into_iter();
    let mut own = Vec::from_iter(sheets.extract_if(.., |_| declares.next() == Some(true)));
    let blocks = find::find(&mut own, &context, report);
    let retyped = Retyped::new(&blocks, typings);
    let blocks = retyped.apply(blocks);
    let mut fields = resolve::resolve(&blocks, &built_in, settings, report);
    validate::validate(&mut fields, report);
    then(sheets, &fields, report)
}

/// Takes every table but Fields through the stages.
fn bake_tables(
    sheets: &mut [Sheet],
    fields: &Resolved<'_>,
    typings: &[Typing<'_>],
    options: &Options,
    report: &mut Report,
) -> Option<Baked> {
    let settings = &options.settings;
    let declared = declarations(&fields[BuiltIn::Fields], settings, report)?;
    let schema = Schema::with(&declared);
    find::report_unknown_tables(&schema, settings, report);
    let context = find::Context::new(&schema, settings);
    let blocks = find::find(sheets, &context, report);
    let retyped = Retyped::new(&blocks, typings);
    let blocks = retyped.apply(blocks);
    let rows: usize = blocks.iter().map(|block| block.lines.len()).sum();
    options.tell(&format!("checking {rows} rows"));
    let mut tables = resolve::resolve(&blocks, &schema, settings, report);
    validate::validate(&mut tables, report);
    let has_sheet = |table: &Table| blocks.iter().any(|block| block.table == table);
    check_against(&tables, &fields[BuiltIn::Fields], has_sheet, &options.left_out, report);
    validate::require_archetypes(&tables, report);
    tables.note_default_pool(report);
    if report.has_errors() {
        return None;
    }

    let refuse =
        |error| Diagnostic::new(Code::TooLarge, format!("the tables would not load: {error}"));
    let mut baked = Baked::load(write::write(&tables)).map_err(|it| report.add(refuse(it))).ok()?;
    baked.declared = declared.clone();
    baked.homes = blocks.iter().map(|block| (block.sheet.number, block.table.clone())).collect();
    baked.constants =
        blocks.iter().filter(|it| it.lists_constants()).map(|it| it.table.clone()).collect();
    if let Some(check) = options.check {
        check(&baked, options, &tables, fields, report);
    }
    (baked.scenes, baked.encounters) = encounters::read(&tables, &baked.tables, report);
    baked.tests = encounters::tests(&tables[BuiltIn::Encounters]);
    baked.notes = encounters::notes(&tables[BuiltIn::Encounters]);
    baked.sources = options.keep_sources.then(|| Sources::of(&tables, fields, settings));
    Some(baked)
}
