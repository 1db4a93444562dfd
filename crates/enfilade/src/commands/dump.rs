//! `dump`.

use crate::arguments::Inputs;
use crate::failure::Result;
use crate::load;
use crate::output::terminal;

pub(super) fn run(inputs: &Inputs) -> Result {
    let baked = load::tables(&inputs.paths)?;
    terminal::stream_json(|to| enfilade_export::dump(&baked.tables, to))
}
