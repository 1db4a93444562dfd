//! How records are laid out in a save: little-endian, field after field.

use alloc::string::String;
use alloc::vec::Vec;

use crate::envelope::Reader;
use crate::{EnemyId, LoadError, TargetId};

pub(super) const IMPOSSIBLE: LoadError = LoadError::Damaged("it holds an impossible value");

pub(super) trait Wire: Sized {
    fn put(&self, out: &mut Vec<u8>);
    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError>;
}

/// Declares structs that are saved as their fields in order.
macro_rules! records {
    ($($(#[$doc:meta])* struct $name:ident { $($(#[$note:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$doc])*
        pub(crate) struct $name { $($(#[$note])* pub $field: $type,)* }

        impl super::Wire for $name {
            fn put(&self, out: &mut alloc::vec::Vec<u8>) {
                $(self.$field.put(out);)*
            }

            fn take(from: &mut crate::envelope::Reader<'_>) -> Result<Self, crate::LoadError> {
                Ok(Self { $($field: super::Wire::take(from)?,)* })
            }
        }
    )*};
}

/// Declares enums that are saved as a byte.
macro_rules! choices {
    ($(enum $name:ident { $($variant:ident = $byte:literal,)* })*) => {$(
        #[derive(Clone, Copy, PartialEq)]
        pub(crate) enum $name { $($variant = $byte,)* }

        impl super::Wire for $name {
            fn put(&self, out: &mut alloc::vec::Vec<u8>) {
                out.push(*self as u8);
            }

            fn take(from: &mut crate::envelope::Reader<'_>) -> Result<Self, crate::LoadError> {
                match from.u8()? {
                    $($byte => Ok(Self::$variant),)*
                    _ => Err(super::wire::IMPOSSIBLE),
                }
            }
        }
    )*};
}

pub(super) use {choices, records};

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

macro_rules! handles {
    ($($type:ty),*) => {$(impl Wire for $type {
        fn put(&self, out: &mut Vec<u8>) {
            self.to_bits().put(out);
        }

        fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
            Self::from_bits(Wire::take(from)?).ok_or(IMPOSSIBLE)
        }
    })*};
}

numbers!(u16, u32, u64, f32);
handles!(EnemyId, TargetId);

impl Wire for bool {
    fn put(&self, out: &mut Vec<u8>) {
        out.push((*self).into());
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        [false, true].get(usize::from(from.u8()?)).copied().ok_or(IMPOSSIBLE)
    }
}

impl Wire for [f32; 3] {
    fn put(&self, out: &mut Vec<u8>) {
        self.iter().for_each(|axis| axis.put(out));
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        Ok([Wire::take(from)?, Wire::take(from)?, Wire::take(from)?])
    }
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

impl<T: Wire> Wire for Vec<T> {
    fn put(&self, out: &mut Vec<u8>) {
        (self.len() as u32).put(out);
        self.iter().for_each(|item| item.put(out));
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        from.list(T::take)
    }
}

impl<T: Wire> Wire for Option<T> {
    fn put(&self, out: &mut Vec<u8>) {
        self.is_some().put(out);
        self.iter().for_each(|value| value.put(out));
    }

    fn take(from: &mut Reader<'_>) -> Result<Self, LoadError> {
        bool::take(from)?.then(|| T::take(from)).transpose()
    }
}
