//! Unpacks a zipped workbook once before anything parses it.
//!
//! calamine neither limits inflation nor reaches a part's checksum, so a damaged file could read
//! as other numbers. The same pass notes whether an xlsx file needs a second one.

use std::io::{Cursor, Read};

use memchr::memmem::Finder;
use zip::ZipArchive;
use zip::result::ZipError;

use super::Refusal;
use crate::limits;

pub(crate) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

const CHUNK: usize = 1 << 16;
/// Kept from one chunk to the next, so that no word is cut in two.
const OVERLAP: usize = 32;

pub(crate) fn open(bytes: &[u8]) -> Result<Archive<'_>, Refusal> {
    ZipArchive::new(Cursor::new(bytes)).map_err(|_| Refusal::damaged("its end is missing"))
}

/// The index of a part (a file in the zip). Some writers change the case of its name, or its
/// slashes.
pub(crate) fn find(archive: &mut Archive<'_>, part: &str) -> Option<usize> {
    archive.index_for_name(part).or_else(|| {
        (0..archive.len()).find(|&index| {
            archive.by_index_raw(index).is_ok_and(|own| {
                String::from_utf8_lossy(own.name_raw())
                    .replace('\\', "/")
                    .eq_ignore_ascii_case(part)
            })
        })
    })
}

/// Checks the size and the checksum of every part. Says whether any has "extras": formulas, merged
/// cells, rich text, conditional formats or totals, for which an xlsx file needs a second pass.
pub(super) fn verify(bytes: &[u8]) -> Result<bool, Refusal> {
    let too_large = || Refusal::too_large("unpacks to more than the limit of 1 GiB");
    let mut archive = open(bytes)?;
    if archive.decompressed_size().is_some_and(|size| size > limits::INFLATED_BYTES.into()) {
        return Err(too_large());
    }

    let mut has_extras = false;
    let words = ["/f>", ":f>", "mergeCell", "rPr>", "conditionalFormatting", "totalsRowCount"];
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
            let chunk = &buffer[..OVERLAP + count];
            has_extras = has_extras || words.iter().any(|word| word.find(chunk).is_some());
            buffer.copy_within(count..count + OVERLAP, 0);
        }
    }
    Ok(has_extras)
}
