//! Random numbers that are the same on every platform.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded stream of random numbers.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

/// The top 24 bits of a word as a number in [0, 1). rand's own mapping may change.
#[inline]
fn fraction(word: u32) -> f32 {
    (word >> 8) as f32 / (1 << 24) as f32
}

impl Random {
    /// The stream that this seed gives.
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// One of many unrelated streams that a seed gives: one for each enemy, say.
    #[inline]
    pub fn stream(seed: u64, stream: u64) -> Self {
        Self::new(Self::new(seed).0.next_u64() ^ stream.wrapping_mul(0xD134_2543_DE82_EF95))
    }

    /// A number in [0, 1).
    #[inline]
    pub fn fraction(&mut self) -> f32 {
        fraction(self.0.next_u32())
    }

    /// A point drawn evenly from the unit disc. Rejection needs no sine, and 1.27 draws on average.
    #[inline]
    pub(crate) fn in_disc(&mut self) -> (f32, f32) {
        loop {
            let bits = self.0.next_u64();
            let x = 2.0 * fraction((bits >> 32) as u32) - 1.0;
            let y = 2.0 * fraction(bits as u32) - 1.0;
            if x * x + y * y < 1.0 {
                return (x, y);
            }
        }
    }
}
