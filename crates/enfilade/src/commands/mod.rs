//! One file for each command.

mod adopt;
mod bake;
mod completions;
mod diff;
mod dump;
mod explain;
mod export;
mod init;
mod merge;
mod play;
mod report;
mod schema;
mod sim;
mod solve;
mod template;
mod watch;

use crate::arguments::Command;
use crate::failure::Result;
use crate::wildcards;

pub(crate) fn run(mut command: Command) -> Result {
    if let Some(paths) = command.inputs_mut() {
        wildcards::expand(paths)?;
    }
    match command {
        Command::Init(arguments) => init::run(&arguments),
        Command::Adopt(arguments) => adopt::run(&arguments),
        Command::Template(arguments) => template::run(&arguments),
        Command::Check(arguments) => bake::check(&arguments),
        Command::Bake(arguments) if arguments.watch => watch::run(&arguments),
        Command::Bake(arguments) => bake::bake(&arguments),
        Command::Play(arguments) => play::run(&arguments),
        Command::Sim(arguments) => sim::run(&arguments),
        Command::Solve(arguments) => solve::run(&arguments),
        Command::Diff(arguments) => diff::run(&arguments),
        Command::Merge(arguments) => merge::run(&arguments),
        Command::Report(arguments) => report::run(&arguments),
        Command::Export(arguments) => export::run(&arguments),
        Command::Dump(arguments) => dump::run(&arguments),
        Command::Schema(arguments) => schema::run(&arguments),
        Command::Explain(arguments) => explain::run(&arguments),
        Command::Completions { shell } => completions::run(shell),
    }
}
