//! `completions`.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::arguments::Arguments;
use crate::failure::Result;
use crate::output::terminal;

pub(super) fn run(shell: Shell) -> Result {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "enfilade", &mut script);
    terminal::print_raw(&String::from_utf8_lossy(&script))
}
