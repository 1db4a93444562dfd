//! How shots fill their circle: evenly or most in the middle, and round or flattened.

use glam::Vec3;

use crate::checked::unit;
use crate::enums::named_enum;
use crate::tables::Weapon;

named_enum! {
    /// Where in their circle a weapon's shots land most.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum SpreadShape {
        /// Everywhere alike.
        #[default]
        Even = "even",
        /// Near the middle: each axis is the difference of two even draws, kept inside the rim.
        Centred = "centred",
    }
}

/// How shots fill their circle. The default is even and round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pattern {
    /// Where they land most.
    pub shape: SpreadShape,
    /// The pattern's height over its width, from 0 to 1.
    pub vertical_spread: f32,
    /// Which way is up, at any length. It matters only to a pattern that is flattened.
    pub up: [f32; 3],
}

impl Default for Pattern {
    #[inline]
    fn default() -> Self {
        Self { shape: SpreadShape::Even, vertical_spread: 1.0, up: Vec3::Y.into() }
    }
}

impl Pattern {
    /// A weapon's pattern, with y up.
    pub fn of(weapon: &Weapon) -> Self {
        let Weapon { spread_shape: shape, vertical_spread, .. } = *weapon;
        Self { shape, vertical_spread, ..Self::default() }
    }

    /// From 0 to 1, whatever a game has set.
    #[inline]
    pub(crate) fn height(&self) -> f32 {
        if self.vertical_spread < 1.0 { self.vertical_spread.max(0.0) } else { 1.0 }
    }

    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.shape == SpreadShape::Even && self.vertical_spread >= 1.0
    }

    /// Two directions across a line of aim. The first is level, unless the line is upright.
    pub(crate) fn axes(&self, forward: Vec3) -> (Vec3, Vec3) {
        let level = unit(forward.cross(self.up.into()));
        level.map_or_else(|| forward.any_orthonormal_pair(), |level| (level, level.cross(forward)))
    }

    /// The share of the shots that land within this part of the circle's radius.
    pub(crate) fn share_within(&self, part: f32) -> f32 {
        if part >= 1.0 || part.is_nan() {
            1.0
        } else if self.is_plain() {
            part * part
        } else {
            self.weight_within(part) / self.weight_within(1.0)
        }
    }

    /// Sums upright strips of one quarter of the circle, as it is before it is flattened.
    fn weight_within(&self, part: f32) -> f32 {
        const STRIPS: u16 = 1000;
        let width = part / f32::from(STRIPS);
        let strips = (0..STRIPS).map(|strip| {
            let x = (f32::from(strip) + 0.5) * width;
            let y = libm::sqrtf(1.0 - x * x).min(libm::sqrtf(part * part - x * x) / self.height());
            match self.shape {
                SpreadShape::Even => y,
                SpreadShape::Centred => (1.0 - x) * y * (2.0 - y),
            }
        });
        strips.sum::<f32>() * width
    }
}
