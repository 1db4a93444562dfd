//! Enemies as a group.

use enfilade_runtime::{Denial, EventKind, Reason};

use crate::scene::*;

#[test]
fn worked_example_of_three_riflemen() {
    let mut scene = Scene::of(&[("rifleman", 20.0); 3]);
    assert_eq!(scene.run(6.0).shots().len(), 54);
    let row = |enemy| [granted, first_shot, released].map(|wanted| scene.times(enemy, wanted));
    assert_eq!(row(0), [[0.75, 3.55], [0.75, 3.55], [1.55, 4.35]]);
    assert_eq!(row(1), [[0.75, 4.05], [0.95, 4.05], [1.75, 4.85]]);
    assert_eq!(row(2), [[1.75, 4.55], [1.75, 4.55], [2.55, 5.35]]);
    assert_eq!([0, 1, 2].map(|enemy| scene.times(enemy, fallback)), [vec![], vec![], vec![0.75]]);
}

#[test]
fn a_request_waits_until_it_has_lost_a_rescoring() {
    let mut scene = Scene::of(&[("rifleman", 20.0); 3]);
    scene.run(0.8);
    assert_eq!(
        [1, 2].map(|enemy| scene.reason(enemy)),
        [Reason::Staggered, Reason::Denied(Denial::Outscored)].map(Some)
    );
    let score = scene.director.status(scene.id(2)).unwrap().score;
    assert!((score - 1.8 / 3.0).abs() < 1e-6);
    assert_eq!(scene.run(3.9).reason(1), Some(Reason::Waiting));
}

#[test]
fn a_still_scene_is_the_same_at_any_frame_rate() {
    let names =
        ["rifleman", "sniper", "shotgunner", "heavy", "boss", "duellist", "grenadier", "grenadier"];
    let mut enemies =
        Vec::from_iter(names.into_iter().zip([20.0, 40.0, 6.0, 11.0, 15.0, 9.0, 12.0, 18.5]));
    enemies.extend([("dog", 1.0), ("dog", 1.5), ("rifleman", 30.0)]);
    let start = Scene::of(&enemies);
    let events = |frames: &[u64]| start.clone().run_in(frames, 60.0).events.clone();
    let at_60 = events(&[16_667, 16_667, 16_666]);
    assert!(at_60.len() > 1000);
    for frames in
        [&[33_333][..], &[6944], &[250_000], &[1, 0, 90_017, 4000, 731_000], &[60_000_000]]
    {
        assert_eq!(events(frames), at_60, "{frames:?}");
    }
}

#[test]
fn the_near_and_the_visible_get_more_and_nobody_none() {
    let mut scene = Scene::of(&Vec::from_iter((0..48).map(|n| ("rifleman", [5.0, 20.0][n % 2]))));
    scene.seen.iter_mut().enumerate().for_each(|(n, seen)| seen.on_screen = n % 4 < 2);
    scene.run_in(&[1_000_000], 1200.0);
    let bursts = Vec::from_iter((0..48).map(|enemy| scene.times(enemy, first_shot).len()));
    let [near_on, far_on, near_off, far_off] =
        [0, 1, 2, 3].map(|n| bursts[n..].iter().step_by(4).sum::<usize>() as f64);
    for ratio in [near_on / far_on, near_off / far_off, near_on / near_off, far_on / far_off] {
        assert!((1.8..2.3).contains(&ratio), "{ratio}");
    }
    assert!(bursts.iter().all(|&count| count > 10));

    for wanted in [first_shot, fallback] {
        let times = Vec::from_iter(
            scene.events.iter().filter(|event| wanted(&event.kind)).map(|event| event.time),
        );
        assert!(
            times.len() > 1000
                && times.windows(2).all(|pair| (pair[1] - pair[0]).as_micros() >= 200_000)
        );
    }
    let tasks = scene.times(3, fallback);
    assert!(tasks.len() > 20 && tasks.windows(2).all(|pair| pair[1] - pair[0] > 2.999_999));
}

#[test]
fn a_costly_request_makes_those_behind_it_wait() {
    let mut scene = Scene::of(&[("rifleman", 5.0), ("heavy", 10.0), ("rifleman", 20.0)]);
    scene.run(3.0);
    assert_eq!([0, 1, 2].map(|enemy| scene.times(enemy, granted)), [[0.75], [1.75], [2.75]]);
}

#[test]
fn a_boss_never_queues_unless_the_pool_is_off() {
    let mut scene = Scene::of(&[("heavy", 5.0), ("boss", 20.0), ("boss", 20.0)]);
    scene.run(4.0);
    assert_eq!([1, 2].map(|enemy| scene.times(enemy, first_shot)), [[0.75, 3.55]; 2]);
    scene.set_difficulty("truce");
    assert_eq!(scene.run(20.0).times(1, first_shot).len(), 2);
    assert_eq!(scene.reason(1), Some(Reason::Denied(Denial::SwitchedOff)));
}

#[test]
fn a_pool_per_target_serves_each_player() {
    let mut scene = Scene::of(&[("duellist", 10.0); 3]);
    let second = scene.director.add_target([0.0; 3]).unwrap();
    scene.seen[2].target = Some(second);
    scene.run(1.0);
    assert_eq!(
        [0, 1, 2].map(|enemy| scene.times(enemy, granted)),
        [vec![0.75], vec![], vec![0.75]]
    );
    scene.director.remove_target(second).unwrap();
    scene.seen.pop();
    assert_eq!(scene.run(2.0).times(2, released), [1.0]);
}

#[test]
fn death_in_line_frees_the_ticket_and_the_place() {
    let mut scene = Scene::of(&[("rifleman", 20.0); 4]);
    scene.set_difficulty("hard");
    scene.run(0.5);
    scene.director.despawn(scene.seen.remove(1).enemy).unwrap();
    assert_eq!(scene.run(2.0).times(1, released), [0.5]);
    assert_eq!([0, 2, 3].map(|enemy| scene.times(enemy, first_shot)), [[0.45], [0.65], [0.85]]);
}

#[test]
fn fallback_tasks_are_drawn_by_weight() {
    let mut scene = Scene::of(&[("grenadier", 5.0)]);
    scene.set_difficulty("truce");
    scene.run_in(&[60_000_000], 6000.0);
    let count = |name: &str| {
        scene.events.iter().filter(|event| event.kind == EventKind::Fallback(name.into())).count()
    };
    assert_eq!((count("taunt") + count("hide"), count("never")), (2000, 0));
    assert!((440..560).contains(&count("taunt")));
}
