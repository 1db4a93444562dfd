//! Finds the cell that a text names, or says which of its names is wrong.

use enfilade_bake::diagnostic::suggest::closest;
use enfilade_bake::diagnostic::words::{self, quote};
use enfilade_bake::find::Meaning;
use enfilade_bake::schema::{Table, in_force};
use enfilade_bake::sources::Row;
use enfilade_runtime::name;
use enfilade_sheet::composed;

use super::OpenProject;
use super::address::{Address, FieldAddress};

/// Every way to split a text at one dot, since a name may have dots of its own.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('.').map(|(at, _)| (text[..at].trim(), text[at + 1..].trim()))
}

/// Every way to read a text as a row and a field, with a table before them or without.
fn readings<'t>(
    text: &'t str,
    all: &[Table],
) -> impl Iterator<Item = (Option<Table>, &'t str, &'t str)> {
    let named = |text: &str| all.iter().find(|table| table.is_called(text)).cloned();
    let tables = splits(text).filter_map(move |(table, rest)| Some((Some(named(table)?), rest)));
    let with_or_without = tables.chain([(None, text)]);
    with_or_without
        .flat_map(|(table, rest)| splits(rest).map(move |(row, field)| (table.clone(), row, field)))
}

impl OpenProject {
    /// The cell that `ROW.FIELD`, `TABLE.ROW.FIELD`, a defined name or `SHEET!CELL` names.
    pub fn address(&self, text: &str) -> Result<Address, String> {
        let text = composed(text);
        let mut found = Vec::new();
        for (table, row, field) in readings(&text, &self.present.all_tables()) {
            // A table that is named settles it, even if a row's name starts the same.
            if found.is_empty() || table.is_some() == found.iter().any(|&(is_named, _)| is_named) {
                let cells = self
                    .rows_called(table.as_ref(), row)
                    .filter_map(|found| self.cell_of(found, field));
                found.extend(cells.map(|address| (table.is_some(), address)));
            }
        }
        if found.is_empty() {
            found.extend(self.cells_called(text.trim()).into_iter().map(|address| (true, address)));
        }
        if found.len() > 1 {
            let full = found.iter().map(|(_, address)| address.in_full());
            return Err(format!(
                "{} could be {}: write the one you mean",
                quote(&text),
                words::list(full, "or")
            ));
        }
        found.pop().map(|(_, address)| address).ok_or_else(|| self.unknown(&text))
    }

    /// What is before the `=` of `ROW.FIELD=…`, its cell, and what follows. A name may have an `=`.
    pub(super) fn address_and_rest<'t>(
        &self,
        text: &'t str,
    ) -> Result<(&'t str, Address, Option<&'t str>), String> {
        let ends = text.match_indices('=').map(|(at, _)| at).chain([text.len()]);
        let tries = ends
            .map(|end| Ok((text[..end].trim(), self.address(&text[..end])?, text.get(end + 1..))));
        let best =
            tries.reduce(|first, next| if first.is_err() && next.is_ok() { next } else { first });
        best.expect("the whole text is always tried")
    }

    fn rows_called(
        &self,
        table: Option<&Table>,
        wanted: &str,
    ) -> impl Iterator<Item = (&Table, &Row)> {
        let is_meant = move |&(own, row): &(&Table, &Row)| {
            table.is_none_or(|table| table == own) && name::matches(&row.name, wanted)
        };
        self.sources.all_rows().filter(is_meant)
    }

    pub(super) fn cell_of(&self, (table, row): (&Table, &Row), field: &str) -> Option<Address> {
        let (value, fields) = (row.value(field)?, self.present.fields_of(table));
        let meaning = match in_force(&fields).find(|(_, field)| field.name == &*value.field) {
            Some((at, _)) => Meaning::Field(at),
            None => table
                .inherits()
                .filter(|field| field.name == &*value.field)
                .map(|_| Meaning::Inherits)?,
        };
        Some(Address::Field(FieldAddress {
            table: table.clone(),
            row: row.name.to_string(),
            field: value.field.to_string(),
            sheet: row.place().map(|(file, sheet, _)| (file.to_string(), sheet.to_string())),
            cell: value.cell.as_deref().map(String::from),
            order: row.order,
            meaning,
        }))
    }

    /// The error for a text that names no cell, which says whether its row or its field is wrong.
    fn unknown(&self, text: &str) -> String {
        let all = self.present.all_tables();
        for (table, row, field) in readings(text, &all) {
            let rows = Vec::from_iter(self.rows_called(table.as_ref(), row).map(|(_, row)| row));
            let Some(first) = rows.first() else { continue };
            let fields =
                rows.iter().flat_map(|row| row.values().skip(1)).map(|value| &*value.field);
            let has_it = self.sources.all_rows().find(|(_, row)| row.value(field).is_some());
            let advice = match (has_it, closest(field, fields)) {
                _ if name::matches(field, "name") => {
                    return format!("{}'s name cannot be set", first.name);
                }
                (Some((table, _)), _) => format!("that is a field of {}", table.title()),
                (None, Some(near)) => format!("did you mean {near}?"),
                (None, None) => {
                    format!("`enfilade explain {}` lists its fields", quote(&first.name))
                }
            };
            return format!("{} has no field {}; {advice}", first.name, quote(field));
        }
        if let Some(error) = self.unknown_constant(text.trim()) {
            return error;
        }
        let of_last_dot = |&(_, _, field): &(_, _, &str)| !field.contains('.');
        let Some((table, row, _)) = readings(text, &all).find(of_last_dot) else {
            return format!(
                "{} is not ROW.FIELD, such as rifleman.accuracy, nor a defined name or a cell, such as Constants!B4",
                quote(text)
            );
        };
        let rows = self.sources.all_rows();
        let rows = rows.filter(|&(own, _)| table.as_ref().is_none_or(|table| table == own));
        let what = table.as_ref().map_or("row", Table::singular);
        crate::lookup::unknown(what, row, rows.map(|(_, row)| &*row.name))
    }
}
