//! Saves and swaps: a fight to and from a [`FightRecord`], and that to and from bytes.

mod old_versions;
mod records;
mod restore;
mod snapshot;

use alloc::vec::Vec;

use records::FightRecord;
pub(super) use restore::{custom_weapon, required, restore};
pub(super) use snapshot::snapshot;

use crate::envelope::Envelope;
use crate::{LoadError, save};

/// A new field needs no new version: see [`crate::save`].
const ENVELOPE: Envelope = Envelope { magic: *b"\x89ENS\r\n\x1a\n", version: 3 };

pub(super) fn to_bytes(fight: &FightRecord) -> Vec<u8> {
    ENVELOPE.seal(&save::write_described(fight))
}

pub(super) fn from_bytes(file: &[u8]) -> Result<FightRecord, LoadError> {
    let (version, mut body) = ENVELOPE.open(file)?;
    let fight = match version {
        1 => old_versions::read_version_1(&mut body)?,
        2 => old_versions::read_version_2(&mut body)?,
        _ => save::read_described(&mut body)?,
    };
    body.finish()?;
    Ok(fight)
}
