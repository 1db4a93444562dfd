//! The command, run as a user runs it.

mod adopt;
mod bake;
mod balance;
mod diff;
mod disasters;
mod explain;
mod export;
mod fields;
mod figures;
mod folder;
mod formulas;
mod github;
mod modifiers;
mod outputs;
mod own_tables;
mod play;
mod project;
mod recipes;
mod recordings;
mod report;
mod schemas;
mod sim;
mod solve;
mod starter;
mod typed;
mod types;
mod watch;
mod what_if;
#[cfg(windows)]
mod windows;
