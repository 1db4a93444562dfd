//! The game's side of one enemy: where it is, and whether it is alive.

use enfilade_encounter::EnemyMovement;
use enfilade_runtime::tables::{ModifierId, PoolId};
use enfilade_runtime::{Advice, EnemyId};

use crate::lineup::{Placement, Strength};

/// One enemy of a [`Fight`](crate::Fight).
#[derive(Clone, Debug)]
pub struct Enemy {
    /// Its handle in the director, which is stale once it is dead.
    pub id: EnemyId,
    /// Its muzzle.
    pub place: [f32; 3],
    /// What is left of its health; infinite if the player does not shoot.
    pub health: f64,
    /// Whether it has come yet. Only in a recording do some come late.
    pub has_spawned: bool,
    /// Whether it has come, and still fights.
    pub is_alive: bool,
    /// Whether another stood in its line of fire in the last frame.
    pub is_blocked: bool,
    /// Whether its bullets can reach the player. Only in a recording do enemies differ in that.
    pub(super) has_sight: bool,
    /// The modifiers that it has been given, and that have not run out.
    pub(super) modifiers: Vec<ModifierId>,
    pub(super) advice: Advice,
    /// The pool whose tickets it holds, and how many.
    pub(super) ticket: Option<(PoolId, u32)>,
    /// The shots that it has fired since it last lost sight of the player for good.
    pub(super) shots_in_sight: u64,
    /// Whether it is at its first offset from the player.
    keeps_station: bool,
    pub(super) placement: Placement,
}

impl Enemy {
    pub(super) fn new(id: EnemyId, placement: Placement, modifiers: &[ModifierId]) -> Self {
        Self {
            id,
            place: placement.offset,
            health: placement.strength.health,
            has_spawned: true,
            is_alive: true,
            has_sight: true,
            is_blocked: false,
            modifiers: modifiers.to_vec(),
            advice: Advice::Hold,
            ticket: None,
            shots_in_sight: 0,
            keeps_station: true,
            placement,
        }
    }

    /// One of a recording, before it spawns.
    pub(super) fn awaited(id: EnemyId, placement: Placement) -> Self {
        Self { has_spawned: false, is_alive: false, ..Self::new(id, placement, &[]) }
    }

    /// The part of its health that is left, unless the player does not shoot.
    pub fn health_part(&self) -> Option<f64> {
        let full = self.placement.strength.health;
        full.is_finite().then(|| if full > 0.0 { self.health / full } else { 1.0 })
    }

    /// It keeps its part of its health.
    pub(super) fn set_strength(&mut self, strength: Strength) {
        self.health = strength.health * self.health_part().unwrap_or(1.0);
        self.placement.strength = strength;
    }

    /// Takes up the rows of other tables, and keeps its place and its strength.
    pub(super) fn retune(&mut self, placement: Placement, modifiers: Vec<ModifierId>) {
        let Placement { offset, strength, .. } = self.placement;
        (self.placement, self.modifiers) = (Placement { offset, strength, ..placement }, modifiers);
    }

    /// Its place relative to the player. An enemy that keeps up with him has its first offset exactly,
    /// so that rounding never decides which of two is nearer.
    pub(super) fn offset(&self, player: [f32; 3]) -> [f32; 2] {
        [0, 1].map(|axis| {
            if self.keeps_station {
                self.placement.offset[axis]
            } else {
                self.place[axis] - player[axis]
            }
        })
    }

    /// Moves for so many seconds, to the end of a frame at which the player is at this place.
    pub(super) fn walk(
        &mut self,
        player: [f32; 3],
        seconds: f64,
        movement: EnemyMovement,
        radius: f32,
    ) {
        self.keeps_station = false;
        match movement {
            EnemyMovement::Follow => self.follow(player, seconds),
            EnemyMovement::Stand => {}
            EnemyMovement::Advised => {
                let [x, y] = self.offset(player);
                let (distance, stride) =
                    (length([x, y]), (self.placement.strength.speed * seconds) as f32);
                let outward = match self.advice {
                    // It stops at the player's body, however long the frame.
                    Advice::Advance => -stride.min((distance - radius).max(0.0)),
                    Advice::Retreat => stride,
                    Advice::Hold => return,
                    new => unreachable!("{new:?} is not followed"),
                };
                let away = if distance > 0.0 { [x / distance, y / distance] } else { [1.0, 0.0] };
                (0..2).for_each(|axis| self.place[axis] += away[axis] * outward);
            }
        }
    }

