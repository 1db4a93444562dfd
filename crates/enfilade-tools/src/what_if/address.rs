//! `[TABLE.]ROW.FIELD`: a cell, by the names of its row and its field.

use std::fmt;

use enfilade_bake::Baked;
use enfilade_bake::diagnostic::suggest::closest;
use enfilade_bake::diagnostic::words::{self, quote};
use enfilade_bake::find::Meaning;
use enfilade_bake::schema::{Table, header_of, in_force};
use enfilade_bake::sources::{Row, Sourced, Sources};
use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::composed;

use super::Workbench;

/// One field of one row, whether or not a sheet has a cell for it.
#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    /// The row's table.
    pub table: Table,
    /// The row's name.
    pub row: String,
    /// The field's name, or `inherits`.
    pub field: String,
    /// The row's file and sheet, unless it exists without having been typed.
    pub sheet: Option<(String, String)>,
    /// The row's own cell, if its sheet has the column: `F4`.
    pub cell: Option<String>,
    pub(super) order: usize,
    pub(super) meaning: Meaning,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.row, self.field)
    }
}

impl Address {
    /// What it comes to in a bake of its workbench.
    pub fn value_in<'a>(&self, sources: &'a Sources) -> Option<&'a Sourced> {
        self.row_in(sources)?.value(&self.field)
    }

    /// Where to type it, in words: `data/enemies.xlsx › Archetypes!I4`.
    pub fn place(&self) -> String {
        let header = header_of(&self.field);
        match (&self.sheet, &self.cell) {
            (Some((file, sheet)), Some(cell)) => format!("{file} › {sheet}!{cell}"),
            (Some((file, sheet)), None) => format!("{file} › {sheet}, in a new column {header}"),
            (None, _) => format!("{}, in a new row, under {header}", self.table.title()),
        }
    }

    /// Its field's type, unit and range.
    pub fn declared<'a>(&self, baked: &'a Baked) -> Field<'a> {
        match self.meaning {
            Meaning::Field(at) => baked.fields_of(&self.table)[at],
            Meaning::Inherits => self.table.inherits().unwrap_or(Field::of(Kind::TEXT)),
        }
    }

    pub(super) fn row_in<'a>(&self, sources: &'a Sources) -> Option<&'a Row> {
        let is_it = |&(table, row): &(_, &Row)| (table, row.order) == (&self.table, self.order);
        // The rows of Fields are not kept by their names alone.
        let by_name = sources.row(&self.table, &self.row).filter(|row| row.order == self.order);
        by_name.or_else(|| rows(sources).find(is_it).map(|it| it.1))
    }
}

fn rows(sources: &Sources) -> impl Iterator<Item = (&Table, &Row)> {
    sources.0.iter().map(|((table, _), row)| (table, row))
}

/// Any dot may be the one that parts two names, since a name may have dots of its own.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices('.').map(|(at, _)| (text[..at].trim(), text[at + 1..].trim()))
}

/// Every way to read a text as a row and a field, with a table before them or without.
fn readings<'t>(
    text: &'t str,
    all: &[Table],
) -> impl Iterator<Item = (Option<Table>, &'t str, &'t str)> {
    let named = |text: &str| all.iter().find(|it| it.is_called(text)).cloned();
    let tables = splits(text).filter_map(move |(table, rest)| Some((Some(named(table)?), rest)));
    let with_or_without = tables.chain([(None, text)]);
    with_or_without
        .flat_map(|(table, rest)| splits(rest).map(move |(row, field)| (table.clone(), row, field)))
}

impl Workbench {
    /// The cell that `ROW.FIELD` or `TABLE.ROW.FIELD` names.
    pub fn address(&self, text: &str) -> Result<Address, String> {
        let text = composed(text);
        let mut found = Vec::new();
        for (table, row, field) in readings(&text, &self.present.all_tables()) {
            // A table that is named settles it, even if a row's name starts the same.
            if found.is_empty() || table.is_some() == found.iter().any(|&(is_named, _)| is_named) {
                let cells =
                    self.rows_called(table.as_ref(), row).filter_map(|it| self.cell_of(it, field));
                found.extend(cells.map(|address| (table.is_some(), address)));
            }
        }
        if found.len() > 1 {
            let full = found.iter().map(|(_, it)| format!("{}.{it}", it.table.title()));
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
        rows(&self.sources).filter(is_meant)
    }

    pub(super) fn cell_of(&self, (table, row): (&Table, &Row), field: &str) -> Option<Address> {
        let (value, fields) = (row.value(field)?, self.present.fields_of(table));
        let meaning = match in_force(&fields).find(|(_, it)| it.name == &*value.field) {
            Some((at, _)) => Meaning::Field(at),
            None => {
                table.inherits().filter(|it| it.name == &*value.field).map(|_| Meaning::Inherits)?
            }
        };
        Some(Address {
            table: table.clone(),
            row: row.name.to_string(),
            field: value.field.to_string(),
            sheet: row.place.as_ref().map(|(file, sheet, _)| (file.to_string(), sheet.to_string())),
            cell: value.cell.as_deref().map(String::from),
            order: row.order,
            meaning,
        })
    }

    /// Which of the names is at fault.
    fn unknown(&self, text: &str) -> String {
        let all = self.present.all_tables();
        for (table, row, field) in readings(text, &all) {
            let rows = Vec::from_iter(self.rows_called(table.as_ref(), row).map(|(_, row)| row));
            let Some(first) = rows.first() else { continue };
            let fields = rows.iter().flat_map(|row| &row.values[1..]).map(|it| &*it.field);
            let has_it = self::rows(&self.sources).find(|(_, row)| row.value(field).is_some());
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
        let of_last_dot = |&(_, _, field): &(_, _, &str)| !field.contains('.');
        let Some((table, row, _)) = readings(text, &all).find(of_last_dot) else {
            return format!("{} is not ROW.FIELD, such as rifleman.accuracy", quote(text));
        };
        let own =
            || rows(&self.sources).filter(|it| table.as_ref().is_none_or(|table| table == it.0));
        let names = || own().map(|(_, row)| &*row.name);
        let advice = match closest(row, names()) {
            Some(near) => format!("did you mean {near}?"),
            None if names().next().is_none() => "the project has none".into(),
            None => format!("try {}", words::list(names(), "or")),
        };
        format!(
            "there is no {} {}; {advice}",
            table.as_ref().map_or("row", Table::singular),
            quote(row)
        )
    }
}
