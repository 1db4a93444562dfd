//! A gun in the hands of an archetype, under a difficulty. Spread and rhythm are put together
//! here and nowhere else.

mod rhythm;
mod state;
mod widening;

use core::time::Duration;

use glam::Vec3;
use rhythm::Rhythm;
pub(crate) use state::GunState;
use widening::Widening;

use crate::tables::{Archetype, Difficulty, Scales, Weapon, plain};
use crate::time::{self, Time, micros};
use crate::{AimHistory, Body, Dispersion, Error, Pattern, Random, Spread};

/// What an archetype does with a weapon, under a difficulty and in the game's units. The director
/// fires with one of these, and a behaviour tree can too.
///
/// ```
/// use core::time::Duration;
/// use enfilade_runtime::{Gun, Tables};
///
/// # let baked = include_bytes!("../../tests/frozen/v1.enf");
/// let tables = Tables::load(baked)?;
/// let rifleman = tables.archetypes().by_name("rifleman").ok_or("no rifleman")?;
/// let rifle = tables.weapons().by_name("assault_rifle").ok_or("no rifle")?;
/// let gun = Gun::new(rifleman, rifle, tables.difficulties().by_name("hard"), 100.0)?;
/// assert_eq!(gun.speed(), Some(30_000.0));
/// assert_eq!(gun.spread(0.0, 1.0, 2000.0, Duration::MAX).radius(2000.0).round(), 88.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gun {
    pub(crate) weapon: Weapon,
    pub(crate) rhythm: Rhythm,
    widening: Widening,
    warning_shots: u32,
    units_per_metre: f32,
    pub(crate) lag: Time,
    lead: f32,
    speed: Option<f32>,
    dispersion: Dispersion,
    pattern: Pattern,
}

impl Gun {
    /// Takes the rows as they are written, and scales them itself. It makes no substitution: see
    /// [`Difficulty::stand_in`]. `units_per_metre` is as in [`Settings`](crate::Settings).
    pub fn new(
        archetype: &Archetype,
        weapon: &Weapon,
        difficulty: Option<&Difficulty>,
        units_per_metre: f32,
    ) -> Result<Self, Error> {
        let difficulty = difficulty.filter(|_| !archetype.ignores_difficulty);
        Self::scaled(
            archetype,
            weapon,
            &difficulty.map_or(Scales::ONE, Scales::from),
            units_per_metre,
        )
    }

    /// As [`Self::new`], under the scales of any difficulty and modifiers: see
    /// [`Tables::scaled`](crate::Tables::scaled).
    pub fn scaled(
        archetype: &Archetype,
        weapon: &Weapon,
        scales: &Scales,
        units_per_metre: f32,
    ) -> Result<Self, Error> {
        check_units(units_per_metre)?;
        plain::check(weapon)?;
        let row = archetype.scaled(scales);
        let multiplier = row.muzzle_velocity_multiplier.unwrap_or(1.0);
        let speed =
            |velocity: f32| (velocity * multiplier * units_per_metre).max(f32::MIN_POSITIVE);
        Ok(Self {
            weapon: weapon.scaled(scales),
            pattern: Pattern::of(weapon),
            rhythm: Rhythm::of(&row, weapon),
            widening: Widening::of(&row),
            warning_shots: row.warning_shots,
            units_per_metre,
            lag: row.aim_tracking_lag.map_or(0, micros),
            lead: row.aim_lead,
            speed: weapon.muzzle_velocity.map(speed),
            dispersion: Dispersion {
                max_bullet_spread: row.max_bullet_spread * units_per_metre,
                bullet_spread_scale: scales.bullet_spread_scale as f32,
                ..Dispersion::of(&row, weapon)
            },
        })
    }

    /// This gun, in a world where another way than y is up.
    pub fn with_up(self, up: impl Into<[f32; 3]>) -> Self {
        Self { pattern: Pattern { up: up.into(), ..self.pattern }, ..self }
    }

    /// This gun as an attack fires it: so many bullets, with no windup or pause of its own.
    pub fn with_bullets(self, bullets: u32) -> Self {
        Self { rhythm: self.rhythm.of_attack(bullets), ..self }
    }

