//! What finding needs to know of the project.

use super::heading::Headings;
use super::locate::{Found, Scout};
use crate::schema::{Schema, Table};
use crate::settings::{Role, Settings};
use crate::sheet::Sheet;

pub(crate) struct Context<'a> {
    pub(super) schema: &'a Schema<'a>,
    pub(super) settings: &'a Settings,
    headings: Vec<Headings<'a>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(schema: &'a Schema<'a>, settings: &'a Settings) -> Self {
        let headings =
            Table::ALL.iter().map(|&table| Headings::new(table, schema, &settings.units));
        Self { schema, settings, headings: headings.collect() }
    }

    pub(crate) fn declares_fields(&self, sheet: &Sheet) -> bool {
        let scout = self.scout(sheet);
        let is_like =
            || matches!(scout.survey(&sheet.grid), Found::Table { table: Table::Fields, .. });
        scout.named.map_or_else(is_like, |table| table == Table::Fields)
    }

    pub(super) fn scout(&self, sheet: &Sheet) -> Scout<'_> {
        let rules = self.settings.for_sheet(&sheet.file, &sheet.name);
        let named = match rules.and_then(|rules| rules.role) {
            Some(Role::Table(table)) => Some(table),
            _ => Table::named(&sheet.name),
        };
        Scout { headings: &self.headings, rules, named }
    }
}
