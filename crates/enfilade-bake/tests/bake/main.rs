//! The bake, through its one entry point: a small grid in, values or diagnostics out.

mod cells;
mod custom;
mod diagnostics;
mod files;
mod habits;
mod inheritance;
mod layers;
mod layout;
mod model;
mod round_trip;
mod settings;
mod support;
