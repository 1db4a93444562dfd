//! Bakes the merge, since edits that never touch the same cell can still break each other.

use std::collections::HashSet;

use enfilade_bake::sources::Sourced;
use enfilade_bake::{Baked, Code, Diagnostic, Options, Severity};
use enfilade_runtime::name;

use super::draft::{self, Draft, DraftRow};
use super::edit::{Edit, Merge};
use super::rows::{self, Choice, Merged};
use crate::diff::bounds;
use crate::diff::values::shown;
use crate::diff::version::Version;
use crate::load;
use crate::progress::Progress;

pub(super) fn check(
    rows: &[Merged<'_>],
    versions: [&Version; 3],
    merge: &mut Merge,
    progress: Progress<'_>,
) {
    let [_, ours, theirs] = versions;
    let (baked, problems) = bake(rows, versions);
    let (errors, mut warnings): (Vec<_>, Vec<_>) =
        problems.into_iter().partition(|(severity, _)| *severity == Severity::Error);
    if !warnings.is_empty() {
        let alone = |side: &Version| bake(&rows::merge([&side.sources; 3]), [side; 3]).1;
        let known = [ours, theirs].into_iter().flat_map(alone);
        let known = HashSet::<_>::from_iter(known.map(|(_, warning)| identity(&warning)));
        warnings.retain(|(_, warning)| !known.contains(&identity(warning)));
    }
    merge.conflicts.extend(errors.into_iter().map(|(_, error)| error));
    merge.warnings.extend(warnings.into_iter().map(|(_, warning)| warning));

    if let Some(baked) = baked {
        let merged = Version::of(baked, ours.settings.clone());
        merge.conflicts.extend(rows.iter().flat_map(|row| misread(row, &merged)));
        merge.broken_bounds = Some(bounds::broken(ours, &merged, ours, progress));
    }
}

fn identity(warning: &Edit) -> (Option<Code>, String, String, Option<String>) {
    (warning.code, warning.table.clone(), name::key(&warning.row), warning.field.clone())
}

fn bake(rows: &[Merged<'_>], versions: [&Version; 3]) -> (Option<Baked>, Vec<(Severity, Edit)>) {
    // Their new rows go under ours.
    let mut rows = Vec::from_iter(rows.iter().filter(|row| !row.cells.is_empty()));
    rows.sort_by_key(|row| (row.table, row.versions[1].is_none(), row.any().order));
    let typed = |row: &&Merged<'_>| {
        let cells = row
            .values()
            .filter_map(|(value, _)| Some((value.field.clone(), value.literal.clone()?)));
        let defaults = versions.map(|version| draft::defaults(&version.settings, row.any()));
        let defaults = Choice::among(&defaults).take(defaults);
        DraftRow { table: row.table.clone(), cells: cells.collect(), defaults }
    };
    let settings = versions[1].settings.clone();
    let options = Options { settings, keep_sources: true, ..load::options() };
    let (baked, problems) = Draft(rows.iter().map(typed).collect()).bake(&options);

    let edit = |(at, problem): (Option<usize>, Diagnostic)| {
        let Diagnostic { severity, code, message, row, field, .. } = problem;
        let edit = match at.and_then(|at| rows.get(at)) {
            Some(row) => Edit::of(row, field.as_deref()),
            None => Edit { row: row.unwrap_or_default(), field, ..Edit::default() },
        };
        (severity, Edit { code: Some(code), message: Some(message), ..edit })
    };
    (baked, problems.into_iter().map(edit).collect())
}

/// The cells of a row that would bake, but not to what their author meant.
fn misread(row: &Merged<'_>, merged: &Version) -> Vec<Edit> {
    let conflict = |field, code, message| Edit {
        code: Some(code),
        message: Some(message),
        ..Edit::of(row, field)
    };
    let name = &row.any().name;
    let Some(result) = merged.sources.rows.get(&(row.table.clone(), row.key.to_owned())) else {
        let message = format!("{name} would not be baked: nothing is left in its row");
        let is_lost = !row.cells.is_empty();
        return Vec::from_iter(is_lost.then(|| conflict(None, Code::SkippedRow, message)));
    };
    // A cell that both sides changed is a conflict already.
    let values =
        row.values().filter(|&(value, choice)| rows::is_own(value) && choice != Choice::Conflict);
    let conflicts = values.filter_map(|(value, choice)| {
        let field = &*value.field;
        let (code, fate) = match rows::own(result, field) {
            None => (Code::UnknownColumn, "the merge removes that field"),
            // Theirs is retyped with its unit, but a plain number of ours stays as it is.
            Some(read) if choice == Choice::Ours && is_rescaled(value, read) => {
                (Code::AmbiguousUnit, "the merge changes that field's unit")
            }
            Some(_) => return None,
        };
        Some(conflict(
            Some(field),
            code,
            format!("{name}'s {field} is {}, but {fate}", shown(value)),
        ))
    });
    conflicts.collect()
}

/// Whether a number is another in the field's new unit.
fn is_rescaled(typed: &Sourced, merged: &Sourced) -> bool {
    typed.number.zip(merged.number).is_some_and(|(typed, merged)| typed as f32 != merged as f32)
}
