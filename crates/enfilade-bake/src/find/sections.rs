//! Checks the `[sheets]` sections of the settings against the sheets themselves.

use std::collections::HashSet;

use enfilade_runtime::name;
use enfilade_sheet::{Line, Sheet};

use super::block::Block;
use super::heading::Header;
use super::locate::TableFinder;
use crate::diagnostic::suggest::did_you_mean;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::schema::{Schema, Table};
use crate::settings::{Role, Settings};

/// Every header and field that a sheet's settings name must exist. Says whether they do.
pub(super) fn check(
    sheet: &Sheet,
    table: &Table,
    headers: &[Line<'_>],
    finder: &TableFinder<'_>,
    settings: &Settings,
    report: &mut Report,
) -> bool {
    let Some(rules) = finder.rules else { return true };
    let mut is_sound = true;
    let mut refuse = |offset: usize, message: String, typed: &str, known: &[&str]| {
        let help = did_you_mean(typed, known.iter().copied())
            .unwrap_or_else(|| format!("it has {}", words::list(known, "and")));
        let problem = Diagnostic::new(Code::InvalidSettings, message).with_help(help);
        report.add_gap(settings.locate(offset, problem));
        is_sound = false;
    };

    let cells = headers.iter().flat_map(|header| header.cells()).map(|cell| cell.shown());
    let cells = Vec::from_iter(cells);
    let headers = Vec::from_iter(cells.iter().map(|text| &**text));
    let renamed = rules.columns.iter().map(|(header, setting)| (header, setting.offset));
    for (header, offset) in renamed.chain(rules.key.iter().map(|key| (&key.value, key.offset))) {
        if !headers.iter().any(|own| name::matches(own, header)) {
            let message = format!("{} has no header {}", sheet.title(), quote(header));
            refuse(offset, message, header, &headers);
        }
    }

    let headings = finder.headings_of(table);
    let fields = Vec::from_iter(headings.fields.iter().map(|field| field.name));
    let no_field = |name: &str| match rules.role {
        Some(Role::Armed) => format!("neither Archetypes nor Weapons has a field {}", quote(name)),
        _ => format!("{} has no field {}", table.title(), quote(name)),
    };
    for (_, setting) in &rules.columns {
        let header = Header::new(&setting.value);
        if headings.field(&header).is_none()
            && headings.key_rank(&header).is_none()
            && !header.is_off()
        {
            refuse(setting.offset, no_field(&setting.value), &setting.value, &fields);
        }
    }
    for (field, setting) in &rules.defaults {
        if !fields.iter().any(|own| name::matches(own, field)) {
            refuse(setting.offset, no_field(field), field, &fields);
        }
    }
    is_sound
}

/// Rows that are only numbered have no names to skip them by.
pub(super) fn check_skipping(block: &Block<'_>, settings: &Settings, report: &mut Report) {
    if let Some(first) = block.rules.and_then(|rules| rules.skip_rows.first())
        && block.is_numbered
    {
        let message = format!("{} has no column of names to skip rows by", block.sheet.title());
        let help = "name that column under key, or leave the rows out with range";
        let problem = Diagnostic::new(Code::InvalidSettings, message).with_help(help);
        report.add(settings.locate(first.offset, problem.of_field("name")));
    }
}

/// Refuses each section whose `table` is neither built in nor declared.
pub(crate) fn report_unknown_tables(schema: &Schema<'_>, settings: &Settings, report: &mut Report) {
    for rules in settings.sheets.iter() {
        if let Some(Role::Table(table)) = &rules.role
            && schema.table_called(&table.value).is_none()
        {
            let known = || schema.tables.iter().map(Table::title).chain(["ignore"]);
            let help = did_you_mean(&table.value, known()).unwrap_or_else(|| {
                format!(
                    "use {}; a row of Fields with this table declares it",
                    words::list(known(), "or")
                )
            });
            let problem = Diagnostic::new(
                Code::InvalidSettings,
                format!("there is no table {}", quote(&table.value)),
            );
            report.add_gap(settings.locate(table.offset, problem.with_help(help)));
        }
    }
}

/// Warns of each section that applies to no sheet.
pub(crate) fn report_unused_settings(settings: &Settings, report: &mut Report) {
    let sheets = std::mem::take(&mut report.summary.sheets);
    let (mut fitting, mut chosen) = (HashSet::new(), HashSet::new());
    for (file, sheet) in &sheets {
        let sections = settings.sheets.fitting(file, sheet);
        chosen.extend(sections.last().copied());
        fitting.extend(sections);
    }
    for (at, rules) in settings.sheets.iter().enumerate() {
        if !report.incomplete && !chosen.contains(&at) {
            let message = if fitting.contains(&at) {
                format!(
                    "another section names the sheet {} more exactly, and only that one counts",
                    quote(&rules.pattern.value)
                )
            } else {
                format!("no input has the sheet {}", quote(&rules.pattern.value))
            };
            let help = format!(
                "there are {}",
                words::list(sheets.iter().map(|(_, sheet)| quote(sheet)), "and")
            );
            let problem = Diagnostic::new(Code::UnusedSetting, message).with_help(help);
            report.add(settings.locate(rules.pattern.offset, problem));
        }
    }
    report.summary.sheets = sheets;
}
