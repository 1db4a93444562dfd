//! The workbooks that are written for a team: the starter, whose rows are the CSV files beside this
//! one, and the template, which has none.

mod columns;
mod constants;
mod sheet;

use enfilade_bake::{Declared, Input, Settings, Table};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, Worksheet, XlsxError};

use self::sheet::{REQUIRED_FILL, sheet};

const SHEETS: &[(&str, &str)] = &[
    ("Archetypes", include_str!("archetypes.csv")),
    ("Weapons", include_str!("weapons.csv")),
    ("Tickets", include_str!("tickets.csv")),
    ("Attacks", include_str!("attacks.csv")),
    ("Difficulties", include_str!("difficulties.csv")),
    ("Modifiers", include_str!("modifiers.csv")),
    ("Encounters", include_str!("encounters.csv")),
    ("Loot", include_str!("loot.csv")),
    ("Fields", include_str!("fields.csv")),
];

pub(crate) fn workbook() -> Result<Vec<u8>, XlsxError> {
    // The starter's own fields get their headers, help and checks the way that any team's would.
    let sheets = Vec::from_iter(
        SHEETS.iter().map(|&(title, csv)| (Table::named(title), columns::parse(csv))),
    );
    let inputs =
        sheets.iter().map(|(table, given)| Input::new(table.title(), columns::join(given)));
    let declared = Declared::of(&Vec::from_iter(inputs), &Settings::default())
        .map_err(|_| XlsxError::ParameterError("the starter's Fields have errors".into()))?;
    let sheets = sheets.into_iter().map(|(table, given)| sheet(&table, &declared, given));
    let mut workbook = assemble("Enemies", sheets.chain([constants::sheet(), read_me()]))?;
    constants::define_names(&mut workbook)?;
    workbook.save_to_buffer()
}

/// Every column of every table, and no rows.
pub(crate) fn template(declared: &Declared) -> Result<Vec<u8>, XlsxError> {
    let tables = declared.tables();
    assemble("Template", tables.iter().map(|table| sheet(table, declared, Vec::new())))?
        .save_to_buffer()
}

fn assemble(
    title: &str,
    sheets: impl Iterator<Item = Result<Worksheet, XlsxError>>,
) -> Result<Workbook, XlsxError> {
    let mut workbook = Workbook::new();
    // A fixed date makes the bytes reproducible.
    let created = ExcelDateTime::from_ymd(2026, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_title(title).set_creation_datetime(&created));
    for sheet in sheets {
        workbook.push_worksheet(sheet?);
    }
    Ok(workbook)
}

fn read_me() -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name("# Read me")?.set_screen_gridlines(false).set_column_width(0, 110)?;
    let (heading, plain) =
        (Format::new().set_bold().set_font_color(REQUIRED_FILL), Format::new().set_text_wrap());
    for (row, line) in (0..).zip(include_str!("read-me.txt").lines()) {
        sheet.write_with_format(
            row,
            0,
            line,
            if line.ends_with('.') { &plain } else { &heading },
        )?;
    }
    Ok(sheet)
}
