//! The style that a new cell takes, which is the one it would have if it were typed.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::markup::Element;
use super::rows::{CellElement, RowElement};
use crate::Refusal;

pub(super) struct Styles {
    /// The columns that have a style, numbered from 1, in order.
    columns: Vec<(RangeInclusive<u32>, u32)>,
    /// The style of the lowest cell passed in each column.
    above: HashMap<u32, u32>,
}

impl Styles {
    pub(super) fn new(sheet: &[Element<'_>]) -> Result<Self, Refusal> {
        let mut columns = Vec::new();
        for list in sheet.iter().filter(|it| it.name() == "cols") {
            columns.extend(list.children()?.into_iter().filter_map(|it| {
                // Some writers give every column style 0, which is the default.
                let style = it.number("style").filter(|&style| style != 0)?;
                Some((it.number("min")?..=it.number("max")?, style))
            }));
        }
        columns.sort_by_key(|(span, _)| *span.end());
        Ok(Self { columns, above: HashMap::new() })
    }

    /// Takes note of a row's cells, for the rows under it.
    pub(super) fn pass(&mut self, cells: &[CellElement<'_>]) {
        let style = |cell: &CellElement<'_>| cell.element.number("s").unwrap_or(0);
        self.above.extend(cells.iter().map(|cell| (cell.position.column, style(cell))));
    }

    /// A row that held nothing is taken to continue the table above it.
    pub(super) fn of_new(
        &self,
        row: Option<RowElement<'_>>,
        column: u32,
        held_nothing: bool,
    ) -> u32 {
        let is_styled = |row: &RowElement<'_>| {
            matches!(row.element.get("customFormat").as_deref(), Some("1" | "true"))
        };
        let of_row = row.filter(is_styled).map(|row| row.element.number("s").unwrap_or(0));
        let above = self.above.get(&column).copied().filter(|_| held_nothing);
        of_row.or(self.of_column(column + 1)).or(above).unwrap_or(0)
    }

    fn of_column(&self, number: u32) -> Option<u32> {
        let before = self.columns.partition_point(|(span, _)| *span.end() < number);
        let (span, style) = self.columns.get(before)?;
        span.contains(&number).then_some(*style)
    }
}
