//! Checks each resolved row against its JSON schema, then the rules that span fields.

mod attacks;
mod difficulties;
mod encounters;
mod files;
mod gunfire;
mod missing;
mod modifiers;
mod no_effect;
mod range;
mod rules;
mod schema;
mod unlikely;

use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::resolve::Resolved;
use crate::schema::{BuiltIn, header_of};

pub(crate) fn validate(tables: &mut Resolved<'_>, report: &mut Report) {
    schema::check(tables, report);
    tables.0.iter().for_each(|rows| unlikely::warn(rows, report));
    files::check(tables, report);
    rules::check(tables, report);
    attacks::check(tables, report);
    modifiers::check(tables, report);
    difficulties::check(tables, report);
    encounters::check(&tables[BuiltIn::Encounters], report);
    no_effect::warn(tables, report);
}

/// A project needs an enemy or a table of its own, unless what was wrong with its enemies has been said.
pub(crate) fn require_archetypes(tables: &Resolved<'_>, report: &mut Report) {
    let archetypes = &tables[BuiltIn::Archetypes];
    let has_nameless = archetypes.rows.iter().any(|row| row.name.is_empty());
    if !archetypes.sorted.is_empty()
        || has_nameless
        || report.incomplete
        || archetypes.schema.has_own_tables()
    {
        return;
    }
    let sheets = &report.summary.sheets;
    let message = match sheets.len() {
        0 => "there are no enemies: no sheet was found".into(),
        count => {
            let names = words::list(sheets.iter().map(|(_, sheet)| quote(sheet)), "or");
            format!(
                "there are no enemies in the {} {names}",
                if count == 1 { "sheet" } else { "sheets" }
            )
        }
    };
    let required = archetypes.fields.iter().filter(|field| field.default.is_none());
    let headers = words::list(required.map(|field| header_of(field.name)), "and");
    let help = format!(
        "a sheet needs the headers Name, {headers}, and an enemy under them. `enfilade adopt FILE` drafts the settings that read your own sheets as they are, and `enfilade init` writes a new one"
    );
    let mut problem = Diagnostic::new(Code::NoArchetypes, message).with_help(help);
    problem.file = sheets.first().map(|(file, _)| file.clone());
    report.add(problem);
}
