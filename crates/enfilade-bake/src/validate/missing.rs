//! A required value that is not there: said once, where mending it mends the most.

use std::collections::HashSet;
use std::iter::successors;

use enfilade_runtime::tables::{Absent, Kind};

use crate::cell::Value;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::find::Meaning;
use crate::resolve::{Parent, Rows};
use crate::schema::header_of;

/// The sheets and fields whose column has been asked for.
#[derive(Default)]
pub(super) struct Missing(HashSet<(usize, usize)>);

impl Missing {
    pub(super) fn report(&mut self, rows: &Rows<'_>, row: u32, field: usize, report: &mut Report) {
        let Some((block, _)) = rows.rows[row as usize].home else { return };
        let parent = |&row: &u32| match rows.rows[row as usize].parent {
            Parent::Row(parent) => Some(parent),
            _ => None,
        };
        let mut ancestors = successors(parent(&row), parent).take(100);
        if !lacks(rows, row, field) || ancestors.any(|ancestor| lacks(rows, ancestor, field)) {
            return;
        }

        let declared = &rows.fields[field];
        if block.column(Meaning::Field(field)).is_some() {
            let mut help = match declared.kind {
                Kind::Number | Kind::Integer => format!("type a number {}", words::range(declared)),
                _ => "fill it in".into(),
            };
            if rows.table.inherits().is_some() {
                help += ", or inherit from a row that has it";
            }
            let fault = Fault::new(Code::MissingValue, "is blank, but it is required", help);
            report.add(rows.locate_own(
                row,
                Meaning::Field(field),
                rows.blame(row, declared.name, fault),
            ));
        } else if !block.has_unreadable_header && self.0.insert((block.sheet.number, field)) {
            let sheet = quote(&block.sheet.name);
            let message = format!(
                "{sheet} has no column for {}, which {} needs",
                declared.name,
                rows.name(row)
            );
            let help = format!("add one headed {}. {}", header_of(declared.name), declared.help);
            let problem = Diagnostic::new(Code::MissingColumn, message).with_help(help.trim_end());
            report.add(problem.in_sheet(block.sheet).of_field(declared.name));
        }
    }
}

/// Whether a row must have a value, and has none.
fn lacks(rows: &Rows<'_>, row: u32, field: usize) -> bool {
    let is_blank = |field: usize| *rows.value(row, field) == Value::Blank;
    let is_guns = |&field: &usize| rows.fields[field].absent == Absent::WithoutGun;
    let may_have_no_gun = || match *rows.value(row, rows.position("max_bullets_per_fire_task")) {
        Value::Number(bullets) => bullets == 0.0,
        Value::Broken => (0..rows.fields.len()).filter(is_guns).all(is_blank),
        _ => false,
    };
    rows.rows[row as usize].baked && is_blank(field) && !(is_guns(&field) && may_have_no_gun())
}
