//! Whether a pellet meets the player, and when. Up is z. Only in a recording are his centre
//! and the muzzles off the plane z = 0.

use enfilade_encounter::Player;
use enfilade_runtime::Shot;

/// A bullet that is slower than the player is followed for this many seconds.
const LONGEST_CHASE: f64 = 60.0;

/// A time in which the player keeps his velocity, and stays in cover or out of it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub start: f64,
    pub end: f64,
    pub from: [f64; 2],
    pub velocity: [f64; 2],
    /// The player's z at the start, and how fast it grows.
    pub height: f64,
    pub climb: f64,
    pub in_cover: bool,
}

impl Leg {
    pub(crate) fn at(&self, time: f64) -> [f64; 2] {
        [0, 1].map(|axis| self.from[axis] + self.velocity[axis] * (time - self.start))
    }

    pub(crate) fn centre_at(&self, time: f64) -> [f64; 3] {
        let [x, y] = self.at(time);
        [x, y, self.height + self.climb * (time - self.start)]
    }
}

/// With no half-axis it is a sphere.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Capsule {
    pub radius: f64,
    pub half_axis: f64,
    /// Of length 1.
    pub axis: [f64; 3],
}

pub(crate) fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn minus(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

impl Capsule {
    pub(crate) fn of(player: &Player) -> Self {
        let half_axis = player.height.map_or(0.0, |height| (height / 2.0 - player.radius).max(0.0));
        Self { radius: player.radius.into(), half_axis: half_axis.into(), axis: [0.0, 0.0, 1.0] }
    }

    /// An offset from the player's centre, as one from a point this far along his axis.
    fn seen_from(self, along: f64, offset: [f64; 3]) -> [f64; 3] {
        minus(offset, self.axis.map(|part| part * along))
    }

    /// When a point that starts at this offset comes nearest the axis, from now on.
    fn nearest(self, offset: [f64; 3], velocity: [f64; 3]) -> f64 {
        let (start, rise) = (dot(offset, self.axis), dot(velocity, self.axis));
        let level = self.seen_from(rise, velocity);
        let beside = (-dot(self.seen_from(start, offset), level) / dot(level, level)).max(0.0);
        let height = start + rise * beside;
        if height.abs() < self.half_axis {
            return beside;
        }
        let from_end = self.seen_from(self.half_axis.copysign(height), offset);
        (-dot(from_end, velocity) / dot(velocity, velocity)).max(0.0)
    }

    fn contains(self, offset: [f64; 3], velocity: [f64; 3], after: f64) -> bool {
        let point = [0, 1, 2].map(|axis| offset[axis] + velocity[axis] * after);
        let gap =
            self.seen_from(dot(point, self.axis).clamp(-self.half_axis, self.half_axis), point);
        dot(gap, gap) <= self.radius * self.radius
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pellet {
    fired: f64,
    origin: [f64; 3],
    direction: [f64; 3],
    speed: Option<f64>,
}

pub(crate) enum Fate {
    Flies,
    /// At this time, when it is nearest the player's axis.
    Hits(f64),
    IsGone,
}

impl Pellet {
    pub(crate) fn new(shot: &Shot, fired: f64) -> Self {
        let (origin, direction) = (shot.origin.map(f64::from), shot.direction.map(f64::from));
        Self { fired, origin, direction, speed: shot.speed.map(f64::from) }
    }

    /// Whether it has been fired by a time, and has yet to come level with a player at this place.
    pub(crate) fn is_on_its_way(&self, time: f64, place: [f64; 3]) -> bool {
        // The clock has whole microseconds.
        let flight = time - self.fired;
        flight > -5e-7
            && self.speed.is_some_and(|speed| speed * (flight + 5e-7) < self.range(place))
    }

    /// Whether by a time it is beyond all of a player at this place.
    pub(crate) fn has_passed(&self, time: f64, place: [f64; 3], body: Capsule) -> bool {
        let beyond = self.range(place) + body.radius + body.half_axis;
        self.speed.is_some_and(|speed| speed * (time - self.fired) > beyond)
    }

    /// How far it must fly to come level with a place.
    fn range(&self, place: [f64; 3]) -> f64 {
        dot(minus(place, self.origin), self.direction)
    }

    /// What becomes of it during a leg, for a player who is never faster than `top_speed`.
    pub(crate) fn fly(&self, leg: &Leg, body: Capsule, top_speed: f64) -> Fate {
        let start = leg.start.max(self.fired);
        if start >= leg.end {
            return Fate::Flies;
        }
        let flown = self.speed.map_or(0.0, |speed| speed * (start - self.fired));
        let place = [0, 1, 2].map(|axis| self.origin[axis] + self.direction[axis] * flown);
        let offset = minus(place, leg.centre_at(start));
        let velocity = self.speed.map_or(self.direction, |speed| {
            minus(
                self.direction.map(|part| part * speed),
                [leg.velocity[0], leg.velocity[1], leg.climb],
            )
        });
        let after = body.nearest(offset, velocity);
        let time = if self.speed.is_some() { start + after } else { start };
        if time < leg.end && body.contains(offset, velocity, after) {
            return if leg.in_cover { Fate::IsGone } else { Fate::Hits(time) };
        }
        // Until it is past the player, he can still turn into it; and he can catch up with a slow
        // one.
        let is_past = dot(offset, self.direction) > body.radius + body.half_axis;
        let is_lost =
            |speed: f64| is_past && speed > top_speed || leg.end > self.fired + LONGEST_CHASE;
        if self.speed.is_none_or(is_lost) { Fate::IsGone } else { Fate::Flies }
    }
}
