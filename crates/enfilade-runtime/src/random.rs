//! Random numbers that are the same on every platform.

use core::f32::consts::TAU;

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
        let third = |n: u32| (bits >> (21 * n)) as u32 & ((1 << 21) - 1);
        let scale = 1.0 / (1 << 21) as f32;
        // The larger of two even draws has the same distribution as the square root of one.
        let radius = third(0).max(third(1)) as f32 * scale;
        // The nearest of 256 directions, and an angle from it so small that it equals its sine.
        let [cos, sin] = COMPASS[(third(2) >> 13) as usize];
        let turn = ((third(2) & 0x1FFF) as i32 - 0x1000) as f32 * (TAU * scale);
        let (along, across) = (radius * (1.0 - 0.5 * turn * turn), radius * turn);
        (cos * along - sin * across, sin * along + cos * across, radius * radius)
    }

    /// As [`Self::in_disc`], but each axis is the difference of two even draws.
    #[inline]
    pub(crate) fn near_centre(&mut self) -> (f32, f32, f32) {
        loop {
            let [x, y] = [(); 2].map(|()| self.fraction() - self.fraction());
            if let squared @ ..=1.0 = x * x + y * y {
                return (x, y, squared);
            }
        }
    }
}

/// The cosine and sine of each 256th of a turn.
static COMPASS: [[f32; 2]; 256] = {
    const STEP: (f64, f64) = (0.999_698_818_696_204_2, 0.024_541_228_522_912_288);
    let (mut points, mut point, mut at) = ([[0.0; 2]; 256], (1.0, 0.0), 0);
    while at < points.len() {
        points[at] = [point.0 as f32, point.1 as f32];
        point = (point.0 * STEP.0 - point.1 * STEP.1, point.1 * STEP.0 + point.0 * STEP.1);
        at += 1;
    }
    points
};
