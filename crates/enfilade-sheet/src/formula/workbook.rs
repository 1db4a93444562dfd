//! The sheets of one file as its formulas see them, with its names and its tables.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, OnceLock};

use super::compile::{Compiled, compile};
use super::reference::write_sheet;
use super::{ExcelTable, Formula};
use crate::read::Styling;
use crate::{Area, Content, Formatting, Grid, Position, Spot, Stored};

/// A cell of a [`Workbook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellId {
    pub(super) page: usize,
    pub position: Position,
}

/// How far a formula's saved result can be trusted, going by what its file says.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Saved {
    /// There is none, or only a script's placeholder.
    Missing,
    Stale,
    Current,
}

/// What the copies of a formula on one sheet share.
pub(crate) struct Shape {
    pub formula: Formula,
    /// It was entered as an array formula, which fills this many cells.
    pub array: Option<usize>,
    compiled: OnceLock<Compiled>,
}

impl Shape {
    pub(crate) fn new(formula: Formula, array: Option<usize>) -> Self {
        Self { formula, array, compiled: OnceLock::new() }
    }
}

pub(crate) struct FormulaCell {
    pub shape: Arc<Shape>,
    pub saved: Saved,
    /// The number of its style, where that is what gives its result a look.
    pub style: Option<u32>,
}

/// One sheet as it was saved.
#[derive(Default)]
pub(crate) struct Page {
    pub name: String,
    pub grid: Grid,
    pub formulas: BTreeMap<Position, FormulaCell>,
    pub styling: Styling,
}

#[derive(Clone, PartialEq)]
pub struct DefinedName {
    pub name: String,
    /// The sheet on which alone it counts.
    pub sheet: Option<String>,
    /// As if it stood in A1.
    pub formula: Formula,
}

/// How the program that saved a file calculates it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rules {
    pub is_libreoffice: bool,
    /// Why none of its formulas is calculated.
    pub refusal: Option<&'static str>,
    /// `"a"="A"` is false.
    pub heeds_case: bool,
    /// Criteria and lookups match a part of a cell, or have no wildcards.
    pub searches_otherwise: bool,
}

#[derive(Default)]
pub struct Workbook {
    /// The last is no sheet. It has a line for each name that is a bare number, so that such a name
    /// is a cell like any other.
    pub(super) pages: Vec<Page>,
    pub names: Vec<DefinedName>,
    pub(super) tables: Vec<ExcelTable>,
    pub(super) rules: Rules,
    has_flags: OnceLock<bool>,
    pages_by_name: HashMap<String, usize>,
    names_by_name: HashMap<String, Vec<usize>>,
    /// The name of each cell that has one.
    names_by_cell: HashMap<CellId, usize>,
}

impl Workbook {
    pub(crate) fn new(
        mut pages: Vec<Page>,
        names: Vec<DefinedName>,
        tables: Vec<ExcelTable>,
        rules: Rules,
    ) -> Self {
        let pages_by_name =
            (0..).zip(&pages).map(|(at, page)| (page.name.to_lowercase(), at)).collect();
        let (mut numbers, mut names_by_name) = (Page::default(), HashMap::<_, Vec<_>>::new());
        for (at, name) in names.iter().enumerate() {
            names_by_name.entry(name.name.to_lowercase()).or_default().push(at);
            if let Some(number) = name.formula.as_number() {
                numbers.grid.push(
                    (at as u32, 0).into(),
                    Content::Number(number),
                    Formatting::default(),
                );
            }
        }
        pages.push(numbers);
        let mut book =
            Self { pages, names, tables, rules, pages_by_name, names_by_name, ..Self::default() };
        let cells = (0..book.names.len()).rev().filter_map(|at| Some((book.cell_of_name(at)?, at)));
        book.names_by_cell = cells.collect();
        book
    }

    /// Whether any cell may hold TRUE or FALSE. An ods file may save them as numbers.
    pub(super) fn has_flags(&self) -> bool {
        *self.has_flags.get_or_init(|| {
            let mut cells =
                self.pages.iter().flat_map(|it| it.grid.lines()).flat_map(|it| it.cells());
            let mut formulas = self.pages.iter().flat_map(|it| it.formulas.values());
            cells.any(|cell| matches!(cell.content, Content::Flag(_)))
                || formulas.any(|it| it.shape.formula.has_logic())
        })
    }

    pub(super) fn page(&self, sheet: &str) -> Option<usize> {
        self.pages_by_name.get(&sheet.to_lowercase()).copied()
    }

    pub fn cell(&self, sheet: &str, position: Position) -> Option<CellId> {
        Some(CellId { page: self.page(sheet)?, position })
    }

