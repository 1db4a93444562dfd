//! The bounds and the default of a field, read as its own cells will be.

use enfilade_runtime::tables::{Field, TableId};

use super::declarer::Declarer;
use crate::cell::{CellReader, Directory, Value};
use crate::diagnostic::{Code, Fault, words};
use crate::field;
use crate::quantity::Notation;
use crate::schema::{BuiltInField, Declaration, Literal};

impl Declarer<'_> {
    /// Min or Max, which in a list or a map is that of each item.
    pub(super) fn bound(&mut self, of: BuiltInField, declaration: &Declaration) -> Option<f64> {
        self.read(of, &declaration.field().item())?.number()
    }

    pub(super) fn literal(&mut self, declaration: &Declaration) -> Option<Literal> {
        let value = self.read(field!(Fields.default), &declaration.field())?;
        let lines = Vec::from_iter(value.scalars().filter_map(Value::plain));
        Some(match value {
            Value::Blank | Value::Dash | Value::Broken | Value::Nothing => return None,
            Value::Number(number) => Literal::Number(number),
            Value::Flag(flag) => Literal::Flag(flag),
            _ if declaration.kind.is_scalar() => Literal::Text(lines.concat()),
            _ if lines.iter().any(|line| line.contains('\n')) => {
                let complaint = "has an item of several lines".into();
                self.refuse(field!(Fields.default), Code::InvalidValue, complaint, "join them");
                return None;
            }
            _ => Literal::Text(lines.into_iter().map(|line| line + "\n").collect()),
        })
    }

    fn read(&mut self, of: BuiltInField, field: &Field<'_>) -> Option<Value> {
        let column = self.rows.column(of);
        self.is_sound &= *column.value(self.row) != Value::Broken;
        let cell = self.rows.cell(self.row, column.field).filter(|_| self.is_sound)?;
        let home = self.rows.home(self.row);
        let units = &self.settings.units;
        let unit = units.of_field(field);
        let reader = CellReader {
            field,
            units,
            unit,
            header_unit: None,
            bare_unit: unit,
            bare_length: unit,
            notation: home.map_or(Notation::Workbook, |(block, _)| block.notation),
            from_unreal: false,
            choices: None,
        };
        let value = reader.read(&cell, &AnyName).and_then(|(value, _)| in_range(value, field));
        value.map_err(|fault| self.refuse(of, fault.code, fault.complaint, &fault.help)).ok()
    }
}

fn in_range(value: Value, field: &Field<'_>) -> Result<Value, Fault> {
    let allowed = field.min..=field.max;
    let wrong = value.items().filter_map(Value::number).find(|number| !allowed.contains(number));
    let Some(number) = wrong else { return Ok(value) };
    let (found, range) = (words::amount(number, field), words::range(field));
    let complaint = match field.kind.is_scalar() {
        true => format!("is {found}, but it must be {range}"),
        false => format!("has {found}, but each item must be {range}"),
    };
    Err(Fault::new(Code::OutOfRange, complaint, "change it, or the field's range"))
}

/// No row is known yet, so a default that names some keeps their names. They are checked later.
struct AnyName;

impl Directory for AnyName {
    fn refer(&self, _: TableId, name: &str) -> Result<Value, Fault> {
        Ok(Value::Text(name.to_owned().into()))
    }

    fn has(&self, _: TableId, _: &str) -> bool {
        false
    }
}
