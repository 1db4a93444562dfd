//! Stage 3: one cell becomes one value, or says why it cannot.

mod list;
mod measure;
pub(crate) mod number;
mod unit;

use std::collections::HashSet;
use std::rc::Rc;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Absent, Field, Kind, Preset, TableKind};
use unicode_normalization::UnicodeNormalization;

pub use measure::quantity;
pub(crate) use number::Notation;
pub(crate) use unit::{Dimension, Unit, Units};

use crate::diagnostic::suggest::closest;
use crate::diagnostic::words::{self, quote};
use crate::read::{Cell, Content};
use crate::{Code, Table};

/// What a field of a row holds on its way to the baked file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Blank,
    /// `-` where a reference or list goes: blank, unless there is something to inherit.
    Dash,
    /// It was wrong, and that has been reported. Nothing that depends on it is checked.
    Broken,
    /// `none` for a reference, or `hitscan`.
    Nothing,
    Number(f64),
    Flag(bool),
    Text(Rc<String>),
    /// A row of the table that the field refers to.
    Row(u32),
    List(Rc<Vec<Entry>>),
}

/// One item of a list.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Entry {
    /// A [`Value::Row`], or a [`Value::Text`] if the name is the game's own.
    pub name: Value,
    /// Its weight or count; 1 where the list has none.
    pub amount: f64,
}

/// What is wrong with a cell: words that follow "sniper's accuracy", and advice.
#[derive(Debug)]
pub(crate) struct Fault {
    pub code: Code,
    pub complaint: String,
    pub help: String,
}

impl Fault {
    pub(crate) fn new(code: Code, complaint: impl Into<String>, help: impl Into<String>) -> Self {
        Self { code, complaint: complaint.into(), help: help.into() }
    }

    fn date(date: &str) -> Self {
        let help = "the spreadsheet made a date of what was typed: set the cell's format to \
                    General, and type it again (a fraction needs =, as in =1/3)";
        Self::new(
            Code::DateValue,
            format!("is the date or time {}", words::shorten(date, 30)),
            help,
        )
    }

    fn uncalculated(formula: &str) -> Self {
        let complaint =
            format!("is the formula {}, with no saved result", words::shorten(formula, 40));
        let help = "open the file in Excel and save it; in LibreOffice, press Ctrl+Shift+F9 first";
        Self::new(Code::UncalculatedFormula, complaint, help)
    }

    /// What makes a cell unfit for any field.
    pub(crate) fn of_any(cell: &Cell<'_>) -> Option<Self> {
        match cell.content {
            Content::Date(date) => Some(Self::date(date)),
            Content::Formula(_) => Some(Self::uncalculated(&cell.shown())),
            Content::Error(error) => Some(Self::new(
                Code::CellError,
                format!("shows the error {}", words::shorten(error, 30)),
                "mend the formula in this cell, or in the cells that it uses",
            )),
            Content::Number(_) | Content::Text(_) | Content::Flag(_) => None,
        }
    }
}

/// Finds the rows that references name.
pub(crate) trait Directory {
    /// The row as a [`Value::Row`]; or [`Value::Broken`] if its absence has been reported already.
    fn refer(&self, table: TableKind, name: &str) -> Result<Value, Fault>;
    fn has(&self, table: TableKind, name: &str) -> bool;
}

/// Reads the cells of one column.
pub(crate) struct CellReader<'a> {
    pub field: &'a Field<'a>,
    pub units: &'a Units,
    /// The unit that the field is baked in.
    pub unit: Unit,
    pub header_unit: Option<Unit>,
    /// The unit of a number that has none from its cell or its header.
    pub bare_unit: Unit,
    pub notation: Notation,
    pub hides_percent: bool,
    /// The table is keyed `---`, and so has Unreal's spellings.
    pub from_unreal: bool,
}

