//! Puts a file's sheets together with what their formulas need: its names, its tables, and any sheet
//! that is switched off but used.

use std::collections::HashSet;
use std::sync::Arc;

use super::Refusal;
use crate::formula::{Calculation, DefinedName, ExcelTable, Formulas, Page, Rules, Workbook};
use crate::{Area, Position, Sheet};

/// What a file says of all its formulas.
#[derive(Default)]
pub(super) struct Definitions {
    pub names: Vec<DefinedName>,
    /// Those of every sheet.
    pub tables: Vec<ExcelTable>,
    pub rules: Rules,
}

/// The sheets of the pages that were wanted. `read` gives other pages by their names in lower case.
pub(super) fn bind(
    mut pages: Vec<Page>,
    definitions: Definitions,
    mut read: impl FnMut(&HashSet<String>) -> Result<Vec<Page>, Refusal>,
) -> Vec<Sheet> {
    let sheet = |name: &str, grid| Sheet {
        totals: totals(&definitions.tables, name),
        ..Sheet::new(name, grid)
    };
    if pages.iter().all(|page| page.formulas.is_empty()) {
        return pages.into_iter().map(|page| sheet(&page.name, page.grid)).collect();
    }
    let mut sheets = Vec::from_iter(pages.iter().map(|page| sheet(&page.name, page.grid.clone())));
    let mut asked = HashSet::<String>::from_iter(pages.iter().map(|page| page.name.to_lowercase()));
    let mut searched = 0;
    while searched < pages.len() {
        let mut used = HashSet::new();
        let mut shapes = HashSet::new();
        let cells = pages[searched..].iter().flat_map(|page| page.formulas.values());
        for cell in cells.filter(|cell| shapes.insert(Arc::as_ptr(&cell.shape))) {
            cell.shape.formula.add_sheets_used(&definitions.names, &definitions.tables, &mut used);
        }
        used.retain(|name| asked.insert(name.clone()));
        searched = pages.len();
        if !used.is_empty() {
            // A formula that uses a sheet which cannot be read is not calculated.
            pages.extend(
                read(&used).unwrap_or_default().into_iter().filter(|page| !page.grid.overflowed),
            );
        }
    }

    let Definitions { names, tables, rules } = definitions;
    let calculation =
        Arc::new(Calculation::new(Workbook::new(pages, names, tables, rules).into(), &[]));
    for (page, sheet) in sheets.iter_mut().enumerate() {
        sheet.formulas =
            Some(Formulas { calculation: calculation.clone(), page, remarks: Arc::default() });
    }
    sheets
}

/// The totals rows that a sheet's tables declare.
fn totals(tables: &[ExcelTable], sheet: &str) -> Vec<Area> {
    let own = tables.iter().filter(|table| table.sheet == sheet && table.total_lines > 0);
    own.map(|ExcelTable { area, .. }| Area {
        first: Position { line: area.last.line, ..area.first },
        ..*area
    })
    .collect()
}
