//! The team's own lists and maps, whose items are each read as a cell of their type is.

use std::cmp::Ordering;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Scalar};
use enfilade_sheet::{Cell, Content, Digits, Position, is_none};

use super::directory::{Directory, unless_a_row_is_called_none};
use super::items::{self, at_spaces, find_outside, unescaped};
use super::list::unbracketed;
use super::{CellReader, Entry, Value};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::{Notation, number};
use crate::schema::is_optional;

/// A value, and whether a unit was assumed for it.
type ReadValue = (Value, bool);

impl CellReader<'_> {
    /// A list whose items are in several cells, one to a cell. A fault comes with its cell.
    pub fn read_cells(
        &self,
        cells: &[Cell<'_>],
        rows: &dyn Directory,
    ) -> Result<ReadValue, (Fault, Position)> {
        let filled = Vec::from_iter(cells.iter().filter(|cell| !cell.is_dash()));
        if filled.len() < 2 {
            let Some(cell) = filled.first().copied().or(cells.first()) else {
                return Ok((Value::Blank, false));
            };
            return self.read(cell, rows).map_err(|fault| (fault, cell.position));
        }
        let mut all = Vec::new();
        for cell in filled {
            let items = self.items(cell, rows).map_err(|fault| (fault, cell.position))?;
            if items.len() > 1 {
                let complaint =
                    format!("has {} items in one cell, and more in other cells", items.len());
                let help = "put all the items in one cell, or one in each; a text with a comma goes in double quotes";
                return Err((Fault::new(Code::InvalidValue, complaint, help), cell.position));
            }
            all.extend(items);
        }
        self.list_of(all).map_err(|fault| (fault, cells[0].position))
    }

    /// A `list of` or a `map of` in one cell.
    pub(super) fn own_collection(
        &self,
        cell: &Cell<'_>,
        rows: &dyn Directory,
    ) -> Result<ReadValue, Fault> {
        // Where it cannot be empty, `none` is null.
        if cell.says_none() && is_optional(self.field) && self.field.length.0 > 0 {
            return Ok((Value::Nothing, false));
        }
        match self.field.key() {
            Some(key) => self.map(cell, &key, rows),
            None => {
                self.refuse_joined_numbers(cell)?;
                self.list_of(self.items(cell, rows)?)
            }
        }
    }

    fn list_of(&self, items: Vec<ReadValue>) -> Result<ReadValue, Fault> {
        let is_bare = items.iter().any(|&(_, is_bare)| is_bare);
        let items = Vec::from_iter(items.into_iter().map(|(item, _)| item));
        self.check_length(items.len())?;
        Ok((
            if items.contains(&Value::Broken) { Value::Broken } else { Value::List(items.into()) },
            is_bare,
        ))
    }

    pub(super) fn check_length(&self, count: usize) -> Result<(), Fault> {
        let allowed = match self.field.length {
            (fewest, most) if (fewest as usize..=most as usize).contains(&count) => return Ok(()),
            (fewest, most) if fewest == most => fewest.to_string(),
            (fewest, u32::MAX) => format!("at least {fewest}"),
            (fewest, most) => format!("{fewest} to {most}"),
        };
        let complaint =
            format!("has {}, but it must have {allowed}", words::count(count, "item", "items"));
        let help = "part the items with commas, as in 1, 2, 3; or change its Length in Fields";
        Err(Fault::new(Code::OutOfRange, complaint, help))
    }

    /// Excel makes the number 1100 of a typed `1,100`.
    fn refuse_joined_numbers(&self, cell: &Cell<'_>) -> Result<(), Fault> {
        let is_grouped = matches!(cell.look.digits, Digits::Fixed { grouped: true, .. });
        match cell.content {
            Content::Number(number)
                if is_grouped && number.abs() >= 1000.0 && cell.look.unit().is_none() =>
            {
                let shown = cell.label();
                let complaint = format!("shows {shown}, which could be one number or several");
                let help = format!(
                    "set the cell's format to Text, and type {} or {}",
                    words::number(number),
                    shown.replace(',', ", ")
                );
                Err(Fault::new(Code::AmbiguousNumber, complaint, help))
            }
            _ => Ok(()),
        }
    }

    /// The items in one cell of a list.
    fn items(&self, cell: &Cell<'_>, rows: &dyn Directory) -> Result<Vec<ReadValue>, Fault> {
        let field = self.field.item();
        let Some(text) = cell.text() else {
            return Ok(vec![self.of_field(&field).read(cell, rows)?]);
        };
        if self.says_empty(text, rows)? {
            return Ok(Vec::new());
        }
        let texts = match field.kind.item() {
            // A row's own name may have brackets or a comma in it.
            Scalar::Reference(table) if rows.has(table, text) => vec![text],
            item if item.is_numeric() => {
                self.refuse_rich_text(cell)?;
                self.numbers(unbracketed(text))?
            }
            _ => items::split(text).into_iter().map(|(_, item)| item).collect(),
        };
        texts.into_iter().map(|item| self.part_of(cell, item, &field, "an item", rows)).collect()
    }

    fn says_empty(&self, text: &str, rows: &dyn Directory) -> Result<bool, Fault> {
        let is_none = is_none(unbracketed(text));
        if let Some(table) = self.field.kind.refers_to().filter(|_| is_none) {
            unless_a_row_is_called_none(Value::Nothing, table, rows)?;
        }
        Ok(is_none || unbracketed(text).is_empty())
    }

    /// Splits numbers at the separators that no number contains first, since a space or a comma may
    /// be inside one.
    fn numbers<'t>(&self, text: &'t str) -> Result<Vec<&'t str>, Fault> {
        let is_plain_mark = |mark: char| mark != ',' && items::SEPARATORS.contains(&mark);
        let text = text.trim_end_matches(items::SEPARATORS);
        let runs = Vec::from_iter(text.split(is_plain_mark).flat_map(|run| run.split(", ")));
        let mut numbers = Vec::new();
        for run in runs.iter().map(|run| run.trim().trim_end_matches(',')) {
            let words = at_spaces(run);
            // With a Length of 3, `100 200 300` cannot be one number.
            let may_be_one = runs.len() > 1 || self.field.length.0 < 2;
            if words.len() > 1 && may_be_one && self.is_one_number(run) {
                return Err(one_or_several(run));
            }
            let is_alone = runs.len() == 1 && words.len() == 1;
            for word in words.into_iter().map(|word| word.trim_end_matches(',')) {
                let has_decimal_commas =
                    matches!(self.notation, Notation::DecimalComma | Notation::Mixed);
                let is_padded = word.split(',').skip(1).any(|digits| {
                    digits.starts_with('0') && digits[1..].starts_with(|c: char| c.is_ascii_digit())
                });
                if !word.contains(',') || !self.is_one_number(word) {
                    numbers.extend(word.split(','));
                } else if !is_alone && self.notation == Notation::DecimalComma {
                    numbers.push(word);
                } else if !is_alone
                    || is_padded
                    || has_decimal_commas && may_be_one && word.matches(',').count() == 1
                {
                    return Err(one_or_several(word));
                } else {
                    numbers.extend(word.split(','));
                }
            }
        }
        Ok(numbers)
    }

    /// Whether all of a text could be one item.
    fn is_one_number(&self, text: &str) -> bool {
        let text = number::without_currency(text, self.field.unit);
        match number::parse(&text, self.notation) {
            Ok((number, rest)) if !rest.contains(char::is_numeric) => {
                self.field.kind.item() == Scalar::Number
                    || number.fract() == 0.0
                    || !rest.is_empty()
            }
            Err(number::NotRead::Ambiguous(_)) => true,
            _ => false,
        }
    }

    fn map(
        &self,
        cell: &Cell<'_>,
        key_field: &Field<'_>,
        rows: &dyn Directory,
    ) -> Result<ReadValue, Fault> {
        if let Some(fault) = Fault::of_any(cell) {
            return Err(fault);
        }
        self.refuse_rich_text(cell)?;
        let (text, value_field) = (cell.label(), self.field.item());
        let typed = if self.says_empty(&text, rows)? {
            Vec::new()
        } else {
            self.entries(&text, key_field)?
        };
        // The unit of the column is that of its values.
        let of_keys = Self { header_unit: None, ..*self };
        let (mut entries, mut is_bare) = (Vec::new(), false);
        for (key, value) in &typed {
            let (value, is_value_bare) =
                self.part_of(cell, value, &value_field, "a value", rows)?;
            entries.push((
                *key,
                Entry::new(of_keys.part_of(cell, key, key_field, "a key", rows)?.0, value),
            ));
            is_bare |= is_value_bare;
        }
        self.check_length(entries.len())?;
        if entries
            .iter()
            .any(|(_, entry)| entry.key == Value::Broken || entry.value == Value::Broken)
        {
            return Ok((Value::Broken, false));
        }
        entries.sort_by(|one, other| order((one.0, &one.1.key), (other.0, &other.1.key)));
        if let Some([(key, _), _]) = entries.windows(2).find(|pair| pair[0].1.key == pair[1].1.key)
        {
            return Err(Fault::new(
                Code::InvalidValue,
                format!("has {} twice", quote(key)),
                "keep one of them",
            ));
        }
        Ok((
            Value::Map(Vec::from_iter(entries.into_iter().map(|(_, entry)| entry)).into()),
            is_bare,
        ))
    }

    /// The text of each key and its value.
    fn entries<'t>(&self, text: &'t str, key: &Field<'_>) -> Result<Vec<(&'t str, String)>, Fault> {
        let mut entries: Vec<(&str, String)> = Vec::new();
        for (before, entry) in items::split(text) {
            let is_numeric = self.field.kind.item().is_numeric();
            match (key_and_value(entry, key), entries.last_mut()) {
                (Some((key, value)), _) => entries.push((key, value.into())),
                // The comma of `coin:0,5` or `coin:1,000` is the number's own.
                (None, Some((_, value)))
                    if is_numeric && before == "," && entry.starts_with(char::is_numeric) =>
                {
                    value.extend([",", entry]);
                }
                (None, _) => {
                    let complaint =
                        format!("has {}, which is not a key and its value", quote(entry));
                    let help =
                        "write it like coin:5, herb:1; a text with a comma goes in double quotes";
                    return Err(Fault::new(Code::InvalidValue, complaint, help));
                }
            }
        }
        Ok(entries)
    }

    /// One item, key or value, as it is typed.
    fn part_of(
        &self,
        cell: &Cell<'_>,
        typed: &str,
        field: &Field<'_>,
        what: &str,
        rows: &dyn Directory,
    ) -> Result<ReadValue, Fault> {
        let (reader, text) = (self.of_field(field), unescaped(typed.trim()));
        let read = match field.kind {
            _ if typed.trim().is_empty() => Ok((Value::Blank, false)),
            Kind::TEXT => reader.text(&text).map(|text| (text, false)),
            _ => reader.read(&Cell::typed(cell.position, &text), rows),
        };
        match read {
            Ok((Value::Blank | Value::Dash, _)) => {
                let complaint = format!("is {}, which has {what} missing", quote(&cell.shown()));
                Err(Fault::new(
                    Code::InvalidValue,
                    complaint,
                    "fill it in, or take its separator out",
                ))
            }
            Ok(read) => Ok(read),
            Err(fault) => {
                Err(Fault { complaint: format!("has {what} that {}", fault.complaint), ..fault })
            }
        }
    }
}

