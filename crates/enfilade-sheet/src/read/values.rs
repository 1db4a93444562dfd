//! What calamine's readers of xlsx, xls and xlsb have in common.

use std::borrow::Cow;

use calamine::{DataRef, ExcelDateTime, SheetType};

use super::Reading;
use crate::{Content, Formatting, Grid, Position};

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
        DataRef::Int(number) => Content::Number(*number as f64),
        DataRef::Bool(flag) => Content::Flag(*flag),
        DataRef::String(text) => Content::Text(text),
        DataRef::SharedString(text) => Content::Text(text),
        DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => Content::Date(text),
        DataRef::DateTime(date) => {
            described = describe(date);
            Content::Date(&described)
        }
        DataRef::Error(error) => {
            described = error.to_string().into();
            Content::Error(&described)
        }
    };
    grid.push(position, content, formatting);
}

fn describe(date: &ExcelDateTime) -> Cow<'static, str> {
    const LAST_DAY: f64 = 2_958_465.0;
    if !(0.0..LAST_DAY).contains(&date.as_f64()) {
        return "########".into();
    }
    match date.to_ymd_hms_milli() {
        (_, _, _, hour, minute, second, _) if date.as_f64() < 1.0 => {
            format!("{hour}:{minute:02}:{second:02}").into()
        }
        (year, month, day, ..) => format!("{year}-{month:02}-{day:02}").into(),
    }
}
