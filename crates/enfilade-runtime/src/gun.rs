//! A gun in the hands of an archetype, under a difficulty. Spread and rhythm are put together
//! here and nowhere else.

use core::time::Duration;

use crate::tables::{Archetype, Difficulty, Weapon, plain};
use crate::time::{self, Past, Time, decimal, micros};
use crate::{AimHistory, Error, Spread};

/// What an archetype does with a weapon, under a difficulty and in the game's units. The director
/// fires with one of these, and a behaviour tree can too.
///
/// ```
/// use enfilade_runtime::{Gun, Tables};
///
/// # let baked = include_bytes!("../tests/frozen/v1.enf");
/// let tables = Tables::load(baked)?;
/// let rifleman = tables.archetypes().by_name("rifleman").ok_or("no rifleman")?;
/// let rifle = tables.weapons().by_name("assault_rifle").ok_or("no rifle")?;
/// let gun = Gun::new(rifleman, rifle, tables.difficulties().by_name("hard"), 100.0)?;
/// assert_eq!(gun.speed(), Some(30_000.0));
/// assert_eq!(gun.spread(0.0, 1.0).radius(2000.0).round(), 88.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Gun {
    pub(crate) weapon: Weapon,
    pub(crate) bullets: u32,
    pub(crate) shot_interval: Time,
    pub(crate) lag: Time,
    pause: Time,
    reload: Time,
    lead: f32,
    speed: Option<f32>,
    dispersion: Dispersion,
}

impl Gun {
    /// Takes the rows as they are written, and scales them itself. `units_per_metre` is as in
    /// [`Settings`](crate::Settings).
    pub fn new(
        archetype: &Archetype,
        weapon: &Weapon,
        difficulty: Option<&Difficulty>,
        units_per_metre: f32,
    ) -> Result<Self, Error> {
        check_units(units_per_metre)?;
        plain::check(weapon)?;
        let row = difficulty.map_or_else(|| archetype.clone(), |it| archetype.under(it));
        let multiplier = row.muzzle_velocity_multiplier.unwrap_or(1.0);
        let speed =
            |velocity: f32| (velocity * multiplier * units_per_metre).max(f32::MIN_POSITIVE);
        Ok(Self {
            weapon: difficulty.map_or_else(|| weapon.clone(), |it| weapon.under(it)),
            bullets: row.max_bullets_per_fire_task,
            shot_interval: libm::round(60e6 / decimal(weapon.fire_rate)) as Time,
            lag: micros(row.aim_tracking_lag.unwrap_or(0.0)),
            pause: micros(row.min_time_between_bursts.unwrap_or(0.0)),
            reload: micros(weapon.reload_time),
            lead: row.aim_lead,
            speed: weapon.muzzle_velocity.map(speed),
            dispersion: Dispersion {
                max_bullet_spread: row.max_bullet_spread * units_per_metre,
                bullet_spread_scale: difficulty.map_or(1.0, |it| it.bullet_spread_scale),
                ..Dispersion::of(&row, weapon)
            },
        })
    }

    /// The spread of a shot with this much recoil, in degrees. `spread_scale` is the game's say,
    /// and 1 as a rule.
    pub fn spread(&self, recoil: f32, spread_scale: f32) -> Spread {
        self.dispersion.spread(recoil, spread_scale)
    }

    /// Where to aim a shot fired `now`, with this gun's lag, lead and speed. Gives `None` if the
    /// history is empty.
    pub fn aim_point(
        &self,
        history: &AimHistory,
        now: Duration,
        muzzle: impl Into<[f32; 3]>,
    ) -> Option<[f32; 3]> {
        history.aim_point(now, muzzle, self.lag(), self.lead, self.speed)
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
        Duration::from_micros(self.shot_interval)
    }

    #[doc(hidden)]
    pub fn dispersion(&self) -> Dispersion {
        self.dispersion
    }
}

pub(crate) fn check_units(units_per_metre: f32) -> Result<(), Error> {
    let is_in_range = (1e-3..=1e6).contains(&units_per_metre);
    if is_in_range { Ok(()) } else { Err(Error::OutOfRange("units_per_metre")) }
}

/// The parts of a spread that stay the same from shot to shot. The C ABI hands them to the game.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Dispersion {
    pub degrees: f32,
    pub accuracy: f32,
    pub max_bullet_spread: f32,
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

    #[inline]
    pub fn spread(&self, recoil: f32, spread_scale: f32) -> Spread {
        Spread::new(self.degrees.max(0.0) + recoil.max(0.0), self.accuracy)
            .with_max_bullet_spread(self.max_bullet_spread)
            .with_spread_scale(spread_scale)
            .with_bullet_spread_scale(self.bullet_spread_scale)
    }
}

/// One enemy's magazine and recoil. The default is loaded and rested.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GunState {
    pub last_shot: Past,
    pub reloaded_at: Time,
    /// Rounds fired from this magazine.
    pub spent: u32,
    /// In degrees, as of the last shot.
    pub recoil: f32,
}

impl GunState {
    /// When its pause and its reload are over.
    #[inline]
    pub(crate) fn ready_at(&self, gun: &Gun) -> Time {
        self.last_shot.plus(gun.pause.max(gun.shot_interval)).max(self.reloaded_at)
    }

    pub(crate) fn rounds_left(&self, gun: &Gun, now: Time) -> u32 {
        if now < self.reloaded_at { 0 } else { gun.weapon.magazine_size.saturating_sub(self.spent) }
    }

    /// Lets the recoil of the last burst fade.
    pub(crate) fn start_burst(&mut self, gun: &Gun, now: Time) {
        let rested = time::seconds(now.saturating_sub(self.last_shot.plus(0)));
        self.recoil = (self.recoil - gun.weapon.recoil_recovery * rested).max(0.0);
    }

    /// Counts a shot. If it was the magazine's last, gives the length of the reload.
    pub(crate) fn fire(&mut self, gun: &Gun, now: Time) -> Option<Time> {
        self.last_shot = Past::at(now);
        self.recoil = (self.recoil + gun.weapon.recoil_per_shot).min(gun.weapon.max_recoil);
        self.spent += 1;
        (self.spent >= gun.weapon.magazine_size).then(|| {
            (self.spent, self.reloaded_at) = (0, now.saturating_add(gun.reload));
            gun.reload
        })
    }

    /// Another weapon comes loaded, but the pause after the last burst still runs.
    pub(crate) fn change_weapon(&mut self) {
        *self = Self { last_shot: self.last_shot, ..Self::default() };
    }

    /// Keeps within the numbers of a gun that was retuned.
    pub(crate) fn fit(&mut self, gun: &Gun) {
        self.spent = self.spent.min(gun.weapon.magazine_size - 1);
        self.recoil = self.recoil.max(0.0).min(gun.weapon.max_recoil);
    }
}
