//! The baseline: each enemy counts its timers down, and the nearest who are ready get the tickets.

use bevy_app::{App, FixedLast};
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::prelude::*;
use enfilade_bevy::runtime::Random;
use enfilade_bevy::{Senses, Target};

use crate::{Shots, Side};

pub(crate) const SIDE: Side = Side { name: "timers", add_to, spawn };

const TICKETS: usize = 2;
const RESCORE_INTERVAL: f32 = 0.5;
const SIGHT_GRACE: f32 = 0.25;

#[derive(Component, Clone, Copy)]
#[require(Transform, Senses, Gunner)]
struct Kind {
    nearest: f32,
    furthest: f32,
    recognition: f32,
    pause: f32,
    shot_interval: f32,
    reload: f32,
    spread: f32,
    burst: u32,
    magazine: u32,
}

const RIFLEMAN: Kind = Kind {
    nearest: 0.0,
    furthest: 20.0,
    recognition: 0.75,
    pause: 2.0,
    shot_interval: 0.1,
    reload: 2.0,
    spread: 0.05,
    burst: 9,
    magazine: 30,
};
const SNIPER: Kind = Kind {
    nearest: 25.0,
    furthest: 80.0,
    recognition: 1.5,
    pause: 4.0,
    shot_interval: 1.5,
    reload: 3.0,
    spread: 0.004,
    burst: 1,
    magazine: 5,
};

#[derive(Component, Default)]
struct Gunner {
    target: Option<Entity>,
    distance: f32,
    can_fire: bool,
    grace: f32,
    seen_for: f32,
    rest: f32,
    next_shot: f32,
    /// It has a ticket while this is above 0.
    burst_left: u32,
    spent: u32,
}

#[derive(Message)]
#[expect(dead_code, reason = "only a game would read what a shot carries")]
struct Shot {
    origin: Vec3,
    direction: Vec3,
}

#[derive(Resource)]
struct Dice(Random);

fn add_to(app: &mut App) -> Result {
    app.add_message::<Shot>().insert_resource(Dice(Random::new(1)));
    app.add_systems(FixedLast, (tick, grant, count).chain());
    Ok(())
}

fn spawn(world: &mut World, kind: usize) -> Entity {
    world.spawn([RIFLEMAN, SNIPER][kind]).id()
}

fn tick(
    time: Res<Time>,
    mut enemies: Query<(&Kind, &Transform, &Senses, &mut Gunner)>,
    targets: Query<&Transform, With<Target>>,
    mut dice: ResMut<Dice>,
    mut shots: MessageWriter<Shot>,
) {
    let seconds = time.delta_secs();
    for (kind, transform, senses, gunner) in &mut enemies {
        let Some(target) = senses.target.and_then(|it| targets.get(it).ok()) else { continue };
        let (it, origin) = (gunner.into_inner(), transform.translation);
        if it.target != senses.target {
            (it.target, it.seen_for, it.grace) = (senses.target, 0.0, 0.0);
        }
        it.distance = origin.distance(target.translation);
        it.grace = if senses.sees_target { SIGHT_GRACE } else { it.grace - seconds };
        it.seen_for = if it.grace > 0.0 { it.seen_for + seconds } else { 0.0 };
        it.rest -= seconds;
        it.can_fire = it.seen_for >= kind.recognition
            && it.rest <= 0.0
            && (kind.nearest..=kind.furthest).contains(&it.distance);
        if it.burst_left > 0 && it.fires(kind, seconds) {
            let error = Vec3::from_array([(); 3].map(|()| 2.0 * dice.0.fraction() - 1.0));
            let aim = (target.translation - origin).normalize();
            shots.write(Shot { origin, direction: (aim + error * kind.spread).normalize() });
        }
    }
}

impl Gunner {
    /// A frame of a ticket's holder.
    fn fires(&mut self, kind: &Kind, seconds: f32) -> bool {
        self.next_shot -= seconds;
        let fires = self.can_fire && self.next_shot <= 0.0;
        if fires {
            self.next_shot += kind.shot_interval;
            (self.burst_left, self.spent) = (self.burst_left - 1, self.spent + 1);
            if self.spent == kind.magazine {
                (self.burst_left, self.spent, self.rest) = (0, 0, kind.reload);
            }
        }
        if !self.can_fire || self.burst_left == 0 {
            (self.burst_left, self.can_fire, self.rest) = (0, false, self.rest.max(kind.pause));
        }
        fires
    }
}

fn grant(time: Res<Time>, mut rescore: Local<f32>, mut enemies: Query<(&Kind, &mut Gunner)>) {
    *rescore -= time.delta_secs();
    if *rescore > 0.0 {
        return;
    }
    *rescore += RESCORE_INTERVAL;
    let held = enemies.iter().filter(|(_, it)| it.burst_left > 0).count();
    for _ in held..TICKETS {
        let asking = enemies.iter_mut().filter(|(_, it)| it.can_fire && it.burst_left == 0);
        if let Some((kind, mut best)) = asking.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))
        {
            (best.burst_left, best.next_shot) = (kind.burst, 0.0);
        }
    }
}

fn count(mut fired: MessageReader<Shot>, mut shots: ResMut<Shots>) {
    shots.0 += fired.read().count();
}
