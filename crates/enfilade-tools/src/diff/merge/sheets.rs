//! The three versions of each sheet, and formulas moved from any of them into the merged one.

use std::collections::{BTreeMap, HashMap};

use enfilade_bake::Diagnostic;
use enfilade_runtime::name;
use enfilade_sheet::formula::{Formula, Reference};
use enfilade_sheet::{Area, Grid, Position, Sheet};

use super::page::Page;
use super::places::Places;
use super::side::{AllSheets, Side};
use super::{BASE, Edit, Merge, OURS, THEIRS};
use crate::diff::cells::{Axis, pair};
use crate::diff::place::Place;

/// A sheet that ours and theirs both have. Its base is empty if both added it.
pub(super) struct MergedSheet<'a> {
    pub pages: [Page<'a>; 3],
    pub places: [Places; 2],
    /// If not, ours stays as it is.
    pub is_mergeable: bool,
}

impl MergedSheet<'_> {
    /// Whether the rows of its tables are lines or columns.
    pub(super) fn rows_are(&self) -> Axis {
        self.pages[OURS].layout.rows_are
    }

    /// The index that each version has for the line, or the column, of a merged cell.
    pub(super) fn origins(&self, axis: Axis, at: Position) -> [Option<u32>; 3] {
        self.places[axis as usize].origins[&axis.of(at)]
    }
}

pub(super) struct Sheets<'a> {
    pub all: Vec<MergedSheet<'a>>,
    /// By version, file, and the sheet's name in lower case.
    by_name: HashMap<(usize, String, String), usize>,
}

impl<'a> Sheets<'a> {
    /// A sheet cannot be added to a workbook or taken out of it, so those are conflicts.
    pub(super) fn new(
        sides: &'a [Side; 3],
        read: [AllSheets; 3],
        merge: &mut Merge,
    ) -> Result<Self, Vec<Diagnostic>> {
        let has_baked = sides.iter().any(Side::is_baked);
        // Rows go by what the bake calls them only if it does so in every version.
        let are_read = !has_baked && sides.iter().all(|side| side.version.is_some());
        let mut pages = Vec::new();
        for (side, read) in sides.iter().zip(read) {
            let sources =
                side.version.as_ref().filter(|_| are_read).map(|version| &version.sources);
            let sheets =
                if has_baked { side.values()? } else { read?.into_iter().flatten().collect() };
            pages.push(Vec::from_iter(
                sheets.into_iter().map(|sheet| Some(Page::new(sheet, sources))),
            ));
        }
        let [mut bases, mut ours, mut theirs] =
            [BASE, OURS, THEIRS].map(|version| std::mem::take(&mut pages[version]));
        let (in_ours, in_theirs) = (partners(&bases, &ours), partners(&bases, &theirs));
        let mut triples = Vec::from_iter((0..bases.len()).map(|at| {
            [
                bases[at].take(),
                in_ours.get(&at).and_then(|&it| ours[it].take()),
                in_theirs.get(&at).and_then(|&it| theirs[it].take()),
            ]
        }));
        let both_added = partners(&theirs, &ours);
        triples.extend((0..theirs.len()).map(|at| {
            [None, both_added.get(&at).and_then(|&it| ours[it].take()), theirs[at].take()]
        }));

        let mut sheets = Self { all: Vec::new(), by_name: HashMap::new() };
        for mut triple in triples {
            let is_untouched = match &triple {
                [Some(base), Some(ours), Some(theirs)] => Page::is_untouched([base, ours, theirs]),
                _ => false,
            };
            for page in triple.iter_mut().flatten() {
                // Such a sheet is merged as an empty one, in which nothing moves either.
                if is_untouched { page.sheet.grid = Grid::default() } else { page.lay_out() }
            }
            let (page, message) = match triple {
                [base, Some(ours), Some(theirs)] => {
                    let base =
                        base.unwrap_or_else(|| Page::new(Sheet::new("", Default::default()), None));
                    if name::key(&base.sheet.name) == name::key(&ours.sheet.name)
                        && !name::matches(&base.sheet.name, &theirs.sheet.name)
                        && !theirs.sheet.is_csv()
                    {
                        merge.conflicts.push(of_sheet(
                            &ours,
                            &format!(
                                "they renamed this sheet to {}: rename ours",
                                theirs.sheet.name
                            ),
                        ));
                    }
                    let mut pages = [base, ours, theirs];
                    let is_mergeable = settle_numbered_rows(&mut pages);
                    if !is_mergeable {
                        merge.conflicts.push(of_sheet(&pages[OURS], REORDERED));
                    }
                    sheets.add(pages, is_mergeable);
                    continue;
                }
                [None, None, Some(theirs)] if !theirs.layout.cells.is_empty() => {
                    (theirs, "they added this sheet: copy it into ours")
                }
                [Some(_), Some(ours), None] => {
                    (ours, "they deleted this sheet: delete ours, or keep it")
                }
                [Some(base), None, Some(theirs)] if base.layout.cells != theirs.layout.cells => {
                    (theirs, "they changed this sheet, which we deleted")
                }
                _ => continue,
            };
            merge.conflicts.push(of_sheet(&page, message));
        }
        Ok(sheets)
    }

