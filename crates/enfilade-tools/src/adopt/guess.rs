//! The type of a column that names no rows: the first likely one that loses nothing.

use std::collections::BTreeMap;
use std::path::Path;

use enfilade_bake::quantity::Notation;
use enfilade_bake::schema::{FieldType, ItemType};
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, as_flag};

use super::column::DataColumn;
use super::naming::words;
use super::stated::Shape;
use super::{HasFile, amounts, items, trial};

const MOST_CHOICES: usize = 12;

/// What the Fields table is to say of a column.
#[derive(Default)]
pub(super) struct Guess {
    pub kind: FieldType,
    pub unit: String,
    pub choices: Vec<String>,
    /// A table, or the pattern of some files.
    pub refers_to: String,
    pub is_optional: bool,
}

/// What a guess goes by besides its column.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'s> {
    pub notation: Notation,
    /// The file that the column is in.
    pub file: &'s str,
    pub has_file: HasFile<'s>,
}

/// `None` if its values are spread over several cells and no list can hold them, or are times that
/// no type takes.
pub(super) fn of(column: &DataColumn<'_>, around: Surroundings<'_>) -> Option<Guess> {
    let shapes: &[Shape] = match column.stated.shape {
        _ if column.is_ragged || column.is_spread && column.adjoins_headless => return None,
        _ if column.is_spread => &[Shape::List],
        Shape::One if column.stated.item == Some(ItemType::Text) => &[Shape::One],
        Shape::One => &[Shape::One, Shape::List, Shape::Map],
        Shape::List => &[Shape::List],
        Shape::Map => &[Shape::Map],
    };
    let mut shapes = shapes.iter().filter(|&&it| it != Shape::List || !column.adjoins_headless);
    let guess = shapes.find_map(|&shape| in_shape(column, shape, around));
    if guess.is_none() && column.has_times() {
        return None;
    }
    // No text field takes a date cell, so `check` had better name the cells that are no dates.
    let has_dates = column.cells.iter().any(|cell| matches!(cell.content, Content::Date(_)));
    let kind = FieldType::One(if has_dates { ItemType::Date } else { ItemType::Text });
    let guess =
        guess.or_else(|| (!column.is_spread).then(|| Guess { kind, ..Guess::default() }))?;
    let keeps_none = matches!(guess.kind, FieldType::One(ItemType::Text | ItemType::Choice));
    let has_none = !keeps_none && column.cells.iter().any(Cell::says_none);
    Some(Guess { is_optional: column.blanks > 0 || column.cells.is_empty() || has_none, ..guess })
}

fn in_shape(column: &DataColumn<'_>, shape: Shape, around: Surroundings<'_>) -> Option<Guess> {
    let mut cells = Vec::new();
    for row in column.rows().filter(|row| !row.iter().any(trial::is_broken)) {
        if shape != Shape::Map || !row[0].says_none() {
            cells.extend(items::of_row(row, shape)?.into_iter().map(|item| item.cell));
        }
    }
    let values = Vec::from_iter(cells.iter().copied().filter(|cell| !cell.says_none()));
    let is_told = column.is_spread || shape == column.stated.shape;
    let attempt = |item: ItemType, details: Guess| {
        let kind = match shape {
            Shape::One => FieldType::One(item),
            Shape::List => FieldType::List(item),
            Shape::Map => FieldType::Map(ItemType::Text, item),
        };
        let is_text = matches!(item, ItemType::Text | ItemType::Choice | ItemType::Flag);
        Some(Guess { kind, ..details }).filter(|guess| {
            trial::holds(guess, column, around.notation)
                && (shape == Shape::One || is_told || items::are_evident(column, shape, is_text))
        })
    };
    let stated = column.stated.item;
    let likely = |item: ItemType| {
        let details = match item {
            // An empty column has only its row of types to go by.
            _ if values.is_empty() && stated == Some(item) => Guess::default(),
            ItemType::Text => Guess::default(),
            ItemType::Choice => Guess { choices: choices(&cells)?, ..Guess::default() },
            _ if values.is_empty() => return None,
            ItemType::File => Guess { refers_to: files(&values, around)?, ..Guess::default() },
            _ if stated == Some(ItemType::Text) => return None,
            ItemType::Flag if are_flags(column, &values) => Guess::default(),
            ItemType::Date if values.iter().any(is_date) => Guess::default(),
            ItemType::Integer | ItemType::Number => {
                let unit = amounts::unit(column, &values);
                let is_integer = stated != Some(ItemType::Number)
                    && amounts::are_counts(&values, &unit, around.notation);
                (is_integer || item == ItemType::Number)
                    .then(|| Guess { unit, ..Guess::default() })?
            }
            ItemType::Flag | ItemType::Date | ItemType::Reference => return None,
        };
        attempt(item, details)
    };
    let items = [
        ItemType::Flag,
        ItemType::Integer,
        ItemType::Number,
        ItemType::Date,
        ItemType::File,
        ItemType::Choice,
        ItemType::Text,
    ];
    // One text would hold anything, so it waits until the other shapes have been tried.
    items.into_iter().filter(|&item| item != ItemType::Text || shape != Shape::One).find_map(likely)
}

fn are_flags(column: &DataColumn<'_>, cells: &[Cell<'_>]) -> bool {
    let has = |word: &str| cells.iter().any(|cell| cell.shown().eq_ignore_ascii_case(word));
    let asks =
        words(&column.header).first().is_some_and(|it| ["is", "has", "can"].contains(&&**it));
    let has_words = cells.iter().any(|cell| !cell.is_numeric() && as_flag(&cell.shown()).is_some());
    // Both `x` and `y` would be yes.
    let is_axis = has("x") && has("y");
    (asks || column.stated.item == Some(ItemType::Flag) || has_words) && !is_axis
}

/// A date cell, or a text with the year first. `1.2.2025` may be a version.
fn is_date(cell: &Cell<'_>) -> bool {
    let has_year_first = |text: &str| text.find(|letter: char| !letter.is_ascii_digit()) == Some(4);
    matches!(cell.content, Content::Date(_)) && !cell.is_time()
        || cell.text().is_some_and(|text| has_year_first(text) && !text[4..].starts_with('.'))
}

/// The pattern under which every cell names a file: from the project's folder, or from one on the
/// way to the sheet.
fn files(cells: &[Cell<'_>], around: Surroundings<'_>) -> Option<String> {
    let folders = Path::new(around.file).ancestors().skip(1).map(Path::to_string_lossy);
    let folders = folders.filter(|folder| folder.starts_with(char::is_alphabetic));
    let mut patterns = ["*".into()].into_iter().chain(folders.map(|folder| format!("{folder}/*")));
    patterns.find(|pattern: &String| {
        let exists = |text: &str| text.contains('.') && (around.has_file)(pattern, text);
        cells.iter().all(|cell| cell.text().is_some_and(exists))
    })
}

/// A few short words, each of them used again and again.
fn choices(cells: &[Cell<'_>]) -> Option<Vec<String>> {
    let mut choices = BTreeMap::<String, String>::new();
    for text in cells.iter().map(|cell| cell.label()) {
        let is_plain = |letter: char| letter.is_alphanumeric() || " _-".contains(letter);
        choices.entry(name::key(&text)).or_insert_with(|| text.to_string());
        if !(text.starts_with(char::is_alphabetic)
            && text.len() <= 32
            && text.chars().all(is_plain))
            || choices.len() > MOST_CHOICES
        {
            return None;
        }
    }
    (choices.len() > 1 && 2 * choices.len() <= cells.len()).then(|| choices.into_values().collect())
}
