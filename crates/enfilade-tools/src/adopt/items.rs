//! The items of a column's lists and maps, as a person would part them.

use std::collections::HashSet;

use enfilade_bake::cell::{unbracketed, unquoted};
use enfilade_sheet::Cell;

use super::amounts::could_be_one;
use super::column::DataColumn;
use super::stated::Shape;

const SEPARATORS: [char; 7] = [',', ';', '|', '\n', '，', '、', '；'];

/// One value of a cell, with its key if it is a map's.
pub(super) struct Item<'a> {
    pub key: Option<&'a str>,
    pub cell: Cell<'a>,
}

/// The items of one row; `None` if its cells do not have that shape.
pub(super) fn of_row<'a>(row: &[Cell<'a>], shape: Shape) -> Option<Vec<Item<'a>>> {
    let text = row[0].text().filter(|_| row.len() == 1 && shape != Shape::One);
    let Some(text) = text.map(unbracketed) else {
        let items = row.iter().map(|&cell| Item { key: None, cell });
        return (shape != Shape::Map).then(|| items.collect());
    };
    // `1,2;3,4` is a list of lists.
    let mut separators = SEPARATORS.into_iter().filter(|&mark| text.contains(mark));
    let separator = separators.next().unwrap_or(',');
    if separators.next().is_some() {
        return None;
    }
    let item = |text: &'a str| {
        let (key, value) = match shape {
            Shape::Map => text.split_once([':', '=']).map(|(key, value)| (Some(key), value))?,
            _ => (None, text),
        };
        let cell = Cell::typed(row[0].position, unquoted(value));
        (!unquoted(value).is_empty()).then(|| Item { key: key.map(unquoted), cell })
    };
    text.split_terminator(separator).map(item).collect()
}

/// Whether cells that no row of types calls lists or maps are surely that. `texts` says that the
/// items are neither numbers nor anything else that prose does not have.
pub(super) fn are_evident(column: &DataColumn<'_>, shape: Shape, texts: bool) -> bool {
    let mut cells = Vec::from_iter(column.cells.iter().filter(|cell| cell.text().is_some()));
    let mut seen = HashSet::new();
    cells.retain(|cell| seen.insert(cell.text()));
    let rows = Vec::from_iter(cells.iter().filter_map(|&&cell| of_row(&[cell], shape)));
    let has_several = cells
        .iter()
        .filter_map(|cell| cell.text())
        .any(|text| text.trim_end_matches(SEPARATORS).contains(SEPARATORS) && !could_be_one(text));
    let is_word = |text: &str| {
        text.starts_with(char::is_alphabetic)
            && text.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter))
    };
    let items = || rows.iter().flatten();
    // Prose has commas too, but not between single words that come up again and again.
    let are_tags = || {
        let words = HashSet::<_>::from_iter(items().filter_map(|item| item.cell.text()));
        words.len() < items().count()
            && words.into_iter().all(is_word)
            && !column.cells.iter().any(Cell::says_none)
    };
    has_several && items().filter_map(|item| item.key).all(is_word) && (!texts || are_tags())
}
