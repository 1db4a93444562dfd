//! Baked files of any version, from a body.

use enfilade_runtime::tables::format::MAGIC;

/// Puts the header that `docs/format.md` specifies before a body.
pub(crate) fn seal(version: u32, body: &[u8]) -> Vec<u8> {
    let start =
        [&MAGIC[..], &version.to_le_bytes(), &(body.len() as u32 + 20).to_le_bytes()].concat();
    let checksum = crc32fast::hash(&[&start, body].concat());
    [&start[..], &checksum.to_le_bytes(), body].concat()
}
