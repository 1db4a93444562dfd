//! The constants of the baked file, for a program that writes one. `docs/format.md` specifies the rest.

use alloc::vec::Vec;

use super::{Kind, Scalar};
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

/// A type's number in the baked file, if the file can hold it.
pub const fn code(kind: Kind) -> Option<u8> {
    Some(match kind {
        Kind::Scalar(scalar) => match scalar {
            Scalar::Number => 0,
            Scalar::Integer => 1,
            Scalar::Flag => 2,
            Scalar::Text => 3,
            Scalar::Reference(_) => 4,
            Scalar::Date => return None,
        },
        Kind::List(Scalar::Reference(_)) => 5,
        Kind::WEIGHTS => 6,
        Kind::Map(Scalar::Reference(_), Scalar::Integer) => 7,
        Kind::CURVE => 8,
        Kind::Map(Scalar::Reference(_), Scalar::Reference(_)) => 9,
        Kind::List(_) | Kind::Map(..) => return None,
    })
}
