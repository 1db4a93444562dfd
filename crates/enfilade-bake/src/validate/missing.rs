//! A required value that is not there: said once, where mending it mends the most.

use std::collections::HashSet;
use std::iter::successors;

use enfilade_runtime::tables::{Absent, Kind};

use crate::cell::Value;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Fault, Report};
use crate::encounters::is_recorded;
use crate::field;
use crate::find::Meaning;
use crate::resolve::Rows;
use crate::schema::{BuiltInField, header_of};

const BULLETS: BuiltInField = field!(Archetypes.max_bullets_per_fire_task);

/// The sheets and fields whose column has been asked for.
#[derive(Default)]
pub(super) struct MissingColumns(HashSet<(usize, usize)>);

impl MissingColumns {
    pub(super) fn report(&mut self, rows: &Rows<'_>, row: u32, field: usize, report: &mut Report) {
        let Some((block, _)) = rows.home(row) else { return };
        let parent = |&row: &u32| rows.parent(row).row();
        let mut ancestors = successors(parent(&row), parent).take(100);
        if !lacks(rows, row, field) || ancestors.any(|ancestor| lacks(rows, ancestor, field)) {
            return;
        }

        let declared = &rows.fields[field];
        if block.column(Meaning::Field(field)).is_some() {
            let mut help = match declared.kind {
                Kind::NUMBER | Kind::INTEGER => words::type_a_number(declared),
                _ => "fill it in".into(),
            };
            if BULLETS.is(declared) && looks_unarmed(rows, row) {
                help = "type 0 bullets if it has no gun; the gun's other cells may then stay blank"
                    .into();
            } else if rows.table.inherits().is_some() {
                help += ", or inherit from a row that has it";
            }
            let fault = Fault::new(Code::MissingValue, "is blank, but it is required", help);
            report.add(rows.blame_own(row, field, fault));
        } else if !block.has_unreadable_header && self.0.insert((block.sheet.number, field)) {
            let sheet = quote(&block.sheet.name);
            let message = format!(
                "{sheet} has no column for {}, which {} needs",
                declared.name,
                rows.name(row)
            );
            let help = format!(
                "add one headed {}; or, for a sheet that was not made for Enfilade, let `enfilade adopt FILE` draft its settings. {}",
                header_of(declared.name),
                declared.help
            );
            let problem = Diagnostic::new(Code::MissingColumn, message).with_help(help.trim_end());
            report.add(problem.in_sheet(block.sheet).of_field(declared.name));
        }
    }
}

/// Whether a row must have a value, and has none.
fn lacks(rows: &Rows<'_>, row: u32, field: usize) -> bool {
    let may_have_no_gun = || match *rows.value(row, BULLETS.position) {
        Value::Number(bullets) => bullets == 0.0,
        Value::Blank | Value::Broken => looks_unarmed(rows, row),
        _ => false,
    };
    rows.rows[row as usize].baked
        && !(field!(Encounters.enemies).is(&rows.fields[field]) && is_recorded(rows, row))
        && *rows.value(row, field) == Value::Blank
        && !(rows.fields[field].absent == Absent::WithoutGun && may_have_no_gun())
}

/// Whether an archetype has none of a gun's numbers; or few, and attacks in place of a weapon.
fn looks_unarmed(rows: &Rows<'_>, row: u32) -> bool {
    let of_gun = (0..rows.fields.len()).filter(|&it| rows.fields[it].absent == Absent::WithoutGun);
    let filled = of_gun.filter(|&field| *rows.value(row, field) != Value::Blank).count();
    let has_attacks = rows.column(field!(Archetypes.attacks)).value(row).rows().next().is_some();
    let has_weapon = rows.column(field!(Archetypes.weapon)).reference(row).is_some();
    filled == 0 || filled <= 2 && has_attacks && !has_weapon
}
