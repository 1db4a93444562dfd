//! What the records of xls and xlsb say that calamine does not pass on, in one form for both.

use std::collections::HashMap;

use crate::read::results::{Freshness, SavedResult};
use crate::read::shown::{Font, TextRuns};
use crate::read::styles::Styles;
use crate::{Marks, Position};

/// Where each run of a rich text starts, in UTF-16 units, and the number of its font.
pub(super) type Runs = Vec<(u16, u16)>;

/// What all sheets share.
#[derive(Default)]
pub(super) struct BookRecords {
    pub fonts: Vec<Font>,
    /// The number formats that are not built in, by their numbers.
    pub formats: HashMap<u16, String>,
    /// The numbers of each style's font and format.
    pub styles: Vec<(u16, u16)>,
    /// The shared strings that are not plain, by their numbers.
    pub rich: HashMap<u32, Runs>,
}

#[derive(Default)]
pub(super) struct SheetRecords {
    pub cells: Vec<CellRecord>,
    pub formulas: Vec<(Position, SavedResult)>,
    pub results: Freshness,
}

#[derive(Clone, Copy)]
pub(super) struct CellRecord {
    pub position: Position,
    pub style: u32,
    /// The number of its shared string.
    pub string: Option<u32>,
}

impl BookRecords {
    pub(super) fn add_font(&mut self, flags: u16, script: u16) {
        const STRUCK: u16 = 1 << 3;
        self.fonts.push(Font { struck: Some(flags & STRUCK != 0), raised: script != 0 });
    }

    fn font(&self, number: u16) -> Font {
        self.fonts.get(usize::from(number)).copied().unwrap_or_default()
    }

    pub(super) fn styles(&self) -> Styles {
        Styles::new(self.styles.iter().map(|&(font, format)| {
            let code = self.formats.get(&format).map(String::as_str).or(built_in_format(format));
            (code, Marks::STRUCK.when(self.font(font).struck == Some(true)))
        }))
    }

    /// The fonts in a shared string, unless it is plain.
    pub(super) fn runs_in(&self, string: u32, text: &str) -> Option<TextRuns> {
        let starts = self.rich.get(&string)?;
        let units = Vec::from_iter(text.encode_utf16());
        let (mut runs, mut start, mut font) = (TextRuns::default(), 0, Font::default());
        for &(next, next_font) in starts {
            let end = usize::from(next).clamp(start, units.len());
            runs.add(&String::from_utf16_lossy(&units[start..end]), font);
            (start, font) = (end, self.font(next_font));
        }
        runs.add(&String::from_utf16_lossy(&units[start..]), font);
        Some(runs)
    }
}

/// The formats that a file names only by number (ECMA-376, 18.8.30). calamine knows the dates.
fn built_in_format(number: u16) -> Option<&'static str> {
    Some(match number {
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        18..=21 | 45..=47 => "h:mm:ss",
        37 | 38 => "#,##0 ;(#,##0)",
        39 | 40 => "#,##0.00;(#,##0.00)",
        48 => "##0.0E+0",
        49 => "@",
        _ => return None,
    })
}

/// Takes little-endian values off the front of a record. Each gives `None` if it is too short.
pub(super) struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub(super) fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub(super) fn u8(&mut self) -> Option<u8> {
        Some(self.take(1)?[0])
    }

    pub(super) fn u16(&mut self) -> Option<u16> {
        Some(u16::from_le_bytes(self.take(2)?.try_into().ok()?))
    }

    pub(super) fn u32(&mut self) -> Option<u32> {
        Some(u32::from_le_bytes(self.take(4)?.try_into().ok()?))
    }

    pub(super) fn utf16(&mut self, units: usize) -> Option<String> {
        let bytes = self.take(units.checked_mul(2)?)?;
        Some(encoding_rs::UTF_16LE.decode_without_bom_handling(bytes).0.into())
    }

    pub(super) fn runs(&mut self, count: usize) -> Option<Runs> {
        (0..count).map(|_| Some((self.u16()?, self.u16()?))).collect()
    }
}
