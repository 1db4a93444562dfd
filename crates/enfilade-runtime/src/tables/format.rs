//! The parts of the baked file, for a program that writes one. `docs/format.md` specifies the rest.

use alloc::vec::Vec;

pub use super::packed::Packed;
pub use super::scalars::Notation;
use super::{Scalar, TableId, TableKind};
use crate::envelope::Envelope;

/// The first bytes of a baked file. The line endings expose a transfer in text mode.
pub const MAGIC: [u8; 8] = *b"\x89ENF\r\n\x1a\n";

pub(super) const ENVELOPE: Envelope = Envelope { magic: MAGIC, version: 2 };

/// Makes a baked file of a body, by putting the header and its checksum before it.
pub fn seal(body: &[u8]) -> Vec<u8> {
    ENVELOPE.seal(body)
}

/// What comes before the name of a table of the team's own, so that it is never taken for a
/// built-in one of a later release.
pub const OWN_PREFIX: &str = "custom.";

/// The shape of a column that has one value in each row.
pub const ONE: u8 = 0;
/// The shape of a column of lists.
pub const LIST: u8 = 1;
/// The shape of a column of maps.
pub const MAP: u8 = 2;
/// Added to the shape of a column whose values may be null.
pub const OPTIONAL: u8 = 0x80;

/// A scalar's number in the baked file.
pub const fn code(scalar: Scalar) -> u8 {
    match scalar {
        Scalar::Number => 0,
        Scalar::Integer => 1,
        Scalar::Flag => 2,
        Scalar::Text => 3,
        Scalar::Reference(_) => 4,
        Scalar::Date => 5,
    }
}

/// The number of the team's first table. Files hold it, so built-in tables that would take it count
/// down from the greatest number instead.
const FIRST_OWN: usize = 5;
const LATER_TABLES: usize = TableKind::ALL.len() - FIRST_OWN;

/// A table's number in the baked file.
pub const fn table_code(table: TableId) -> u32 {
    match (table.kind(), table.index()) {
        (TableKind::Own, index) => (index - LATER_TABLES) as u32,
        (_, index @ ..FIRST_OWN) => index as u32,
        (_, index) => !((index - FIRST_OWN) as u32),
    }
}

/// The inverse of [`table_code`].
pub(super) const fn table_of(code: u32) -> TableId {
    TableId::at(match (code as usize, !code as usize) {
        (index @ ..FIRST_OWN, _) => index,
        (_, later @ ..LATER_TABLES) => FIRST_OWN + later,
        (own, _) => own + LATER_TABLES,
    })
}
