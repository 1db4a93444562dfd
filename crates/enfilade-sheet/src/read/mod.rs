//! The bytes of a file become sheets of cells, whatever its format.

pub(crate) mod archive;
mod binary;
mod book;
pub(crate) mod csv;
mod date;
mod guide;
mod ods;
mod refusal;
pub(crate) mod relations;
mod results;
mod shown;
pub(crate) mod sniff;
mod styles;
mod styling;
mod values;
mod xlsx;
mod xml;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub use guide::Guide;
use guide::Reading;
pub use refusal::Refusal;
use sniff::FileType;
pub(crate) use styling::{NewContent, Styling};

use crate::{Sheet, limits};

/// The sheets of a file that the guide wants. A CSV file's one sheet is named after its stem.
pub fn read(file: &str, bytes: &[u8], guide: &mut dyn Guide) -> Result<Vec<Sheet>, Refusal> {
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(Refusal::oversized());
    }
    let reading = &mut Reading { file, bytes, guide };
    // calamine can panic on odd files.
    let sheets = catch_unwind(AssertUnwindSafe(|| match sniff::file_type(bytes)? {
        FileType::Xlsx => xlsx::read(reading),
        FileType::Xlsb => binary::read_xlsb(reading),
        FileType::Xls => binary::read_xls(reading),
        FileType::Ods => ods::read(reading),
        FileType::Text => csv::read(reading),
    }));
    let sheets = sheets.unwrap_or_else(|_| Err(Refusal::damaged("its contents make no sense")))?;
    let cells: usize = sheets.iter().map(|sheet| sheet.grid.cell_count()).sum();
    if cells > guide.room() { Err(Refusal::too_many_cells()) } else { Ok(sheets) }
}
