//! A project that nobody has saved, such as the merge of two.
//!
//! Its rows are written out as plain sheets and go through the whole bake, so no rule is stated
//! twice.

use std::sync::Arc;

use enfilade_bake::Baked;
use enfilade_bake::Input;
use enfilade_bake::diagnostic::{Code, Diagnostic};
use enfilade_bake::pipeline::{Options, bake};
use enfilade_bake::schema::{BuiltIn, Table};
use enfilade_bake::settings::{Role, Setting, Settings, SheetRules};
use enfilade_bake::sources;
use enfilade_runtime::name;

/// Rows in reading order, with those of each table together.
#[derive(Debug)]
pub(super) struct Draft(pub Vec<DraftRow>);

/// What is typed in one row.
#[derive(Debug)]
pub(super) struct DraftRow {
    /// The table that it is in.
    pub table: Table,
    /// Each field that is not blank, `name` and `inherits` too, and its
    /// [literal](sources::Sourced::literal).
    pub cells: Vec<(Arc<str>, Arc<str>)>,
    /// What the settings put into its sheet's blank cells.
    pub defaults: Defaults,
}

/// Fields, and the texts that stand in for their blank cells.
pub(super) type Defaults = Vec<(String, String)>;

/// The `defaults` that some settings have for a row's sheet.
pub(super) fn defaults(settings: &Settings, row: &sources::Row) -> Defaults {
    let rules = row.place.as_ref().and_then(|(file, sheet, _)| settings.for_sheet(file, sheet));
    let defaults = rules.iter().flat_map(|rules| &rules.defaults);
    // A sheet of enemies with their guns has defaults for two tables.
    let defaults = defaults.filter(|(field, _)| row.value(field).is_some());
    defaults.map(|(field, text)| (field.clone(), text.value.clone())).collect()
}

impl DraftRow {
    /// What is typed under a field.
    pub(super) fn cell(&self, field: &str) -> Option<&str> {
        self.cells.iter().find(|(own, _)| name::matches(own, field)).map(|(_, text)| &**text)
    }
}

impl Draft {
    /// The tables, and every problem with the index of its row. A problem's own file and cell are
    /// of no use, since nobody can open them.
    pub(super) fn bake(
        &self,
        options: &Options,
    ) -> (Option<Baked>, Vec<(Option<usize>, Diagnostic)>) {
        let mut options = options.clone();
        options.settings = without_layout(&options.settings);
        let (mut inputs, mut starts, mut start) = (Vec::new(), Vec::new(), 0);
        for rows in self.0.chunk_by(|a, b| a.table == b.table && a.defaults == b.defaults) {
            let file = format!("{start}/{}.csv", rows[0].table.title());
            options.settings.sheets.push(rules(&file, &rows[0]));
            inputs.push(Input::new(file, csv(&self.columns(&rows[0].table), rows)));
            starts.push(start);
            start += rows.len();
        }

        let outcome = bake(&inputs, &options);
        let row = |problem: &Diagnostic| {
            let input =
                inputs.iter().position(|input| Some(&input.name) == problem.file.as_ref())?;
            let line = problem.cell.as_ref()?.trim_start_matches(char::is_alphabetic);
            // Lines count from 1, and the first is the header.
            Some(starts[input] + line.parse::<usize>().ok()?.checked_sub(2)?)
        };
        (
            outcome.baked,
            outcome.diagnostics.into_iter().map(|problem| (row(&problem), problem)).collect(),
        )
    }

    /// Every field that the table has in this draft. A cell under any other is left out.
    fn columns(&self, table: &Table) -> Vec<&str> {
        let joins = |row: &&DraftRow| {
            row.table.built_in == Some(BuiltIn::Fields)
                && row.cell("table").map_or(BuiltIn::Archetypes.into(), Table::named) == *table
        };
        let declared = self.0.iter().filter(joins).filter_map(|row| row.cell("name"));
        let mut columns = vec!["name"];
        columns
            .extend(table.inherits().iter().chain(table.built_in_fields()).map(|field| field.name));
        for field in declared.filter(|field| !field.starts_with('_')) {
            columns.retain(|built_in| !name::matches(built_in, field));
            columns.push(field);
        }
        columns
    }
}

/// The settings that are about values, and not about where they stand.
fn without_layout(settings: &Settings) -> Settings {
    let mut plain = Settings::default();
    plain.exports.clone_from(&settings.exports);
    plain.length_unit.clone_from(&settings.length_unit);
    plain.folder.clone_from(&settings.folder);
    // Each version has settled these, in ways that its literals do not keep.
    let settled = [Code::UnlikelyValue, Code::MissingTable, Code::UnclearTotal];
    plain.allow = [&settings.allow[..], &settled].concat();
    plain.units.clone_from(&settings.units);
    plain
}

fn rules(file: &str, row: &DraftRow) -> SheetRules {
    let setting = |text: &str| Setting { value: text.to_owned(), offset: 0 };
    SheetRules {
        pattern: setting(file),
        role: Some(Role::Table(setting(row.table.title()))),
        key: Vec::new(),
        range: None,
        encoding: None,
        columns: Vec::new(),
        skip_rows: Vec::new(),
        defaults: row.defaults.iter().map(|(field, text)| (field.clone(), setting(text))).collect(),
    }
}

fn csv(columns: &[&str], rows: &[DraftRow]) -> Vec<u8> {
    let mut sheet = csv::Writer::from_writer(Vec::from("\u{feff}sep=,\n"));
    let written = sheet.write_record(columns).and_then(|()| {
        rows.iter().try_for_each(|row| {
            sheet.write_record(columns.iter().map(|field| row.cell(field).unwrap_or_default()))
        })
    });
    written.ok().and(sheet.into_inner().ok()).expect("lines of one length, written to memory")
}