    /// The cell at a spot in its file. That of a name which is a bare number has no sheet.
    pub fn cell_at(&self, spot: &Spot) -> Option<CellId> {
        let page =
            if spot.sheet.is_empty() { self.pages.len() - 1 } else { self.page(&spot.sheet)? };
        Some(CellId { page, position: spot.position })
    }

    pub fn spot(&self, file: &str, cell: CellId) -> Spot {
        Spot::new(file, &self.pages[cell.page].name, cell.position)
    }

    /// The formulas that may mention a defined name.
    pub fn users_of(&self, name: &str) -> impl Iterator<Item = CellId> {
        let mentions = |formula: &Formula, name: &str| {
            formula.text(Position::default()).to_lowercase().contains(&name.to_lowercase())
        };
        let through = self
            .names
            .iter()
            .filter(|other| mentions(&other.formula, name))
            .map(|other| other.name.clone());
        let names = Vec::from_iter(through.chain([name.into()]));
        let all = (0..self.pages.len()).flat_map(|page| self.formulas_of(page));
        all.filter(move |&cell| {
            self.formula(cell).is_some_and(|own| names.iter().any(|name| mentions(own, name)))
        })
    }

    /// The sheet of a cell. A name that is a bare number has none.
    pub fn sheet_of(&self, cell: CellId) -> Option<&str> {
        (cell.page + 1 < self.pages.len()).then(|| &*self.pages[cell.page].name)
    }

    /// The cells of a sheet as they were saved.
    pub fn grid_of(&self, cell: CellId) -> &Grid {
        &self.pages[cell.page].grid
    }

    /// The number of the name that a formula on some page means.
    pub(super) fn find_name(&self, name: &str, page: usize) -> Option<usize> {
        let namesakes = self.names_by_name.get(&name.to_lowercase())?.iter().copied();
        let scope = |at: usize| self.names[at].sheet.as_deref().map(|sheet| self.page(sheet));
        namesakes
            .clone()
            .find(|&at| scope(at) == Some(Some(page)))
            .or_else(|| namesakes.into_iter().find(|&at| scope(at).is_none()))
    }

    /// The one cell that a name stands for, by the name's place in [`Self::names`].
    pub fn cell_of_name(&self, at: usize) -> Option<CellId> {
        let (formula, own) = (&self.names[at].formula, Position::default());
        if formula.as_number().is_some() {
            return Some(CellId { page: self.pages.len() - 1, position: (at as u32, 0).into() });
        }
        let only =
            formula.references().next().filter(|it| formula.0.len() == 1 && it.is_one_cell())?;
        self.cell(only.sheet.as_deref()?, only.area(own).first)
    }

    pub fn name_of(&self, cell: CellId) -> Option<&DefinedName> {
        self.names_by_cell.get(&cell).map(|&at| &self.names[at])
    }

    /// `Constants!B4`, or the name that is a bare number.
    pub fn address(&self, cell: CellId) -> String {
        let Some(sheet) = self.sheet_of(cell) else {
            return self.names[cell.position.line as usize].name.clone();
        };
        format!("{sheet}!{}", cell.position)
    }

    /// `Constants!B2:B9`, as a formula would have it.
    pub(super) fn range_address(&self, page: usize, Area { first, last }: Area) -> String {
        let mut text = String::new();
        write_sheet(Some(&self.pages[page].name), &mut text);
        format!("{text}{first}:{last}")
    }

    pub fn formula(&self, cell: CellId) -> Option<&Formula> {
        self.formula_cell(cell).map(|own| &own.shape.formula)
    }

    pub fn is_array(&self, cell: CellId) -> bool {
        self.formula_cell(cell).is_some_and(|own| own.shape.array.is_some())
    }

    /// The cells of a sheet that have formulas.
    pub fn formulas_on(&self, sheet: &str) -> impl Iterator<Item = CellId> {
        self.page(sheet).into_iter().flat_map(|page| self.formulas_of(page))
    }

    pub(super) fn formulas_of(&self, page: usize) -> impl Iterator<Item = CellId> {
        self.pages[page].formulas.keys().map(move |&position| CellId { page, position })
    }

    pub(super) fn formula_cell(&self, cell: CellId) -> Option<&FormulaCell> {
        self.pages[cell.page].formulas.get(&cell.position)
    }

    /// Whether a cell has a formula whose saved result is up to date, going by its file.
    pub(super) fn is_current(&self, cell: CellId) -> bool {
        self.formula_cell(cell).is_some_and(|own| own.saved == Saved::Current)
    }

    pub(super) fn compiled(&self, cell: CellId) -> Option<&Compiled> {
        let shape = &self.formula_cell(cell)?.shape;
        Some(shape.compiled.get_or_init(|| compile(self, cell.page, shape, None)))
    }

    /// What is typed in a cell, or its formula's saved result.
    pub fn stored(&self, cell: CellId) -> Stored {
        self.pages[cell.page].grid.stored(cell.position)
    }
}