    /// Makes for its first offset, at no more than its speed. One that cannot get there keeps its
    /// distance before its bearing, so that a sidestep does not take the player out of its range.
    fn follow(&mut self, player: [f32; 3], seconds: f64) {
        let speed = self.placement.strength.speed;
        let stride = if speed.is_finite() { speed * seconds } else { speed };
        let station = [0, 1, 2].map(|axis| player[axis] + self.placement.offset[axis]);
        let gap = length([0, 1].map(|axis| station[axis] - self.place[axis]));
        // A tenth of a millimetre is rounding.
        if f64::from(gap) <= stride + 1e-4 {
            (self.place, self.keeps_station) = (station, true);
            return;
        }
        let ([x, y], [to_x, to_y, _]) =
            (self.offset(player).map(f64::from), self.placement.offset.map(f64::from));
        let (distance, wanted) = ((x * x + y * y).sqrt(), (to_x * to_x + to_y * to_y).sqrt());
        let (reached, [cos, sin]) = if (distance - wanted).abs() >= stride || distance == 0.0 {
            (distance + stride.copysign(wanted - distance), [1.0, 0.0])
        } else {
            // It turns round the player as far as the rest of its stride goes, by the law of
            // cosines.
            let spare = stride * stride - (distance - wanted) * (distance - wanted);
            let versine = (spare / (2.0 * distance * wanted)).min(2.0);
            let sin = (versine * (2.0 - versine)).sqrt().copysign(x * to_y - y * to_x);
            (wanted, [1.0 - versine, sin])
        };
        let [x, y] = if distance == 0.0 { [1.0, 0.0] } else { [x / distance, y / distance] };
        for (axis, part) in [x * cos - y * sin, x * sin + y * cos].into_iter().enumerate() {
            self.place[axis] = player[axis] + (part * reached) as f32;
        }
    }
}

pub(super) fn length([x, y]: [f32; 2]) -> f32 {
    (x * x + y * y).sqrt()
}

/// Whether a friend is within a radius of the line from a shooter to the player. Both are offsets
/// from him. The friend must be the nearer by a millimetre, so that two never wait for each other.
pub(super) fn is_in_the_way(friend: [f32; 2], shooter: [f32; 2], radius: f32) -> bool {
    let ([x, y], range) = (shooter, length(shooter));
    let (ahead, aside) = (friend[0] * x + friend[1] * y, friend[0] * y - friend[1] * x);
    ahead > 0.0 && aside.abs() < radius * range && length(friend) < range - 0.001
}

/// Whether an offset is less than 45° from where the player faces. One at 45° is not, however it
/// rounds.
pub(super) fn is_on_screen([x, y]: [f32; 2], [front_x, front_y]: [f32; 2]) -> bool {
    let (ahead, aside) = (x * front_x + y * front_y, x * front_y - y * front_x);
    aside.abs() * 1.000_01 < ahead || [x, y] == [0.0; 2]
}

#[test]
fn every_advice_is_followed() {
    use enfilade_runtime::{Tables, variants};

    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = Tables::load(&baked).unwrap();
    let encounter =
        crate::Encounter::new("").with(tables.archetypes().id_at(0).unwrap(), 1, Some(9.0));
    let mut placement = crate::lineup::Lineup::new(&tables, &encounter).unwrap().placements[0];
    placement.strength.speed = 2.0;
    let places = variants::advice().into_iter().map(|advice| {
        let mut enemy = Enemy { advice, ..Enemy::new(variants::events()[0].enemy, placement, &[]) };
        enemy.walk([0.0; 3], 0.5, EnemyMovement::Advised, 0.3);
        enemy.place[0]
    });
    assert_eq!(Vec::from_iter(places), [9.0, 8.0, 10.0]);
}
