//! Picks the way to read a cell by its field's type, and reads the plain ones.

use std::collections::HashMap;
use std::sync::Arc;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Absent, Field, Kind, Scalar};
use enfilade_sheet::{Cell, Content, as_flag, composed, is_dash, is_none};

use super::{Directory, Value, pairs, read_date};
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::field;
use crate::quantity::{Notation, Unit, Units};
use crate::schema::{BuiltIn, FieldType, UNREAL_NONE};

/// Reads the cells of one column.
#[derive(Clone, Copy)]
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
    /// The table is keyed `---`, and so has Unreal's spellings.
    pub from_unreal: bool,
    /// The field's choices by their keys. Without this index, they are searched one by one.
    pub choices: Option<&'a HashMap<String, &'a str>>,
}

impl CellReader<'_> {
    /// The value, and whether it is a number or a curve whose unit was assumed.
    pub fn read(&self, cell: &Cell<'_>, rows: &dyn Directory) -> Result<(Value, bool), Fault> {
        let kind = self.field.kind;
        self.refuse_unfit(cell)?;
        if cell.is_dash() {
            let clearable = self.takes_none() || kind.is_reference() || !kind.is_scalar();
            return Ok((if clearable { Value::Dash } else { Value::Blank }, false));
        }
        let value = match kind {
            Kind::Scalar(scalar) => match scalar {
                Scalar::Number | Scalar::Integer => return self.number(cell),
                _ if self.takes_none() && cell.says_none() => Value::Nothing,
                Scalar::Date => Value::Date(read_date(&cell.shown())?),
                Scalar::Flag => flag(&cell.shown())?,
                // A choice may be a number, whatever decimals its column shows.
                Scalar::Text => self.text(&cell.label()).or_else(|_| self.text(&cell.shown()))?,
                Scalar::Reference(table) => self.reference(&cell.label(), table, rows)?,
            },
            // `references` is read as a built-in list is.
            Kind::List(_) if self.field.may_continue => return self.own_collection(cell, rows),
            Kind::Map(..) if self.field.custom => return self.own_collection(cell, rows),
            Kind::CURVE => return self.curve(&cell.shown()),
            Kind::Map(_, Scalar::Reference(table)) => pairs::read(&cell.label(), table, rows)?,
            Kind::List(_) | Kind::Map(..) => self.list(&cell.label(), rows)?,
        };
        if let Value::List(items) = &value {
            self.check_length(items.len())?;
        }
        Ok((value, false))
    }

    /// Refuses what no field takes, and a date or a time where this field takes none.
    fn refuse_unfit(&self, cell: &Cell<'_>) -> Result<(), Fault> {
        let item = self.field.kind.item();
        // A default is read again, as its own field's type.
        let takes_dates = item == Scalar::Date || field!(Fields.default).is(self.field);
        let takes_times = item.is_numeric() && self.unit.dimension == Unit::SECOND.dimension;
        match Fault::of_any(cell) {
            None => Ok(()),
            Some(_) if takes_dates && matches!(cell.content, Content::Date(_)) => Ok(()),
            Some(_) if takes_times && cell.seconds().is_some() => Ok(()),
            Some(fault) if takes_times && cell.is_time() => {
                let help = "a spreadsheet takes 1:30 for an hour and a half. Set the cell's format to \
                            General and type 90 s, or to [h]:mm:ss and type 0:01:30";
                Err(Fault { help: help.into(), ..fault })
            }
            Some(fault) => Err(self.with_range_help(fault)),
        }
    }

    fn names_a_table(&self) -> bool {
        field!(Fields.table).is(self.field) || field!(Fields.refers_to).is(self.field)
    }

    pub(super) fn takes_hitscan(&self) -> bool {
        self.field.absent == Absent::ForHitscan
    }

    /// Whether `none` empties the field. In a plain text field it is only a word, and references
    /// have their own rule.
    pub(super) fn takes_none(&self) -> bool {
        let is_clearable = match self.field.kind {
            Kind::Scalar(Scalar::Number | Scalar::Integer | Scalar::Flag | Scalar::Date) => true,
            Kind::TEXT => !self.field.files.is_empty(),
            Kind::Scalar(Scalar::Reference(_)) | Kind::List(_) | Kind::Map(..) => false,
        };
        is_clearable && self.field.may_be_none()
    }

    /// The reader of a part of this field.
    pub(super) fn of_field<'b>(&'b self, field: &'b Field<'b>) -> CellReader<'b> {
        let has_unit = field.unit == self.field.unit;
        let [unit, bare_unit] =
            if has_unit { [self.unit, self.bare_unit] } else { [Unit::PLAIN; 2] };
        CellReader { field, unit, bare_unit, ..*self }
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
            _ if self.field.custom => (self.exact(cell, &measure)?, measure.bare),
            _ => (Value::Number(measure.number), measure.bare),
        })
    }

    pub(super) fn text(&self, text: &str) -> Result<Value, Fault> {
        let (text, choices) = (composed(text), || self.field.choices.lines());
        // A built-in table goes by its title, whichever of its names was typed.
        if self.names_a_table()
            && let Some(table) = BuiltIn::declared(&text)
        {
            return Ok(Value::Text(table.title().to_owned().into()));
        }
        if let Some(named) =
            field!(Fields.type).is(self.field).then(|| FieldType::named(&text)).flatten()
        {
            return Ok(Value::Text(named.to_string().into()));
        }
        if self.field.choices.is_empty() {
            // A blank cell inherits, so this is the way to write an empty text.
            return Ok(Value::Text(if text == "\"\"" { Arc::default() } else { text.into() }));
        }
        let is_american =
            field!(Weapons.spread_shape).is(self.field) && name::matches(&text, "centered");
        let text = if is_american { "centred".into() } else { text };
        let choice = match self.choices {
            Some(by_key) => by_key.get(&name::key(&text)).copied(),
            None => choices().find(|choice| name::matches(choice, &text)),
        };
        let choice = choice.ok_or_else(|| {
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

pub(super) fn flag(text: &str) -> Result<Value, Fault> {
    as_flag(text).map(Value::Flag).ok_or_else(|| {
        let complaint = format!("is {}, but it must be yes or no", quote(text));
        Fault::new(Code::InvalidValue, complaint, "true and false, 1 and 0, or x also do")
    })
}
