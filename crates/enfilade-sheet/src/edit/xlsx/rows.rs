//! Where a sheet's rows and cells are. Any of them may leave out its address.

use super::markup::{Element, named};
use crate::{Position, Refusal};

#[derive(Clone, Copy)]
pub(super) struct RowElement<'a> {
    pub line: u32,
    pub element: Element<'a>,
}

#[derive(Clone, Copy)]
pub(super) struct CellElement<'a> {
    pub position: Position,
    pub element: Element<'a>,
}

/// In order. Their cells are parsed only when asked for, a row at a time.
pub(super) fn rows(data: Element<'_>) -> Result<Vec<RowElement<'_>>, Refusal> {
    let (mut rows, mut next) = (Vec::new(), 0);
    for element in data.children_named("row")? {
        let line = match element.number("r") {
            Some(number) => number.saturating_sub(1),
            None => named(&element.children()?, "c").and_then(address).map_or(next, |it| it.line),
        };
        if line < next {
            return Err(disorder(line));
        }
        rows.push(RowElement { line, element });
        next = line.saturating_add(1);
    }
    Ok(rows)
}

impl<'a> RowElement<'a> {
    pub(super) fn cells(self) -> Result<Vec<CellElement<'a>>, Refusal> {
        let mut next = Position { line: self.line, column: 0 };
        let cells = self.element.children_named("c")?.into_iter().map(|element| {
            let position = address(element).unwrap_or(next);
            if position < next || position.line != self.line {
                return Err(disorder(self.line));
            }
            next.column = position.column + 1;
            Ok(CellElement { position, element })
        });
        cells.collect()
    }
}

impl<'a> CellElement<'a> {
    pub(super) fn formula(self) -> Result<Option<Element<'a>>, Refusal> {
        Ok(named(&self.element.children()?, "f"))
    }

    /// Whether it has more than a style.
    pub(super) fn is_filled(self) -> bool {
        let fills = |it: &Element<'_>| it.name() == "f" || !it.inner().is_empty();
        self.element.children().is_ok_and(|children| children.iter().any(fills))
    }
}

fn address(cell: Element<'_>) -> Option<Position> {
    Position::parse(&cell.get("r")?)
}

fn disorder(line: u32) -> Refusal {
    Refusal::damaged(format!("row {} is out of order", u64::from(line) + 1))
}
