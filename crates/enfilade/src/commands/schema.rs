//! `schema`.

use std::path::Path;

use enfilade_bake::files::Project;
use enfilade_bake::{Baked, Table, TableDef, dump_schema, json_schema};

use crate::arguments::Schema;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::terminal;

pub(super) fn run(arguments: &Schema) -> Result {
    let mut paths = arguments.inputs.paths.clone();
    let mut wanted = arguments.table.as_deref();
    if let Some(path) =
        wanted.take_if(|word| Table::named(word).is_none() && Path::new(word).exists())
    {
        paths.insert(0, path.into());
    }
    // Outside a project there are only the built-in tables and fields.
    let is_bare = paths.is_empty()
        && matches!(Project::open(&[]), Err(enfilade_bake::files::Error::NoInputs));
    let baked = (!is_bare).then(|| load::tables(&paths)).transpose()?;
    let all = baked
        .as_ref()
        .map_or_else(|| Table::ALL.iter().map(|&it| it.into()).collect(), Baked::all_tables);
    let table = wanted.map(|word| {
        let found = all.iter().find(|it| **it == TableDef::named(word));
        found.ok_or_else(|| Failure::unknown("table", word, all.iter().map(TableDef::title)))
    });
    terminal::print_json_text(&match (baked, table.transpose()?) {
        (Some(baked), table) => baked.json_schema(table),
        (None, Some(table)) => json_schema(table.kind, table.kind.fields()),
        (None, None) => dump_schema(|table| table.fields().to_vec()),
    })
}
