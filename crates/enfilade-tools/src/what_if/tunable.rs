//! A numeric cell that a slider or the solver may vary: how its numbers are written, and their
//! range.

use std::slice;

use enfilade_bake::cell::CellReader;
use enfilade_bake::diagnostic::words::{self, quote};
use enfilade_bake::find::{self, Block, Meaning};
use enfilade_bake::quantity::{Notation, number};
use enfilade_bake::resolve;
use enfilade_bake::schema::Table;
use enfilade_bake::sources::Sources;
use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Cell, Position};

use super::{Address, Constant, OpenProject};
use crate::write::entry::digits;

/// A lookup is fed by every number of its table.
const MOST_FEEDERS: usize = 200;

/// A numeric cell. Its numbers are in the unit that the designer sees there.
#[derive(Clone, Debug)]
pub struct Tunable {
    /// The cell.
    pub address: Address,
    /// Its own or its inherited value, unless that is `none` or the like.
    pub present: Option<f64>,
    /// The least and the greatest value to try.
    pub range: [f64; 2],
    /// Whether it takes whole numbers only.
    pub is_integer: bool,
    /// What follows the number: `%`, ` cm`, or nothing.
    pub suffix: String,
    /// The size of that unit in the field's own: 0.01 for `cm` in a field of metres.
    size: f64,
    notation: Notation,
}

impl Tunable {
    /// What to type for a value.
    pub fn text(&self, value: f64) -> String {
        digits(shown(value, 1.0), self.notation) + &self.suffix
    }

    /// Its value in a bake of its project, unless that is `none` or the like.
    pub fn value_in(&self, sources: &Sources) -> Option<f64> {
        self.address.value_in(sources)?.number.map(|number| self.shown(number))
    }

    /// A number of the field's own unit, in the tunable's.
    pub fn shown(&self, number: f64) -> f64 {
        shown(number, self.size)
    }

    pub(super) fn may_have_decimal_commas(&self) -> bool {
        !self.is_integer && matches!(self.notation, Notation::DecimalComma | Notation::Mixed)
    }
}

impl OpenProject {
    /// A cell's tunable, over the values that are worth trying.
    pub fn tunable(&self, address: &Address) -> Result<Tunable, String> {
        self.tunable_over(address, None)
    }

    /// The tunable of `ROW.FIELD` or `ROW.FIELD=LOW..HIGH`. Each end is read as if typed in the cell.
    pub fn tunable_named(&self, text: &str) -> Result<Tunable, String> {
        let (_, address, range) = self.address_and_rest(text)?;
        self.tunable_over(&address, range)
    }

    /// A tunable for each number of these rows, after one for each other number that feeds them.
    pub fn tunables_of(&self, rows: &[(Table, &str)]) -> Vec<Tunable> {
        let mut addresses = self.numbers_feeding(rows);
        let rows =
            rows.iter().filter_map(|(table, name)| Some((table, self.sources.row(table, name)?)));
        let cells = rows.flat_map(|row| row.1.values().map(move |value| (row, &value.field)));
        let own = Vec::from_iter(cells.filter_map(|(row, field)| self.cell_of(row, field)));
        addresses.retain(|feeder| !own.contains(feeder));
        addresses.sort_by_key(|feeder| feeder.as_field().is_some());
        addresses.truncate(MOST_FEEDERS);
        addresses.extend(own);
        self.with_blocks(&addresses, |blocks| {
            addresses
                .iter()
                .filter_map(|address| self.tunable_in(blocks, address, None).ok())
                .collect()
        })
    }

    fn tunable_over(&self, address: &Address, range: Option<&str>) -> Result<Tunable, String> {
        self.with_blocks(slice::from_ref(address), |blocks| self.tunable_in(blocks, address, range))
    }

    /// Its ends are in the unit that the cell shows.
    fn constant_tunable(
        &self,
        constant: &Constant,
        range: Option<&str>,
    ) -> Result<Tunable, String> {
        let present = constant.saved.number.ok_or_else(|| {
            format!("{} is not a number; `sim --set` can try other values", constant.name)
        })?;
        let look = self.look_of(constant);
        let (suffix, size) = match look.unit() {
            _ if look.percent => ("%".into(), 0.01),
            Some(unit) => (format!(" {unit}"), look.scaled(1.0).recip()),
            None => (String::new(), 1.0),
        };
        let number = |text: &str| {
            self.constant_value(constant, text)?
                .1
                .number
                .ok_or_else(|| format!("{} is not a number", quote(text)))
        };
        let [low, high] = match range.map(ends).transpose()? {
            Some([low, high]) => [number(&low)?, number(&high)?],
            None if present < 0.0 => [10.0 * present, 0.0],
            None => [0.0, 10.0 * if present == 0.0 { 1.0 } else { present }],
        };
        if low >= high {
            return Err(format!(
                "its low end, {}, must be below its high end, {}",
                look.show(low),
                look.show(high)
            ));
        }
        Ok(Tunable {
            address: Address::Constant(constant.clone()),
            present: Some(shown(present, size)),
            range: [low, high].map(|end| shown(end, size)),
            is_integer: size == 1.0 && self.feeds_whole_numbers(constant),
            suffix,
            size,
            notation: Notation::Workbook,
        })
    }