    /// The spread of a shot with this much recoil in degrees, at this distance, once the enemy has
    /// been able to fire for this long since it recognised its target. `spread_scale` is the game's
    /// own factor, usually 1.
    pub fn spread(
        &self,
        recoil: f32,
        spread_scale: f32,
        distance: f32,
        settled: Duration,
    ) -> Spread {
        let spread = self.dispersion.spread(recoil, spread_scale).with_pattern(self.pattern);
        spread.with_bullet_spread_scale(self.widening(distance, settled))
    }

    /// What `spread_by_distance` and unsettled aim multiply the circle by, in [`Self::spread`].
    pub fn widening(&self, distance: f32, settled: Duration) -> f32 {
        self.widening.at(distance / self.units_per_metre, time::of_duration(settled))
    }

    /// Where to aim a shot fired `now`, with this gun's lag, lead and speed. Gives `None` if the
    /// history is empty.
    pub fn aim_point(
        &self,
        history: &AimHistory,
        now: Duration,
        muzzle: impl Into<[f32; 3]>,
    ) -> Option<[f32; 3]> {
        self.aim(history, time::of_duration(now), muzzle.into().into()).map(Vec3::into)
    }

    pub(crate) fn aim(&self, history: &AimHistory, now: Time, muzzle: Vec3) -> Option<Vec3> {
        history.aim(now, muzzle, self.lag, self.lead, self.speed)
    }

    /// The direction of a pellet, fired `now`, that narrowly misses a target of this body. Gives
    /// `None` if the history is empty.
    pub fn draw_near_miss(
        &self,
        history: &AimHistory,
        body: &Body,
        now: Duration,
        muzzle: impl Into<[f32; 3]>,
        random: &mut Random,
    ) -> Option<[f32; 3]> {
        let motion = history.present(time::of_duration(now))?;
        Some(self.miss(body, motion, muzzle.into().into(), random))
    }

    pub(crate) fn miss(
        &self,
        body: &Body,
        (position, velocity): (Vec3, Vec3),
        muzzle: Vec3,
        random: &mut Random,
    ) -> [f32; 3] {
        let (offset, units) = (position - muzzle, self.units_per_metre);
        body.draw_near_miss_in(&self.pattern, offset, velocity, self.speed, units, random)
    }

    /// How many shots after each recognition miss on purpose.
    pub fn warning_shots(&self) -> u32 {
        self.warning_shots
    }

    /// The warning before a burst.
    pub fn windup(&self, on_screen: bool) -> Duration {
        Duration::from_micros(self.rhythm.windup(on_screen))
    }

    /// The shots of one burst.
    pub fn draw_burst_length(&self, random: &mut Random) -> u32 {
        self.rhythm.longest_burst - self.rhythm.shortfall(random.fraction())
    }

    /// The pause after one burst.
    pub fn draw_pause(&self, random: &mut Random) -> Duration {
        Duration::from_micros(self.rhythm.pause(random.fraction()))
    }

    /// It aims where the target was this long ago.
    pub fn lag(&self) -> Duration {
        Duration::from_micros(self.lag)
    }

    /// How far it aims ahead of a moving target, from 0 to 1.
    pub fn lead(&self) -> f32 {
        self.lead
    }

    /// The speed of its bullets; `None` for hitscan.
    pub fn speed(&self) -> Option<f32> {
        self.speed
    }

    /// The time between two shots of a burst.
    pub fn shot_interval(&self) -> Duration {
        Duration::from_micros(self.rhythm.shot_interval)
    }

    /// The numbers that [`Self::spread`] starts from, before recoil and [`Self::widening`].
    pub fn dispersion(&self) -> Dispersion {
        self.dispersion
    }

    /// How its shots fill their circle.
    pub fn pattern(&self) -> Pattern {
        self.pattern
    }
}

pub(crate) fn check_units(units_per_metre: f32) -> Result<(), Error> {
    let is_in_range = (1e-3..=1e6).contains(&units_per_metre);
    if is_in_range { Ok(()) } else { Err(Error::OutOfRange("units_per_metre")) }
}
