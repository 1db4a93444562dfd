//! What the bake crate shares with the loader. `docs/format.md` specifies the rest.

use alloc::vec::Vec;

use crate::envelope::Envelope;

/// The first bytes of a baked file. The line endings expose a transfer in text mode.
pub const MAGIC: [u8; 8] = *b"\x89ENF\r\n\x1a\n";

/// The word of a number that is absent.
pub const ABSENT: u32 = u32::MAX;

pub(super) const ENVELOPE: Envelope = Envelope { magic: MAGIC, version: 1 };

/// Makes a baked file of a body, by putting the header and its checksum before it.
pub fn seal(body: &[u8]) -> Vec<u8> {
    ENVELOPE.seal(body)
}

/// What comes before the name of a table of the team's own, so that it is never taken for a
/// built-in one of a later release.
pub const OWN_PREFIX: &str = "custom.";

/// Added to the type of a custom column whose values may be null.
pub const OPTIONAL: u8 = 0x80;
