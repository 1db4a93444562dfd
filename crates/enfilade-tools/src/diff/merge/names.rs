//! Defined names, and the formulas that would lose a cell.

use std::collections::{BTreeMap, HashSet};

use enfilade_bake::Code;
use enfilade_sheet::formula::{DefinedName, Formula};
use enfilade_sheet::{NameEdit, Position, Spot};

use super::formulas::{merge_ranges, uses_only_real_cells};
use super::plan::Plan;
use super::sheets::{MergedSheet, Sheets};
use super::{BASE, Choice, Edit, OURS, THEIRS};
use crate::diff::cells::Typed;
use crate::diff::place::Place;

/// A defined name's formula stands in no cell.
const NOWHERE: Position = Position { line: 0, column: 0 };

/// The first sheet of each of our files.
fn of_each_file<'s, 'a>(sheets: &'s Sheets<'a>) -> impl Iterator<Item = &'s MergedSheet<'a>> {
    let mut seen = HashSet::new();
    sheets.all.iter().filter(move |sheet| seen.insert(&sheet.pages[OURS].sheet.file))
}

impl<'a> Plan<'a> {
    pub(super) fn merge_names(&mut self, sheets: &Sheets<'a>) {
        // The names of a file with no formulas are not read, and do not matter.
        for sheet in of_each_file(sheets)
            .filter(|it| it.pages[THEIRS].book().is_some() && !it.pages[OURS].sheet.is_csv())
        {
            let mut names = BTreeMap::<_, [_; 3]>::new();
            for (version, page) in sheet.pages.iter().enumerate() {
                // Print areas and filters are names too.
                let defined = page.book().into_iter().flat_map(|book| &book.names);
                for name in defined.filter(|it| !it.name.starts_with("_xl")) {
                    names.entry((name.name.to_lowercase(), &name.sheet)).or_default()[version] =
                        Some(name);
                }
            }
            for versions in names.into_values() {
                self.merge_name(versions, sheet, sheets);
            }
        }
    }

    /// `versions` are those of one defined name, and `sheet` is any sheet of its file.
    fn merge_name(
        &mut self,
        versions: [Option<&DefinedName>; 3],
        sheet: &MergedSheet<'a>,
        sheets: &Sheets<'a>,
    ) {
        let written = versions.map(|name| Some(&name?.formula));
        let moved = [BASE, OURS, THEIRS].map(|version| {
            written[version].map(|it| sheets.moved(sheet, version, it, [NOWHERE; 2]).ok_or(it))
        });
        let is_whole = |it: &Formula| it.is_understood() && uses_only_real_cells(it, NOWHERE);
        let merged = match (Choice::among(&moved), &moved) {
            (Choice::Ours, _) => return,
            (_, [.., Some(Err(_))]) | (_, [Some(Err(_)), ..])
                if written[THEIRS] == written[BASE] =>
            {
                return;
            }
            (Choice::Theirs, [.., None]) => Ok(None),
            (Choice::Theirs, [.., Some(Ok(theirs))]) if is_whole(theirs) => {
                Ok(Some(theirs.clone()))
            }
            (_, [Some(Ok(base)), Some(Ok(ours)), Some(Ok(theirs))]) => {
                merge_ranges([base, ours, theirs], NOWHERE).filter(is_whole).map(Some).ok_or(())
            }
            _ => Err(()),
        };
        let Some(name) = versions.into_iter().flatten().last() else { return };
        let file = &sheet.pages[OURS].sheet.file;
        let [base, ours, theirs] = written.map(|formula| Some(formula?.shown(NOWHERE)));
        let place = Place { file: Some(file.clone()), ..Place::default() };
        let edit = Edit {
            table: Edit::NAMES.into(),
            row: name.name.clone(),
            field: Some("refers to".into()),
            place,
            base,
            ours,
            theirs,
            ..Edit::default()
        };
        // Their name may have followed a cell that they moved, and we changed.
        let is_disputed = written[OURS].into_iter().flat_map(Formula::references).any(|it| {
            let (page, area) = (sheets.target(sheet, OURS, it), it.area(NOWHERE));
            let spot = page.map(|target| target.pages[OURS].spot(area.first));
            area.first == area.last && spot.is_some_and(|spot| self.disputed.contains(&spot))
        });
        match if is_disputed { Err(()) } else { merged } {
            Ok(formula) => {
                self.merge
                    .retype
                    .push(Edit { theirs: formula.as_ref().map(|it| it.shown(NOWHERE)), ..edit });
                let edit = NameEdit {
                    name: name.name.clone(),
                    sheet: name.sheet.clone(),
                    formula: formula.map(|it| it.text(NOWHERE)),
                };
                self.draft.edits.entry(file.clone()).or_default().names.push(edit);
            }
            Err(()) => self.merge.conflicts.push(edit),
        }
    }

    /// Deleting a row in a spreadsheet breaks the formulas that point into it. Here it is only
    /// cleared, and they would read 0.
    pub(super) fn keep_what_formulas_use(&mut self, sheets: &Sheets<'a>) {
        let deleted = HashSet::<&Spot>::from_iter(&self.deleted);
        for sheet in sheets.all.iter().filter(|_| !deleted.is_empty()) {
            let page = &sheet.pages[OURS];
            let edits = self.draft.edits.get(&page.sheet.file);
            let is_edited = |at: &Position| {
                edits
                    .and_then(|it| it.sheets.get(&page.sheet.name))
                    .is_some_and(|it| it.cells.contains_key(at))
            };
            for (&at, typed) in &page.layout.cells {
                if !matches!(typed, Typed::Formula(_)) || is_edited(&at) {
                    continue;
                }
                let Some((book, cell)) = page.book_cell(at) else { continue };
                let is_renamed = |used| {
                    book.name_of(used).is_some_and(|name| {
                        edits.is_some_and(|it| {
                            it.names.iter().any(|it| it.name == name.name && it.formula.is_some())
                        })
                    })
                };
                let mut used = book.operands(cell).into_iter().flatten();
                if let Some(lost) = used.find(|&used| {
                    deleted.contains(&book.spot(&page.sheet.file, used)) && !is_renamed(used)
                }) {
                    self.merge.conflicts.push(Edit {
                        table: page.sheet.name.clone(),
                        place: Place::at(&page.spot(at)),
                        code: Some(Code::CellError),
                        message: Some(format!(
                            "our formula uses {}, which they deleted",
                            book.address(lost)
                        )),
                        ..Edit::default()
                    });
                }
            }
        }
    }
}
