//! The starter's constants, which its formulas use by name.

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::sheet::REQUIRED_FILL;

/// The `#` keeps it out of the bake. Formulas still see it.
const SHEET: &str = "# Constants";

/// Each with its value, its number format and its note.
const CONSTANTS: [(&str, f64, &str, &str); 3] = [
    (
        "base_health",
        100.0,
        "General",
        "A rifleman's health. Every other enemy's is a multiple of it.",
    ),
    (
        "off_screen_warning",
        0.5,
        "0.0#\" s\"",
        "How long an enemy that you cannot see warns you before it fires.",
    ),
    (
        "easy_slowness",
        1.5,
        "General",
        "On easy, how many times longer enemies take to notice, to aim and to fire again.",
    ),
];

pub(super) fn sheet() -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    let header =
        Format::new().set_bold().set_background_color(REQUIRED_FILL).set_font_color("#FFFFFF");
    sheet.set_name(SHEET)?.write_row_with_format(0, 0, ["Constant", "Value", "Notes"], &header)?;
    sheet.set_column_width(0, 22)?.set_column_width(2, 80)?;
    for (row, (name, value, format, note)) in (1..).zip(CONSTANTS) {
        sheet.write_with_format(row, 0, name, &Format::new().set_bold())?;
        sheet.write_with_format(row, 1, value, &Format::new().set_num_format(format))?;
        sheet.write_with_format(row, 2, note, &Format::new().set_indent(1))?;
    }
    Ok(sheet)
}

pub(super) fn define_names(workbook: &mut Workbook) -> Result<(), XlsxError> {
    let mut names = (2..).zip(CONSTANTS);
    names.try_for_each(|(row, (name, ..))| {
        workbook.define_name(name, &format!("='{SHEET}'!$B${row}")).map(drop)
    })
}
