//! A pool lets up on a target that is being shredded.

use std::time::Duration;

use enfilade_runtime::{Error, EventKind};

use crate::scene::*;

fn missed(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Shot(shot) if shot.miss)
}

#[test]
fn damage_within_mercy_time_makes_that_pool_miss_that_target_for_as_long() {
    let cells = ["tickets.fire.mercy_damage=20", "tickets.fire.mercy_time=0.3"];
    let mut scene = Scene::set(&cells, &[("rifleman", 20.0), ("duellist", 20.0), ("boss", 20.0)]);
    scene.seen[2].target = scene.director.add_target([1.0; 3]).ok();
    for time in [0.5, 0.8, 1.0] {
        scene.run(time);
        scene.director.report_damage(scene.player, 10.0).unwrap();
    }
    scene.run(2.0);
    assert_eq!(
        [0, 1, 2].map(|enemy| scene.times(enemy, missed)),
        [vec![1.05, 1.15, 1.25], vec![], vec![]]
    );
    let refusal = scene.director.report_damage(scene.player, f32::NAN);
    assert_eq!(refusal, Err(Error::OutOfRange("damage")));
}

#[test]
fn no_mercy_time_holds_more_than_mercy_damage_and_one_frames_hits() {
    for (frame, difficulty, limit) in
        [(6944, "hard", 40.0), (16_667, "easy", 20.0), (100_000, "hard", 40.0)]
    {
        let cells = ["tickets.fire.mercy_damage=40", "difficulties.easy.mercy_damage_scale=0.5"];
        let mut scene = Scene::set(&cells, &[("rifleman", 10.0); 8]);
        scene.set_difficulty(difficulty);
        scene.director.observe_all(&scene.seen).unwrap();
        let (mut hits, mut worst_frame) = (Vec::new(), 0.0f32);
        while scene.director.now() < Duration::from_secs(60) {
            let before = hits.len();
            for event in scene.director.step(Duration::from_micros(frame)) {
                if let EventKind::Shot(shot) = event.kind {
                    hits.push((event.time, shot.damage));
                }
            }
            let damage = hits[before..].iter().map(|hit| hit.1).sum();
            scene.director.report_damage(scene.player, damage).unwrap();
            worst_frame = worst_frame.max(damage);
        }
        let second_from = |at: usize| {
            let within =
                hits[at..].iter().take_while(|hit| hit.0 < hits[at].0 + Duration::from_secs(1));
            within.map(|hit| hit.1).sum::<f32>()
        };
        let worst = (0..hits.len()).map(second_from).fold(0.0, f32::max);
        assert!((limit..limit + worst_frame).contains(&worst), "{frame} µs: {worst}");
    }
}
