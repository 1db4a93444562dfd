//! The schema and the settings, prepared once for searching any number of sheets.

use std::collections::HashSet;

use enfilade_runtime::name;
use enfilade_sheet::Sheet;

use super::heading::Headings;
use super::locate::{TableFinder, TableMatch};
use super::{armed, modifiers};
use crate::schema::{BuiltIn, Schema, Table};
use crate::settings::{Role, Settings};

pub struct Context<'a> {
    pub(super) schema: &'a Schema<'a>,
    pub(super) settings: &'a Settings,
    headings: Vec<Headings<'a>>,
    /// The headers of a sheet whose rows are each an enemy and its gun.
    armed: Headings<'a>,
}

impl<'a> Context<'a> {
    pub fn new(schema: &'a Schema<'a>, settings: &'a Settings) -> Self {
        let headings =
            schema.tables.iter().map(|table| Headings::new(table, schema, &settings.units));
        let archetypes = schema.built_in_table(BuiltIn::Archetypes);
        let armed = Headings::of_fields(archetypes, armed::fields(schema), &settings.units);
        Self { schema, settings, headings: headings.collect(), armed }
    }

    /// For each sheet, whether it holds the Fields table, going by its name or else by its headers.
    /// A sheet that Fields mentions is a table of the team's own, whatever its headers.
    pub(crate) fn declare_fields(&self, sheets: &[Sheet]) -> Vec<bool> {
        let is_fields = |table: &Table| table.built_in == Some(BuiltIn::Fields);
        let is_named = |sheet: &Sheet| self.finder(sheet).named.map(is_fields);
        let named = sheets.iter().filter(|sheet| is_named(sheet) == Some(true));
        let cells = named.flat_map(|sheet| sheet.grid.lines()).flat_map(|line| line.cells());
        let mentioned =
            HashSet::<String>::from_iter(cells.filter_map(|it| it.text()).map(name::key));
        let has_its_headers = |sheet: &Sheet| {
            let finder = self.finder(sheet);
            finder.rules.is_none_or(|rules| rules.role.is_none())
                && !sheet.names().any(|own| mentioned.contains(&name::key(own)))
                && matches!(finder.best_table(&sheet.grid), TableMatch::Table { table, .. } if is_fields(table))
        };
        sheets
            .iter()
            .map(|sheet| is_named(sheet).unwrap_or_else(|| has_its_headers(sheet)))
            .collect()
    }

    pub(super) fn headings_of(&self, table: &Table) -> &Headings<'a> {
        &self.headings[table.index()]
    }

    /// Whether a sheet that is called Modifiers, or nearly, holds that table.
    pub(super) fn has_modifiers(&self, sheet: &Sheet) -> bool {
        let table = self.schema.built_in_table(BuiltIn::Modifiers);
        modifiers::are_in(&sheet.grid, self.headings_of(table))
    }

    pub(super) fn finder(&self, sheet: &Sheet) -> TableFinder<'_> {
        let rules = self.settings.for_sheet(&sheet.file, &sheet.name);
        let named = match rules.and_then(|rules| rules.role.as_ref()) {
            Some(Role::Table(table)) => self.schema.table_called(&table.value),
            Some(Role::Armed) => {
                return TableFinder {
                    headings: vec![&self.armed],
                    rules,
                    named: Some(self.armed.table),
                };
            }
            // A stem such as `loot-drops` that the settings use is one name.
            _ if rules.is_some() && !sheet.name.contains(" - ") => {
                self.schema.table_called(&sheet.name)
            }
            Some(Role::Ignored) | None => {
                let mut tables = sheet.names().filter_map(|name| self.schema.table_called(name));
                tables.find(|table| {
                    table.built_in != Some(BuiltIn::Modifiers)
                        || rules.is_some()
                        || self.has_modifiers(sheet)
                })
            }
        };
        // A table that is found only by its name shares its sheet with no other.
        let alone = named.filter(|table| table.is_found_by_name());
        let may_hold = |headings: &&Headings<'_>| {
            alone.map_or(!headings.table.is_found_by_name(), |table| headings.table == table)
        };
        TableFinder { headings: self.headings.iter().filter(may_hold).collect(), rules, named }
    }
}
