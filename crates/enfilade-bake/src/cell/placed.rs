//! The distance of an item in a list of enemies: `rifleman:3@20m`.

use super::list::Item;
use super::{CellReader, Directory};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::field;
use crate::quantity::Unit;
use crate::schema::DISTANCE;

const MARKS: [char; 2] = ['@', '＠'];

impl CellReader<'_> {
    pub(super) fn takes_distances(&self) -> bool {
        field!(Encounters.enemies).is(self.field)
    }

    /// The item without its distance, and that in metres.
    pub(super) fn placed<'t>(
        &self,
        (label, amount): Item<'t>,
        rows: &dyn Directory,
    ) -> Result<(Item<'t>, Option<f64>), Fault> {
        // A row's own name may have an @ in it.
        let in_label = || {
            label
                .rsplit_once(MARKS)
                .filter(|_| !self.field.kind.refers_to().is_some_and(|it| rows.has(it, label)))
        };
        let (item, text) = match (amount.and_then(|it| it.split_once(MARKS)), in_label()) {
            _ if !self.takes_distances() => return Ok(((label, amount), None)),
            (Some((count, text)), _) => ((label, Some(count.trim())), text),
            (None, Some((name, text))) => ((name.trim(), amount), text),
            (None, None) => return Ok(((label, amount), None)),
        };
        Ok((item, Some(self.metres(&words::shorten(item.0, 40), text.trim())?)))
    }

    fn metres(&self, name: &str, text: &str) -> Result<f64, Fault> {
        let refuse = |code, flaw: &str| {
            let help = format!("write the count and then the distance, as in {name}:3@20m");
            Fault::new(code, format!("puts {name} at {}, {flaw}", quote(text)), help)
        };
        let (number, unit) = self.number_and_unit(text).map_err(|fault| match fault.code {
            Code::AmbiguousNumber => {
                Fault { complaint: format!("has a distance that {}", fault.complaint), ..fault }
            }
            _ => refuse(Code::InvalidValue, "which is not a distance"),
        })?;
        let unit = unit.unwrap_or(self.bare_length);
        let metres = unit.convert(number, Unit::METRE).ok_or_else(|| {
            refuse(Code::WrongUnit, &format!("which is {}", unit.dimension.describe().0))
        })?;
        if !DISTANCE.allows(metres as f32) {
            let flaw = format!("but a distance must be {}", words::range(&DISTANCE));
            return Err(refuse(Code::OutOfRange, &flaw));
        }
        Ok(metres)
    }
}
