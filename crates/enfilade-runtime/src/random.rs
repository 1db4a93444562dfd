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

    /// A point drawn evenly from the unit disc, and the square of its distance from the centre.
    ///
    /// Rejection sampling would be shorter, but its one branch in five that is mispredicted costs
    /// more than all of this.
    #[inline]
    pub(crate) fn in_disc(&mut self) -> (f32, f32, f32) {
        let bits = self.0.next_u64();
        let squared = fraction((bits >> 32) as u32);
        // Within an eighth of a turn, these series are as exact as an f32.
        let angle = (fraction(bits as u32) - 0.5) * core::f32::consts::FRAC_PI_2;
        let a2 = angle * angle;
        let sin = angle * (1.0 + a2 * (-1.0 / 6.0 + a2 * (1.0 / 120.0 + a2 * (-1.0 / 5040.0))));
        let cos =
            1.0 + a2 * (-0.5 + a2 * (1.0 / 24.0 + a2 * (-1.0 / 720.0 + a2 * (1.0 / 40_320.0))));
        // Doubling the angle makes it half a turn, and the radius's sign picks the half.
        let radius = f32::from_bits(libm::sqrtf(squared).to_bits() | ((bits as u32 & 0x80) << 24));
        (radius * (cos * cos - sin * sin), radius * (2.0 * sin * cos), squared)
    }
}
