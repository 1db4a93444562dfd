//! Numbers and units as people type them, in a cell, a header, the settings or a flag.

pub mod number;
mod unit;

pub use number::Notation;
pub(crate) use unit::{Dimension, is_fire_rate};
pub use unit::{Unit, Units, is_in_metres, is_mass};

use crate::diagnostic::words::quote;

/// Reads a number from the command line and converts it to `unit`. With `m`, both `20` and `2000cm`
/// give 20.
pub fn quantity(text: &str, unit: &str) -> Result<f64, String> {
    let units = Units::default();
    let own = units.parse(unit).unwrap_or(Unit::PLAIN);
    let converted =
        number::parse(text.trim(), Notation::Workbook).ok().and_then(|(number, rest)| {
            if rest.is_empty() { Some(number) } else { units.parse(&rest)?.convert(number, own) }
        });
    converted.ok_or_else(|| format!("{} is not {}", quote(text), own.dimension.describe().0))
}
