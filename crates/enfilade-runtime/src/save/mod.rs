//! Saved fights. Each version has records of its own, which never change once it is released, and
//! an upgrade from the version before. Nothing here knows the director's live structs.
//!
//! To add to a save: copy the records that change into a new version, re-export the rest, write
//! its upgrade, and freeze a save of it in the tests.

mod upgrade;
mod v1;
pub(crate) mod v2;
mod wire;

use alloc::vec::Vec;

pub(crate) use v2 as latest;
use wire::Wire;

use crate::LoadError;
use crate::envelope::Envelope;

const ENVELOPE: Envelope = Envelope { magic: *b"\x89ENS\r\n\x1a\n", version: 2 };

pub(crate) fn write(fight: &latest::Fight) -> Vec<u8> {
    let mut body = Vec::new();
    fight.put(&mut body);
    ENVELOPE.seal(&body)
}

pub(crate) fn read(file: &[u8]) -> Result<latest::Fight, LoadError> {
    let (version, mut body) = ENVELOPE.open(file)?;
    let fight = match version {
        1 => v1::Fight::take(&mut body)?.into(),
        2 => v2::Fight::take(&mut body)?,
        newer => return Err(LoadError::NewerVersion(newer)),
    };
    body.finish()?;
    Ok(fight)
}
