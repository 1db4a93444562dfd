//! xls and xlsb. calamine gives their values, formulas and merged cells. Their formats, and how far
//! the results of formulas can be trusted, are read from the records beside it.

mod records;
mod xls;
mod xlsb;

use std::collections::HashMap;
use std::io::Cursor;

use calamine::{Data, DataRef, Dimensions, Reader, Xls, XlsError, XlsOptions, Xlsb};

use super::book::{Definitions, bind};
use super::results::{SheetFormulas, WrittenFormula};
use super::shown::TextRuns;
use super::styles::{GridFiller, Styles, value_text};
use super::values::wanted_sheets;
use super::{Reading, Refusal, Styling};
use crate::formula::{DefinedName, Formula, Grammar, Page, Rules};
use crate::{Area, Position, Sheet};
use records::{BookRecords, SheetRecords};
use xls::XlsRecords;
use xlsb::XlsbRecords;

/// An xls file is loaded whole, with the blank cells between those that hold something.
const XLS_CELLS: usize = 4_000_000;

pub(super) fn read_xls(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let refuse = |error: XlsError| match error {
        XlsError::Password => Refusal::password(),
        XlsError::CellLimitExceeded { .. } => Refusal {
            help: "save it as .xlsx, or delete the stray cells far from the table",
            ..Refusal::too_large("spans more than the 4 million cells that an .xls file may")
        },
        error => Refusal::damaged(error),
    };
    let mut options = XlsOptions::default();
    options.max_cells = XLS_CELLS;
    let mut workbook =
        Xls::new_with_options(Cursor::new(reading.bytes), options).map_err(refuse)?;
    let records = XlsRecords::open(reading.bytes).ok_or_else(damaged_records)?;
    let (styles, all) = (records.book.styles(), workbook.sheet_names());
    let wanted = wanted_sheets(workbook.sheets_metadata(), reading);
    let names = defined_names(workbook.defined_names());

    read_sheets(&wanted, &all, names, |name| {
        let index = all.iter().position(|other| other == name);
        let own = index.and_then(|index| records.sheet(index)).ok_or_else(damaged_records)?;
        let mut sheet = BinarySheet::new(&records.book, &styles, own);
        let values = workbook.worksheet_range(name).map_err(refuse)?;
        // Positions in a range are relative to its start.
        let (top, left) = values.start().unwrap_or_default();
        for (line, column, value) in values.used_cells() {
            sheet.push((top + line as u32, left + column as u32).into(), &borrow(value));
        }
        let formulas = workbook.worksheet_formula(name).map_err(refuse)?;
        let merged = workbook.merge_cells_by_sheet_name(name).map_err(refuse)?;
        Ok(sheet.finish(name, merged, |at| formulas.get_value(at.into()).cloned()))
    })
}

pub(super) fn read_xlsb(reading: &mut Reading<'_>) -> Result<Vec<Sheet>, Refusal> {
    let mut workbook = Xlsb::new(Cursor::new(reading.bytes)).map_err(Refusal::damaged)?;
    let mut records = XlsbRecords::open(reading.bytes).ok_or_else(damaged_records)?;
    let (styles, all) = (records.book.styles(), workbook.sheet_names());
    let wanted = wanted_sheets(workbook.sheets_metadata(), reading);
    let names = defined_names(workbook.defined_names());

    read_sheets(&wanted, &all, names, |name| {
        let own = records.sheet(name).ok_or_else(damaged_records)?;
        let mut formulas = HashMap::new();
        if !own.formulas.is_empty() {
            // A formula that calamine cannot spell out still has its result.
            let cells = workbook.worksheet_cells_reader(name).and_then(|mut it| it.formulas());
            for cell in cells.unwrap_or_default() {
                formulas.insert(Position::from(cell.get_position()), cell.get_value().clone());
            }
        }
        let merged = workbook.merge_cells_by_sheet_name(name).map_err(Refusal::damaged)?;
        let mut sheet = BinarySheet::new(&records.book, &styles, own);
        let mut values = workbook.worksheet_cells_reader(name).map_err(Refusal::damaged)?;
        while !sheet.filler.grid.overflowed
            && let Some(cell) = values.next_cell().map_err(Refusal::damaged)?
        {
            sheet.push(cell.get_position().into(), cell.get_value());
        }
        Ok(sheet.finish(name, merged, |at| formulas.remove(&at)))
    })
}

