//! Fills each blank from the row's parent, else from the settings, else from the table's default row,
//! else from the field's default.

use super::sheet_defaults::SheetDefaults;
use super::{Origin, Parent, Rows};
use crate::cell::Value;
use crate::diagnostic::{Code, Diagnostic, Fault, Report, words};
use crate::find::Meaning;

/// Fills every blank, and gives the rows in an order that has each after its parent.
pub(super) fn inherit(
    rows: &mut Rows<'_>,
    sheet_defaults: &SheetDefaults,
    report: &mut Report,
) -> Vec<u32> {
    let order = parents_first(rows, report);
    let has_orphans = rows.rows.iter().any(|row| row.parent == Parent::Broken);
    for field in 0..rows.fields.len() {
        if has_orphans {
            rows.values[field].open();
        }
        if rows.has_column(field) {
            let mut default_row = None;
            for &row in &order {
                if matches!(*rows.value(row, field), Value::Blank | Value::Dash) {
                    let (value, origin) =
                        fill(rows, row, field, sheet_defaults, default_row, report);
                    rows.values[field].set(row, value, origin);
                }
                // The default row fills only the rows after it. Those before it are its own
                // ancestors.
                default_row = default_row.or(rows.default_row.filter(|&it| it == row));
            }
        }
    }
    order
}

fn fill(
    rows: &Rows<'_>,
    row: u32,
    field: usize,
    sheet_defaults: &SheetDefaults,
    default_row: Option<u32>,
    report: &mut Report,
) -> (Value, Origin) {
    let has_it = |giver: u32| rows.origin(giver, field) != Origin::Default;
    match (rows.parent(row), sheet_defaults.get(rows, row, field), default_row) {
        (Parent::Broken, ..) => (Value::Broken, Origin::Cell(row)),
        (Parent::Row(parent), ..) if has_it(parent) => take(rows, row, field, parent, report),
        (_, Some(value), _) => (value.clone(), Origin::Setting(row)),
        (.., Some(giver)) if has_it(giver) => take(rows, row, field, giver, report),
        _ => (rows.default(field).clone(), Origin::Default),
    }
}

fn take(
    rows: &Rows<'_>,
    row: u32,
    field: usize,
    giver: u32,
    report: &mut Report,
) -> (Value, Origin) {
    let inherited = rows.value(giver, field);
    if *rows.value(row, field) != Value::Dash || !can_be_cleared(inherited) {
        return (inherited.clone(), rows.origin(giver, field));
    }
    let fault = Fault::new(
        Code::InvalidValue,
        format!("is a dash, which could mean none or the same as {}", rows.subject(giver)),
        "type none to clear it, or leave the cell blank to inherit",
    );
    report.add(rows.blame_own(row, field, fault));
    (Value::Broken, Origin::Cell(row))
}

fn can_be_cleared(value: &Value) -> bool {
    match value {
        Value::Row(_)
        | Value::Text(_)
        | Value::Number(_)
        | Value::Long(_)
        | Value::Flag(_)
        | Value::Date(_) => true,
        Value::List(_) | Value::Map(_) => !value.is_empty(),
        Value::Blank | Value::Dash | Value::Broken | Value::Nothing => false,
    }
}

/// Every row after its parent, and the default row as early as it can be, with cycles reported and
/// cut. It loops rather than recurses, because a chain may be as long as the table.
fn parents_first(rows: &mut Rows<'_>, report: &mut Report) -> Vec<u32> {
    let count = rows.rows.len();
    // The row from which the walk that reached each row set out.
    let mut reached_from = vec![None; count];
    let mut order = Vec::with_capacity(count);
    for start in rows.default_row.into_iter().chain(0..count as u32) {
        if reached_from[start as usize].is_some() {
            continue;
        }
        let (walk, mut next) = (order.len(), Parent::Row(start));
        while let Parent::Row(row) = next {
            if let Some(from) = reached_from[row as usize] {
                if from == start {
                    let cycle = order[walk..].iter().copied().skip_while(|&it| it != row);
                    cut(rows, &Vec::from_iter(cycle), report);
                }
                break;
            }
            reached_from[row as usize] = Some(start);
            order.push(row);
            next = rows.parent(row);
        }
        order[walk..].reverse();
    }
    order
}

fn cut(rows: &mut Rows<'_>, cycle: &[u32], report: &mut Report) {
    let mut message = format!("{} inherits from itself", rows.subject(cycle[0]));
    if cycle.len() > 1 {
        message += &format!(
            ", through {}",
            words::list(cycle[1..].iter().map(|&row| rows.name(row)), "and")
        );
    }
    let help = "clear one Inherits cell, or move what they share to a template such as _soldier";
    let problem = Diagnostic::new(Code::InheritanceCycle, message).with_help(help);
    report.add(rows.locate_own(cycle[0], Meaning::Inherits, problem));
    for &row in cycle {
        rows.rows[row as usize].parent = Parent::Broken;
    }
}
