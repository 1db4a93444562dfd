//! Bakes the merge, since edits that never touch the same cell can still break each other.

use std::collections::HashSet;

use enfilade_bake::sources::{Source, Sourced, Sources};
use enfilade_bake::{Code, Diagnostic, Input, Severity};
use enfilade_runtime::name;
use enfilade_sheet::Spot;

use super::cell::MergedCell;
use super::plan::Plan;
use super::results::changed_meanings;
use super::side::Side;
use super::{Choice, Edit, Merge};
use crate::diff::bounds;
use crate::diff::place::Place;
use crate::diff::values::shown;
use crate::diff::version::Version;
use crate::progress::Progress;
use crate::write::draft::Drafted;

impl Plan<'_> {
    /// Gives our files as they would be, unless the merge would leave them with a fault.
    pub(super) fn check(
        self,
        sides: &[Side; 3],
        are_parts: bool,
        cells: &[MergedCell<'_, '_>],
        progress: Progress<'_>,
    ) -> (Merge, Result<Vec<Input>, String>) {
        let Self { mut merge, draft, mut expected, .. } = self;
        for (spot, ..) in &mut expected {
            let edits = draft.edits.get(&spot.file).and_then(|file| file.sheets.get(&spot.sheet));
            spot.position.line -=
                edits.map_or(0, |it| it.removed_lines.range(..spot.position.line).count() as u32);
        }
        let Drafted { files, project } = match draft.finish() {
            Ok(drafted) => drafted,
            Err(why) => {
                merge.conflicts.push(Edit { message: Some(why.clone()), ..Edit::default() });
                return (merge, Err(why));
            }
        };

        let [_, ours, theirs] = sides;
        let known = HashSet::<_>::from_iter(
            [ours, theirs].iter().flat_map(|side| &side.problems).map(identity),
        );
        for problem in
            project.as_ref().map_or_else(|problems| problems, |project| &project.warnings)
        {
            match (problem.severity, known.contains(&identity(problem))) {
                (Severity::Warning, true) => {}
                (Severity::Warning, false) => merge.warnings.push(edit(problem, sides)),
                // It may be mended in one of their other files, which is merged by itself.
                (Severity::Error, true) if are_parts => merge.warnings.push(edit(problem, sides)),
                (Severity::Error, _) => merge.conflicts.push(edit(problem, sides)),
            }
        }
        if let Ok(project) = project {
            let merged = Version::of_project(project);
            let conflicts = expected.into_iter().filter_map(|(spot, value, choice, edit)| {
                misread(&merged.sources, &spot, value, choice, edit)
            });
            merge.conflicts.extend(conflicts.chain(changed_meanings(cells, &merged.sources)));
            merge.broken_bounds =
                ours.version.as_ref().map(|ours| bounds::broken(ours, &merged, ours, progress));
        }
        let is_sound = merge.conflicts.iter().all(|conflict| conflict.code.is_none());
        (merge, if is_sound { Ok(files) } else { Err("the result would have errors".into()) })
    }
}

/// A scratch column has no row or field, and its message names it.
fn identity(problem: &Diagnostic) -> (Code, Option<String>, Option<&String>) {
    let field = problem.field.as_ref().or(problem.row.is_none().then_some(&problem.message));
    (problem.code, problem.row.as_deref().map(name::key), field)
}

/// A problem of the result, at the cell of ours that it is about.
fn edit(problem: &Diagnostic, sides: &[Side; 3]) -> Edit {
    let Diagnostic { code, message, row, field, file, sheet, cell, .. } = problem.clone();
    let [_, ours, theirs] = sides;
    let find = |version: &'_ Version| {
        let (sources, name) = (&version.sources, row.as_ref()?);
        let rows = sources.tables().flat_map(|table| {
            sources.rows_named(table, name).into_iter().map(move |own| (table, own))
        });
        let (table, own) = rows.max_by_key(|(_, own)| {
            field.as_ref().is_some_and(|field| own.value(field).is_some())
        })?;
        Some((table.clone(), Place::of(own, field.as_deref().unwrap_or("name"))))
    };
    let (of, place) = match [ours, theirs].map(|side| side.version.as_ref().and_then(find)) {
        [Some((table, place)), _] => (Some(table), place),
        [None, Some((table, _))] => (Some(table), Place::default()),
        [None, None] => (None, Place { file, sheet: sheet.clone(), cell }),
    };
    let table = of.as_ref().map(|table| table.json_name()).or(sheet).unwrap_or_default();
    Edit {
        of,
        table,
        row: row.unwrap_or_default(),
        field,
        place,
        code: Some(code),
        message: Some(message),
        ..Edit::default()
    }
}

/// A value that would bake, but not to what its author meant.
fn misread(
    merged: &Sources,
    spot: &Spot,
    value: &Sourced,
    choice: Choice,
    edit: Edit,
) -> Option<Edit> {
    let read = merged
        .read_at(spot)
        .map(|(.., read)| read)
        .filter(|read| matches!(read.source, Source::Own(_)));
    let (code, fate) = match read {
        None if &*value.field == "name" => (Code::SkippedRow, "its row would not be baked"),
        None => (Code::UnknownColumn, "the merge removes that field"),
        // A number of theirs has been written in the merged unit, but ours stay as they are.
        Some(read)
            if read.text == value.text || choice == Choice::Theirs && read.number.is_some() =>
        {
            return None;
        }
        Some(_) if value.number.is_some() => {
            (Code::AmbiguousUnit, "the merge changes that field's unit")
        }
        Some(_) => (Code::AmbiguousUnit, "it would be read as something else"),
    };
    let message = format!("{}'s {} is {}, but {fate}", edit.row, value.field, shown(value));
    Some(Edit { code: Some(code), message: Some(message), ..edit })
}