    fn tunable_in(
        &self,
        blocks: &[Block<'_>],
        address: &Address,
        range: Option<&str>,
    ) -> Result<Tunable, String> {
        let own = match address {
            Address::Field(own) => own,
            Address::Constant(constant) => return self.constant_tunable(constant, range),
        };
        let (field, settings) = (address.declared(&self.present), &self.options.settings);
        let (Meaning::Field(at), Kind::NUMBER | Kind::INTEGER) = (own.meaning, field.kind) else {
            return Err(format!("{address} is not a number; `sim --set` can try other values"));
        };
        let (block, line) = find::home_of(blocks, &own.table, own.order)
            .ok_or_else(|| format!("{} is in no sheet", own.row))?;
        let column = blocks[block].column(own.meaning);
        let reader =
            resolve::reader(&blocks[block], at, column.and_then(|column| column.unit), settings);
        let cell = column.and_then(|column| line.get(column.index));

        let present = address.value_in(&self.sources).and_then(|value| value.number);
        let range = match range {
            Some(text) => read_range(text, &reader, cell)?,
            None => usual_range(&field, present),
        };
        let (suffix, size) = shown_unit(&reader, cell);
        let shown = |number: f64| shown(number, size);
        Ok(Tunable {
            address: address.clone(),
            present: present.map(shown),
            range: range.map(shown),
            is_integer: field.kind == Kind::INTEGER,
            suffix,
            size,
            notation: reader.notation,
        })
    }
}

fn shown(number: f64, size: f64) -> f64 {
    words::number(number / size).parse().unwrap_or(number / size)
}

fn unit_in(text: &str) -> Option<String> {
    number::parse(text, Notation::DecimalPoint).ok().map(|(_, unit)| unit.into_owned())
}

/// The unit that the designer sees, from the cell, its header or the settings, and its size in the
/// field's own unit.
fn shown_unit(reader: &CellReader<'_>, cell: Option<Cell<'_>>) -> (String, f64) {
    let (field, units) = (reader.field, reader.units);
    let of_cell = cell
        .and_then(|cell| unit_in(&cell.shown()))
        .filter(|unit| !matches!(&**unit, "" | "x" | "X" | "×"));
    let of_column =
        Some(reader.header_unit.unwrap_or(reader.bare_unit)).filter(|&unit| unit != reader.unit);
    let names = of_cell.into_iter().chain(of_column.and_then(|unit| units.name_of(unit)));
    // An integer stays in the field's own unit, since it might not be whole in another.
    let mut sized = names.filter(|_| field.kind == Kind::NUMBER).filter_map(|name| {
        let size = units.parse_for(&name, field)?.convert(1.0, reader.unit)?;
        Some((name, size))
    });
    let (name, size) = sized.next().unwrap_or((field.unit.into(), 1.0));
    let suffix = match &*name {
        "" | "ratio" => String::new(),
        "%" => name,
        _ => format!(" {name}"),
    };
    (suffix, size)
}

/// The ends of `0..0.6`, `200ms..1s`, or `20..40%`, whose unit is that of both.
fn ends(text: &str) -> Result<[String; 2], String> {
    let ends = text.split_once("..").map(|(low, high)| (low.trim(), high.trim()));
    let (low, high) = ends
        .filter(|(low, high)| !low.is_empty() && !high.is_empty() && !text.contains("..."))
        .ok_or_else(|| format!("{} is not LOW..HIGH, such as 0..0.6", quote(text)))?;
    let shared = unit_in(high).filter(|_| unit_in(low).is_some_and(|unit| unit.is_empty()));
    Ok([format!("{low}{}", shared.unwrap_or_default()), high.into()])
}

fn read_range(
    text: &str,
    reader: &CellReader<'_>,
    cell: Option<Cell<'_>>,
) -> Result<[f64; 2], String> {
    let [low, high] = ends(text)?;
    let field = reader.field;
    let read = |which: &str, text: &str| {
        let typed = find::typed(Position { line: 0, column: 0 }, cell, text);
        let measured = reader.measure(&typed);
        let number = measured
            .map_err(|fault| format!("its {which} end {}; {}", fault.complaint, fault.help))?
            .number;
        if (field.min..=field.max).contains(&number) {
            return Ok(number);
        }
        let (found, allowed) = (words::amount(number, field), words::range(field));
        Err(format!("its {which} end is {found}, but {} must be {allowed}", field.name))
    };
    let [low, high] = [read("low", &low)?, read("high", &high)?];
    if low < high {
        return Ok([low, high]);
    }
    let [low, high] = [low, high].map(|end| words::amount(end, field));
    Err(format!("its low end, {low}, must be below its high end, {high}"))
}

/// What is usual for the field, and not wildly beyond the present value.
fn usual_range(field: &Field<'_>, present: Option<f64>) -> [f64; 2] {
    let (least, most) = field.usual.unwrap_or((field.min, field.max));
    let size = present.filter(|&value| value != 0.0).map_or(100.0, |value| value.abs().max(1.0));
    let limit = 10.0 * size.max(least.max(0.0)).max(-most.min(0.0));
    let floor = if present.is_some_and(|value| value < 0.0) || most <= 0.0 { -limit } else { 0.0 };
    let [low, high] = [least.max(floor), most.min(limit)];
    present.map_or([low, high], |present| [low.min(present), high.max(present)])
}
