//! Unpacks a zipped workbook once before anything parses it.
//!
//! calamine neither limits inflation nor reaches a part's checksum, so a damaged file could read
//! as other numbers.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use super::Refusal;
use crate::limits;

pub(crate) type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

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

fn too_large() -> Refusal {
    Refusal::too_large("unpacks to more than the limit of 1 GiB")
}

/// What it says that it unpacks to.
pub(super) fn declared_size(archive: &Archive<'_>) -> Result<u64, Refusal> {
    let size = archive.decompressed_size().unwrap_or_default();
    u64::try_from(size).ok().filter(|&size| size <= limits::INFLATED_BYTES).ok_or_else(too_large)
}

/// Checks the size and the checksum of every part.
pub(crate) fn verify(bytes: &[u8]) -> Result<(), Refusal> {
    unpack(bytes, |_, _, _| Ok(()))
}

/// The same, and lends each part to `read` on the way, with its name and its declared size.
pub(super) fn unpack(
    bytes: &[u8],
    mut read: impl FnMut(&str, u64, &mut dyn BufRead) -> io::Result<()>,
) -> Result<(), Refusal> {
    let mut archive = open(bytes)?;
    declared_size(&archive)?;
    // The sizes that a zip file declares may be lies.
    let mut room = limits::INFLATED_BYTES + 1;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| match error {
            ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => Refusal::password(),
            error => Refusal::damaged(error),
        })?;
        let name = String::from_utf8_lossy(part.name_raw()).into_owned();
        let (size, mut part) = (part.size(), BufReader::with_capacity(1 << 16, part.take(room)));
        read(&name, size, &mut part)
            .and_then(|()| io::copy(&mut part, &mut io::sink()))
            .map_err(|_| Refusal::damaged("a part does not match its checksum"))?;
        room = part.get_ref().limit();
        if room == 0 {
            return Err(too_large());
        }
    }
    Ok(())
}
