//! Fills each blank from the row's parent, else from the settings, else from the default.

use super::sheet_defaults::SheetDefaults;
use super::{Origin, Parent, Rows};
use crate::cell::Value;
use crate::diagnostic::{Code, Diagnostic, Fault, Report, words};
use crate::find::Meaning;

/// Gives the rows in an order that has each after its parent.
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
            for &row in &order {
                if matches!(*rows.value(row, field), Value::Blank | Value::Dash) {
                    let (value, origin) = fill(rows, row, field, sheet_defaults, report);
                    rows.values[field].set(row, value, origin);
                }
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
    report: &mut Report,
) -> (Value, Origin) {
    let own = &rows.rows[row as usize];
    let broken = (Value::Broken, Origin::Cell(row));
    match own.parent {
        Parent::Broken => return broken,
        Parent::Row(parent) if rows.origin(parent, field) != Origin::Default => {
            let inherited = rows.value(parent, field);
            if *rows.value(row, field) != Value::Dash || !can_be_cleared(inherited) {
                return (inherited.clone(), rows.origin(parent, field));
            }
            let complaint =
                format!("is a dash, which could mean none or the same as {}", rows.subject(parent));
            let fault = Fault::new(
                Code::InvalidValue,
                complaint,
                "type none to clear it, or leave the cell blank to inherit",
            );
            report.add(rows.locate_own(
                row,
                Meaning::Field(field),
                rows.blame(row, rows.fields[field].name, fault),
            ));
            return broken;
        }
        Parent::Row(_) | Parent::None => {}
    }
    match sheet_defaults.get(rows, row, field) {
        Some(value) => (value.clone(), Origin::Setting(row)),
        None => (rows.default(field).clone(), Origin::Default),
    }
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

/// Every row after its parent, with cycles reported and cut. It loops rather than recurses,
/// because a chain may be as long as the table.
fn parents_first(rows: &mut Rows<'_>, report: &mut Report) -> Vec<u32> {
    let count = rows.rows.len();
    // The row from which the walk that reached each row set out.
    let mut reached_from = vec![None; count];
    let mut order = Vec::with_capacity(count);
    for start in 0..count as u32 {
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
            next = rows.rows[row as usize].parent;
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
