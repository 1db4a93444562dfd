//! The bytes of one call, which the recorder and the reader must agree on.

use alloc::vec::Vec;

use crate::envelope::Reader;
use crate::{LoadError, Observation};

/// A call's first byte. Files hold these, so they never change.
pub(super) mod tag {
    pub(crate) const STEP: u8 = 0;
    pub(crate) const SHIFT_WORLD: u8 = 1;
    pub(crate) const SPAWN: u8 = 2;
    pub(crate) const DESPAWN: u8 = 3;
    pub(crate) const SET_ARCHETYPE: u8 = 4;
    pub(crate) const SET_ARMS: u8 = 5;
    pub(crate) const ADD_MODIFIER: u8 = 6;
    pub(crate) const REMOVE_MODIFIER: u8 = 7;
    pub(crate) const ORDER_BURST: u8 = 8;
    pub(crate) const ORDER_ATTACK: u8 = 9;
    pub(crate) const PROLONG_WINDUP: u8 = 10;
    pub(crate) const RELOAD: u8 = 11;
    pub(crate) const REFILL: u8 = 12;
    pub(crate) const ADD_TARGET: u8 = 13;
    pub(crate) const MOVE_TARGET: u8 = 14;
    pub(crate) const TELEPORT_TARGET: u8 = 15;
    pub(crate) const SET_TARGET_VELOCITY: u8 = 16;
    pub(crate) const SET_TARGET_BODY: u8 = 17;
    pub(crate) const REPORT_DAMAGE: u8 = 18;
    pub(crate) const REMOVE_TARGET: u8 = 19;
    pub(crate) const SET_DIFFICULTY: u8 = 20;
    pub(crate) const SET_TABLES: u8 = 21;
    pub(crate) const SET_USER_DATA: u8 = 22;
    /// Plus a bit for each of [`flags`](super::flags), and these two.
    pub(crate) const OBSERVE: u8 = 0x80;
    pub(crate) const NEW_TARGET: u8 = 0x20;
    pub(crate) const NEW_SPREAD_SCALE: u8 = 0x40;
}

pub(super) fn flags(seen: &Observation) -> u8 {
    let flags = [seen.sees_target, seen.on_screen, seen.busy, seen.hold_fire];
    flags.iter().rfold(0, |bits, &flag| bits << 1 | u8::from(flag))
}

/// Seven bits to a byte, the lowest first.
pub(super) fn put_number(out: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        out.push(number as u8 | 0x80);
        number >>= 7;
    }
    out.push(number as u8);
}

pub(super) fn number(from: &mut Reader<'_>) -> Result<u64, LoadError> {
    let mut number = 0;
    for shift in (0..u64::BITS).step_by(7) {
        let byte = from.u8()?;
        number |= u64::from(byte & 0x7F) << shift;
        if byte < 0x80 {
            return Ok(number);
        }
    }
    Err(LoadError::Damaged("a number has no end"))
}

/// A moving point. Each position is stored as how far its bits are from where the last move would have
/// led, which for smooth movement is a byte an axis, and loses nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    last: [u32; 3],
    moved: [u32; 3],
}

impl Track {
    pub(super) fn is_at(&self, position: [f32; 3]) -> bool {
        self.last == position.map(f32::to_bits)
    }

    pub(super) fn put(&mut self, out: &mut Vec<u8>, position: [f32; 3]) {
        for (axis, bits) in position.map(f32::to_bits).into_iter().enumerate() {
            let surprise = bits.wrapping_sub(self.expected(axis)) as i32;
            put_number(out, u64::from((surprise << 1 ^ surprise >> 31) as u32));
            self.advance(axis, bits);
        }
    }

    pub(super) fn read(&mut self, from: &mut Reader<'_>) -> Result<[f32; 3], LoadError> {
        for axis in 0..3 {
            let folded = number(from)? as u32;
            self.advance(
                axis,
                self.expected(axis).wrapping_add(folded >> 1 ^ (folded & 1).wrapping_neg()),
            );
        }
        Ok(self.last.map(f32::from_bits))
    }

    fn expected(&self, axis: usize) -> u32 {
        self.last[axis].wrapping_add(self.moved[axis])
    }

    fn advance(&mut self, axis: usize, bits: u32) {
        (self.moved[axis], self.last[axis]) = (bits.wrapping_sub(self.last[axis]), bits);
    }
}
