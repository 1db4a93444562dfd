//! The records of an xls file that hold formats, fonts and the state of formulas. The names are
//! those of Microsoft's [MS-XLS].

use std::io::{Cursor, Read};

use encoding_rs::WINDOWS_1252;
use encoding_rs::mem::decode_latin1;

use super::records::{BookRecords, Bytes, CellRecord, SheetRecords};
use crate::Position;
use crate::read::results::{Freshness, SavedResult};
use crate::read::shown::Font;

const FORMULA: u16 = 0x0006;
const EOF: u16 = 0x000A;
const CALC_MODE: u16 = 0x000D;
const FONT: u16 = 0x0031;
const CONTINUE: u16 = 0x003C;
const UNCALCED: u16 = 0x005E;
const CALC_SAVE_RECALC: u16 = 0x005F;
const BOUND_SHEET: u16 = 0x0085;
const MUL_RK: u16 = 0x00BD;
const R_STRING: u16 = 0x00D6;
const XF: u16 = 0x00E0;
const SST: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;
const NUMBER: u16 = 0x0203;
const LABEL: u16 = 0x0204;
const BOOL_ERR: u16 = 0x0205;
const RK: u16 = 0x027E;
const FORMAT: u16 = 0x041E;
const BOF: u16 = 0x0809;

/// Each method gives `None` for a file that is damaged.
pub(super) struct XlsRecords {
    stream: Vec<u8>,
    pub book: BookRecords,
    /// Where each sheet starts in the stream.
    starts: Vec<usize>,
}

impl XlsRecords {
    pub(super) fn open(bytes: &[u8]) -> Option<Self> {
        const EXCEL_95: u16 = 0x0500;
        let mut container = cfb::CompoundFile::open(Cursor::new(bytes)).ok()?;
        let name = ["Workbook", "Book"].into_iter().find(|name| container.is_stream(name))?;
        let mut stream = Vec::new();
        container.open_stream(name).ok()?.take(bytes.len() as u64).read_to_end(&mut stream).ok()?;

        let (mut book, mut starts, mut is_excel_95) = (BookRecords::default(), Vec::new(), false);
        let mut rest = Bytes(&stream);
        while let Some((kind, mut data)) = record(&mut rest) {
            match kind {
                EOF => break,
                BOF => is_excel_95 = data.u16()? == EXCEL_95,
                BOUND_SHEET => starts.push(data.u32()? as usize),
                XF => book.styles.push((data.u16()?, data.u16()?)),
                FONT => {
                    // The numbering of fonts leaves out 4.
                    book.fonts.extend((book.fonts.len() == 4).then(Font::default));
                    let (_height, flags, _colour_and_weight) = (data.u16(), data.u16(), data.u32());
                    book.add_font(flags?, data.u16()?);
                }
                FORMAT => drop(book.formats.insert(data.u16()?, format(data, is_excel_95)?)),
                // Some writers overstate the count of strings, so running out of them is no damage.
                SST => drop(Strings { data, rest: &mut rest }.find_rich(&mut book)),
                _ => {}
            }
        }
        Some(Self { stream, book, starts })
    }

    pub(super) fn sheet(&self, index: usize) -> Option<SheetRecords> {
        let mut rest = Bytes(self.stream.get(*self.starts.get(index)?..)?);
        let mut sheet = SheetRecords::default();
        let (mut depth, mut is_manual, mut calculates_on_save) = (0, false, true);
        while let Some((kind, mut data)) = record(&mut rest) {
            match kind {
                BOF => depth += 1,
                EOF if depth <= 1 => break,
                EOF => depth -= 1,
                // A chart has cells of its own.
                _ if depth > 1 => {}
                CALC_MODE => is_manual = data.u16()? == 0,
                CALC_SAVE_RECALC => calculates_on_save = data.u16()? != 0,
                UNCALCED => sheet.results = Freshness::Stale,
                MUL_RK => {
                    let first = position(&mut data)?;
                    for (column, cell) in (first.column..).zip(data.0.chunks_exact(6)) {
                        let (position, style) = (Position { column, ..first }, Bytes(cell).u16()?);
                        sheet.cells.push(CellRecord {
                            position,
                            style: style.into(),
                            string: None,
                        });
                    }
                }
                NUMBER | RK | LABEL | R_STRING | LABEL_SST | BOOL_ERR | FORMULA => {
                    let (position, style) = (position(&mut data)?, data.u16()?.into());
                    let string = if kind == LABEL_SST { data.u32() } else { None };
                    sheet.cells.push(CellRecord { position, style, string });
                    if kind == FORMULA {
                        sheet.formulas.push((position, result(data.take(8)?, calculates_on_save)));
                    }
                }
                _ => {}
            }
        }
        if is_manual && !calculates_on_save {
            sheet.results = Freshness::Stale;
        }
        Some(sheet)
    }
}

