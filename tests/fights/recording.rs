//! The file of a recording. That it replays any fight is shown in `chaos.rs`.

use std::time::Duration;

use enfilade_runtime::{Call, Error, EventKind, Random, Recording, Shot};

use crate::scene::*;

/// Riflemen who circle the player, with a little noise in each position, as physics gives.
fn recorded(enemies: usize, fps: f64, seconds: f64) -> Vec<u8> {
    let (mut scene, mut random) = (Scene::of(&vec![("rifleman", 0.0); enemies]), Random::new(1));
    scene.director.start_recording();
    for frame in 1..=(seconds * fps) as u32 {
        let now = f64::from(frame) / fps;
        for (at, seen) in scene.seen.iter_mut().enumerate() {
            let (sin, cos) = (at as f32 + now as f32 * 0.3).sin_cos();
            seen.muzzle = [15.0 * cos, 1.5, 15.0 * sin].map(|axis| axis + random.fraction() * 0.01);
        }
        scene.director.move_target(scene.player, [now.sin() as f32, 1.0, 0.0]).unwrap();
        scene.run_in(&[u64::MAX], now);
    }
    scene.director.stop_recording()
}

fn shots(recording: &Recording, seed: Option<u64>) -> Vec<Shot> {
    let (mut director, mut shots) = (recording.director(seed), Vec::new());
    for call in recording.calls() {
        shots.extend(call.apply(&mut director).unwrap().iter().filter_map(
            |event| match event.kind {
                EventKind::Shot(shot) => Some(shot),
                _ => None,
            },
        ));
    }
    shots
}

#[test]
fn twenty_moving_enemies_take_at_most_2_mb_a_minute() {
    for fps in [60.0, 144.0] {
        let size = recorded(20, fps, 60.0).len();
        assert!(size <= 2_000_000, "{size} bytes at {fps} frames a second");
    }
}

#[test]
fn it_plays_with_another_seed_and_other_tables_by_name() {
    let bytes = recorded(2, 60.0, 5.0);
    let own = Recording::load(&bytes, &tables()).unwrap();
    assert_eq!((own.duration(), own.targets().len()), (Duration::from_secs(5), 1));
    let (first, second) = (shots(&own, None), shots(&own, Some(2)));
    assert!(first.len() == second.len() && first != second && first == shots(&own, Some(1)));

    let retuned =
        tables_with(&[("600|30|2|8", "600|30|2|11"), ("\nboss", "\nally|rifleman\nboss")]);
    let predicted = shots(&Recording::load(&bytes, &retuned).unwrap(), None);
    assert!(predicted.len() == first.len() && predicted.iter().all(|shot| shot.damage == 11.0));
    let renamed = Recording::load(&bytes, &tables_with(&[("rifleman", "grunt")]));
    assert_eq!(renamed.err(), Some(Error::MissingRow("rifleman".into())));
}

#[test]
fn one_that_is_cut_short_plays_as_far_as_it_goes_and_a_damaged_one_is_refused() {
    let (bytes, tables) = (recorded(2, 60.0, 10.0), tables());
    let whole = Recording::load(&bytes, &tables).unwrap();
    let mut lengths = Vec::new();
    for at in (0..bytes.len()).filter(|at| at % 13 == 0 || at + 13 >= bytes.len()) {
        match Recording::load(&bytes[..at], &tables) {
            Ok(part) => {
                assert!(part.is_cut_short() && whole.calls().starts_with(part.calls()), "{at}");
                lengths
                    .push(part.calls().iter().filter(|call| matches!(call, Call::Step(_))).count());
            }
            Err(error) => assert!(lengths.is_empty() && matches!(error, Error::BadRecording(_))),
        }
        let mut damaged = bytes.clone();
        damaged[at] ^= 1 << (at % 8);
        assert!(matches!(Recording::load(&damaged, &tables), Err(Error::BadRecording(_))), "{at}");
    }
    lengths.dedup();
    assert!(
        lengths.len() > 4 && lengths.is_sorted() && lengths.last() == Some(&600),
        "{lengths:?}"
    );
}
