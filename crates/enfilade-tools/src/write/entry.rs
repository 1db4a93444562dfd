//! What a cell must store to be read as some text is, in the form that the cell has: in its unit, as
//! a percentage, or as a text with its unit.

use enfilade_bake::cell::CellReader;
use enfilade_bake::find::{self, Block, Meaning};
use enfilade_bake::quantity::{Notation, number};
use enfilade_bake::{Settings, resolve};
use enfilade_runtime::tables::{Field, Kind};
use enfilade_sheet::{Cell, Content, Spot, Stored};

/// What a text means in a cell as that now is, spelled so that it means the same in any other.
pub(crate) fn meant(blocks: &[Block<'_>], spot: &Spot, text: &str, settings: &Settings) -> String {
    let number = numeric(blocks, spot, settings).and_then(|(block, reader, old)| {
        let number = reader
            .measure(&find::typed(block.sheet.grid.place(spot.position), old, text))
            .ok()?
            .number;
        Some(enfilade_bake::sources::exact(number, reader.field))
    });
    number.unwrap_or_else(|| text.into())
}

/// What to store for a [literal](enfilade_bake::sources::Sourced::literal). `None` if the cell holds
/// no number's field, or the literal is no number.
pub(crate) fn number_entry(
    blocks: &[Block<'_>],
    spot: &Spot,
    literal: &str,
    settings: &Settings,
) -> Option<NumberEntry> {
    let (block, reader, old) = numeric(blocks, spot, settings)?;
    let blank = Cell::typed(spot.position, "");
    let exact = CellReader {
        header_unit: None,
        bare_unit: reader.unit,
        notation: Notation::DecimalPoint,
        ..reader
    };
    let wanted = exact.measure(&Cell::typed(spot.position, literal)).ok()?.number;
    let is_right = |cell: &Cell<'_>| {
        reader.measure(cell).is_ok_and(|it| (it.number - wanted).abs() <= wanted.abs() * 1e-14)
    };

    // Read a 1 in the cell's form, to learn the size of its unit. An interval is the inverse of a rate.
    let any_number = Field { kind: Kind::NUMBER, min: f64::MIN, max: f64::MAX, ..*reader.field };
    let in_unit_of = |one: Cell<'_>| {
        let size =
            CellReader { field: &any_number, ..reader }.measure(&one).map_or(1.0, |it| it.number);
        [wanted / size, size / wanted].map(number::as_decimal)
    };
    let mut forms = Vec::new();
    let unit =
        old.and_then(|old| old.text()).filter(|text| number::parse(text, reader.notation).is_ok());
    let unit = unit
        .map(|text| text.trim_start_matches(|c: char| c.is_ascii_digit() || "+-.,".contains(c)));
    if unit.is_none() && !block.sheet.is_csv() {
        forms.extend(
            in_unit_of(Cell { content: Content::Number(1.0), ..old.unwrap_or(blank) })
                .map(Stored::Number),
        );
    }
    for unit in unit.into_iter().chain(["", "%"]) {
        let numbers = in_unit_of(Cell::typed(spot.position, &format!("1{unit}")));
        forms.extend(numbers.map(|number| Stored::Text(digits(number, reader.notation) + unit)));
    }
    forms.push(Stored::Text(
        format!("{} {}", digits(wanted, reader.notation), reader.field.unit).trim_end().into(),
    ));

    let stored = forms.into_iter().find(|form| match form {
        Stored::Number(number) => {
            is_right(&Cell { content: Content::Number(*number), ..old.unwrap_or(blank) })
        }
        other => is_right(&Cell::typed(spot.position, &other.to_string())),
    });
    Some(NumberEntry { stored: stored?, is_there: old.is_some_and(|old| is_right(&old)) })
}

pub(crate) struct NumberEntry {
    pub stored: Stored,
    /// The cell already reads as that number.
    pub is_there: bool,
}

/// What a spreadsheet stores for a text that is typed into a plain cell.
pub(crate) fn plain_entry(text: &str) -> Stored {
    match text.parse::<f64>() {
        _ if text.is_empty() => Stored::Blank,
        Ok(number) if number.is_finite() && number.to_string() == text => Stored::Number(number),
        _ => Stored::Text(text.into()),
    }
}

/// A number as it is typed in a sheet of some notation.
pub(crate) fn digits(number: f64, notation: Notation) -> String {
    let digits = enfilade_sheet::general(number);
    match notation {
        Notation::DecimalComma => digits.replace('.', ","),
        // A fourth decimal tells 1.125 from 1125.
        Notation::Mixed if number::parse(&digits, Notation::Mixed).is_err() => digits + "0",
        Notation::Mixed | Notation::Workbook | Notation::DecimalPoint => digits,
    }
}

/// The block and the reader of a cell under a numeric field, and what the cell holds.
fn numeric<'a>(
    blocks: &'a [Block<'a>],
    spot: &Spot,
    settings: &'a Settings,
) -> Option<(&'a Block<'a>, CellReader<'a>, Option<Cell<'a>>)> {
    blocks.iter().filter(|block| spot.is_on(block.sheet)).find_map(|block| {
        let position = block.sheet.grid.place(spot.position);
        let line = block.lines
            [block.lines.binary_search_by_key(&position.line, |line| line.number).ok()?];
        let column = block.columns.iter().find(|column| column.index == position.column)?;
        let Meaning::Field(at) = column.meaning else { return None };
        let reader = resolve::reader(block, at, column.unit, settings);
        reader.field.kind.is_numeric().then(|| (block, reader, line.get(column.index)))
    })
}
