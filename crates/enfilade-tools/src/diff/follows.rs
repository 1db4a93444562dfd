//! Folds the changes that only follow from another into that one: the results of formulas into the
//! constant that was changed, and the references to a row into its renaming.

use std::collections::{BTreeMap, HashMap, HashSet};

use enfilade_bake::sources::Sources;
use enfilade_runtime::name;
use enfilade_sheet::formula::{Calculation, CellId, Workbook};
use enfilade_sheet::{Position, Spot};

use super::cells::{Axis, Layout, pair};
use super::changes::{Change, ChangeKind};
use super::place::Place;
use crate::explain::formulas::shown;

/// Each costs a recalculation. Where more have changed, the rest are listed with their results apart.
const MOST_CAUSES: usize = 200;

/// Lists each typed cell that changed once, with the formulas' results that it moved.
pub(super) fn fold_results(changes: &mut Vec<Change>, old: &Sources, new: &Sources) {
    let by_spot =
        changes.iter().enumerate().filter(|(_, change)| change.kind == ChangeKind::Changed);
    let by_spot = HashMap::<_, _>::from_iter(
        by_spot.filter_map(|(at, change)| Some((change.place.spot()?, at))),
    );
    let mut folded = HashSet::new();
    for ((old_file, before), (file, after)) in old.workbooks.iter().zip(&new.workbooks) {
        let book = &after.book;
        let results =
            by_spot.keys().filter(|spot| spot.file == *file).filter_map(|spot| book.cell_at(spot));
        let results = Vec::from_iter(results.filter(|&cell| book.formula(cell).is_some()));
        let mut matcher = CellMatcher {
            old: (old_file, before, old),
            new: (file, after, new),
            pairs: HashMap::new(),
        };
        let feeders = Vec::from_iter(
            book.feeders(&results)
                .into_iter()
                .filter_map(|cell| Some((cell, matcher.old_cell(cell)?))),
        );
        let causes =
            feeders.into_iter().filter(|&(cell, was)| before.value(was) != after.value(cell));
        for (cell, was) in causes.take(MOST_CAUSES) {
            let moved = after.what_if(&[(cell, before.value(was))]).0.into_iter();
            let moved =
                moved.filter(|(cell, value)| value.as_ref().ok() != Some(&after.value(*cell)));
            // A formula that was itself rewritten is a change of its own.
            let followers = moved.filter_map(|(cell, _)| {
                by_spot.get(&book.spot(file, cell)).filter(|_| matcher.has_same_formula(cell))
            });
            let followers = Vec::from_iter(followers.copied());
            let follows = Vec::from_iter(followers.iter().map(|&at| changes[at].clone()));
            let spot = book.spot(file, cell);
            match by_spot.get(&spot) {
                Some(&at) => changes[at].follows = follows,
                None if follows.is_empty() || new.read_at(&spot).is_some() => continue,
                None => changes.push(Change {
                    table: spot.sheet.clone(),
                    row: constant_name(book, cell),
                    old: Some(shown(before, was)),
                    new: Some(shown(after, cell)),
                    place: Place::at(&spot),
                    follows,
                    ..Change::new(ChangeKind::Constant)
                }),
            }
            folded.extend(followers);
        }
    }
    remove(changes, &folded);
    changes.sort_by_key(|change| change.kind != ChangeKind::Constant);
}

/// Its defined name, or else the text to its left, or else its address.
fn constant_name(book: &Workbook, cell: CellId) -> String {
    let defined = book.name_of(cell).map(|it| it.name.as_str());
    let name = defined.or_else(|| book.grid_of(cell).text_left_of(cell.position));
    name.map_or_else(|| book.address(cell), String::from)
}

/// Finds a new version's cells in the old one.
struct CellMatcher<'a> {
    old: (&'a String, &'a Calculation, &'a Sources),
    new: (&'a String, &'a Calculation, &'a Sources),
    /// For each sheet and axis, the old index of each new one.
    pairs: HashMap<String, [BTreeMap<u32, u32>; 2]>,
}

impl CellMatcher<'_> {
    fn old_cell(&mut self, cell: CellId) -> Option<CellId> {
        let (old, new) = (&self.old.1.book, &self.new.1.book);
        if let Some(defined) = new.name_of(cell)
            && let Some(at) = old
                .names
                .iter()
                .position(|it| name::matches(&it.name, &defined.name) && it.sheet == defined.sheet)
        {
            return old.cell_of_name(at);
        }
        let sheet = new.sheet_of(cell)?;
        let corners = [new.cell(sheet, cell.position)?, old.cell(sheet, cell.position)?];
        let pairs = self.pairs.entry(sheet.into()).or_insert_with(|| {
            let [new, old] = [(self.new, corners[0]), (self.old, corners[1])].map(
                |((file, calculation, sources), corner)| {
                    let book = &*calculation.book;
                    Layout::new(
                        book.grid_of(corner),
                        Some(book),
                        &Spot::new(file, sheet, corner.position),
                        Some(sources),
                    )
                },
            );
            Axis::BOTH.map(|axis| pair(new.items(axis), old.items(axis)))
        });
        let [line, column] =
            Axis::BOTH.map(|axis| pairs[axis as usize].get(&axis.of(cell.position)).copied());
        old.cell(sheet, Position { line: line?, column: column? })
    }

    /// Whatever its references, which shift when rows are added.
    fn has_same_formula(&mut self, cell: CellId) -> bool {
        let old = self.old_cell(cell).and_then(|was| self.old.1.book.formula(was));
        old.zip(self.new.1.book.formula(cell)).is_some_and(|(old, new)| old.is_alike(new))
    }
}

/// Lists a row's renaming once, with the cells that refer to it by its new name.
pub(super) fn fold_references(changes: &mut Vec<Change>) {
    let renames =
        changes.iter().enumerate().filter(|(_, change)| change.kind == ChangeKind::Renamed);
    let renames = HashMap::<_, _>::from_iter(
        renames.filter_map(|(at, it)| Some(((it.old.clone()?, it.new.clone()?), at))),
    );
    if renames.is_empty() {
        return;
    }
    let mut folded = HashSet::new();
    for at in 0..changes.len() {
        let Change { kind: ChangeKind::Changed, old: Some(old), new: Some(new), .. } = &changes[at]
        else {
            continue;
        };
        let [old, new] =
            [old, new].map(|text| Vec::from_iter(text.split([',', ':', '@', '+']).map(str::trim)));
        let differing = old.iter().zip(&new).filter(|(old, new)| old != new);
        let causes: Option<Vec<usize>> = differing
            .map(|(old, new)| renames.get(&(old.to_string(), new.to_string())).copied())
            .collect();
        for cause in causes.filter(|_| old.len() == new.len()).unwrap_or_default() {
            let follower = changes[at].clone();
            changes[cause].follows.push(follower);
            folded.insert(at);
        }
    }
    remove(changes, &folded);
}

fn remove(changes: &mut Vec<Change>, positions: &HashSet<usize>) {
    let mut all = 0..;
    changes.retain(|_| all.next().is_some_and(|at| !positions.contains(&at)));
}
