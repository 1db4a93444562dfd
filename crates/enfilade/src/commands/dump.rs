//! `dump`.

use crate::arguments::Inputs;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::terminal;

pub(super) fn run(inputs: &Inputs) -> Result {
    let baked = load::tables(&inputs.paths)?;
    let mut json = Vec::new();
    enfilade_export::dump(&baked.tables, &mut json)
        .map_err(|error| Failure::call(error.to_string()))?;
    terminal::print_json_text(&String::from_utf8_lossy(&json))
}
