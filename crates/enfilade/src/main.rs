//! The `enfilade` command: arguments, files and the terminal. The work is in the other crates.

mod arguments;
mod commands;
mod failure;
mod field_flags;
mod load;
mod output;
mod saves;
mod starter;
mod wildcards;

use std::panic;
use std::process::ExitCode;
use std::sync::Mutex;

use clap::Parser;

use failure::Failure;

fn main() -> ExitCode {
    // A reader that panics on an odd file is caught and reported as a diagnostic, so the hook
    // keeps quiet until a panic gets this far.
    static LAST_PANIC: Mutex<String> = Mutex::new(String::new());
    panic::set_hook(Box::new(|info| {
        if let Ok(mut last) = LAST_PANIC.lock() {
            *last = info.to_string();
        }
    }));

    let command = arguments::Arguments::parse().command;
    let result = panic::catch_unwind(|| commands::run(command)).unwrap_or_else(|_| {
        let detail = LAST_PANIC.lock().map(|last| last.clone()).unwrap_or_default();
        Err(Failure::call(format!("this is a bug in Enfilade, not in your data: {detail}")))
    });
    if let Err(Failure::Call(message)) = &result {
        output::terminal::error(message);
    }
    result.map_or_else(|failure| failure.exit_code(), |()| ExitCode::SUCCESS)
}
