//! `schema`.

use std::path::Path;

use enfilade_bake::files::Project;
use enfilade_bake::{Table, dump_schema, json_schema};

use crate::arguments::Schema;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::terminal;

pub(super) fn run(arguments: &Schema) -> Result {
    let mut paths = arguments.inputs.paths.clone();
    let table = arguments.table.as_deref().and_then(Table::named);
    if let Some(word) = arguments.table.as_deref().filter(|_| table.is_none()) {
        if !Path::new(word).exists() {
            return Err(Failure::unknown(
                "table",
                word,
                Table::ALL.iter().map(|table| table.title()),
            ));
        }
        paths.insert(0, word.into());
    }
    // Outside a project there are only the built-in fields.
    let is_bare = paths.is_empty()
        && matches!(Project::open(&[]), Err(enfilade_bake::files::Error::NoInputs));
    let baked = (!is_bare).then(|| load::tables(&paths)).transpose()?;
    let fields = |table: Table| {
        baked.as_ref().map_or_else(|| table.fields().to_vec(), |it| it.fields(table))
    };
    terminal::print_json_text(
        &table.map_or_else(|| dump_schema(fields), |it| json_schema(it, &fields(it))),
    )
}
