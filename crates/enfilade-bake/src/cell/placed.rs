//! The modifiers and the distance of an item in a list of enemies: `rifleman+elite:3@20m`.

use enfilade_encounter::{KindNames, MOST_MODIFIERS};
use enfilade_runtime::tables::{TableId, TableKind};

use super::list::{self, Item};
use super::{CellReader, Directory, Value};
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Fault};
use crate::field;
use crate::quantity::Unit;
use crate::schema::DISTANCE;

const MARKS: [char; 2] = ['@', '＠'];
const ARCHETYPES: TableId = TableKind::Archetypes.id().unwrap();
const MODIFIERS: TableId = TableKind::Modifiers.id().unwrap();

fn names<'t>(label: &'t str, rows: &dyn Directory) -> KindNames<'t> {
    KindNames::split(label, |it| rows.has(ARCHETYPES, it), |it| rows.has(MODIFIERS, it))
}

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
        let in_label = || label.rsplit_once(MARKS).filter(|_| !names(label, rows).are_known);
        let (item, text) = match (amount.and_then(|it| it.split_once(MARKS)), in_label()) {
            _ if !self.takes_distances() => return Ok(((label, amount), None)),
            (Some((count, text)), _) => ((label, Some(count.trim())), text),
            (None, Some((name, text))) => ((name.trim(), amount), text),
            (None, None) => return Ok(((label, amount), None)),
        };
        Ok((item, Some(self.metres(&words::shorten(item.0, 40), text.trim())?)))
    }

    /// The label without its modifiers, and those as rows. One that was reported already is broken.
    pub(super) fn modified<'t>(
        &self,
        label: &'t str,
        rows: &dyn Directory,
    ) -> Result<(&'t str, Vec<Value>), Fault> {
        if !self.takes_distances() {
            return Ok((label, Vec::new()));
        }
        let names = names(label, rows);
        if let Some(flaw) = names.flaw() {
            let name = words::shorten(names.archetype, 40);
            let help = format!(
                "write each once, as in {name}+elite:2; any beyond {MOST_MODIFIERS} go in an archetype's own modifiers"
            );
            return Err(Fault::new(Code::InvalidValue, format!("gives {name} {flaw}"), help));
        }
        let refer = |name: &&str| {
            rows.refer(MODIFIERS, name).map_err(|mut fault| {
                if rows.has(ARCHETYPES, name) {
                    fault.help = "a + adds a modifier; put a comma between two enemies".into();
                } else if let Some((_, count)) = list::without_colon(name) {
                    fault.help += &format!(" (a count goes after a colon, as in name:{count})");
                }
                fault
            })
        };
        Ok((names.archetype, names.modifiers.iter().map(refer).collect::<Result<_, _>>()?))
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
