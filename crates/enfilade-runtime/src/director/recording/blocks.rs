//! A recording's file: the fight's save in an envelope, and then blocks of calls. Each block is checked
//! by itself, so that a file which ends early is told from one that is damaged.

use alloc::vec::Vec;

use crate::LoadError;
use crate::envelope::{Envelope, Reader, ensure};

const ENVELOPE: Envelope = Envelope { magic: *b"\x89ENR\r\n\x1a\n", version: 1 };

/// A block's length, the complement of that, and its checksum.
const HEADER: usize = 12;

/// The checksum of all blocks so far, so that one which is lost or repeated shows.
#[derive(Clone, Debug, Default)]
pub(super) struct Blocks(crc32fast::Hasher);

impl Blocks {
    pub(super) fn start(save: &[u8]) -> Vec<u8> {
        ENVELOPE.seal(save)
    }

    /// Appends a block to a file. An empty one ends the recording.
    pub(super) fn seal(&mut self, calls: &[u8], file: &mut Vec<u8>) {
        let length = calls.len() as u32;
        file.extend([length, !length, self.checksum(calls)].map(u32::to_le_bytes).as_flattened());
        file.extend(calls);
    }

    fn checksum(&mut self, calls: &[u8]) -> u32 {
        self.0.update(calls);
        self.0.clone().finalize()
    }
}

/// What a file holds.
pub(super) struct Opened<'a> {
    pub save: &'a [u8],
    pub blocks: Vec<Reader<'a>>,
    pub is_cut_short: bool,
}

pub(super) fn open(file: &[u8]) -> Result<Opened<'_>, LoadError> {
    let (start, rest) = file.split_at(Envelope::length_of(file).min(file.len()));
    let mut opened =
        Opened { save: ENVELOPE.open(start)?.1.0, blocks: Vec::new(), is_cut_short: true };
    let (mut rest, mut blocks) = (Reader(rest), Blocks::default());
    // A file system may fill what it had not yet written with zeros.
    while rest.0.len() >= HEADER && rest.0.iter().any(|&byte| byte != 0) {
        let (length, complement, checksum) = (rest.u32()?, rest.u32()?, rest.u32()?);
        ensure(length == !complement, "a block has no length")?;
        let Ok(calls) = rest.bytes(length as usize) else { break };
        ensure(blocks.checksum(calls) == checksum, "its checksum does not match")?;
        if calls.is_empty() {
            opened.is_cut_short = false;
            return rest.finish().map(|()| opened);
        }
        opened.blocks.push(Reader(calls));
    }
    Ok(opened)
}
