//! `schema`.

use std::path::Path;

use enfilade_bake::files::Project;
use enfilade_bake::schema::{project_schema, table_schema, tables_with};
use enfilade_bake::{Baked, BuiltIn, Settings, Table};
use enfilade_tools::diff::Merge;
use enfilade_tools::lookup;
use enfilade_tools::trace::TraceLine;
use schemars::JsonSchema;
use schemars::generate::SchemaSettings;

use super::{diff, sim, solve};
use crate::arguments::{Document, Schema};
use crate::failure::Result;
use crate::load;
use crate::output::{Check, terminal};

pub(super) fn run(arguments: &Schema) -> Result {
    if let Some(document) = arguments.of {
        return terminal::print_json_text(&of_document(document));
    }
    let mut paths = arguments.inputs.paths.clone();
    let mut wanted = arguments.table.as_deref();
    if let Some(path) =
        wanted.take_if(|word| BuiltIn::named(word).is_none() && Path::new(word).exists())
    {
        paths.insert(0, path.into());
    }
    // Outside a project there are only the built-in tables and fields.
    let is_bare = paths.is_empty()
        && matches!(Project::open(&[]), Err(enfilade_bake::files::Error::NoInputs));
    let baked = (!is_bare).then(|| load::tables(&paths)).transpose()?;
    let all = baked.as_ref().map_or_else(|| tables_with([]), Baked::all_tables);
    let table = wanted.map(|word| {
        let found = all.iter().find(|table| table.is_called(word));
        found.ok_or_else(|| lookup::unknown("table", word, all.iter().map(Table::title)))
    });
    terminal::print_json_text(&match (baked, table.transpose()?) {
        (Some(baked), table) => baked.json_schema(table),
        (None, Some(table)) => table_schema(table, table.built_in_fields(), &all),
        (None, None) => project_schema(&all, |table| table.built_in_fields().to_vec()),
    })
}

fn of_document(document: Document) -> String {
    match document {
        Document::Settings => Settings::json_schema(),
        Document::Check => of_output::<Check<'_>>(),
        Document::Sim => of_output::<sim::json::Simulation<'_>>(),
        Document::Trace => of_output::<TraceLine<'_>>(),
        Document::Solve => of_output::<solve::json::Solution<'_>>(),
        Document::Diff => of_output::<diff::Comparison<'_>>(),
        Document::Merge => of_output::<Merge>(),
    }
}

fn of_output<T: JsonSchema>() -> String {
    let generator = SchemaSettings::draft2020_12().for_serialize().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<T>().as_value())
}

#[test]
fn the_committed_schemas_are_current() {
    use clap::ValueEnum;

    for &document in Document::value_variants() {
        let name = document.to_possible_value().unwrap();
        let path = format!("../../schemas/{}.schema.json", name.get_name());
        let committed = std::fs::read_to_string(&path).unwrap_or_default();
        assert!(committed == of_document(document), "{path} is stale: run `cargo xtask codegen`");
    }
}
