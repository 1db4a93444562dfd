//! What calamine's readers of xlsx, xls and xlsb have in common.

use calamine::{DataRef, SheetType};

use super::{Reading, date};
use crate::{Content, Formatting, Grid, Position, Stored, has_all_digits};

/// The worksheets that are switched on, hidden or not.
pub(super) fn wanted_sheets(sheets: &[calamine::Sheet], reading: &mut Reading<'_>) -> Vec<String> {
    let worksheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    worksheets.map(|sheet| sheet.name.clone()).filter(|name| reading.guide.wants(name)).collect()
}

pub(super) fn push(
    grid: &mut Grid,
    position: Position,
    value: &DataRef<'_>,
    formatting: Formatting,
) {
    let described;
    let content = match value {
        DataRef::Empty => return,
        DataRef::Float(number) => Content::Number(*number),
        DataRef::Int(number) if has_all_digits(*number as f64) => Content::Number(*number as f64),
        DataRef::Int(number) => {
            described = number.to_string();
            Content::Text(&described)
        }
        DataRef::Bool(flag) => Content::Flag(*flag),
        DataRef::String(text) => Content::Text(text),
        DataRef::SharedString(text) => Content::Text(text),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            described = date::of_iso(text);
            Content::Date(&described)
        }
        DataRef::DateTime(serial) => {
            described = date::of_serial(*serial);
            Content::Date(&described)
        }
        DataRef::Error(error) => {
            described = error.to_string();
            Content::Error(&described)
        }
    };
    match (value, content) {
        (DataRef::DateTime(date), _) => grid.keep(position, Stored::Number(date.as_f64())),
        (_, Content::Text(text)) if text.trim() != text => grid.keep(position, content.into()),
        _ => {}
    }
    grid.push(position, content, formatting);
}
