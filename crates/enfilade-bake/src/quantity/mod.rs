//! Numbers and units as people type them, in a cell, a header, the settings or a flag.

pub mod number;
mod unit;

pub use number::Notation;
pub use unit::{Dimension, Unit, Units, is_fire_rate, is_in_metres, is_mass};

use crate::diagnostic::words::quote;

/// A number from the command line in some unit, which it may name another of: `20`, `2000cm`.
pub fn quantity(text: &str, unit: &str) -> Result<f64, String> {
    let units = Units::default();
    let own = units.parse(unit).unwrap_or(Unit::PLAIN);
    let converted =
        number::parse(text.trim(), Notation::Workbook).ok().and_then(|(number, rest)| {
            if rest.is_empty() { Some(number) } else { units.parse(&rest)?.convert(number, own) }
        });
    converted.ok_or_else(|| format!("{} is not {}", quote(text), own.dimension.describe().0))
}
