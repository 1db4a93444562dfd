//! The type of a column that names no rows, going by most of its cells.

use std::collections::BTreeMap;

use enfilade_bake::diagnostic::Fault;
use enfilade_bake::find::{is_type_word, is_unknown_unit, unit_text};
use enfilade_bake::quantity::number::{self, NotRead};
use enfilade_bake::quantity::{Notation, Unit, Units, is_mass};
use enfilade_bake::schema::{FieldType, ItemType};
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Sheet, as_flag};

use super::column::{DataColumn, are_slips};
use super::naming::words;

const MOST_CHOICES: usize = 12;

/// What the Fields table is to say of a column.
#[derive(Default)]
pub(super) struct Guess {
    pub kind: FieldType,
    pub unit: String,
    pub choices: Vec<String>,
    pub refers_to: String,
    pub is_optional: bool,
}

pub(super) fn of(column: &DataColumn<'_>, sheet: &Sheet) -> Guess {
    // `#REF!` is wrong under any type, and says nothing of which.
    let cells =
        Vec::from_iter(column.cells.iter().copied().filter(|it| Fault::of_any(it).is_none()));
    let values = Vec::from_iter(cells.iter().copied().filter(|it| !it.says_none()));
    let guess = flag(column, &values).or_else(|| measure(column, &values, sheet));
    let is_optional = column.blanks > 0
        || column.cells.is_empty()
        || guess.is_some() && values.len() < cells.len();
    let guess = guess.or_else(|| choice(&cells)).unwrap_or_default();
    Guess { is_optional, ..guess }
}

fn flag(column: &DataColumn<'_>, cells: &[Cell<'_>]) -> Option<Guess> {
    let texts = Vec::from_iter(cells.iter().map(|cell| cell.shown().to_lowercase()));
    let flags = Vec::from_iter(texts.iter().filter(|text| as_flag(text).is_some()));
    let has = |word: &str| texts.iter().any(|text| text == word);
    let asks =
        words(&column.header).first().is_some_and(|it| ["is", "has", "can"].contains(&&**it));
    let is_declared = column.about.iter().any(|it| it.shown().to_lowercase().starts_with("bool"));
    let has_words = flags.iter().any(|text| !text.starts_with(char::is_numeric));
    // Both `x` and `y` would be yes.
    let is_axis = has("x") && has("y");
    ((asks || is_declared || has_words)
        && !is_axis
        && are_slips(texts.len() - flags.len(), flags.len()))
    .then(|| Guess { kind: FieldType::One(ItemType::Flag), ..Guess::default() })
}

/// One cell's number, and the unit that it gives itself.
struct Amount {
    number: f64,
    is_whole: bool,
    unit: String,
}

fn measure(column: &DataColumn<'_>, cells: &[Cell<'_>], sheet: &Sheet) -> Option<Guess> {
    let mut amounts = Vec::from_iter(cells.iter().filter_map(|cell| amount(cell, sheet)));
    let usual = commonest(amounts.iter().map(|it| &*it.unit).filter(|it| !it.is_empty()));
    let mut unit = stated_unit(column).or(usual).unwrap_or_default().to_owned();
    let known = |text: &str| Units::default().parse(text);
    let dimension = known(&unit).map(|it| it.dimension);
    amounts.retain(|it| {
        it.unit.is_empty()
            || name::matches(it.unit.trim_end_matches('s'), unit.trim_end_matches('s'))
            || is_mass(&it.unit) && is_mass(&unit)
            || dimension.is_some() && known(&it.unit).map(|it| it.dimension) == dimension
    });
    let says = |prefixes: &[&str]| {
        column.about.iter().any(|it| prefixes.iter().any(|word| name::matches(&it.shown(), word)))
    };
    if !are_slips(cells.len() - amounts.len(), amounts.len()) || says(&["string", "str", "text"]) {
        return None;
    }
    // A list of settings has values of every type in one column.
    if name::matches(&column.header, "value") && amounts.len() < cells.len() {
        return None;
    }
    // The spreadsheet's own 25% is 0.25. But beside it, a plain 30 is 30%.
    let has_plain_percent = amounts.iter().any(|it| it.unit.is_empty() && it.number.abs() > 1.0);
    if unit == "%" && stated_unit(column).is_none() && !has_plain_percent {
        unit = "ratio".into();
    }
    let is_whole = amounts.iter().all(|it| it.is_whole);
    if is_whole && amounts.iter().any(|it| it.number.abs() > f64::from(i32::MAX)) {
        // Neither kind of number would keep all its digits.
        return None;
    }
    let is_count = known(&unit).is_none_or(|it| it == Unit::PLAIN) && !is_mass(&unit);
    let is_integer = is_whole && is_count && !says(&["float", "double", "number"]);
    Some(Guess {
        kind: if is_integer {
            FieldType::One(ItemType::Integer)
        } else {
            FieldType::One(ItemType::Number)
        },
        unit,
        ..Guess::default()
    })
}