/// The sheets that are wanted. Others are read only if a formula points into them.
fn read_sheets(
    wanted: &[String],
    all: &[String],
    names: Vec<DefinedName>,
    mut read: impl FnMut(&str) -> Result<Page, Refusal>,
) -> Result<Vec<Sheet>, Refusal> {
    let pages = wanted.iter().map(|name| read(name)).collect::<Result<_, _>>()?;
    // calamine does not spell out every formula of these files, or every one rightly.
    let refusal = Some("only xlsx, xlsm and ods files are calculated");
    let rules = Rules { refusal, ..Rules::default() };
    Ok(bind(pages, Definitions { names, tables: Vec::new(), rules }, |used| {
        all.iter()
            .filter(|name| used.contains(&name.to_lowercase()))
            .map(|name| read(name))
            .collect()
    }))
}

fn damaged_records() -> Refusal {
    Refusal::damaged("its formats make no sense")
}

fn defined_names(names: &[(String, String)]) -> Vec<DefinedName> {
    let defined = |(name, text): &(String, String)| DefinedName {
        name: name.clone(),
        sheet: None,
        formula: Formula::parse(text, Position::default(), Grammar::Excel),
    };
    names.iter().map(defined).collect()
}

/// Puts a sheet's values and its records together.
struct BinarySheet<'a> {
    book: &'a BookRecords,
    records: SheetRecords,
    filler: GridFiller<'a>,
    rich: Vec<(Position, TextRuns)>,
}

impl<'a> BinarySheet<'a> {
    fn new(book: &'a BookRecords, styles: &'a Styles, mut records: SheetRecords) -> Self {
        records.cells.sort_by_key(|cell| cell.position);
        Self { book, records, filler: styles.filler(), rich: Vec::new() }
    }

    fn push(&mut self, position: Position, value: &DataRef<'_>) {
        let cells = &self.records.cells;
        let record = cells.binary_search_by_key(&position, |cell| cell.position).ok();
        let record = record.map(|index| cells[index]);
        self.filler.push(position, value, record.map_or(0, |cell| cell.style as usize));
        if let Some((string, text)) = record.and_then(|cell| cell.string).zip(value_text(value)) {
            self.rich.extend(self.book.runs_in(string, text).map(|runs| (position, runs)));
        }
    }

    fn finish(
        self,
        name: &str,
        merged: Vec<Dimensions>,
        mut formula_at: impl FnMut(Position) -> Option<String>,
    ) -> Page {
        let (grid, mut formulas) = (self.filler.grid, SheetFormulas::default());
        for (at, saved) in self.records.formulas {
            let written = WrittenFormula {
                text: formula_at(at).unwrap_or_default(),
                ..WrittenFormula::default()
            };
            formulas.add(at, Some(&written), Grammar::Excel, saved, None);
        }

        let styling = Styling { merged: areas(merged), ..Styling::default() };
        Page { name: name.into(), grid, formulas: formulas.finish(self.records.results), styling }
            .finished(&self.rich)
    }
}

fn areas(merged: Vec<Dimensions>) -> Vec<Area> {
    merged.iter().map(|area| Area { first: area.start.into(), last: area.end.into() }).collect()
}

fn borrow(value: &Data) -> DataRef<'_> {
    match value {
        Data::Int(number) => DataRef::Int(*number),
        Data::Float(number) => DataRef::Float(*number),
        Data::String(text) => DataRef::SharedString(text),
        Data::Bool(flag) => DataRef::Bool(*flag),
        Data::DateTime(date) => DataRef::DateTime(*date),
        Data::DateTimeIso(text) | Data::DurationIso(text) => DataRef::DateTimeIso(text.clone()),
        Data::Error(error) => DataRef::Error(error.clone()),
        Data::Empty => DataRef::Empty,
    }
}
