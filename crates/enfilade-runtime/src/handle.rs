//! Handles that can go stale, and then never name someone else.

use core::num::NonZeroU64;

use crate::Error;

/// Hands out serial numbers. A serial is both a handle's generation and its place in spawn order.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Serials(pub u32);

impl Serials {
    /// The bits of a new handle to a slot.
    pub(crate) fn issue(&mut self, slot: usize) -> Result<NonZeroU64, Error> {
        self.0 = self.0.checked_add(1).ok_or(Error::Exhausted)?;
        NonZeroU64::new(u64::from(self.0) << 32 | slot as u64).ok_or(Error::Exhausted)
    }
}

/// The slot that a handle with these bits names.
#[inline]
pub(crate) const fn slot_of(bits: u64) -> usize {
    bits as u32 as usize
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Handles sort in the order that they were made.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) NonZeroU64);

        impl $name {
            /// A small number that no other live handle of its kind has, to index the game's own
            /// arrays with. It is used again once this handle is stale.
            #[inline]
            pub const fn index(self) -> usize {
                slot_of(self.0.get())
            }

            /// The handle as a number that is never 0, to store or to pass to another language.
            #[inline]
            pub const fn to_bits(self) -> u64 {
                self.0.get()
            }

            /// The inverse of [`Self::to_bits`].
            #[inline]
            pub fn from_bits(bits: u64) -> Option<Self> {
                NonZeroU64::new(bits).map(Self)
            }

            pub(crate) const fn serial(self) -> u32 {
                (self.0.get() >> 32) as u32
            }
        }

        impl core::fmt::Debug for $name {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                write!(f, "{}({}v{})", stringify!($name), self.index(), self.serial())
            }
        }
    )*};
}

handles! {
    /// An enemy of a [`Director`](crate::Director).
    EnemyId;
    /// Something that a [`Director`](crate::Director)'s enemies can attack: usually a player.
    TargetId;
    /// A member of a [`TicketPool`](crate::TicketPool).
    MemberId;
}
