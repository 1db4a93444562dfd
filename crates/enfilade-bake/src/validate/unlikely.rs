//! Numbers that are allowed, but are surely meant in another unit.

use enfilade_runtime::tables::Field;

use crate::cell::Value;
use crate::diagnostic::{Code, Diagnostic, Fault, Report, words};
use crate::quantity::{Notation, Units, number};
use crate::resolve::Rows;

pub(super) fn warn(rows: &Rows<'_>, report: &mut Report) {
    for (field, declared) in rows.fields.iter().enumerate().filter(|&(at, _)| rows.has_column(at)) {
        for row in (0..rows.rows.len() as u32).take_while(|_| declared.usual.is_some()) {
            if let Value::Number(number) = *rows.value(row, field)
                && !is_usual(number, declared)
                && rows.source(row, field) == row
                && let Some(problem) = unlikely(rows, row, field, number)
            {
                report.add(problem);
            }
        }
    }
}

fn is_usual(number: f64, field: &Field<'_>) -> bool {
    field.usual.is_none_or(|(least, most)| (least as f32..=most as f32).contains(&(number as f32)))
}

/// `None` if the cell has a unit. A header's is not enough: whoever slipped did not read it.
fn unlikely(rows: &Rows<'_>, row: u32, field: usize, number: f64) -> Option<Diagnostic> {
    let (declared, (block, _)) = (&rows.fields[field], rows.home(row)?);
    let (cell, shown) = (rows.cell(row, field), rows.shown(row, field)?);
    let is_text = cell.is_some_and(|cell| cell.text().is_some());
    let notation = if is_text { block.notation } else { Notation::DecimalPoint };
    let (typed, _) = number::parse(&shown, notation).ok().filter(|(_, unit)| unit.is_empty())?;

    let found = words::amount(number, declared);
    let complaint = format!("is {found}, but it is usually {}", words::usual(declared)?);
    let stated = if declared.unit == "ratio" { format!("{found}x") } else { found };
    let help = match likely_reading(typed, declared, &rows.settings.units) {
        Some(reading) => format!("did you mean {reading}? If not, type {stated}, with its unit"),
        None => format!("if you mean it, type {stated}, with its unit"),
    };
    let fault = Fault::new(Code::UnlikelyValue, complaint, help);
    Some(rows.blame_source(row, field, fault))
}

/// The typed number in a unit that makes it usual.
fn likely_reading(typed: f64, field: &Field<'_>, units: &Units) -> Option<String> {
    let number = words::number(typed);
    if field.unit == "rpm" && typed < 1.0 && is_usual(60.0 / typed, field) {
        let rate = words::amount((60.0 / typed).round(), field);
        return Some(format!("{number} s between shots, which is {rate}"));
    }
    let others: &[&str] = match field.unit {
        "ratio" => &["%"],
        "s" => &[" s", " ms"],
        "m" => &[" m", " cm"],
        "m/s" => &[" m/s", " cm/s", " km/s"],
        "rpm" => &[" rpm", "/s"],
        _ => &[],
    };
    let suits = |unit: &&&str| {
        let meant = units.parse(unit).and_then(|it| it.convert(typed, units.of_field(field)));
        meant.is_some_and(|meant| is_usual(meant, field))
    };
    others.iter().find(suits).map(|unit| format!("{number}{unit}"))
}
