//! Whether a bullet meets the player, and when.

use enfilade_runtime::Shot;

use crate::path::Path;

/// A bullet that is slower than the player is followed for this many seconds.
pub(crate) const LONGEST_CHASE: f64 = 60.0;

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The time at which a pellet comes nearest the player's centre, if that is inside him.
pub(crate) fn hit(shot: &Shot, fired: f64, path: &Path, radius: f64) -> Option<f64> {
    let (origin, direction) = (shot.origin.map(f64::from), shot.direction.map(f64::from));
    let from_player = |[x, y]: [f64; 2], point: [f64; 3]| [point[0] - x, point[1] - y, point[2]];
    // The nearest that a point comes to the centre, going at a velocity for up to some time.
    let nearest = |offset: [f64; 3], velocity: [f64; 3], most: f64| {
        let after = (-dot(offset, velocity) / dot(velocity, velocity)).max(0.0).min(most);
        let gap = [0, 1, 2].map(|axis| offset[axis] + velocity[axis] * after);
        (dot(gap, gap) <= radius * radius).then_some(after)
    };

    let legs = path.from(fired);
    let offset = from_player(legs[0].at(fired), origin);
    let Some(speed) = shot.speed.map(f64::from) else {
        return nearest(offset, direction, f64::MAX).map(|_| fired);
    };
    let reach = dot(offset, offset).sqrt() + radius;
    let gone =
        fired + if speed > path.speed { reach / (speed - path.speed) } else { LONGEST_CHASE };
    legs.iter().take_while(|leg| leg.start < gone).find_map(|leg| {
        let start = leg.start.max(fired);
        let bullet = [0, 1, 2].map(|axis| origin[axis] + direction[axis] * speed * (start - fired));
        let velocity = from_player(leg.velocity, direction.map(|part| part * speed));
        nearest(from_player(leg.at(start), bullet), velocity, leg.end - start)
            .map(|after| start + after)
    })
}
