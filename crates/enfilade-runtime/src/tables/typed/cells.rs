//! Checks a field against what generated code declares, and gives all its values in one plain form.

use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::sync::Arc;
use alloc::vec::Vec;

use super::BindError;
use crate::name;
use crate::tables::scalars::Scalars;
use crate::tables::values::Values;
use crate::tables::{Kind, Scalar, TableId, Value, View};

/// What generated code takes a field to be.
#[derive(Clone, Copy, Debug)]
pub struct Declared<'a> {
    /// Its name.
    pub field: &'a str,
    /// Its type as the Fields table spells it, such as `map of choice to integer`. A file is `text`,
    /// and references are a `list of reference`.
    pub type_name: &'a str,
    /// The table that its references are to.
    pub refers_to: Option<TableId>,
    /// Its choices, in the order of the generated enum.
    pub choices: &'a [&'a str],
    /// Whether it may be blank.
    pub is_optional: bool,
    /// Whether it is Enfilade's field, and not the team's.
    pub is_built_in: bool,
}

/// In [`Cells::of_row`], a row that has no value.
pub const BLANK: u32 = u32::MAX;

/// All the values of one field.
///
/// A scalar is one word: the bits of an `f64`, a whole number, 1 or 0, a date's seconds, or the index
/// of a text, a choice or a row. A list or a map is its length and then its items, each after its key.
#[derive(Clone, Debug, Default)]
pub struct Cells {
    /// Which value each row has, or [`BLANK`]. Rows may share one.
    pub of_row: Vec<u32>,
    /// How many values there are.
    pub value_count: usize,
    /// The values, one after another.
    pub words: Vec<i64>,
    /// The texts that they point to.
    pub texts: Vec<Arc<str>>,
}

impl View<'_> {
    /// A field's values, if it is as it was declared.
    pub fn cells(self, declared: &Declared<'_>) -> Result<Cells, BindError> {
        let refuse = |flaw: &str| BindError(format!("{}.{} {flaw}", self.title(), declared.field));
        let (position, kind) =
            self.field(declared.field, declared.is_built_in).ok_or_else(|| refuse("is gone"))?;
        let (actual, wanted) = (type_name(kind), declared.type_name);
        if actual != wanted.replace("choice", "text") {
            return Err(refuse(&format!("has the type {actual}, and the code has {wanted}")));
        } else if kind.refers_to() != declared.refers_to {
            return Err(refuse("refers to another table than in the code"));
        }

        let mut cells = match self.custom(position) {
            Some(column) => Cells::of_own(&column.values),
            None => Cells::of_built_in(self, position, kind),
        };
        let blank = cells.of_row.iter().position(|&value| value == BLANK);
        if let Some(row) = blank.filter(|_| !declared.is_optional).and_then(|row| self.name(row)) {
            return Err(refuse(&format!("is blank in {row:?}, and the code requires it")));
        }
        if wanted.contains("choice") {
            let unknown =
                |text: Arc<str>| refuse(&format!("has {text:?}, which is no choice in the code"));
            cells.number_choices(kind, declared).map_err(unknown)?;
        }
        Ok(cells)
    }

    /// Checks a table that generated code takes for constants.
    pub fn require_one_row(self) -> Result<(), BindError> {
        match self.names().len() {
            1 => Ok(()),
            rows => Err(BindError(format!(
                "{} has {rows} rows, and the code takes it for constants",
                self.title()
            ))),
        }
    }
}

fn type_name(kind: Kind) -> String {
    let name = |scalar| match scalar {
        Scalar::Number => "number",
        Scalar::Integer => "integer",
        Scalar::Flag => "yes/no",
        Scalar::Text => "text",
        Scalar::Date => "date",
        Scalar::Reference(_) => "reference",
    };
    match kind {
        Kind::Scalar(scalar) => name(scalar).into(),
        Kind::List(item) => format!("list of {}", name(item)),
        Kind::Map(key, value) => format!("map of {} to {}", name(key), name(value)),
    }
}