    fn add(&mut self, pages: [Page<'a>; 3], is_mergeable: bool) {
        for (version, Page { sheet, .. }) in pages.iter().enumerate() {
            self.by_name
                .insert((version, sheet.file.clone(), sheet.name.to_lowercase()), self.all.len());
        }
        let places = Axis::BOTH.map(|axis| {
            Places::new(
                pages.each_ref().map(|page| page.layout.items(axis)),
                axis == pages[OURS].layout.rows_are,
            )
        });
        self.all.push(MergedSheet { pages, places, is_mergeable });
    }

    /// The sheet that a reference is into, in a formula on some version of `own`.
    pub(super) fn target<'s>(
        &'s self,
        own: &'s MergedSheet<'a>,
        version: usize,
        reference: &Reference,
    ) -> Option<&'s MergedSheet<'a>> {
        let Some(name) = &reference.sheet else { return Some(own) };
        Some(
            &self.all[*self.by_name.get(&(
                version,
                own.pages[version].sheet.file.clone(),
                name.to_lowercase(),
            ))?],
        )
    }

    /// A formula in some version's cell `from`, as it would be at `to` in the merged sheet, where it
    /// uses the same rows and fields.
    pub(super) fn moved(
        &self,
        own: &MergedSheet<'a>,
        version: usize,
        formula: &Formula,
        [from, to]: [Position; 2],
    ) -> Option<Formula> {
        formula.with_references(|reference| {
            let Some(target) = self.target(own, version, reference) else {
                // Only ours can go on using a sheet that the others do not have.
                return (version == OURS).then(|| reference.clone());
            };
            let Area { first, last } = reference.area(from);
            let [lines, columns] = Axis::BOTH.map(|axis| {
                let ends = [axis.of(first), axis.of(last)];
                if reference.is_whole()[axis as usize] {
                    Some(ends)
                } else {
                    target.places[axis as usize].span(version, ends)
                }
            });
            let ([top, bottom], [left, right]) = (lines?, columns?);
            let mut moved = reference
                .moved_to(Area { first: (top, left).into(), last: (bottom, right).into() }, to);
            moved.sheet = moved.sheet.map(|_| target.pages[OURS].sheet.name.clone());
            Some(moved)
        })
    }
}

const REORDERED: &str = "they inserted or moved rows that have no names, and we changed this sheet \
                         too: make their changes in ours";

/// The order of numbered rows is their meaning, and ours never move. So where they changed the order,
/// their rows are typed over ours, and that is safe only if we changed nothing.
fn settle_numbered_rows(pages: &mut [Page<'_>; 3]) -> bool {
    let [old, new] = [BASE, THEIRS].map(|it| pages[it].layout.items(pages[OURS].layout.rows_are));
    let old_of =
        HashMap::<u32, u32>::from_iter(pair(old, new).into_iter().map(|(old, new)| (new, old)));
    let numbered = new.iter().filter(|(_, item)| item.is_numbered());
    if numbered.is_sorted_by_key(|(index, _)| old_of.get(index).unwrap_or(&u32::MAX)) {
        return true;
    }
    let is_safe = pages[OURS].layout.cells == pages[BASE].layout.cells;
    if is_safe {
        pages.iter_mut().for_each(|page| page.layout.name_rows_by_number());
    }
    is_safe || pages[OURS].layout.cells == pages[THEIRS].layout.cells
}

fn of_sheet(Page { sheet, .. }: &Page<'_>, message: &str) -> Edit {
    let place =
        Place { file: Some(sheet.file.clone()), sheet: Some(sheet.name.clone()), cell: None };
    Edit { table: sheet.name.clone(), place, message: Some(message.into()), ..Edit::default() }
}

/// For each of some sheets, the other version's: by file and name, by name, by the table that it
/// holds, or as the only one.
fn partners(own: &[Option<Page<'_>>], others: &[Option<Page<'_>>]) -> BTreeMap<usize, usize> {
    let is_only = own.len() == 1 && others.len() == 1;
    type Key<'a> = &'a dyn Fn(&Page<'_>) -> Option<String>;
    let keys: [Key<'_>; 4] = [
        &|page| Some(format!("{} {}", page.sheet.file.rsplit('/').next()?, page.sheet.name)),
        &|page| Some(name::key(&page.sheet.name)),
        &|page| Some(page.table()?.title().into()),
        &|_| is_only.then(String::new),
    ];
    let mut found = BTreeMap::new();
    for key in keys {
        let free = (0..others.len()).rev().filter(|at| !found.values().any(|taken| taken == at));
        let mut free = HashMap::<_, _>::from_iter(
            free.filter_map(|at| Some((key(others[at].as_ref()?)?, at))),
        );
        let left = Vec::from_iter((0..own.len()).filter(|at| !found.contains_key(at)));
        found.extend(
            left.into_iter().filter_map(|at| Some((at, free.remove(&key(own[at].as_ref()?)?)?))),
        );
    }
    found
}
