//! Tries a guess on every cell of its column, with the reader that the bake will use.

use std::collections::HashSet;

use enfilade_bake::cell::{CellReader, Directory, Value};
use enfilade_bake::diagnostic::Fault;
use enfilade_bake::quantity::{Notation, Units};
use enfilade_bake::schema::{Declaration, FieldType, ItemType, Literal, Table};
use enfilade_runtime::name;
use enfilade_runtime::tables::TableId;
use enfilade_sheet::{Cell, Content, composed};

use super::amounts;
use super::column::{DataColumn, are_slips};
use super::guess::Guess;
use super::head::is_placeholder;
use super::items::{self, Item};
use super::naming::means_none;
use super::stated::Shape;

/// Whether the guess gives back what each cell holds. A few words that it refuses, such as `TBD`,
/// do not count against it, since `check` reports those.
pub(super) fn holds(guess: &Guess, column: &DataColumn<'_>, notation: Notation) -> bool {
    let (shape, item) = match guess.kind {
        FieldType::One(item) => (Shape::One, item),
        FieldType::List(item) => (Shape::List, item),
        FieldType::Map(_, value) => (Shape::Map, value),
        FieldType::References => return false,
    };
    let Some(declaration) = declaration(guess) else { return false };
    let (field, units) = (declaration.field(), Units::default());
    let unit = units.of_field(&field);
    let reader = CellReader {
        field: &field,
        units: &units,
        unit,
        header_unit: None,
        bare_unit: unit,
        bare_length: unit,
        notation,
        from_unreal: false,
        choices: None,
    };

    let (mut read, mut slips, mut seen) = (Vec::new(), 0, HashSet::new());
    for row in column.rows().filter(|row| !row.iter().any(is_broken)) {
        match (reader.read_cells(row, &NoRows), row) {
            (Ok((value, _)), [cell]) if cell.says_none() && says_nothing(&value) => {}
            (Ok((value, _)), _) => {
                match items::of_row(row, shape).and_then(|items| paired(items, &value)) {
                    Some(pairs) => read.extend(pairs),
                    None => return false,
                }
            }
            (Err(_), [cell]) if is_placeholder(cell) && !is_meant(&cell.shown()) => slips += 1,
            // A word that comes twice is meant, and `maybe` is as good a word as `yes`.
            (Err(_), [cell]) if is_stray_word(cell) && seen.insert(cell.text()) => {
                slips += if item == ItemType::Flag { 2 } else { 1 };
            }
            (Err(_), _) => return false,
        }
    }
    // A list of settings has values of every type in one column.
    if slips > 0 && (!are_slips(slips, read.len()) || name::matches(&column.header, "value")) {
        return false;
    }
    match item {
        ItemType::Number | ItemType::Integer => {
            let of_items = CellReader { field: &field.item(), ..reader };
            amounts::are_lossless(&read, &of_items, amounts::stated_unit(column).is_some())
        }
        ItemType::Text | ItemType::Choice | ItemType::File => read.iter().all(|(cell, value)| {
            let is_empty = |text: &str| text.is_empty() && cell.text() == Some("\"\"");
            value.plain().is_some_and(|text| text == composed(&cell.label()) || is_empty(&text))
        }),
        ItemType::Flag | ItemType::Date | ItemType::Reference => true,
    }
}

/// `#REF!` is wrong under any type, and says nothing of which.
pub(super) fn is_broken(cell: &Cell<'_>) -> bool {
    !matches!(cell.content, Content::Date(_)) && Fault::of_any(cell).is_some()
}

fn says_nothing(value: &Value) -> bool {
    *value == Value::Nothing || value.is_empty()
}

fn is_stray_word(cell: &Cell<'_>) -> bool {
    cell.text().is_some_and(|text| !text.contains(char::is_numeric) && !is_meant(text))
}

/// Whether a word is one that teams put among their numbers on purpose.
fn is_meant(text: &str) -> bool {
    const WORDS: &str = "∞ * inf infinite infinity unlimited never always auto default any all max";
    means_none(text) || WORDS.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

/// Each item with what the reader made of it; `None` if the reader parted the cell in another way.
fn paired<'a>(items: Vec<Item<'a>>, value: &Value) -> Option<Vec<(Cell<'a>, Value)>> {
    if items.len() != value.items().count() {
        return None;
    }
    let Value::Map(entries) = value else {
        return Some(items.iter().map(|item| item.cell).zip(value.items().cloned()).collect());
    };
    let pair = |item: &Item<'a>| {
        let key = item.key.map(composed);
        let entry = entries.iter().find(|entry| entry.key.plain() == key)?;
        Some((item.cell, entry.value.clone()))
    };
    items.iter().map(pair).collect()
}

fn declaration(guess: &Guess) -> Option<Declaration> {
    Some(Declaration {
        is_implied: false,
        table: Table::named("Trial"),
        row: 0,
        name: "trial".into(),
        kind: guess.kind.kind(None)?,
        unit: guess.unit.clone(),
        range: (f64::MIN, f64::MAX),
        range_cells: [None, None],
        default: Some(Literal::Nothing),
        choices: guess.choices.join("\n"),
        files: guess.refers_to.clone(),
        field_type: guess.kind,
        length: (0, u32::MAX),
        help: String::new(),
    })
}

/// References are not tried here: `references.rs` looks their names up.
struct NoRows;

impl Directory for NoRows {
    fn refer(&self, _: TableId, _: &str) -> Result<Value, Fault> {
        Ok(Value::Broken)
    }

    fn has(&self, _: TableId, _: &str) -> bool {
        false
    }
}
