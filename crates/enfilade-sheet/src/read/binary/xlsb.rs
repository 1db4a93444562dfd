//! The records of an xlsb file that hold formats, fonts and the state of formulas. The names are
//! those of Microsoft's [MS-XLSB].

use std::collections::HashMap;
use std::io::{BufReader, Read};

use super::records::{BookRecords, Bytes, CellRecord, SheetRecords};
use crate::read::archive::{self, Archive};
use crate::read::relations::relations;
use crate::read::results::{Freshness, SavedResult};
use crate::{Position, limits};

const ROW_HDR: u32 = 0;
const CELL_BLANK: u32 = 1;
const CELL_ISST: u32 = 7;
const FMLA_STRING: u32 = 8;
const FMLA_NUM: u32 = 9;
const FMLA_ERROR: u32 = 11;
/// From here to `SHORT_ISST`, cells repeat the kinds from `CELL_BLANK` on, without their column.
const SHORT_BLANK: u32 = 12;
const SHORT_ISST: u32 = 18;
const SST_ITEM: u32 = 19;
const FONT: u32 = 43;
const FMT: u32 = 44;
const XF: u32 = 47;
const BUNDLE_SH: u32 = 156;
const CALC_PROP: u32 = 157;
const BEGIN_CELL_XFS: u32 = 617;

const WORKBOOK: &str = "xl/workbook.bin";

/// Each method gives `None` for a file that is damaged.
pub(super) struct XlsbRecords<'a> {
    archive: Archive<'a>,
    pub book: BookRecords,
    /// The part of each sheet, by the sheet's name.
    parts: HashMap<String, String>,
    results: Freshness,
}

impl<'a> XlsbRecords<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Option<Self> {
        let mut archive = archive::open(bytes).ok()?;
        let related = relations(&mut archive, WORKBOOK).ok()?;
        let by_id = HashMap::<_, _>::from_iter(related.into_iter().map(|it| (it.id, it.part)));
        let (mut parts, mut results) = (HashMap::new(), Freshness::Current);
        walk(&mut archive, WORKBOOK, |kind, mut data| {
            if kind == BUNDLE_SH {
                data.take(8)?;
                let part = text(&mut data).and_then(|id| by_id.get(&id).cloned());
                parts.extend(text(&mut data).zip(part));
            } else if kind == CALC_PROP {
                results = freshness(data)?;
            }
            Some(())
        })?;

        let (mut book, mut is_of_cells) = (BookRecords::default(), false);
        walk(&mut archive, "xl/styles.bin", |kind, mut data| {
            match kind {
                FMT => drop(book.formats.insert(data.u16()?, text(&mut data)?)),
                FONT => {
                    let (_height, flags, _weight) = (data.u16(), data.u16(), data.u16());
                    book.add_font(flags?, data.u16()?);
                }
                // Those before it are of named styles.
                BEGIN_CELL_XFS => is_of_cells = true,
                XF if is_of_cells => {
                    let (_parent, format, font) = (data.u16(), data.u16(), data.u16());
                    book.styles.push((font?, format?));
                }
                _ => {}
            }
            Some(())
        })?;

        let mut numbers = 0..;
        walk(&mut archive, "xl/sharedStrings.bin", |kind, mut data| {
            const RICH: u8 = 1;
            if kind == SST_ITEM
                && let Some(number) = numbers.next()
                && data.u8()? & RICH != 0
            {
                let (_text, count) = (text(&mut data)?, data.u32()?);
                book.rich.insert(number, data.runs(count as usize)?);
            }
            Some(())
        })?;
        Some(Self { archive, book, parts, results })
    }

    pub(super) fn sheet(&mut self, name: &str) -> Option<SheetRecords> {
        let mut sheet = SheetRecords { results: self.results, ..SheetRecords::default() };
        let mut next = Position::default();
        walk(&mut self.archive, self.parts.get(name)?, |kind, mut data| {
            let kind = match kind {
                ROW_HDR => {
                    next = (data.u32()?, 0).into();
                    return Some(());
                }
                CELL_BLANK..=FMLA_ERROR => {
                    next.column = data.u32()?;
                    kind
                }
                SHORT_BLANK..=SHORT_ISST => kind - SHORT_BLANK + CELL_BLANK,
                _ => return Some(()),
            };
            let (position, style) = (next, data.u32()? & 0x00FF_FFFF);
            next.column = next.column.saturating_add(1);
            if kind != CELL_BLANK && sheet.cells.len() <= limits::CELLS {
                let string = if kind == CELL_ISST { data.u32() } else { None };
                sheet.cells.push(CellRecord { position, style, string });
                if kind >= FMLA_STRING {
                    let is_zero = kind == FMLA_NUM && data.take(8)? == [0; 8];
                    let saved = if is_zero { SavedResult::Zero } else { SavedResult::Other };
                    sheet.formulas.push((position, saved));
                }
            }
            Some(())
        })?;
        Some(sheet)
    }
}

fn freshness(mut settings: Bytes<'_>) -> Option<Freshness> {
    const FULL_CALC_ON_LOAD: u8 = 1;
    const SOME_UNCALCED: u8 = 1 << 4;
    const SAVE_RECALC: u8 = 1 << 5;
    settings.take(24)?;
    let flags = settings.u8()?;
    let is_stale = flags & SOME_UNCALCED != 0 || flags & SAVE_RECALC == 0;
    Some(Freshness::new(flags & FULL_CALC_ON_LOAD != 0, is_stale))
}

fn text(data: &mut Bytes<'_>) -> Option<String> {
    let units = data.u32()?;
    data.utf16(units as usize)
}

/// Visits each record of a part, with its kind. A part that is not there has none.
fn walk(
    archive: &mut Archive<'_>,
    part: &str,
    mut visit: impl FnMut(u32, Bytes<'_>) -> Option<()>,
) -> Option<()> {
    let Some(index) = archive::find(archive, part) else { return Some(()) };
    let (mut part, mut data) = (BufReader::new(archive.by_index(index).ok()?), Vec::new());
    while let Some(kind) = short_number(&mut part) {
        let length = short_number(&mut part)?;
        data.clear();
        part.by_ref().take(length.into()).read_to_end(&mut data).ok()?;
        visit(kind, Bytes(&data))?;
    }
    Some(())
}

/// Up to four bytes of seven bits. The eighth says that another follows.
fn short_number(part: &mut impl Read) -> Option<u32> {
    let (mut number, mut byte) = (0, [0]);
    for shift in [0, 7, 14, 21] {
        part.read_exact(&mut byte).ok()?;
        number |= u32::from(byte[0] & 0x7F) << shift;
        if byte[0] < 0x80 {
            break;
        }
    }
    Some(number)
}
