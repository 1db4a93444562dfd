//! Sheets that joined a table only by their headers, beside a sheet that is named for it.

use std::collections::HashSet;

use super::{Parent, Resolved, Rows};
use crate::cell::Value;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::find::Block;
use crate::schema::{BuiltIn, Table};

/// What says that a sheet holds its table, surest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    NameOrSettings,
    /// `Tuning - Weapons.csv`.
    Download,
    /// `tuning-Weapons.csv`, which is also how `player-weapons.csv` looks.
    Suffix,
    Headers,
}

fn evidence(block: &Block<'_>) -> Evidence {
    match &block.sheet.name {
        _ if block.is_guessed => Evidence::Headers,
        name if block.rules.is_some() || block.table.is_called(name) => Evidence::NameOrSettings,
        name if name.contains(" - ") => Evidence::Download,
        _ => Evidence::Suffix,
    }
}

/// Refuses each such sheet, unless a link between the rows shows that it belongs.
pub(super) fn refuse(tables: &Resolved<'_>, blocks: &[Block<'_>], report: &mut Report) {
    for &Rows { table, .. } in &tables.0 {
        let own = || blocks.iter().filter(|it| it.table == table && !it.lines.is_empty());
        let Some(surest) = own().min_by_key(|block| evidence(block)) else { continue };
        let named = surest.sheet;
        let mut guessed = own().filter(|block| evidence(block) > evidence(surest)).peekable();
        if guessed.peek().is_none() {
            continue;
        }
        let mut settled = linked_sheets(tables, table);
        for Block { sheet, .. } in guessed.filter(|block| settled.insert(block.sheet.number)) {
            let message = format!(
                "{} would be baked as more {} because of its headers, though {} is named for them",
                quote(&sheet.name),
                table.title(),
                quote(&named.name)
            );
            let help = format!(
                "start its name with # to leave it out; or, to keep it, set table = \"{}\" for it in enfilade.toml",
                table.title().to_lowercase()
            );
            report
                .add(Diagnostic::new(Code::GuessedTable, message).with_help(help).in_sheet(sheet));
        }
    }
}

/// The sheets with a row of a table that some other sheet uses. No row has to refer to an enemy, so
/// a sheet of enemies also counts if one of them inherits from another sheet.
fn linked_sheets(tables: &Resolved<'_>, table: &Table) -> HashSet<usize> {
    let rows = &tables.0[table.index()];
    let sheet_of = |row: u32| Some(rows.home(row)?.0.sheet.number);
    let mut linked = HashSet::new();
    for users in &tables.0 {
        linked.extend(references(users, table).filter_map(sheet_of));
    }
    for (child, row) in (0..).zip(&rows.rows) {
        match row.parent {
            Parent::Row(parent) if sheet_of(parent) != sheet_of(child) => {
                linked.extend(sheet_of(parent));
                linked.extend(
                    sheet_of(child).filter(|_| table.built_in == Some(BuiltIn::Archetypes)),
                );
            }
            // It may be linked once that is mended.
            Parent::Broken => linked.extend(sheet_of(child)),
            Parent::Row(_) | Parent::None => {}
        }
    }
    linked
}

/// The rows of a table that some rows refer to.
fn references(users: &Rows<'_>, table: &Table) -> impl Iterator<Item = u32> {
    let fields = users.fields.iter().enumerate().filter(move |(_, field)| {
        field.kind.refers_to().is_some() && field.kind.refers_to() == table.id()
    });
    let values = fields.flat_map(move |(field, _)| {
        (0..users.rows.len() as u32).map(move |row| users.value(row, field))
    });
    values.flat_map(Value::rows)
}
