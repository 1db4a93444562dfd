//! Numbers: the unit that a column's are in, and whether reading them as numbers loses anything.

use std::collections::{BTreeMap, HashMap, HashSet};

use enfilade_bake::cell::{CellReader, Value};
use enfilade_bake::find::{is_type_word, is_unknown_unit, unit_text};
use enfilade_bake::quantity::number::{self, NotRead};
use enfilade_bake::quantity::{Notation, Unit, Units, is_mass};
use enfilade_bake::schema::ItemType;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Digits, Sheet};

use super::column::DataColumn;

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₩', '₽'];

/// A number as it is typed, taken apart: `-$1,250.50`, `12,5 cm`.
struct TypedNumber<'t> {
    is_negative: bool,
    /// Its digits, with any marks between them.
    digits: &'t str,
    /// A signed exponent, as programs write it. `1E0005` is a code.
    has_exponent: bool,
    unit: &'t str,
    /// No space parts the unit from the digits.
    is_glued: bool,
}

impl<'t> TypedNumber<'t> {
    fn of(text: &'t str) -> Option<Self> {
        let unsigned = text.strip_prefix(['-', '−']).unwrap_or(text);
        let rest = unsigned.trim_start_matches(CURRENCIES).trim_start_matches(['x', '×']);
        let prefix = &unsigned[..unsigned.len() - rest.len()];
        let rest = rest.trim_start();
        let is_part = |letter: char| letter.is_ascii_digit() || ".,".contains(letter);
        let end = rest.find(|letter| !is_part(letter) && !is_group_space(letter));
        let digits = rest[..end.unwrap_or(rest.len())].trim_end();
        let after = &rest[digits.len()..];
        let exponent = after.strip_prefix(['e', 'E']).and_then(|it| it.strip_prefix(['+', '-']));
        let suffix = exponent.map_or(after, |it| it.trim_start_matches(char::is_numeric));
        digits.ends_with(char::is_numeric).then_some(Self {
            is_negative: unsigned.len() < text.len(),
            digits,
            has_exponent: exponent.is_some(),
            unit: if prefix.is_empty() { suffix.trim() } else { prefix },
            is_glued: !suffix.starts_with(char::is_whitespace),
        })
    }

    /// Whether its unit could as well be part of a code, or multiply it: `2H`, `5M`, `3rd`.
    fn has_doubtful_unit(&self) -> bool {
        let is_known = Units::default().parse(self.unit).is_some();
        let is_capital = self.unit.len() == 1 && self.unit.starts_with(char::is_uppercase);
        let is_word = self.unit.chars().all(char::is_alphabetic) && !self.is_glued;
        let is_unit =
            is_known || is_word || is_mass(self.unit) || self.unit.starts_with(CURRENCIES);
        !self.unit.is_empty() && (!is_unit || is_known && is_capital)
    }
}

/// Thousands are grouped by these, but a plain space may as well part two numbers.
fn is_group_space(letter: char) -> bool {
    matches!(letter, '\u{a0}' | '\u{202f}' | '\'' | '’')
}

/// How a sheet writes its numbers. Only a CSV file has a decimal comma of its own: in a workbook,
/// the text `4,8` is what the spreadsheet did not take for a number.
pub(super) fn notation(sheet: &Sheet, columns: &[DataColumn<'_>]) -> Notation {
    let Some(separator) = sheet.separator else { return Notation::Workbook };
    let texts = || columns.iter().flat_map(|column| &column.cells).filter_map(Cell::text);
    let numbers = || texts().filter_map(TypedNumber::of).filter(|typed| !typed.has_doubtful_unit());
    // Unless semicolons part the cells, `4,8` could be a pair, so a decimal comma needs evidence.
    let shows_decimals = |typed: TypedNumber<'_>| {
        typed.digits.starts_with("0,") || typed.digits.contains(',') && !typed.unit.is_empty()
    };
    let says_decimals = columns.iter().any(|column| column.stated.item == Some(ItemType::Number));
    let has_lists = numbers().any(|typed| typed.digits.matches(',').count() > 1);
    let may_have_commas =
        separator == b';' || !has_lists && (says_decimals || numbers().any(shows_decimals));
    let with_points = || texts().filter(|text| text.rfind(',') <= text.rfind('.'));
    match Notation::of_csv(texts(), separator) {
        Notation::DecimalComma if may_have_commas => Notation::DecimalComma,
        _ => Notation::of_csv(with_points(), separator),
    }
}

/// Whether all of a text could be one number, as `1,250` and `4,8` could.
pub(super) fn could_be_one(text: &str) -> bool {
    match number::parse(text, Notation::Mixed) {
        Ok((_, rest)) => rest.is_empty(),
        Err(flaw) => matches!(flaw, NotRead::Ambiguous(_)),
    }
}

/// The unit that a cell gives itself, or an empty text.
fn own_unit<'c>(cell: &Cell<'c>) -> Option<&'c str> {
    match cell.content {
        Content::Date(_) => cell.seconds().map(|_| "s"),
        Content::Number(_) if cell.look.percent => Some("%"),
        Content::Number(_) => Some(cell.look.unit().filter(|it| is_unit_word(it)).unwrap_or("")),
        _ => Some(TypedNumber::of(cell.text()?)?.unit),
    }
}

