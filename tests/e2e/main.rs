//! The command, run as a user runs it.

mod bake;
mod folder;
mod github;
mod project;
mod starter;
mod watch;
