//! Where bullets land: over a disc that faces the muzzle, centred on the aim point.
//!
//! Adding a random pitch and yaw instead would give a square, narrow to nothing straight up, and
//! lose small angles in `acos`.

mod pattern;

use glam::Vec3;
pub use pattern::{Pattern, SpreadShape};

use crate::Random;
use crate::tables::{Archetype, Weapon};

/// The widest cone, in degrees from the line of aim. Its disc is as wide as it is far.
const WIDEST: f32 = 45.0;

/// How widely one enemy scatters its shots. Keep it while the recoil stays the same: it holds the
/// tangent.
///
/// ```
/// use enfilade_runtime::{Random, Spread};
///
/// let spread = Spread::new(1.0, 0.33);
/// assert!((spread.hit_chance(20.0, 0.3) - 0.0804).abs() < 1e-4);
/// let direction = spread.aim([0.0, 0.0, 0.0], [0.0, 0.0, 20.0]).draw(&mut Random::new(7));
/// assert!(direction[2] > 0.99);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spread {
    /// The disc's radius at no distance.
    fixed: f32,
    /// What each unit of distance adds to it; infinite at accuracy 0.
    slope: f32,
    pattern: Pattern,
}

impl Spread {
    /// A cone of this half-angle in degrees, recoil included, widened by an accuracy from 0 to 1.
    #[inline]
    pub fn new(degrees: f32, accuracy: f32) -> Self {
        let tangent = libm::tanf(not_negative(degrees).min(WIDEST).to_radians());
        let slope = if accuracy > 0.0 { tangent / accuracy.min(1.0) } else { f32::INFINITY };
        Self { fixed: 0.0, slope, pattern: Pattern::default() }
    }

    /// The spread of an archetype with a weapon and this much recoil, in degrees. Its lengths are
    /// metres, and y is up. [`Gun::spread`](crate::Gun::spread) also heeds the distance, settling and a difficulty.
    pub fn of(archetype: &Archetype, weapon: &Weapon, recoil: f32) -> Self {
        Dispersion::of(archetype, weapon).spread(recoil, 1.0).with_pattern(Pattern::of(weapon))
    }

    /// This spread, with its shots centred or flattened.
    #[inline]
    pub fn with_pattern(self, pattern: Pattern) -> Self {
        Self { pattern, ..self }
    }

    /// This spread, with a radius that is added at any distance.
    #[inline]
    pub fn with_max_bullet_spread(self, radius: f32) -> Self {
        Self { fixed: not_negative(radius), ..self }
    }

    /// This spread, with its cone scaled: the game's own factor, for moving or aiming down sights.
    #[inline]
    pub fn with_spread_scale(self, scale: f32) -> Self {
        let wild = self.slope == f32::INFINITY;
        Self { slope: if wild { self.slope } else { not_negative(self.slope * scale) }, ..self }
    }

    /// This spread, with its whole radius scaled, as a difficulty's `bullet_spread_scale` does.
    #[inline]
    pub fn with_bullet_spread_scale(self, scale: f32) -> Self {
        self.with_spread_scale(scale).with_max_bullet_spread(self.fixed * scale)
    }

    /// This spread, for a game whose unit of length is not the metre: 100 for centimetres.
    #[inline]
    pub fn with_units_per_metre(self, units: f32) -> Self {
        self.with_max_bullet_spread(self.fixed * units)
    }

    /// The radius of the disc at a distance. It is never more than the distance.
    #[inline]
    pub fn radius(self, distance: f32) -> f32 {
        let distance = not_negative(distance);
        (self.fixed + distance * self.slope).min(distance)
    }

    /// The chance that one pellet hits a still, round target that it is aimed at.
    pub fn hit_chance(self, distance: f32, target_radius: f32) -> f32 {
        self.pattern.share_within(not_negative(target_radius) / self.radius(distance))
    }

    /// The cone of one shot, from which each of its pellets is drawn.
    ///
    /// If the two points give no direction (they are the same, or not finite) it points along +Z.
    #[inline]
    pub fn aim(self, muzzle: impl Into<[f32; 3]>, aim_point: impl Into<[f32; 3]>) -> Cone {
        let line = Vec3::from(aim_point.into()) - Vec3::from(muzzle.into());
        let squared = line.length_squared();
        let (axis, nearness) = if squared.is_normal() {
            let nearness = 1.0 / libm::sqrtf(squared);
            (line * nearness, nearness)
        } else {
            (Vec3::Z, 0.0)
        };
        let tangent = (self.fixed * nearness + self.slope).min(1.0);
        let (right, up) = axis.any_orthonormal_pair();
        let tangent_squared = tangent * tangent;
        let plain =
            Cone { axis, right: right * tangent, up: up * tangent, tangent_squared, shape: None };
        if self.pattern.is_plain() {
            return plain;
        }
        let (right, up) = self.pattern.axes(axis);
        let (right, up) = (right * tangent, up * (tangent * self.pattern.height()));
        Cone { right, up, shape: Some(self.pattern.shape), ..plain }
    }
}

/// The parts of a [`Spread`] that stay the same from shot to shot, as plain numbers that a game can
/// keep or change. [`Gun::dispersion`](crate::Gun::dispersion) gives those of a gun.
#[derive(Clone, Copy, Debug)]
pub struct Dispersion {
    /// The weapon's spread: the cone's half-angle.
    pub degrees: f32,
    /// From 0 to 1.
    pub accuracy: f32,
    /// A radius that is added at any distance, in the game's units.
    pub max_bullet_spread: f32,
    /// Scales the whole radius, as a difficulty does.
    pub bullet_spread_scale: f32,
}

impl Dispersion {
    /// In metres, with no difficulty.
    pub(crate) fn of(archetype: &Archetype, weapon: &Weapon) -> Self {
        Self {
            degrees: weapon.spread,
            accuracy: archetype.accuracy.unwrap_or(0.0),
            max_bullet_spread: archetype.max_bullet_spread,
            bullet_spread_scale: 1.0,
        }
    }

    /// The spread of a shot with this much recoil in degrees, and its cone scaled by the game.
    #[inline]
    pub fn spread(&self, recoil: f32, spread_scale: f32) -> Spread {
        Spread::new(self.degrees.max(0.0) + recoil.max(0.0), self.accuracy)
            .with_max_bullet_spread(self.max_bullet_spread)
            .with_spread_scale(spread_scale)
            .with_bullet_spread_scale(self.bullet_spread_scale)
    }
}

/// Also turns NaN into 0.
#[inline]
fn not_negative(number: f32) -> f32 {
    if number > 0.0 { number } else { 0.0 }
}

/// The directions that one shot can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cone {
    axis: Vec3,
    /// Two radii, at right angles, of the disc at distance 1.
    right: Vec3,
    up: Vec3,
    tangent_squared: f32,
    /// `None` for the plain pattern, which is quicker to draw from.
    shape: Option<SpreadShape>,
}

impl Cone {
    /// The direction of one pellet, of length 1.
    #[inline]
    pub fn draw(&self, random: &mut Random) -> [f32; 3] {
        let (x, y, squared) = match self.shape {
            None | Some(SpreadShape::Even) => random.in_disc(),
            Some(SpreadShape::Centred) => random.near_centre(),
        };
        let line = self.axis + self.right * x + self.up * y;
        let squared =
            self.shape.map_or(1.0 + squared * self.tangent_squared, |_| line.length_squared());
        (line * (1.0 / libm::sqrtf(squared))).into()
    }
}