impl Cells {
    fn of_own(values: &Values) -> Self {
        let (items, rows) = (&values.items, values.rows());
        let mut cells = Self { texts: items.texts.clone(), ..Self::default() };
        let Some(lists) = &values.lists else {
            cells.words.reserve(rows);
            if values.has_value.is_none() && items.scalar.refers_to().is_none() {
                // The usual column has no blank, and is worth a loop that does not ask.
                cells.words.extend((0..rows).map(|row| word(items, row, 0).unwrap_or_default()));
                return Self { of_row: (0..rows as u32).collect(), value_count: rows, ..cells };
            }
            cells.of_row.extend((0..rows).map(|row| {
                let word = word(items, row, 0).filter(|_| !values.is_null(row));
                word.inspect(|&word| cells.words.push(word))
                    .map_or(BLANK, |_| cells.words.len() as u32 - 1)
            }));
            return Self { value_count: cells.words.len(), ..cells };
        };
        cells.texts.extend(lists.keys.iter().flat_map(|keys| &keys.texts).cloned());
        for span in (0..lists.ends.len()).map(|list| lists.span(list)) {
            cells.words.push(span.len() as i64);
            for at in span {
                cells
                    .words
                    .extend(lists.keys.as_ref().and_then(|it| word(it, at, items.texts.len())));
                cells.words.extend(word(items, at, 0));
            }
        }
        let list_of = |row| if values.is_null(row) { BLANK } else { lists.of_row.get(row) as u32 };
        cells.of_row.extend((0..rows).map(list_of));
        Self { value_count: lists.ends.len(), ..cells }
    }

    fn of_built_in(view: View<'_>, field: usize, kind: Kind) -> Self {
        let mut cells = Self::default();
        for row in 0..view.names().len() {
            let value = view.value(row, field).filter(|value| *value != Value::Nothing);
            cells.of_row.push(value.as_ref().map_or(BLANK, |_| cells.value_count as u32));
            if let Some(value) = value {
                cells.push(value, kind, view);
                cells.value_count += 1;
            }
        }
        cells
    }

    fn push(&mut self, value: Value<'_>, kind: Kind, view: View<'_>) {
        let item = Kind::Scalar(kind.item());
        match value {
            Value::Nothing => {}
            Value::Number(number) => self.words.push(number.to_bits() as i64),
            Value::Integer(whole) => self.words.push(whole),
            Value::Flag(flag) => self.words.push(flag.into()),
            Value::Date(date) => self.words.push(date.seconds()),
            Value::Text(text) => match kind.refers_to() {
                Some(table) => self.words.push(view.find_in(table, text).unwrap_or(0) as i64),
                None => {
                    self.words.push(self.texts.len() as i64);
                    self.texts.push(text.into());
                }
            },
            Value::List(items) => {
                self.words.push(items.len() as i64);
                items.into_iter().for_each(|value| self.push(value, item, view));
            }
            Value::Map(entries) => {
                let key_kind = if let Kind::Map(key, _) = kind { Kind::Scalar(key) } else { item };
                self.words.push(entries.len() as i64);
                for (key, value) in entries {
                    self.push(key, key_kind, view);
                    self.push(value, item, view);
                }
            }
        }
    }

    /// Turns each choice's word from the index of its text into its index among the declared choices.
    /// It fails with a text that is none of them.
    fn number_choices(&mut self, kind: Kind, declared: &Declared<'_>) -> Result<(), Arc<str>> {
        let choices = BTreeMap::from_iter(declared.choices.iter().map(|it| name::key(it)).zip(0..));
        let numbers = Vec::from_iter(self.texts.iter().map(|text| choices.get(&name::key(text))));
        let are_choices = match kind {
            Kind::Scalar(_) | Kind::List(_) => &[true][..],
            Kind::Map(..) => {
                &["map of choice", "to choice"].map(|it| declared.type_name.contains(it))
            }
        };
        let mut words = self.words.iter_mut();
        for _ in 0..self.value_count {
            let length =
                if kind.is_scalar() { 1 } else { words.next().map_or(0, |it| *it as usize) };
            let parts = words.by_ref().take(length * are_choices.len());
            for (word, _) in parts.zip(are_choices.iter().cycle()).filter(|(_, is_one)| **is_one) {
                *word =
                    *numbers[*word as usize].ok_or_else(|| self.texts[*word as usize].clone())?;
            }
        }
        Ok(())
    }
}

/// `None` for a reference to no row. `first_text` is where their texts start among those of the cells.
#[inline]
fn word(scalars: &Scalars, at: usize, first_text: usize) -> Option<i64> {
    Some(match scalars.scalar {
        Scalar::Number => scalars.double(at).to_bits() as i64,
        Scalar::Integer | Scalar::Flag | Scalar::Date => scalars.words.get(at),
        Scalar::Text => scalars.words.get(at) + first_text as i64,
        Scalar::Reference(_) => scalars.row(at)?.into(),
    })
}