/// `coin:5`, `coin=5`, or Unreal's `("coin", 5)`.
fn key_and_value<'t>(entry: &'t str, key: &Field<'_>) -> Option<(&'t str, &'t str)> {
    let pair = entry.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let in_pair = pair.and_then(|pair| Some((pair, find_outside(pair, &[','])?)));
    // A time and `res://` have colons of their own.
    let has_colons = (key.kind == Kind::DATE || !key.files.is_empty()) && !entry.starts_with('"');
    let at = match has_colons {
        true => entry.find('=').or_else(|| entry.rfind(':')),
        false => find_outside(entry, &[':', '=', '：']),
    };
    let (text, at) = in_pair.or(at.map(|at| (entry, at)))?;
    let (key, rest) = text.split_at(at);
    Some((key.trim(), rest[rest.ceil_char_boundary(1)..].trim()))
}

/// The order of two keys, each with its text, which does not depend on how they were typed.
fn order((one_text, one): (&str, &Value), (other_text, other): (&str, &Value)) -> Ordering {
    match (one, other) {
        (Value::Row(_), _) => name::compare(&unescaped(one_text), &unescaped(other_text)),
        _ => {
            let [ours, theirs] = [one, other].map(|key| key.number().unwrap_or_default());
            ours.total_cmp(&theirs).then_with(|| one.plain().cmp(&other.plain()))
        }
    }
}

fn one_or_several(text: &str) -> Fault {
    let complaint = format!("has {}, which could be one number or several", quote(text));
    let several = Vec::from_iter(text.split([',', ' ', '\u{a0}', '\u{202f}'])).join("; ");
    let help = format!(
        "write {several} for several; for one, leave out the marks of thousands, and use a decimal point"
    );
    Fault::new(Code::AmbiguousNumber, complaint, help)
}
