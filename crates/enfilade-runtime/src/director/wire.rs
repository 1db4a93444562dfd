//! How the plain parts of a fight are laid out in a save: little-endian, field after field.

use alloc::collections::VecDeque;
use alloc::string::String;
use alloc::vec::Vec;

use glam::Vec3;

use super::Advice;
use super::enemy::{Barrel, Sight, Stage, Stance, Turn};
use crate::aim::Sample;
use crate::envelope::{Envelope, Reader};
use crate::time::{Clock, Past};
use crate::{EnemyId, LoadError, TargetId};

pub(super) const ENVELOPE: Envelope = Envelope { magic: *b"\x89ENS\r\n\x1a\n", version: 1 };

const IMPOSSIBLE: LoadError = LoadError::Damaged("it holds an impossible value");

pub(super) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError>;
}

pub(super) fn take<T: Wire>(from: &mut Reader<'_>) -> Result<T, LoadError> {
    T::take(from)
}

macro_rules! numbers {
    ($($type:ty),*) => {$(impl Wire for $type {
        fn put(&self, out: &mut Vec<u8>) {
            out.extend(self.to_le_bytes());
        }

        fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
            from.array().map(Self::from_le_bytes)
        }
    })*};
}

/// Structs as the listed fields in order. Those in brackets are not saved, and get that value.
macro_rules! structs {
    ($($type:ty { $($field:tt),* $(; [$($derived:ident = $value:expr),*])? })*) => {$(
        impl $crate::director::wire::Wire for $type {
            fn put(&self, out: &mut Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(from: &mut $crate::envelope::Reader<'_>) -> Result<Self, $crate::LoadError> {
                Ok(Self { $($field: $crate::director::wire::take(from)?,)* $($($derived: $value,)*)? })
            }
        }
    )*};
}

/// Enums as the position of their value in the list.
macro_rules! choices {
    ($($type:ty: $values:expr;)*) => {$(impl Wire for $type {
        fn put(&self, out: &mut Vec<u8>) {
            out.push($values.iter().position(|value| value == self).unwrap_or(0) as u8);
        }

        fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
            $values.get(usize::from(from.u8()?)).copied().ok_or(IMPOSSIBLE)
        }
    })*};
}

macro_rules! handles {
    ($($type:ty),*) => {$(impl Wire for $type {
        fn put(&self, out: &mut Vec<u8>) {
            self.to_bits().put(out);
        }

        fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
            Self::from_bits(take(from)?).ok_or(IMPOSSIBLE)
        }
    })*};
}

macro_rules! lists {
    ($($list:ident),*) => {$(impl<T: Wire> Wire for $list<T> {
        fn put(&self, out: &mut Vec<u8>) {
            (self.len() as u32).put(out);
            self.iter().for_each(|item| item.put(out));
        }

        fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
            from.list(take)
        }
    })*};
}

pub(super) use structs;

numbers!(u16, u32, u64, f32);
handles!(EnemyId, TargetId);
lists!(Vec, VecDeque);

choices! {
    bool: [false, true];
    Advice: [Advice::Hold, Advice::Advance, Advice::Retreat];
    Stage: [Stage::Granted, Stage::Attacking, Stage::Finishing];
}

structs! {
    Vec3 { x, y, z }
    Clock { now, nanos }
    Sample { time, position }
    Past { 0 }
    Sight { since, until, earlier }
    Barrel { last_shot, reloaded_at, spent, recoil }
    Stance { asks_from, served, cooled_at }
    Turn { stage, next, opened_at, choice, cost, fired; [lane = u32::MAX, cut = false] }
}

impl Wire for String {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        out.extend(self.bytes());
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        from.text().map(Self::from)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        take::<bool>(from)?.then(|| take(from)).transpose()
    }
}

impl<A: Wire, B: Wire> Wire for (A, B) {
    fn put(&self, out: &mut Vec<u8>) {
        self.0.put(out);
        self.1.put(out);
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        Ok((take(from)?, take(from)?))
    }
}