/// The unit to declare for some cells: that of the header, or else that of most of them.
pub(super) fn unit(column: &DataColumn<'_>, cells: &[Cell<'_>]) -> String {
    if let Some(unit) = stated_unit(column) {
        return unit.into();
    }
    let mut counts = BTreeMap::new();
    for unit in cells.iter().filter_map(own_unit).filter(|unit| is_unit_word(unit)) {
        *counts.entry(unit).or_insert(0) += 1;
    }
    let usual = counts.into_iter().max_by_key(|&(_, count)| count).map_or("", |(unit, _)| unit);
    // The spreadsheet's own 25% is 0.25. But beside it, a plain 30 is 30%.
    let is_plain_percent = |cell: &Cell<'_>| {
        let number = number::parse(&cell.shown(), Notation::Workbook).map(|(number, _)| number);
        own_unit(cell) == Some("") && number.is_ok_and(|number| number.abs() > 1.0)
    };
    if usual == "%" && !cells.iter().any(is_plain_percent) { "ratio" } else { usual }.into()
}

/// Whether some cells are whole numbers in a unit that nothing converts to.
pub(super) fn are_counts(cells: &[Cell<'_>], unit: &str, notation: Notation) -> bool {
    let is_whole = |cell: &Cell<'_>| match cell.content {
        Content::Number(number) => number.fract() == 0.0,
        _ => !cell.shown().contains(decimal_mark(notation)),
    };
    Units::default().parse(unit).is_none_or(|unit| unit == Unit::PLAIN)
        && !is_mass(unit)
        && cells.iter().filter(|cell| own_unit(cell).is_some()).all(is_whole)
}

fn decimal_mark(notation: Notation) -> char {
    if notation == Notation::DecimalComma { ',' } else { '.' }
}

/// Whether each number, written back as its column writes them, is what its cell holds.
pub(super) fn are_lossless(
    read: &[(Cell<'_>, Value)],
    reader: &CellReader<'_>,
    has_stated_unit: bool,
) -> bool {
    let mark = decimal_mark(reader.notation);
    let typed = || read.iter().filter_map(|(cell, _)| TypedNumber::of(cell.text()?));
    let decimals = typed().filter_map(|typed| Some(typed.digits.split_once(mark)?.1.len()));
    let decimals = HashSet::<_>::from_iter(decimals);
    let fixed = decimals.iter().next().filter(|_| decimals.len() == 1);
    // `101,102` may be two numbers, but `12,000` and `1,250.5` are not.
    let has_groups = mark == ','
        || typed().any(|typed| {
            let has_more = typed.digits.contains('.') || !typed.unit.is_empty();
            typed.digits.contains(",0") || typed.digits.contains(',') && has_more
        });
    // Beside `900`, the `m` of `5m` may be a million.
    let is_measure = |typed: TypedNumber<'_>| match typed.unit {
        "m" => !typed.is_glued,
        unit => reader.units.parse(unit).is_some() || !unit.starts_with(char::is_alphabetic),
    };
    let may_be_bare = has_stated_unit
        || typed().all(|typed| is_mass(typed.unit) || typed.unit.is_empty() || is_measure(typed));

    let mut spellings = HashMap::new();
    read.iter().all(|(cell, value)| {
        let Ok(measure) = reader.measure(cell) else { return false };
        if measure.bare && measure.typed != 0.0 && !may_be_bare {
            return false;
        }
        let Some(text) = cell.text() else {
            let is_padded = matches!(cell.look.digits, Digits::Fixed { whole: 2.., .. });
            return !is_padded && reader.doubt(cell).is_none();
        };
        let Some(typed) = TypedNumber::of(text).filter(|typed| !typed.has_doubtful_unit()) else {
            return false;
        };
        let Some(digits) = plain_digits(typed.digits, mark, has_groups) else { return false };
        let shortest = match value {
            Value::Long(long) => long.unsigned_abs().to_string(),
            _ => measure.typed.abs().to_string(),
        };
        let is_written_back = typed.has_exponent
            || digits == shortest
            || digits.strip_suffix(".0") == Some(&shortest)
            || fixed.is_some_and(|&fixed| digits == format!("{:.fixed$}", measure.typed.abs()));
        let number = (typed.is_negative, shortest, typed.unit);
        is_written_back
            && typed.is_negative == (measure.typed < 0.0)
            && *spellings.entry(number).or_insert_with(|| digits.clone()) == digits
    })
}

/// Digits as Rust writes them; `None` if a comma or a point in them is not surely a group's.
fn plain_digits(digits: &str, mark: char, has_groups: bool) -> Option<String> {
    let mut plain = String::from(if digits.starts_with(mark) { "0" } else { "" });
    for letter in digits.chars().filter(|&letter| !is_group_space(letter)) {
        match letter {
            _ if letter == mark => plain.push('.'),
            '.' | ',' if has_groups => {}
            '.' | ',' => return None,
            digit => plain.push(digit),
        }
    }
    Some(plain)
}

/// The unit in the header's brackets, at its end, or on a line of units.
pub(super) fn stated_unit<'c>(column: &'c DataColumn<'_>) -> Option<&'c str> {
    if let Some(unit) = column.unit.map(unit_text).filter(|it| is_unit_word(it)) {
        return Some(unit);
    }
    let header = column.header.trim_end_matches(['*', ':', ' ']);
    let is_known = |text: &str| {
        // `Damage (min)` is not in minutes, and the `x` of `Pos x` is not a factor.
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

/// Whether a text could be a unit. A sign such as `+` cannot: it would start a formula in Fields.
fn is_unit_word(text: &str) -> bool {
    text.starts_with(|it: char| it.is_alphabetic() || "%°/".contains(it))
        || text.starts_with(CURRENCIES)
}
