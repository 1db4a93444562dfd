//! Lengths and speeds with no unit: catches centimetres taken for metres, and the reverse.

use enfilade_runtime::tables::Field;

use super::Rows;
use crate::cell::{CellReader, Value};
use crate::diagnostic::{Code, Fault, Report, words};
use crate::field;
use crate::find::Block;
use crate::quantity::is_in_metres;
use crate::schema::header_of;

/// Remembers which sheet was last spoken of, so that each is spoken of once.
#[derive(Default)]
pub(super) struct BareLengths {
    noted: bool,
    refused: Option<usize>,
}

impl BareLengths {
    /// A value whose unit was assumed: itself, unless that looks wrong.
    pub(super) fn check(
        &mut self,
        value: Value,
        rows: &Rows<'_>,
        row: u32,
        reader: &CellReader<'_>,
        field: usize,
        report: &mut Report,
    ) -> Value {
        let home = rows.home(row).filter(|_| is_in_metres(reader.field));
        let Some(((block, _), number)) = home.zip(value.extent(reader.field)) else { return value };
        let unit = rows.settings.length_unit.as_ref().map(|(name, _)| name.as_str());
        if !std::mem::replace(&mut self.noted, true) {
            let unit = unit.unwrap_or("m");
            report
                .summary
                .assume(format!("lengths with no unit are in {unit}, and speeds in {unit}/s"));
        }

        if !is_odd(number, block, reader, unit) {
            return value;
        }
        if self.refused.replace(block.sheet.number) != Some(block.sheet.number) {
            report.add(rows.blame_own(row, field, fault(number, block, reader, unit)));
        }
        Value::Broken
    }
}

/// Whether a number with no unit looks as if it were meant in another than the one assumed.
pub(super) fn is_odd(
    number: f64,
    block: &Block<'_>,
    reader: &CellReader<'_>,
    unit: Option<&str>,
) -> bool {
    is_in_metres(reader.field)
        && match unit {
            None => number > believable(reader.field) || block.from_unreal && number > 0.0,
            Some(_) if block.from_unreal => false,
            Some(_) => {
                let shrunk = reader.bare_unit.convert(1.0, reader.unit).is_some_and(|it| it < 1.0);
                let is_far = field!(Archetypes.max_fire_distance).is(reader.field)
                    || reader.field.is_curve();
                is_far && shrunk && number > 0.0 && number < 1.0
            }
        }
}

/// The most that a number is still taken to be metres, or metres a second.
fn believable(field: &Field<'_>) -> f64 {
    match field.unit {
        _ if field.custom => f64::INFINITY,
        _ if field!(Archetypes.max_bullet_spread).is(field) => 10.0,
        _ if field!(Attacks.blast_radius).is(field) => 50.0,
        "m" => 300.0,
        _ => 2000.0,
    }
}

fn fault(
    number: f64,
    block: &Block<'_>,
    reader: &CellReader<'_>,
    length_unit: Option<&str>,
) -> Fault {
    let bare = block.columns.iter().filter(|column| column.unit.is_none());
    let bare = bare.map(|column| block.field(column.meaning)).filter(is_in_metres);
    let headers = |prefix: &str| {
        let headers =
            bare.clone().map(|it| format!("{} ({prefix}{})", header_of(it.name), it.unit));
        words::list(headers, "and")
    };
    let found = words::amount(number, reader.field);
    let is = if reader.field.is_curve() { "reaches" } else { "is" };
    let (complaint, help) = match length_unit {
        None => (
            format!(
                "{is} {} with no unit, which looks like Unreal's centimetres",
                words::number(number)
            ),
            format!(
                "for cm, write {} in the header, or length_unit = \"cm\" in enfilade.toml; if you \
                 do mean {found}, write {}",
                headers("c"),
                headers(""),
            ),
        ),
        Some(unit) => (
            format!("{is} only {found}, because length_unit is {unit}; it looks like metres"),
            format!(
                "write {} in the header; or type {unit} after the number if you mean it",
                headers("")
            ),
        ),
    };
    Fault::new(Code::AmbiguousUnit, complaint, help)
}
