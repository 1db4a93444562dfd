//! `schema`.

use enfilade_bake::{Table, dump_schema, json_schema};

use crate::arguments::Schema;
use crate::failure::{Failure, Result};
use crate::output::terminal;

pub(super) fn run(arguments: &Schema) -> Result {
    let fields = |table: Table| table.fields().to_vec();
    let Some(name) = &arguments.table else {
        return terminal::print_json_text(&dump_schema(fields));
    };
    let titles = Table::ALL.iter().map(|table| table.title());
    let table = Table::named(name).ok_or_else(|| Failure::unknown("table", name, titles))?;
    terminal::print_json_text(&json_schema(table, &fields(table)))
}