impl CellReader<'_> {
    /// The value, and whether it is a number whose unit was assumed.
    pub(crate) fn read(
        &self,
        cell: &Cell<'_>,
        rows: &dyn Directory,
    ) -> Result<(Value, bool), Fault> {
        if let Some(fault) = Fault::of_any(cell) {
            return Err(fault);
        }
        let kind = self.field.kind;
        if cell.text().is_some_and(is_dash) {
            let clearable = !matches!(kind, Kind::Number | Kind::Integer | Kind::Flag | Kind::Text);
            return Ok((if clearable { Value::Dash } else { Value::Blank }, false));
        }
        let value = match kind {
            Kind::Number | Kind::Integer => return self.number(cell),
            Kind::Flag => flag(&cell.shown())?,
            Kind::Text => self.text(&cell.shown())?,
            Kind::Reference(table) => self.reference(&cell.shown(), table, rows)?,
            _ => self.list(&cell.shown(), rows)?,
        };
        Ok((value, false))
    }

    fn takes_hitscan(&self) -> bool {
        self.field.absent == Absent::ForHitscan
    }

    fn number(&self, cell: &Cell<'_>) -> Result<(Value, bool), Fault> {
        if self.takes_hitscan() && cell.text().is_some_and(|text| name::matches(text, "hitscan")) {
            return Ok((Value::Nothing, false));
        }
        let measure = self.measure(cell)?;
        if self.takes_hitscan() && self.from_unreal && measure.number == 0.0 {
            return Ok((Value::Nothing, false));
        }
        Ok((Value::Number(measure.number), measure.bare))
    }

    fn text(&self, text: &str) -> Result<Value, Fault> {
        let (text, choices) = (composed(text), || self.field.choices.lines());
        if self.field.choices.is_empty() {
            // A blank cell inherits, so this is the way to write an empty text.
            return Ok(Value::Text(if text == "\"\"" { Rc::default() } else { text.into() }));
        }
        // Where the choices are tables, their other names do too.
        let table = Table::named(&text).filter(|_| !self.field.custom);
        let wanted = table.map_or(text.as_str(), |table| table.title());
        let choice = choices().find(|choice| name::matches(choice, wanted)).ok_or_else(|| {
            let allowed = words::list(choices(), "or");
            let help = closest(&text, choices())
                .map_or_else(|| "pick one of those".into(), |near| format!("did you mean {near}?"));
            Fault::new(
                Code::InvalidValue,
                format!("is {}, but it must be {allowed}", quote(&text)),
                help,
            )
        })?;
        Ok(Value::Text(choice.to_owned().into()))
    }

    fn reference(
        &self,
        text: &str,
        table: TableKind,
        rows: &dyn Directory,
    ) -> Result<Value, Fault> {
        if !is_none(text) {
            return rows.refer(table, text);
        }
        if self.field.default != Some(Preset::Nothing) {
            let help = "name a row; for an enemy that never queues, set ticket_cost to 0";
            let needed = Fault::new(Code::InvalidValue, "is none, but it needs one", help);
            return if rows.has(table, text) { rows.refer(table, text) } else { Err(needed) };
        }
        unless_a_row_is_called_none(Value::Nothing, table, rows)
    }

    fn list(&self, text: &str, rows: &dyn Directory) -> Result<Value, Fault> {
        let table = match self.field.kind {
            Kind::References(table) | Kind::Counts(table) => Some(table),
            _ => None,
        };
        if is_none(text) {
            let empty = Value::List(Rc::default());
            return table
                .map_or(Ok(empty.clone()), |it| unless_a_row_is_called_none(empty, it, rows));
        }
        // A row's own name may have a comma or a colon in it.
        let is_one_name =
            matches!(self.field.kind, Kind::References(table) if rows.has(table, text));
        let items = if is_one_name { vec![(text, None)] } else { list::items(text) };

        let (mut entries, mut seen, mut faults) = (Vec::new(), HashSet::new(), Vec::new());
        for (label, amount) in items {
            if !seen.insert(name::key(label)) {
                let complaint = format!("has {} twice", quote(label));
                return Err(Fault::new(Code::InvalidValue, complaint, "keep one of them"));
            }
            let amount = self.amount(label, amount)?;
            match table.map_or_else(|| task(label), |table| rows.refer(table, label)) {
                Ok(Value::Broken) => return Ok(Value::Broken),
                Ok(name) => entries.push(Entry { name, amount }),
                Err(fault) => faults.push(fault),
            }
        }
        let both = |a: Fault, b: Fault| {
            Fault::new(
                a.code,
                format!("{}, and {}", a.complaint, b.complaint),
                format!("{} {}", a.help, b.help),
            )
        };
        faults.into_iter().take(3).reduce(both).map_or(Ok(Value::List(entries.into())), Err)
    }

    fn amount(&self, label: &str, text: Option<&str>) -> Result<f64, Fault> {
        let (is_count, name) =
            (matches!(self.field.kind, Kind::Counts(_)), words::shorten(label, 40));
        let refuse =
            |complaint: String, help: String| Err(Fault::new(Code::InvalidValue, complaint, help));
        match (self.field.kind, text) {
            (Kind::References(_), Some(_)) => {
                refuse(format!("gives {name} a number"), "list only names here, best first".into())
            }
            (Kind::Counts(TableKind::Tickets), None) => {
                refuse(format!("does not say how many for {name}"), format!("write {name}:2"))
            }
            (_, None) => Ok(1.0),
            (_, Some(text)) => match self.number_and_unit(text) {
                Ok((number, None))
                    if number.is_finite() && !(is_count && number.fract() != 0.0) =>
                {
                    Ok(number + 0.0)
                }
                Ok((number, Some(Unit::PERCENT))) if number.is_finite() && !is_count => {
                    Ok(number / 100.0)
                }
                Err(fault) if fault.code == Code::AmbiguousNumber => Err(fault),
                _ => refuse(
                    format!("gives {name} the amount {}", quote(text)),
                    format!(
                        "put a {}number after the colon: {name}:2",
                        if is_count { "whole " } else { "" }
                    ),
                ),
            },
        }
    }
}