fn record<'a>(rest: &mut Bytes<'a>) -> Option<(u16, Bytes<'a>)> {
    let (kind, length) = (rest.u16()?, rest.u16()?);
    Some((kind, Bytes(rest.take(length.into())?)))
}

fn position(data: &mut Bytes<'_>) -> Option<Position> {
    Some(Position { line: data.u16()?.into(), column: data.u16()?.into() })
}

/// A formula must have a result here, so a script that calculates nothing writes an empty text.
fn result(bytes: &[u8], is_calculated: bool) -> SavedResult {
    match bytes {
        [3, .., 0xFF, 0xFF] if !is_calculated => SavedResult::Nothing,
        [0, 0, 0, 0, 0, 0, 0, 0] => SavedResult::Zero,
        _ => SavedResult::Other,
    }
}

fn format(mut data: Bytes<'_>, is_excel_95: bool) -> Option<String> {
    if is_excel_95 {
        let length = data.u8()?.into();
        return Some(WINDOWS_1252.decode_without_bom_handling(data.take(length)?).0.into());
    }
    let length = data.u16()?.into();
    match data.u8().unwrap_or(0) & WIDE {
        0 => Some(decode_latin1(data.take(length)?).into()),
        _ => data.utf16(length),
    }
}

/// The flags of a string: its letters take two bytes, it has phonetics, and it has runs.
const WIDE: u8 = 1;
const PHONETIC: u8 = 1 << 2;
const RICH: u8 = 1 << 3;

/// The table of shared strings, which runs on through as many records as it needs.
struct Strings<'a, 'b> {
    data: Bytes<'a>,
    rest: &'b mut Bytes<'a>,
}

impl Strings<'_, '_> {
    fn find_rich(&mut self, book: &mut BookRecords) -> Option<()> {
        let (_uses, count) = (self.data.u32()?, self.data.u32()?);
        for number in 0..count {
            self.run_on()?;
            let (mut letters, mut flags) = (usize::from(self.data.u16()?), self.data.u8()?);
            let runs = if flags & RICH == 0 { 0 } else { self.data.u16()? };
            let phonetics = if flags & PHONETIC == 0 { 0 } else { self.data.u32()? };
            loop {
                let width = if flags & WIDE == 0 { 1 } else { 2 };
                let here = letters.min(self.data.0.len() / width);
                self.data.take(here * width)?;
                letters -= here;
                if letters == 0 {
                    break;
                }
                // Letters that go on in the next record say their width again.
                self.run_on()?;
                flags = self.data.u8()?;
            }
            if runs > 0 {
                let bytes = self.take(4 * usize::from(runs))?;
                book.rich.insert(number, Bytes(&bytes).runs(runs.into())?);
            }
            self.take(phonetics as usize)?;
        }
        Some(())
    }

    fn take(&mut self, count: usize) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        while bytes.len() < count {
            self.run_on()?;
            bytes.extend(self.data.take(self.data.0.len().min(count - bytes.len()))?);
        }
        Some(bytes)
    }

    /// Moves to the next record of the table, if this one is used up.
    fn run_on(&mut self) -> Option<()> {
        while self.data.0.is_empty() {
            let mut rest = Bytes(self.rest.0);
            (_, self.data) = record(&mut rest).filter(|(kind, _)| *kind == CONTINUE)?;
            *self.rest = rest;
        }
        Some(())
    }
}
