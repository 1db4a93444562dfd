//! Gives each value of an Excel sheet the look and the strike-through of its cell's style.

use std::collections::HashMap;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

use super::shown::{NumberFormat, is_meaningful};
use super::values::push;
use crate::{Content, Digits, Formatting, Grid, LookId, Marks, Position, Stored, has_all_digits};

/// The styles of a workbook. It may have tens of thousands, with few formats among them.
pub(super) struct Styles {
    formats: Vec<NumberFormat>,
    /// For each style: its format unless that is General, and its marks.
    styles: Vec<(Option<usize>, Marks)>,
}

impl Styles {
    /// From the number format and the marks of each.
    pub(super) fn new<'a>(styles: impl Iterator<Item = (Option<&'a str>, Marks)>) -> Self {
        let (mut formats, mut known) = (Vec::new(), HashMap::new());
        let styles = styles.map(|(code, marks)| {
            let format = code.filter(|&code| !code.eq_ignore_ascii_case("General")).map(|code| {
                *known.entry(code).or_insert_with(|| {
                    formats.push(NumberFormat::new(code));
                    formats.len() - 1
                })
            });
            (format, marks)
        });
        Self { styles: styles.collect(), formats }
    }

    pub(super) fn is_date(&self, style: usize, number: f64) -> bool {
        let format = self.styles.get(style).and_then(|&(format, _)| Some(&self.formats[format?]));
        format.is_some_and(|it| {
            it.is_date(it.section_of(number)) || it.is_time(it.section_of(number))
        })
    }

    /// Adds one value to a grid.
    pub(super) fn push(
        &self,
        grid: &mut Grid,
        position: Position,
        value: &DataRef<'_>,
        style: usize,
    ) {
        let mut filler = GridFiller { grid: std::mem::take(grid), ..self.filler() };
        filler.push(position, value, style);
        *grid = filler.grid;
    }

    pub(super) fn filler(&self) -> GridFiller<'_> {
        GridFiller { styles: self, grid: Grid::default(), looks: HashMap::new() }
    }
}

/// Fills the grid of one sheet, which keeps only the looks that it uses.
pub(super) struct GridFiller<'a> {
    styles: &'a Styles,
    pub grid: Grid,
    /// By format and section.
    looks: HashMap<(usize, usize), LookId>,
}

impl GridFiller<'_> {
    pub(super) fn push(&mut self, position: Position, value: &DataRef<'_>, style: usize) {
        let (format, marks) = self.styles.styles.get(style).copied().unwrap_or_default();
        let mut formatting = Formatting { marks, ..Formatting::default() };
        let Some(id) = format else { return push(&mut self.grid, position, value, formatting) };
        let format = &self.styles.formats[id];
        match value {
            DataRef::Float(number) => self.push_number(position, *number, id, marks),
            DataRef::Int(number) if has_all_digits(*number as f64) => {
                self.push_number(position, *number as f64, id, marks);
            }
            DataRef::DateTime(date) if format.is_time(format.section_of(date.as_f64())) => {
                let time = ExcelDateTime::new(date.as_f64(), ExcelDateTimeType::TimeDelta, false);
                formatting.marks =
                    marks.and(Marks::DURATION.when(format.is_duration(date.as_f64())));
                push(&mut self.grid, position, &DataRef::DateTime(time), formatting);
            }
            // calamine goes by the first section, and takes the unit of `0.00s` for a date's letter.
            DataRef::DateTime(date) if !format.is_date(format.section_of(date.as_f64())) => {
                self.push_number(position, date.as_f64(), id, marks);
            }
            _ => match value_text(value).zip(format.text()) {
                Some((text, look)) if look.digits != Digits::General => {
                    formatting.look = self.grid.intern(look);
                    self.grid.push(position, Content::Text(text), formatting);
                }
                Some((text, look)) if is_meaningful(&look.before) || is_meaningful(&look.after) => {
                    let shown = format!("{}{text}{}", look.before, look.after);
                    self.grid.keep(position, Stored::Text(text.into()));
                    self.grid.push(position, Content::Text(&shown), formatting);
                }
                _ => push(&mut self.grid, position, value, formatting),
            },
        }
    }

    fn push_number(&mut self, position: Position, number: f64, id: usize, marks: Marks) {
        let format = &self.styles.formats[id];
        let section = format.section_of(number);
        let look = *self
            .looks
            .entry((id, section))
            .or_insert_with(|| self.grid.intern(format.look(section)));
        self.grid.push(position, Content::Number(number), Formatting { look, marks });
    }
}

pub(super) fn value_text<'a>(value: &'a DataRef<'_>) -> Option<&'a str> {
    let text = match value {
        DataRef::String(text) => text.as_str(),
        DataRef::SharedString(text) => text,
        _ => return None,
    };
    Some(text).filter(|text| !text.trim().is_empty())
}
