//! The bake, through its one entry point: a small grid in, values or diagnostics out.

mod added_fields;
mod cells;
mod curves;
mod custom;
mod diagnostics;
mod difficulties;
mod encounters;
mod files;
mod formulas;
mod habits;
mod inheritance;
mod layers;
mod layout;
mod levers;
mod lost_rows;
mod model;
mod own_tables;
mod parts;
mod round_trip;
mod settings;
mod shown;
mod slips;
mod support;
mod text_files;
mod units;
mod what_if;
