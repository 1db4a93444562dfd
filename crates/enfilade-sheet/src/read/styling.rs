//! Shows a calculated value as its cell would show a saved one.

use std::sync::Arc;

use calamine::{DataRef, ExcelDateTime, ExcelDateTimeType};

use super::shown::TextRuns;
use super::styles::Styles;
use super::values;
use super::xlsx::ConditionalRules;
use crate::formula::{Page, Saved};
use crate::{Area, Content, Digits, Formatting, Grid, Look, Marks, Position, Stored};

/// What a sheet's formatting does to a value, kept for the values that are calculated later.
#[derive(Default)]
pub(crate) struct Styling {
    pub(super) styles: Option<Arc<Styles>>,
    pub(super) is_1904: bool,
    pub(super) conditional: Vec<ConditionalRules>,
    pub(super) merged: Vec<Area>,
}

pub(crate) enum NewContent<'a> {
    Value(&'a Stored),
    /// Its formula has no result.
    Unknown,
}

impl Page {
    /// Completes a grid that has the saved values. `rich` has the cells with rich text.
    pub(super) fn finished(mut self, rich: &[(Position, TextRuns)]) -> Self {
        let missing = self.formulas.iter().filter(|(_, cell)| cell.saved == Saved::Missing);
        let missing = Vec::from_iter(missing.map(|(&position, _)| (position, NewContent::Unknown)));
        let mut grid = std::mem::take(&mut self.grid);
        grid.sort();
        for &(position, runs) in rich {
            grid.mark(position, |marks| runs.over(marks));
        }
        self.put(&mut grid, &missing);
        for (&position, cell) in &self.formulas {
            if cell.shape.formula.is_summary(position) {
                grid.mark(position, |marks| marks.and(Marks::SUMMARY));
            }
        }
        self.apply_styling(&mut grid);
        Self { grid, ..self }
    }

    /// Puts new contents, in reading order, into a copy of the page's grid.
    pub(crate) fn fill(&self, grid: &mut Grid, contents: &[(Position, NewContent<'_>)]) {
        if !contents.is_empty() {
            self.put(grid, contents);
            self.apply_styling(grid);
        }
    }

    fn apply_styling(&self, grid: &mut Grid) {
        self.styling.conditional.iter().for_each(|rules| rules.mark(grid));
        grid.finish(&self.styling.merged);
    }

    fn put(&self, grid: &mut Grid, contents: &[(Position, NewContent<'_>)]) {
        let mut new = Grid::default();
        for &(position, ref content) in contents {
            let (old, formula) = (grid.get(position), self.formulas.get(&position));
            let style = self.styling.styles.as_deref().zip(formula.and_then(|it| it.style));
            // Without a style, only the old value tells how a time is shown.
            let lasting =
                Marks::SUMMARY.and(Marks::STRUCK).and(Marks::DURATION.when(style.is_none()));
            let marks = old.map_or(Marks::NONE, |old| old.marks.only(lasting));
            let look = new.intern(old.map_or(Look::plain(), |old| old.look));
            let NewContent::Value(value) = content else {
                let shown = formula.map(|it| it.shape.formula.shown(position)).unwrap_or_default();
                new.push(
                    position,
                    Content::Formula(shown.trim_start_matches('=')),
                    Formatting { look, marks },
                );
                continue;
            };
            let is_date = match (style, value) {
                (Some((styles, style)), Stored::Number(number)) => {
                    styles.is_date(style as usize, *number)
                }
                _ => old.is_some_and(|old| matches!(old.content, Content::Date(_))),
            };
            let data = match value {
                Stored::Number(days) if is_date => DataRef::DateTime(ExcelDateTime::new(
                    *days,
                    ExcelDateTimeType::DateTime,
                    self.styling.is_1904,
                )),
                Stored::Number(number) => DataRef::Float(*number),
                Stored::Flag(flag) => DataRef::Bool(*flag),
                Stored::Text(text) | Stored::Error(text) => DataRef::SharedString(text),
                Stored::Blank => DataRef::Empty,
            };
            match (style, old.map(|old| &old.look.digits), &data) {
                (Some((styles, style)), ..) => {
                    styles.push(&mut new, position, &data, style as usize)
                }
                // A look that hid the old number, as `0;-0;"-"` does, says nothing of the new one.
                (None, Some(Digits::None), _) | (None, _, DataRef::SharedString(_)) => {
                    values::push(&mut new, position, &data, Formatting::default());
                }
                (None, ..) => values::push(&mut new, position, &data, Formatting { look, marks }),
            }
            new.mark(position, |own| own.and(marks));
        }
        grid.overwrite(contents.iter().map(|&(position, _)| position), &new);
    }
}
