//! Drafts the settings and the Fields table that make a team's sheets bake as they are.
//!
//! `locate` says where the tables are, `built_in` which of them are ours, `keys` what names their
//! rows, and `links` and `guess` what each other column holds. A guess stands only if its `trial`
//! gives back every cell. `planning` puts that together as a `plan` for each table, `remarks` says
//! what is left out, and `print` writes it down.

mod amounts;
mod built_in;
mod column;
mod constants;
mod direction;
mod fields;
mod guess;
mod head;
mod items;
mod keys;
mod layout;
mod links;
mod locate;
mod marked;
mod naming;
mod plan;
mod planning;
mod print;
mod records;
mod references;
mod regions;
mod remarks;
mod stated;
mod targets;
mod totals;
mod trial;

use std::collections::HashSet;

use enfilade_bake::Input;
use enfilade_bake::diagnostic::{Diagnostic, Report};
use enfilade_bake::pipeline::{self, Options};
use enfilade_bake::schema::Schema;
use enfilade_sheet::limits::OWN_TABLES;

use plan::TablePlan;

/// Whether there is a file, given a pattern such as `art/*` and what stands for its `*`.
pub type HasFile<'a> = &'a dyn Fn(&str, &str) -> bool;

/// What is drafted for some inputs.
#[derive(Debug)]
pub struct Adoption {
    /// The text of `enfilade.toml`.
    pub settings: String,
    /// The text of the Fields CSV, if there is a field to declare.
    pub fields: Option<String>,
    /// For each table, a sentence on what it was taken for.
    pub tables: Vec<String>,
    /// For each part of a sheet that holds something and is not baked, a sentence on why.
    pub remarks: Vec<String>,
    /// Why the draft cannot bake, if it has more tables than a project can.
    pub excess: Option<String>,
}

/// Drafts a project for some files. `paths` are what its settings will list as inputs, and
/// `fields_file` is what they will call the Fields CSV.
///
/// Fails if there is no table at all, with the reasons why any file could not be read.
pub fn adopt(
    inputs: &[Input],
    paths: &[String],
    fields_file: &str,
    has_file: HasFile<'_>,
) -> Result<Adoption, Vec<Diagnostic>> {
    let (options, mut report) = (Options::default(), Report::default());
    let (mut sheets, settings) =
        (pipeline::read_sheets(inputs, &options, &mut report), options.settings);
    // Whatever else is wrong with the sheets, checking the draft will say.
    enfilade_bake::calculate::calculate_all(&mut sheets);
    let declared = pipeline::take_declarations(&mut sheets, &settings, &mut Report::default());
    let declared = declared.unwrap_or_default();
    let schema = Schema::with(&declared);

    let layouts = locate::layouts(&mut sheets, &schema, &settings);
    let plans = planning::plans(&sheets, layouts, &schema, has_file);
    if plans.is_empty() {
        return Err(report.finish(&[]).0);
    }
    let fields = print::fields(&plans);
    let fields_file = fields.as_ref().map(|_| fields_file);
    let remarks = Vec::from_iter(
        sheets.iter().map(|sheet| remarks::of(sheet, &TablePlan::on(sheet, &plans))),
    );
    let placed = sheets.iter().zip(&remarks).flat_map(|(sheet, remarks)| {
        remarks.iter().map(|remark| format!("{}: {remark}", sheet.title()))
    });
    let tables = plans.iter().flat_map(|plan| &plan.tables).chain(&schema.tables);
    let own = HashSet::<_>::from_iter(tables.filter(|table| table.is_own())).len();
    Ok(Adoption {
        excess: (own > OWN_TABLES).then(|| {
            format!(
                "the draft has {own} tables of your own, and a project can have only {OWN_TABLES}"
            )
        }),
        remarks: placed.collect(),
        settings: print::settings(&sheets, &plans, &remarks, paths, fields_file),
        fields,
        tables: plans.iter().map(print::summary).collect(),
    })
}
