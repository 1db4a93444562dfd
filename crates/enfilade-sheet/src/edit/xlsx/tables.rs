//! Excel tables, which grow over the rows that are added under them.

use super::markup::{Element, named};
use super::obstacles::within;
use super::parts::Parts;
use super::sheet::Edited;
use crate::edit::SheetEdits;
use crate::{Area, Position, Refusal};

pub(super) struct TablePart {
    part: String,
    pub area: Area,
    has_header: bool,
    has_totals: bool,
}

pub(super) fn read(parts: &mut Parts<'_>, sheet: &str) -> Result<Vec<TablePart>, Refusal> {
    let mut tables = Vec::new();
    for relation in parts.relations(sheet)?.into_iter().filter(|it| it.kind == "table") {
        let text = parts.text(&relation.part)?;
        let root = Element::root(&text)?;
        tables.extend(root.area().map(|area| TablePart {
            part: relation.part,
            area,
            has_header: root.number("headerRowCount") != Some(0),
            has_totals: root.number("totalsRowCount").is_some_and(|count| count > 0),
        }));
    }
    Ok(tables)
}

impl TablePart {
    pub(super) fn header(&self) -> Option<Area> {
        self.has_header.then(|| self.across(self.area.first.line))
    }

    /// Takes in the rows directly under it that were empty and are now filled. One that held
    /// something, such as a note or a sum, was left out on purpose.
    pub(super) fn grow(
        &self,
        edits: &SheetEdits,
        edited: &Edited,
        parts: &mut Parts<'_>,
    ) -> Result<(), Refusal> {
        let Area { first, last } = self.area;
        let is_under = |it: &&Area| {
            it.last.line > last.line
                && it.first.column <= last.column
                && it.last.column >= first.column
        };
        let floor = edited.taken.iter().filter(is_under).map(|it| it.first.line).min();
        let is_new = |row: &Area| {
            within(edits, *row).any(|(_, entry)| entry.overwrites() && !entry.clears())
                && edited.were_filled.range(row.first..=row.last).next().is_none()
        };
        let under = (last.line.saturating_add(1)..floor.unwrap_or(Position::LAST.line + 1))
            .map(|it| self.across(it));
        let Some(lowest) = under.take_while(is_new).last().filter(|_| !self.has_totals) else {
            return Ok(());
        };
        parts.change(&self.part, |root, patch| {
            for element in [root].into_iter().chain(named(&root.children()?, "autoFilter")) {
                patch.set_area(element, Area { first, last: lowest.last });
            }
            Ok(())
        })
    }

    fn across(&self, line: u32) -> Area {
        Area {
            first: Position { line, ..self.area.first },
            last: Position { line, ..self.area.last },
        }
    }
}
