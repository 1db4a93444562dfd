//! Unpacks a zipped workbook once before anything parses it.
//!
//! calamine neither limits inflation nor reaches a part's checksum, so a damaged file could read
//! as other numbers. The same pass notes which of calamine's slower passes the file needs.

use std::io::{Cursor, Read};

use memchr::memmem::Finder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Refusal;
use crate::sheet::limits;

pub(super) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Survey {
    pub formulas: bool,
    pub merges: bool,
    /// A script wrote the file and asks for a recalculation, so a saved 0 may be a placeholder.
    pub placeholders: bool,
}

const CHUNK: usize = 1 << 16;
/// Kept from one chunk to the next, so that no word is cut in two.
const OVERLAP: usize = 32;

pub(super) fn open(bytes: &[u8]) -> Result<Archive<'_>, Refusal> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::damaged("its end is missing"))
}

pub(super) fn survey(bytes: &[u8]) -> Result<Survey, Refusal> {
    let too_large = || Refusal::too_large("unpacks to more than the limit of 1 GiB");
    let mut archive = open(bytes)?;
    if archive.decompressed_size().is_some_and(|size| size > limits::INFLATED_BYTES.into()) {
        return Err(too_large());
    }

    let mut found = [false; 5];
    let words = ["/f>", ":f>", "mergeCell", "fullCalcOnLoad=\"1", "fullCalcOnLoad=\"t"];
    let words = words.map(Finder::new);
    let (mut buffer, mut inflated) = (vec![0; OVERLAP + CHUNK], 0);
    for index in 0..archive.len() {
        let mut part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::password(),
            error => Refusal::damaged(error),
        })?;
        loop {
            let count = part.read(&mut buffer[OVERLAP..]);
            let count =
                count.map_err(|_| Refusal::damaged("a part does not match its checksum"))?;
            if count == 0 {
                break;
            }
            // The sizes that a zip file declares may be lies.
            inflated += count as u64;
            if inflated > limits::INFLATED_BYTES {
                return Err(too_large());
            }
            for (found, word) in found.iter_mut().zip(&words) {
                *found = *found || word.find(&buffer[..OVERLAP + count]).is_some();
            }
            buffer.copy_within(count..count + OVERLAP, 0);
        }
    }
    let [formula, prefixed_formula, merges, recalculate, recalculate_spelled] = found;
    Ok(Survey {
        formulas: formula || prefixed_formula,
        merges,
        placeholders: recalculate || recalculate_spelled,
    })
}