pub(crate) fn is_dash(text: &str) -> bool {
    matches!(text, "-" | "–" | "—")
}

fn is_none(text: &str) -> bool {
    text.eq_ignore_ascii_case("none")
}

/// Whether a cell of `inherits` says that there is no parent.
pub(crate) fn is_no_parent(text: &str) -> bool {
    is_dash(text) || is_none(text)
}

fn unless_a_row_is_called_none(
    value: Value,
    table: TableKind,
    rows: &dyn Directory,
) -> Result<Value, Fault> {
    if rows.has(table, "none") {
        let complaint = format!("is none, which is also the name of one of the {}", table.name());
        return Err(Fault::new(Code::InvalidValue, complaint, "rename that row"));
    }
    Ok(value)
}

fn flag(text: &str) -> Result<Value, Fault> {
    match text.to_lowercase().as_str() {
        "yes" | "y" | "true" | "wahr" | "vrai" | "on" | "1" | "x" | "✓" | "✔" => {
            Ok(Value::Flag(true))
        }
        "no" | "n" | "false" | "falsch" | "faux" | "off" | "0" => Ok(Value::Flag(false)),
        _ => {
            let complaint = format!("is {}, but it must be yes or no", quote(text));
            Err(Fault::new(Code::InvalidValue, complaint, "true and false, 1 and 0, or x also do"))
        }
    }
}

fn task(label: &str) -> Result<Value, Fault> {
    let complain = |flaw: &str| format!("has the name {}, which {flaw}", quote(label));
    let name = checked_name(label).map_err(|flaw| {
        Fault::new(Code::InvalidValue, complain(flaw), "write it like reposition:3, taunt:1")
    })?;
    // `reposition 3` and `reposition=3` would reach the game as tasks that it has never heard of.
    match name
        .rsplit_once([' ', '='])
        .filter(|(_, last)| last.parse::<f64>().is_ok_and(f64::is_finite))
    {
        Some((task, weight)) => {
            let help = format!(
                "write {}:{weight} for a weight, or {0}_{weight} for a name",
                task.trim_end_matches([' ', '='])
            );
            Err(Fault::new(Code::InvalidValue, complain("ends in a number"), help))
        }
        None => Ok(Value::Text(name.into())),
    }
}

/// In NFC, so that an accent typed on a Mac is the accent typed on Windows.
pub(crate) fn composed(text: &str) -> String {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// A name as it is baked, or what is wrong with it.
pub(crate) fn checked_name(text: &str) -> Result<String, &'static str> {
    let name = composed(text);
    if name.len() > name::MAX_BYTES {
        Err("is longer than 128 bytes")
    } else if name.contains(char::is_control) {
        Err("has a line break or another control character in it")
    } else if name::matches(&name, "") || name::matches(&name, "_") {
        Err("has no letters or digits")
    } else {
        Ok(name)
    }
}
