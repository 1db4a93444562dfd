//! The values that a sheet's `defaults` in the settings give to its blank cells.

use std::collections::HashMap;

use enfilade_sheet::Cell;

use super::Rows;
use super::bare_lengths::is_odd;
use super::catalogue::Catalogue;
use super::rows::default_setting;
use super::values::reader;
use crate::cell::{CellReader, Value};
use crate::diagnostic::{Code, Fault, Report, words};
use crate::find::{Block, Meaning};
use crate::quantity::Notation;
use crate::settings::{Setting, Settings};

/// Those of one table, by sheet and field.
pub(super) struct SheetDefaults(HashMap<(usize, usize), Value>);

impl SheetDefaults {
    pub(super) fn read(
        rows: &mut Rows<'_>,
        catalogue: &Catalogue<'_>,
        report: &mut Report,
    ) -> Self {
        let homes = rows.rows.iter().filter_map(|row| Some(row.home?.0));
        let mut sheets = Vec::from_iter(homes.filter(|block| block.rules.is_some()));
        sheets.dedup_by_key(|block| block.sheet.number);

        let mut values = HashMap::new();
        for block in sheets {
            for (field, declared) in block.fields.iter().enumerate() {
                let Some(setting) = default_setting(block, field) else { continue };
                let value = value_of(setting, block, field, rows.settings, catalogue);
                let value = value.unwrap_or_else(|fault| {
                    let problem = fault.about(&format!("the default for {}", declared.name));
                    report
                        .add(rows.settings.locate(setting.offset, problem.of_field(declared.name)));
                    Value::Broken
                });
                if !matches!(value, Value::Blank | Value::Dash) {
                    rows.values[field].open();
                    values.insert((block.sheet.number, field), value);
                }
            }
        }
        Self(values)
    }

    pub(super) fn get(&self, rows: &Rows<'_>, row: u32, field: usize) -> Option<&Value> {
        let (block, _) = rows.home(row)?;
        self.0.get(&(block.sheet.number, field))
    }
}

fn value_of(
    setting: &Setting<String>,
    block: &Block<'_>,
    field: usize,
    settings: &Settings,
    catalogue: &Catalogue<'_>,
) -> Result<Value, Fault> {
    let cell = Cell::typed(block.anchor(), &setting.value);
    let reader =
        CellReader { notation: Notation::Workbook, ..reader(block, field, None, settings) };
    let length_unit = settings.length_unit.as_ref().map(|(name, _)| name.as_str());
    let header_unit = block.column(Meaning::Field(field)).and_then(|column| column.unit);
    let is_doubtful = |number| {
        header_unit.is_some_and(|unit| unit != reader.bare_unit)
            || is_odd(number, block, &reader, length_unit)
    };
    match reader.read(&cell, catalogue)? {
        (value, true)
            if value.extent(reader.field).is_some_and(|it| it != 0.0 && is_doubtful(it)) =>
        {
            let number = value.extent(reader.field).unwrap_or_default();
            let (number, unit) = (words::number(number), reader.field.unit);
            Err(Fault::new(
                Code::AmbiguousUnit,
                "has no unit, and could be in more than one",
                format!("give it one, in quotes: \"{number} {unit}\""),
            ))
        }
        (value, _) => Ok(value),
    }
}