fn amount(cell: &Cell<'_>, sheet: &Sheet) -> Option<Amount> {
    let text = match cell.content {
        Content::Number(number) => {
            let unit = if cell.look.percent { Some("%") } else { cell.look.unit() };
            let unit = unit.filter(|it| is_unit_word(it)).unwrap_or_default().into();
            return Some(Amount { number, is_whole: number.fract() == 0.0, unit });
        }
        Content::Text(text) => text,
        Content::Flag(_) | Content::Date(_) | Content::Error(_) | Content::Formula(_) => {
            return None;
        }
    };
    let (number, unit) = match number::parse(text, Notation::Workbook) {
        Ok((number, unit)) => (number, unit.into_owned()),
        Err(NotRead::Ambiguous(number)) => {
            return Some(Amount { number, is_whole: false, unit: String::new() });
        }
        Err(NotRead::NoNumber) => return None,
    };
    let is_code = text.starts_with('0') && text[1..].starts_with(|it: char| it.is_ascii_digit());
    // Where commas part the cells, `1,2` is a list.
    let is_list =
        sheet.separator == Some(b',') && text.matches(',').count() == 1 && !text.contains('.');
    let is_unit = unit.is_empty()
        || Units::default().parse(&unit).is_some()
        || is_mass(&unit)
        || text.contains(' ') && unit.chars().all(char::is_alphabetic);
    let is_whole = number.fract() == 0.0 && !text.contains(".0");
    (is_unit && !is_code && !is_list && number.is_finite()).then_some(Amount {
        number,
        is_whole,
        unit,
    })
}

/// The unit in the header's brackets, at its end, or on a line of units.
pub(super) fn stated_unit<'c>(column: &'c DataColumn<'_>) -> Option<&'c str> {
    let header = column.header.trim_end_matches(['*', ':', ' ']);
    let is_known = |text: &str| {
        // `Damage (min)` is the least, and `Pos x` no factor.
        Units::default().parse(text).is_some_and(Unit::is_telling)
            && !["min", "in", "h"].contains(&&*text.to_lowercase())
    };
    let is_unit = |text: &&str| {
        let is_currency = ["gold", "coins", "credits"].iter().any(|it| name::matches(it, text));
        is_unit_word(text)
            && (is_known(text) || is_mass(text) || is_unknown_unit(text) || is_currency)
    };
    let bracketed = Some(unit_text(header)).filter(|it| *it != header).filter(is_unit);
    let last = header.rsplit_once(['_', ' ']).map(|(_, word)| word);
    let last =
        last.filter(|it| is_known(it) && is_unit_word(it) && !it.contains(char::is_uppercase));
    let under = column.about.iter().filter_map(Cell::text).map(unit_text);
    bracketed.or(last).or_else(|| under.filter(|it| !is_type_word(it)).find(is_unit))
}

/// A sign such as `+` is none, and would make a formula of its cell in Fields.
fn is_unit_word(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || "%°/".contains(it))
}

/// A few short words, each of them used again and again.
fn choice(cells: &[Cell<'_>]) -> Option<Guess> {
    let mut choices = BTreeMap::<String, String>::new();
    for text in cells.iter().map(|cell| cell.label()) {
        let is_plain = |it: char| it.is_alphanumeric() || " _-".contains(it);
        let first = choices.entry(name::key(&text)).or_insert_with(|| text.to_string());
        // `A` and `A-` would be one choice.
        let is_distinct = first.to_lowercase() == text.to_lowercase();
        if !(text.starts_with(char::is_alphabetic)
            && text.len() <= 32
            && text.chars().all(is_plain)
            && is_distinct)
            || choices.len() > MOST_CHOICES
        {
            return None;
        }
    }
    (choices.len() > 1 && 2 * choices.len() <= cells.len()).then(|| Guess {
        kind: FieldType::One(ItemType::Choice),
        choices: choices.into_values().collect(),
        ..Guess::default()
    })
}

fn commonest<'t>(texts: impl Iterator<Item = &'t str>) -> Option<&'t str> {
    let mut counts = BTreeMap::new();
    texts.for_each(|text| *counts.entry(text).or_insert(0) += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(text, _)| text)
}
