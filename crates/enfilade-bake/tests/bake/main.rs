//! The bake, through its one entry point: a small grid in, values or diagnostics out.

mod cells;
mod diagnostics;
mod inheritance;
mod model;
mod round_trip;
mod support;
