//! An Excel table, and the cells that `Guns[Damage]` or `[@Damage]` stands for.

use super::reference::{Coordinate, Reference};
use crate::Area;

pub(crate) struct ExcelTable {
    pub name: String,
    pub sheet: String,
    /// With its header and its totals.
    pub area: Area,
    pub header_lines: u32,
    pub total_lines: u32,
    pub columns: Vec<String>,
}

impl ExcelTable {
    /// Its first and last line of data.
    pub(super) fn data(&self) -> [u32; 2] {
        let Area { first, last } = self.area;
        [first.line.saturating_add(self.header_lines), last.line.saturating_sub(self.total_lines)]
    }

    /// The cells of `[Damage]`, `[[#This Row],[Min]:[Max]]` or the like; with no part, of its data.
    pub(super) fn reference(&self, part: &str) -> Option<Reference> {
        let Area { first, last } = self.area;
        let part = part.strip_prefix('[').and_then(|it| it.strip_suffix(']')).unwrap_or(part);
        let (is_own_line, part) = part.strip_prefix('@').map_or((false, part), |rest| (true, rest));
        let (mut lines, mut columns) = (Vec::new(), Vec::new());
        lines.extend(is_own_line.then_some([Coordinate::OWN; 2]));
        for (item, is_keyword) in items(part) {
            let fixed = |ends: [u32; 2]| ends.map(Coordinate::fixed);
            match (&*item.to_lowercase(), is_keyword) {
                ("#this row", true) => lines.push([Coordinate::OWN; 2]),
                ("#data", true) => lines.push(fixed(self.data())),
                ("#all", true) => lines.push(fixed([first.line, last.line])),
                ("#headers", true) if self.header_lines > 0 => lines.push(fixed([first.line; 2])),
                ("#totals", true) if self.total_lines > 0 => lines.push(fixed([last.line; 2])),
                (name, _) => {
                    let at = self.columns.iter().position(|own| own.to_lowercase() == name)?;
                    columns.push(first.column + at as u32);
                }
            }
        }
        let lines = lines.into_iter().reduce(|[top, _], [_, bottom]| [top, bottom]);
        let columns =
            [*columns.first().unwrap_or(&first.column), *columns.last().unwrap_or(&last.column)];
        Some(Reference {
            sheet: Some(self.sheet.clone()),
            lines: lines.or(Some(self.data().map(Coordinate::fixed))),
            columns: Some(columns.map(Coordinate::fixed)),
        })
    }
}

/// The items of `Damage` or `[#Data],[Min]:[Max]`, each with whether it starts with a bare `#`.
fn items(part: &str) -> Vec<(String, bool)> {
    let mut items = Vec::new();
    let mut open = (!part.trim_start().starts_with('[')).then(<(String, bool)>::default);
    let mut letters = part.chars();
    while let Some(letter) = letters.next() {
        match (letter, &mut open) {
            ('[', None) => open = Some(Default::default()),
            (']', Some(_)) => items.extend(open.take()),
            ('\'', Some((item, _))) => item.extend(letters.next()),
            (_, Some((item, is_keyword))) => {
                *is_keyword |= letter == '#' && item.is_empty();
                item.push(letter);
            }
            (_, None) => {}
        }
    }
    items.extend(open.filter(|(item, _)| !item.is_empty()));
    items
}
