//! The bytes of a file become sheets of cells, whatever its format.

mod archive;
mod binary;
mod csv;
mod csv_damage;
mod encoding;
mod formula;
mod ods;
mod refusal;
mod shown;
mod sniff;
mod values;
mod xlsx;
mod xml;

use std::panic::{AssertUnwindSafe, catch_unwind};

use encoding_rs::Encoding;

pub use refusal::Refusal;
use sniff::Format;

use crate::{Sheet, limits};

/// What the caller knows of a file, and hears of it.
pub trait Guide {
    /// Whether to read a sheet at all. One that is not read may hold anything.
    fn wants(&mut self, sheet: &str) -> bool;
    /// The encoding of a CSV file that has no byte order mark.
    fn encoding_of(&self, sheet: &str) -> Option<&'static Encoding>;
    /// Tells a CSV file's separator by the headers that it brings out.
    fn is_header(&self, text: &str) -> bool;
    /// Hears of something that was passed over.
    fn skip(&mut self, what: String);
    /// Hears of something that the file left open.
    fn assume(&mut self, assumption: String);
}

/// One file being read.
struct Reading<'a> {
    file: &'a str,
    bytes: &'a [u8],
    guide: &'a mut dyn Guide,
}

/// The sheets of a file that the guide wants. A CSV file's one sheet is named after its stem.
pub fn read(file: &str, bytes: &[u8], guide: &mut dyn Guide) -> Result<Vec<Sheet>, Refusal> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Refusal::oversized());
    }
    let reading = &mut Reading { file, bytes, guide };
    // calamine can panic on odd files.
    let sheets = catch_unwind(AssertUnwindSafe(|| match sniff::format(bytes)? {
        Format::Xlsx(survey) => xlsx::read(reading, survey),
        Format::Xlsb => binary::read_xlsb(reading),
        Format::Xls => binary::read_xls(reading),
        Format::Ods => ods::read(reading),
        Format::Text => csv::read(reading),
    }));
    sheets.unwrap_or_else(|_| Err(Refusal::damaged("its contents make no sense")))
}
