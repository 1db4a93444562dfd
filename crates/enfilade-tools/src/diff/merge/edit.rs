//! What a merge does to ours, and what it leaves to the designer.

use enfilade_bake::{Code, Table};
use enfilade_runtime::name;
use enfilade_sheet::{Entry, column_letters};
use schemars::JsonSchema;
use serde::Serialize;

use super::cell::MergedCell;
use super::{BASE, Choice, OURS, THEIRS};
use crate::diff::bounds::Broken;
use crate::diff::cells::{Axis, Item, Typed};
use crate::diff::place::Place;
use crate::diff::values::shown;

/// What `merge --format json` prints, as does `diff` of three versions.
#[derive(Default, Serialize, JsonSchema)]
pub struct Merge {
    /// Their changes that ours can take.
    pub retype: Vec<Edit>,
    pub conflicts: Vec<Edit>,
    /// Those that neither side has alone.
    pub warnings: Vec<Edit>,
    /// Null if there are no merged tables to play.
    pub broken_bounds: Option<Vec<Broken>>,
    /// A baked file has too little in it for the result to be checked.
    pub checked: bool,
    /// Whether `merge` has made the changes of `retype` in ours.
    pub written: bool,
}

/// A cell, or a whole row if there is no field. A value is null where there is none.
#[derive(Clone, Default, Serialize, JsonSchema)]
pub struct Edit {
    #[serde(skip)]
    pub(super) of: Option<Table>,
    /// Outside the tables, the sheet; and `row` and `field` are whatever heads the line and the column.
    pub table: String,
    pub row: String,
    pub field: Option<String>,
    /// In ours.
    #[serde(flatten)]
    pub place: Place,
    pub base: Option<String>,
    pub ours: Option<String>,
    pub theirs: Option<String>,
    /// What is wrong there after the merge.
    pub code: Option<Code>,
    /// That, or why their change cannot be made.
    pub message: Option<String>,
}

impl Merge {
    /// The tables' rows come first, by name.
    pub(super) fn sort(&mut self) {
        for edits in [&mut self.retype, &mut self.conflicts] {
            edits.sort_by_cached_key(|edit| {
                edit.of.clone().map(|table| (table, name::key(&edit.row))).ok_or(())
            });
        }
    }
}

impl Edit {
    /// The `table` of a defined name.
    pub const NAMES: &str = "defined names";

    pub(super) fn of_row(cells: &[MergedCell<'_, '_>]) -> Self {
        let [base, ours, theirs] = [BASE, OURS, THEIRS].map(|version| {
            let values = cells
                .iter()
                .filter_map(|cell| Some(format!("{} = {}", cell.field(), cell.shown(version)?)));
            Some(Vec::from_iter(values).join("; ")).filter(|values| !values.is_empty())
        });
        let first =
            cells.iter().find(|cell| cell.origins[OURS].is_some()).unwrap_or(&cells[0]).edit();
        let place = if ours.is_some() { first.place.clone() } else { Place::default() };
        Self { field: None, place, base, ours, theirs, ..first }
    }
}

impl MergedCell<'_, '_> {
    pub(super) fn edit(&self) -> Edit {
        let ours = &self.sheet.pages[OURS];
        let row = self.item(ours.layout.rows_are);
        let of = row.and_then(|row| row.table.clone());
        let mut place = Place::at(&ours.spot(self.at));
        place.cell = place.cell.filter(|_| self.is_in_ours());
        let [base, own, theirs] = [BASE, OURS, THEIRS].map(|version| self.shown(version));
        Edit {
            table: of.as_ref().map_or_else(|| ours.sheet.name.clone(), Table::json_name),
            of,
            row: row.and_then(|row| row.title.clone()).unwrap_or_default(),
            field: Some(self.field()),
            place,
            base,
            ours: own,
            theirs,
            code: None,
            message: None,
        }
    }

    /// Its line or its column: ours if there is one, else theirs.
    fn item(&self, axis: Axis) -> Option<&Item> {
        let origins = self.sheet.origins(axis, self.at);
        [OURS, THEIRS, BASE].into_iter().find_map(|version| {
            self.sheet.pages[version].layout.items(axis).get(&origins[version]?)
        })
    }

    fn field(&self) -> String {
        let read = [OURS, THEIRS, BASE].into_iter().find_map(|version| {
            Some(self.sheet.pages[version].slot(self.origins[version]?)?.field().to_owned())
        });
        let axis = self.sheet.rows_are().other();
        // In a list with no header, the first line is no title for its columns.
        let header =
            || self.item(axis).filter(|_| self.sheet.pages[OURS].layout.has_header)?.title.clone();
        let column = self.origins.into_iter().flatten().last().map_or(0, |origin| origin.column);
        read.or_else(header).unwrap_or_else(|| format!("column {}", column_letters(column)))
    }

    /// A formula as ours would have it, and a number with its unit: a plain one would change its
    /// meaning under another header.
    fn shown(&self, version: usize) -> Option<String> {
        let (page, origin) = (&self.sheet.pages[version], self.origins[version]?);
        match (&page.layout.cells[&origin], &self.entry) {
            (_, Ok(Entry::Formula { text, .. }))
                if version == THEIRS && self.choice == Choice::Theirs =>
            {
                Some(format!("={}", text.replace("_xlfn.", "")))
            }
            (Typed::Formula(formula), _) => Some(formula.shown(origin)),
            _ => self
                .value(version)
                .map(|value| shown(value).into())
                .or_else(|| Some(page.sheet.grid.get(origin)?.shown().into())),
        }
    }
}
