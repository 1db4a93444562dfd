//! `x2` and `+2` are numbers too. Over a value that the row would otherwise get, they read as
//! changes to that value, and are refused.

use enfilade_runtime::tables::{Field, Kind};

use super::sheet_defaults::SheetDefaults;
use super::{Origin, Parent, Rows};
use crate::cell::Value;
use crate::diagnostic::{Code, Fault, Report, words};
use crate::find::Meaning;
use crate::quantity::{Notation, Unit, number};

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Times,
    Plus,
}

pub(super) fn refuse(rows: &mut Rows<'_>, sheet_defaults: &SheetDefaults, report: &mut Report) {
    let is_numeric = |&field: &usize| rows.fields[field].kind.is_numeric();
    let fields =
        Vec::from_iter((0..rows.fields.len()).filter(is_numeric).filter(|&it| rows.has_column(it)));
    let mut refused = Vec::new();
    for row in (0..rows.rows.len() as u32).filter(|&row| may_have_changes(rows, row)) {
        for &field in fields.iter().filter(|&&it| rows.origin(row, it) == Origin::Cell(row)) {
            if let Some(fault) = fault_of(rows, row, field, sheet_defaults) {
                report.add(rows.blame_source(row, field, fault));
                refused.push((row, field));
            }
        }
    }
    // A row that inherits one of them is not at fault.
    refused.sort_unstable();
    for &field in fields.iter().filter(|_| !refused.is_empty()) {
        for row in 0..rows.rows.len() as u32 {
            if refused.binary_search(&(rows.source(row, field), field)).is_ok() {
                rows.mark_broken(row, field);
            }
        }
    }
}

fn fault_of(
    rows: &Rows<'_>,
    row: u32,
    field: usize,
    sheet_defaults: &SheetDefaults,
) -> Option<Fault> {
    let Value::Number(number) = *rows.value(row, field) else { return None };
    let (change, declared) = (change_in(rows, row, field)?, &rows.fields[field]);
    if change == Change::Times && is_multiplier(declared) {
        return None;
    }
    let (base, whose) = match rows.parent(row) {
        Parent::Row(parent) if rows.origin(parent, field) != Origin::Default => {
            // A column of bonuses is `+1`, `+2` all the way down.
            if declared.custom && change_in(rows, parent, field) == Some(change) {
                return None;
            }
            (rows.value(parent, field), format!("{}'s", rows.subject(parent)))
        }
        _ => (
            sheet_defaults.get(rows, row, field).unwrap_or(rows.default(field)),
            "the default".into(),
        ),
    };

    let (shown, typed) = (rows.cell(row, field)?.shown(), words::amount(number, declared));
    let shown = words::shorten(&shown, 40);
    let (complaint, help) = match *base {
        Value::Number(base) => {
            let changed = if change == Change::Times { base * number } else { base + number };
            // Nobody multiplies a fraction that is 0.
            let is_moot = change == Change::Times && base == 0.0 && declared.unit == "ratio";
            if changed == number || is_moot {
                return None;
            }
            let (base, changed) = (words::amount(base, declared), words::amount(changed, declared));
            (
                format!("is {shown}, which could mean {typed}, or {changed} after {whose} {base}"),
                format!(
                    "type {changed} or {typed}: a cell holds the value itself, or a formula for it"
                ),
            )
        }
        Value::Blank if change == Change::Times && is_amount(declared) => (
            format!("is {shown}, which is a factor, but there is nothing to multiply"),
            "type the value itself, with no x in its cell or its header".into(),
        ),
        _ => return None,
    };
    Some(Fault::new(Code::RelativeValue, complaint, help))
}

/// `x8` is a way to write a count or a ratio, but no way to write damage.
fn is_amount(field: &Field<'_>) -> bool {
    field.kind == Kind::NUMBER && field.unit.is_empty() && !field.custom
}

/// Whether `0.5x` is the natural way to write its value. It is not for a fraction such as accuracy.
fn is_multiplier(field: &Field<'_>) -> bool {
    match field.unit {
        "ratio" => field.custom || field.max > 1.0,
        unit => field.custom && matches!(unit, "x" | "×" | "factor" | "multiplier"),
    }
}

/// How the cell that a row's value came from is written, if it is like a change.
fn change_in(rows: &Rows<'_>, row: u32, field: usize) -> Option<Change> {
    let cell = rows.cell(row, field)?;
    let (block, _) = rows.home(rows.source(row, field))?;
    let in_header = block.column(Meaning::Field(field))?.unit;
    // Over a fraction, the header's `(x)` or `(ratio)` only says that it is no percentage.
    let is_factor = in_header == Some(Unit::RATIO)
        && rows.settings.units.of_field(&rows.fields[field]) == Unit::PLAIN;
    let by_header = is_factor.then_some(Change::Times);
    if cell.text().is_none() && cell.look.is_plain() {
        return by_header;
    }
    let shown = cell.shown();
    if shown.starts_with(['+', '＋']) {
        Some(Change::Plus)
    } else {
        match &*number::parse(&shown, Notation::DecimalPoint).ok()?.1 {
            "x" | "X" | "×" => Some(Change::Times),
            "" => by_header,
            _ => None,
        }
    }
}

/// Passes quickly over a row of nothing but plain numbers, as most are.
fn may_have_changes(rows: &Rows<'_>, row: u32) -> bool {
    let Some((block, line)) = rows.home(row) else { return false };
    let is_marked = |text: &str| text.contains(['+', '＋', 'x', 'X', '×', 'ｘ']);
    block.columns.iter().any(|column| column.unit == Some(Unit::RATIO))
        || line.cells().filter(|cell| cell.position.column != block.key).any(|cell| {
            match cell.text() {
                Some(text) => is_marked(text),
                None => !cell.look.is_plain(),
            }
        })
}
