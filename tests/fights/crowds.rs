//! A crowd: the order of its observations changes nothing, and its best scores win.

use std::time::Duration;

use enfilade_runtime::{Denial, EventKind, Observation, Random, Reason, Settings};

use crate::scene::*;

const FRAME: Duration = Duration::from_millis(50);

/// Riflemen and shotgunners, the latter at twice the priority, in range and out of it.
fn crowd(seed: u64, units_per_metre: f32, weights: &str) -> (Scene, Random) {
    let pool = format!("PerTarget|DistanceWeight|WaitWeight\nfire|2|||{weights}\n");
    let tables = tables_with(&[
        ("PerTarget\nfire|2\n", &pool),
        ("FallbackTasks\n", "FallbackTasks|TicketPriority\n"),
        ("pump|2\n", "pump|2||3|||||||||taunt:1|2\n"),
    ]);
    let mut random = Random::new(seed);
    let enemies = Vec::from_iter((0..203).map(|n| {
        let kind = if n % 9 == 0 { "shotgunner" } else { "rifleman" };
        (kind, 25.0 * units_per_metre * random.fraction())
    }));
    let settings = Settings::new(seed).with_units_per_metre(units_per_metre);
    (Scene::with(&tables, settings, &enemies), random)
}

/// Moves the player and everyone else a little, and changes what a few of them see.
fn stir(scene: &mut Scene, random: &mut Random) {
    let metre = scene.director.settings().units_per_metre;
    let place = [metre * random.fraction(), 0.0, 0.0];
    scene.director.move_target(scene.player, place).unwrap();
    for seen in &mut scene.seen {
        seen.muzzle[2] = 0.1 * metre * random.fraction();
        match (random.fraction() * 300.0) as u32 {
            0 => seen.sees_target = random.fraction() < 0.8,
            1 => seen.busy = random.fraction() < 0.2,
            2..6 => seen.on_screen ^= true,
            6 => seen.spread_scale = 2.0 * random.fraction(),
            _ => {}
        }
    }
}

#[test]
fn a_batch_is_the_same_as_its_observations_one_by_one() {
    for seed in 0..4 {
        let (mut scene, mut random) = crowd(seed, 1.0, "0.1|1");
        if seed % 2 == 1 {
            let other = scene.director.add_target([9.0, 3.0, 0.0]).unwrap();
            scene.seen.iter_mut().step_by(3).for_each(|seen| seen.target = Some(other));
        }
        scene.seen[40].target = None;
        scene.director.despawn(scene.seen.remove(17).enemy).unwrap();
        let mut twin = scene.director.clone();
        for frame in 0..300 {
            let mut its_random = random.clone();
            stir(&mut scene, &mut random);
            twin.move_target(scene.player, [its_random.fraction(), 0.0, 0.0]).unwrap();
            // All of them; some left out; as many again, but half of them twice; and backwards.
            let batch: Vec<Observation> = match frame % 4 {
                0 => scene.seen.clone(),
                1 => scene.seen[frame % 7..150].to_vec(),
                2 => scene.seen[..101].repeat(2),
                _ => scene.seen.iter().rev().copied().collect(),
            };
            scene.director.observe_all(&batch).unwrap();
            batch.iter().for_each(|&seen| twin.observe(seen).unwrap());
            assert_eq!(scene.director.step(FRAME), twin.step(FRAME), "seed {seed}, frame {frame}");
        }
        assert_eq!(scene.director.save(), twin.save());
    }
}

#[test]
fn the_best_scores_of_a_crowd_win() {
    let cases = [(1.0, "0.1|1"), (100.0, "0.1|1"), (1.0, "0|1"), (0.01, "5|0"), (1.0, "100|100")];
    for (seed, (units_per_metre, weights)) in (0..).zip(cases) {
        let ((mut scene, mut random), mut judged) = (crowd(seed, units_per_metre, weights), 0);
        for _ in 0..200 {
            // Rescorings fall on the start of every other frame, in which nothing is stirred.
            stir(&mut scene, &mut random);
            scene.director.observe_all(&scene.seen).unwrap();
            scene.director.step(FRAME);

            let (start, director) = (scene.director.now(), &mut scene.director);
            let mut askers = Vec::from_iter(director.enemies().filter_map(|id| {
                let status = director.status(id).unwrap();
                let asks = [Reason::Waiting, Reason::Denied(Denial::Outscored)].map(Some);
                asks.contains(&status.reason).then_some((status.score, id))
            }));
            askers.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
            let events = director.step(FRAME).iter().filter(|event| event.time == start);
            let grants =
                events.filter(|event| matches!(event.kind, EventKind::TicketGranted { .. }));
            for (grant, (_, best)) in grants.zip(askers) {
                assert_eq!(grant.enemy, best, "seed {seed}, at {start:?}");
                judged += 1;
            }
        }
        assert!(judged > 15, "seed {seed}: {judged}");
    }
}
