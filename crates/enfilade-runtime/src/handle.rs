//! Handles that can go stale. A stale one never names whoever takes its slot.

use core::num::NonZeroU64;

/// A serial number and a slot, in one word.
pub(crate) trait Handle: Copy + Eq {
    /// A handle that is never given out.
    const NOBODY: Self;

    fn new(serial: u32, slot: usize) -> Option<Self>;
    fn slot(self) -> usize;
}

macro_rules! handles {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        ///
        /// Handles sort in the order that they were made.
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(NonZeroU64);

        impl $name {
            /// A small number that no other live handle of its kind has, to index the game's own
            /// arrays with. It is used again once this handle is stale.
            #[inline]
            pub const fn index(self) -> usize {
                self.0.get() as u32 as usize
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

        impl Handle for $name {
            const NOBODY: Self = Self(NonZeroU64::MAX);

            #[inline]
            fn new(serial: u32, slot: usize) -> Option<Self> {
                Self::from_bits(u64::from(serial) << 32 | slot as u64)
            }

            #[inline]
            fn slot(self) -> usize {
                self.index()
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
