//! What finding needs to know of the project.

use enfilade_runtime::name;

use super::armed;
use super::heading::Headings;
use super::locate::{Found, Recogniser};
use crate::schema::{BuiltIn, Schema};
use crate::settings::{Role, Settings};
use enfilade_sheet::Sheet;

pub struct Context<'a> {
    pub(super) schema: &'a Schema<'a>,
    pub(super) settings: &'a Settings,
    headings: Vec<Headings<'a>>,
    /// Of a sheet whose rows are each an enemy and its gun.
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

    /// Which of some sheets declare fields. One that only has such headers does not if a sheet that
    /// is named Fields mentions it: it is then a table of the team's own.
    pub fn declare_fields(&self, sheets: &[Sheet]) -> Vec<bool> {
        let is_named = |sheet: &Sheet| {
            self.recogniser(sheet).named.map(|it| it.built_in == Some(BuiltIn::Fields))
        };
        let is_mentioned = |sheet: &Sheet| {
            let lines = sheets
                .iter()
                .filter(|it| is_named(it) == Some(true))
                .flat_map(|it| it.grid.lines());
            lines
                .flat_map(|line| line.cells())
                .any(|it| it.text().is_some_and(|it| name::matches(it, &sheet.name)))
        };
        let is_like = |sheet: &Sheet| {
            let recogniser = self.recogniser(sheet);
            recogniser.rules.is_none_or(|rules| rules.role.is_none())
                && matches!(recogniser.survey(&sheet.grid), Found::Table { table, .. } if table.built_in == Some(BuiltIn::Fields))
                && !is_mentioned(sheet)
        };
        sheets.iter().map(|sheet| is_named(sheet).unwrap_or_else(|| is_like(sheet))).collect()
    }

    pub(super) fn recogniser(&self, sheet: &Sheet) -> Recogniser<'_> {
        let rules = self.settings.for_sheet(&sheet.file, &sheet.name);
        let named = match rules.and_then(|rules| rules.role.as_ref()) {
            Some(Role::Table(table)) => self.schema.table_called(&table.value),
            Some(Role::Armed) => {
                return Recogniser {
                    headings: vec![&self.armed],
                    rules,
                    named: Some(self.armed.table),
                };
            }
            Some(Role::Ignored) | None => self.schema.table_called(&sheet.name),
        };
        // An own table is found only by its name, and shares its sheet with no other.
        let own = named.filter(|table| table.is_own());
        let may_hold = |it: &&Headings<'_>| own.map_or(!it.table.is_own(), |own| it.table == own);
        Recogniser { headings: self.headings.iter().filter(may_hold).collect(), rules, named }
    }
}
