//! The header that baked tables, saved fights and recordings share, and a reader that cannot overrun.

use alloc::vec::Vec;

use crate::LoadError;

/// Magic, version and length, then a checksum of all but itself.
const CHECKSUM_AT: usize = 16;
const HEADER: usize = 20;

/// One kind of file. Every version has the same header, so a newer file is never taken for a damaged
/// one.
pub(crate) struct Envelope {
    pub magic: [u8; 8],
    pub version: u32,
}

impl Envelope {
    /// Puts the header before a body. A body past 4 GiB gives a file that [`Self::open`] refuses.
    pub(crate) fn seal(&self, body: &[u8]) -> Vec<u8> {
        let length = HEADER + body.len();
        let mut file = Vec::with_capacity(length);
        file.extend(self.magic);
        file.extend(self.version.to_le_bytes());
        file.extend(u32::try_from(length).unwrap_or(u32::MAX).to_le_bytes());
        file.extend(checksum_of(&file, body).to_le_bytes());
        file.extend(body);
        file
    }

    /// How long an envelope says that it is, where something else follows it.
    pub(crate) fn length_of(file: &[u8]) -> usize {
        let length = file.get(CHECKSUM_AT - 4..).and_then(|rest| Reader(rest).u32().ok());
        HEADER.max(length.unwrap_or(0) as usize)
    }

    /// Checks the header, and gives the file's version and a reader of its body.
    pub(crate) fn open<'a>(&self, file: &'a [u8]) -> Result<(u32, Reader<'a>), LoadError> {
        if !self.magic.starts_with(&file[..file.len().min(self.magic.len())]) {
            return Err(LoadError::WrongKindOfFile);
        }
        let (header, body) = file.split_at_checked(HEADER).ok_or(LoadError::Truncated)?;
        let mut fields = Reader(&header[self.magic.len()..]);
        let (version, length, checksum) = (fields.u32()?, fields.u32()? as usize, fields.u32()?);
        if file.len() < length {
            return Err(LoadError::Truncated);
        }
        if file.len() > length || checksum_of(header, body) != checksum {
            return Err(LoadError::Damaged("its checksum does not match"));
        }
        if version > self.version {
            return Err(LoadError::NewerVersion(version));
        }
        ensure(version > 0, "its version is 0")?;
        Ok((version, Reader(body)))
    }
}

fn checksum_of(header: &[u8], body: &[u8]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[..CHECKSUM_AT]);
    hasher.update(body);
    hasher.finalize()
}

/// Refuses a file as damaged unless something holds of it.
pub(crate) fn ensure(holds: bool, otherwise: &'static str) -> Result<(), LoadError> {
    if holds { Ok(()) } else { Err(LoadError::Damaged(otherwise)) }
}

/// The unread part of a body.
pub(crate) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub(crate) fn bytes(&mut self, count: usize) -> Result<&'a [u8], LoadError> {
        self.0.split_off(..count).ok_or(LoadError::Damaged("a part runs past the end"))
    }

    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], LoadError> {
        let mut array = [0; N];
        array.copy_from_slice(self.bytes(N)?);
        Ok(array)
    }

    pub(crate) fn u8(&mut self) -> Result<u8, LoadError> {
        self.array().map(u8::from_le_bytes)
    }

    pub(crate) fn u32(&mut self) -> Result<u32, LoadError> {
        self.array().map(u32::from_le_bytes)
    }

    pub(crate) fn utf8(&mut self, count: usize) -> Result<&'a str, LoadError> {
        str::from_utf8(self.bytes(count)?).map_err(|_| LoadError::Damaged("a text is not UTF-8"))
    }

    pub(crate) fn text(&mut self) -> Result<&'a str, LoadError> {
        let count = self.u32()?;
        self.utf8(count as usize)
    }

    /// A count and that many items. Memory grows with the items found, never with the count.
    pub(crate) fn list<T, List: FromIterator<T>>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Result<T, LoadError>,
    ) -> Result<List, LoadError> {
        (0..self.u32()?).map(|_| item(self)).collect()
    }

    pub(crate) fn finish(self) -> Result<(), LoadError> {
        ensure(self.0.is_empty(), "bytes are left over at the end")
    }
}
