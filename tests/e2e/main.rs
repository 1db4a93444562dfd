//! The command, run as a user runs it.

mod bake;
mod folder;
mod starter;
