//! The bounds and the default of a field, read as its own cells will be.

use enfilade_runtime::tables::TableId;

use super::Declarer;
use crate::cell::{CellReader, Directory, Value};
use crate::diagnostic::{Code, Fault, words};
use crate::quantity::Notation;
use crate::schema::{BuiltInField, Declaration, Literal};

impl Declarer<'_> {
    pub(super) fn literal(
        &mut self,
        of: BuiltInField,
        declaration: &Declaration,
    ) -> Option<Literal> {
        let column = self.rows.column(of);
        self.is_sound &= *column.value(self.row) != Value::Broken;
        let cell = self.rows.cell(self.row, column.field).filter(|_| self.is_sound)?;
        let (field, units) = (&declaration.field(), &self.settings.units);
        let notation = self.rows.rows[self.row as usize]
            .home
            .map_or(Notation::Workbook, |(block, _)| block.notation);
        let unit = units.of_field(field);
        let reader = CellReader {
            bare_length: unit,
            field,
            units,
            unit,
            header_unit: None,
            bare_unit: unit,
            notation,
            hides_percent: false,
            from_unreal: false,
        };
        let fault = match reader.read(&cell, &AnyName) {
            Ok((Value::Number(number), _)) if !(field.min..=field.max).contains(&number) => {
                let complaint = format!(
                    "is {}, but it must be {}",
                    words::amount(number, field),
                    words::range(field)
                );
                Fault::new(Code::OutOfRange, complaint, "change it, or the field's range")
            }
            Ok((Value::Number(number), _)) => return Some(Literal::Number(number)),
            Ok((Value::Flag(flag), _)) => return Some(Literal::Flag(flag)),
            Ok((Value::Text(text), _)) => return Some(Literal::Text(text.to_string())),
            Ok((Value::List(items), _)) => {
                let names = items.iter().filter_map(|item| {
                    if let Value::Text(name) = item { Some(name.as_str()) } else { None }
                });
                return Some(Literal::Text(Vec::from_iter(names).join("\n")));
            }
            Ok(_) => return None,
            Err(fault) => fault,
        };
        self.refuse(of, fault.code, fault.complaint, &fault.help);
        None
    }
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
