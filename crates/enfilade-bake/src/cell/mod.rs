//! Stage 3: one cell becomes one value, or says why it cannot.

mod curve;
mod list;
mod measure;
mod names;
mod pairs;
mod placed;
mod plausible;
mod reference;
mod shown;

use std::rc::Rc;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Absent, Field, Kind, Preset};

pub use list::{Item, items as list_items, unbracketed, unquoted};
pub use names::checked_name;
pub use plausible::could_be_value;
pub use reference::Directory;
pub use shown::doubt_label;

use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::quantity::{Notation, Unit, Units};
use crate::schema::{BuiltIn, UNREAL_NONE};
use enfilade_sheet::{Cell, as_flag, composed, is_dash, is_none};

/// What a field of a row holds on its way to the baked file.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Blank,
    /// `-` where `none` could go: blank, unless there is something to inherit.
    Dash,
    /// It was wrong, and that has been reported. Nothing that depends on it is checked.
    Broken,
    /// `none` for a reference or an optional number, or `hitscan`.
    Nothing,
    Number(f64),
    Flag(bool),
    Text(Rc<String>),
    /// A row of the table that the field refers to.
    Row(u32),
    List(Rc<Vec<Entry>>),
    /// Metres in ascending order, each with a factor.
    Curve(Rc<Vec<(f64, f64)>>),
    /// Rows of the table that the field refers to, each with another.
    Pairs(Rc<Vec<(u32, u32)>>),
}

impl Value {
    /// The rows that a reference or a list names.
    pub fn rows(&self) -> impl Iterator<Item = u32> {
        let entries = if let Self::List(entries) = self { &entries[..] } else { &[] };
        let names = entries.iter().map(|entry| &entry.name).chain([self]);
        names.filter_map(|name| if let Self::Row(row) = *name { Some(row) } else { None })
    }

    /// A number, or the furthest distance of a curve.
    pub fn extent(&self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(*number),
            Self::Curve(points) => points.last().map(|&(distance, _)| distance),
            _ => None,
        }
    }
}

/// One item of a list.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// A [`Value::Row`], or a [`Value::Text`] if the name is the game's own.
    pub name: Value,
    /// Its weight or count; 1 where the list has none.
    pub amount: f64,
    /// The metres after its `@`, if it is one of an encounter's enemies.
    pub distance: Option<f64>,
}

/// Reads the cells of one column.
pub struct CellReader<'a> {
    pub field: &'a Field<'a>,
    pub units: &'a Units,
    /// The unit that the field is baked in.
    pub unit: Unit,
    pub header_unit: Option<Unit>,
    /// The unit of a number that has none from its cell or its header.
    pub bare_unit: Unit,
    /// The unit of a distance in a list that has none.
    pub bare_length: Unit,
    pub notation: Notation,
    pub hides_percent: bool,
    /// The table is keyed `---`, and so has Unreal's spellings.
    pub from_unreal: bool,
}

impl CellReader<'_> {
    /// The value, and whether it is a number or a curve whose unit was assumed.
    pub fn read(&self, cell: &Cell<'_>, rows: &dyn Directory) -> Result<(Value, bool), Fault> {
        if let Some(fault) = Fault::of_any(cell) {
            return Err(self.with_range_help(fault));
        }
        let kind = self.field.kind;
        if cell.is_dash() {
            let clearable = self.takes_none()
                || !matches!(kind, Kind::Number | Kind::Integer | Kind::Flag | Kind::Text);
            return Ok((if clearable { Value::Dash } else { Value::Blank }, false));
        }
        let value = match (kind, self.field.refers_to) {
            (Kind::Number | Kind::Integer, _) => return self.number(cell),
            (Kind::Flag, _) if self.takes_none() && cell.says_none() => Value::Nothing,
            (Kind::Flag, _) => flag(&cell.shown())?,
            // A choice may be a number, whatever decimals its column shows.
            (Kind::Text, _) => self.text(&cell.label()).or_else(|_| self.text(&cell.shown()))?,
            (Kind::Reference(_), Some(table)) => self.reference(&cell.label(), table, rows)?,
            (Kind::Curve, _) => return self.curve(&cell.shown()),
            (Kind::Pairs(_), Some(table)) => pairs::read(&cell.label(), table, rows)?,
            _ => self.list(&cell.label(), rows)?,
        };
        Ok((value, false))
    }

    fn names_a_table(&self) -> bool {
        !self.field.custom && matches!(self.field.name, "table" | "refers_to")
    }

    fn takes_hitscan(&self) -> bool {
        self.field.absent == Absent::ForHitscan
    }

    /// Whether it is a number or a flag that a row can do without.
    fn takes_none(&self) -> bool {
        matches!(self.field.kind, Kind::Number | Kind::Integer | Kind::Flag)
            && self.field.default == Some(Preset::Nothing)
    }

    fn number(&self, cell: &Cell<'_>) -> Result<(Value, bool), Fault> {
        let is_unreal_none =
            || self.from_unreal && !self.field.custom && cell.shown().parse() == Ok(UNREAL_NONE);
        if self.takes_none() && (cell.says_none() || is_unreal_none()) {
            return Ok((Value::Nothing, false));
        }
        if self.takes_hitscan() && cell.text().is_some_and(|text| name::matches(text, "hitscan")) {
            return Ok((Value::Nothing, false));
        }
        let measure = self.measure(cell)?;
        // Unreal has no absent numbers, and writes 0 for them.
        let is_absent = self.from_unreal && measure.number == 0.0 && self.field.above_min;
        Ok(match self.field.absent {
            Absent::ForHitscan if is_absent => (Value::Nothing, false),
            Absent::WithoutGun if is_absent => (Value::Blank, false),
            _ => (Value::Number(measure.number), measure.bare),
        })
    }

    fn text(&self, text: &str) -> Result<Value, Fault> {
        let (text, choices) = (composed(text), || self.field.choices.lines());
        // A built-in table goes by its title, whichever of its names was typed.
        if let Some(table) = BuiltIn::named(&text).filter(|_| self.names_a_table()) {
            return Ok(Value::Text(table.title().to_owned().into()));
        }
        if self.field.choices.is_empty() {
            // A blank cell inherits, so this is the way to write an empty text.
            return Ok(Value::Text(if text == "\"\"" { Rc::default() } else { text.into() }));
        }
        let choice = choices().find(|choice| name::matches(choice, &text)).ok_or_else(|| {
            let allowed = words::list(choices(), "or");
            let help = did_you_mean(&text, choices()).unwrap_or("pick one of those".into());
            Fault::new(
                Code::InvalidValue,
                format!("is {}, but it must be {allowed}", quote(&text)),
                help,
            )
        })?;
        Ok(Value::Text(choice.to_owned().into()))
    }
}

/// Whether a cell of `inherits` says that there is no parent.
pub fn is_no_parent(text: &str) -> bool {
    is_dash(text) || is_none(text)
}

fn flag(text: &str) -> Result<Value, Fault> {
    as_flag(text).map(Value::Flag).ok_or_else(|| {
        let complaint = format!("is {}, but it must be yes or no", quote(text));
        Fault::new(Code::InvalidValue, complaint, "true and false, 1 and 0, or x also do")
    })
}
