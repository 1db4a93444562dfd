//! Windups, loose bursts and pauses, and fallback fire.

use std::time::Duration;

use enfilade_runtime::{EventKind, Gun, Interruption, Random, Reason};

use crate::scene::*;

const WINDUP: &str = "rifleman.burst_windup=0.5";

#[test]
fn a_windup_comes_between_the_grant_and_the_burst() {
    let mut scene = Scene::set(&[WINDUP], &[("rifleman", 20.0)]);
    assert_eq!(scene.run(1.0).reason(0), Some(Reason::WindingUp));
    assert_eq!(scene.events[1].kind, EventKind::WindupStarted(Duration::from_millis(500)));
    assert_eq!(scene.run(5.0).times(0, granted), [0.75, 4.05]);
    assert_eq!(scene.times(0, first_shot), [1.25, 4.55]);
    assert_eq!(scene.times(0, released), [2.05]);
}

#[test]
fn the_stagger_counts_from_the_windup_which_is_longer_off_screen() {
    let mut scene = Scene::set(&[WINDUP, "rifleman.off_screen_windup=1"], &[("rifleman", 20.0); 2]);
    scene.seen[0].on_screen = true;
    scene.run(1.0).seen[1].on_screen = true;
    scene.run(3.0);
    assert_eq!([0, 1].map(|enemy| scene.times(enemy, windup)), [[0.75], [0.95]]);
    assert_eq!([0, 1].map(|enemy| scene.times(enemy, first_shot)), [[1.25], [2.45]]);
}

#[test]
fn ducking_during_a_windup_ends_the_turn_with_no_shot() {
    let mut scene = Scene::set(&[WINDUP], &[("rifleman", 20.0)]);
    scene.run(0.9).seen[0].sees_target = false;
    assert_eq!(scene.run(5.0).times(0, released), [1.15]);
    assert_eq!((scene.shots().len(), scene.cuts()), (0, vec![Interruption::LostSight]));
}

#[test]
fn the_game_can_prolong_a_windup_but_not_shorten_it() {
    for (ready, fires) in [(1.1, 1.25), (3.0, 3.0)] {
        let mut scene = Scene::set(&[WINDUP], &[("rifleman", 20.0)]);
        let id = scene.id(0);
        assert_eq!(scene.run(0.5).director.prolong_windup(id, Duration::MAX), Ok(false));
        assert_eq!(scene.run(1.0).director.prolong_windup(id, Duration::MAX), Ok(true));
        assert_eq!(scene.run(ready).director.prolong_windup(id, Duration::ZERO), Ok(true));
        assert_eq!(scene.run(4.0).times(0, first_shot), [fires]);
    }
}

const LOOSE: [&str; 4] = [
    "boss.min_bullets_per_fire_task=6",
    "boss.max_time_between_bursts=4",
    "weapons.rifle.magazine_size=60000",
    "difficulties.easy.burst_gap_scale=2",
];

fn assert_even(draws: &[f64], low: f64, high: f64) {
    assert!(draws.len() > 1500 && draws.iter().all(|draw| (low..=high).contains(draw)));
    for quarter in 0..4 {
        let is_in_it = |draw: &&f64| ((*draw - low) / (high - low) * 4.0) as u32 == quarter;
        let share = draws.iter().filter(is_in_it).count() as f64 / draws.len() as f64;
        assert!((share - 0.25).abs() < 0.04, "{quarter}: {share}");
    }
}

#[test]
fn bursts_and_pauses_are_drawn_evenly_and_a_difficulty_scales_both_ends() {
    let mut scene = Scene::set(&LOOSE, &[("boss", 20.0)]);
    scene.set_difficulty("easy");
    scene.run_in(&[u64::MAX], 12_000.0);
    let (starts, ends) = (scene.times(0, first_shot), scene.times(0, released));
    let lengths = starts.iter().zip(&ends).map(|(start, end)| ((end - start) * 10.0).round() + 1.0);
    assert_even(&Vec::from_iter(lengths), 5.5, 9.5);
    assert_even(
        &Vec::from_iter(starts[1..].iter().zip(&ends).map(|(next, end)| next - end)),
        4.0,
        8.0,
    );
    assert_eq!(scene.cuts(), []);
}

#[test]
fn a_behaviour_tree_can_draw_them_too() {
    let (tables, mut random) = (tables_set(&LOOSE), Random::new(1));
    let (boss, rifle) = (tables.archetypes().by_name("boss"), tables.weapons().by_name("rifle"));
    let gun = Gun::new(boss.unwrap(), rifle.unwrap(), None, 1.0).unwrap();
    assert_even(&[(); 2000].map(|()| gun.draw_burst_length(&mut random).into()), 5.5, 9.5);
    assert_even(&[(); 2000].map(|()| gun.draw_pause(&mut random).as_secs_f64()), 2.0, 4.0);
}

fn burst_ended(kind: &EventKind) -> bool {
    *kind == EventKind::BurstEnded
}

#[test]
fn fallback_fire_misses_spends_rounds_and_is_followed_by_the_pause() {
    let mut scene = Scene::set(&["rifleman.fallback_fire=1", WINDUP], &[("rifleman", 20.0)]);
    scene.set_difficulty("truce");
    assert_eq!(scene.run(4.0).times(0, first_shot), [0.75]);
    assert_eq!(scene.times(0, burst_ended), [1.55]);
    assert_eq!(scene.director.status(scene.id(0)).unwrap().rounds_left, 21);
    // It asks again at 3.55, and the first rescoring after its `fallback_interval` is at 4.05.
    assert_eq!(scene.run(5.0).times(0, first_shot), [0.75, 4.05]);
    assert!(scene.shots().iter().all(|shot| shot.miss && shot.damage == 0.0));
    assert_eq!(scene.events.len(), 18 + 2);
}

#[test]
fn fallback_fire_is_its_part_of_the_fallbacks() {
    let mut scene = Scene::set(&["rifleman.fallback_fire=0.3"], &[("rifleman", 20.0); 10]);
    scene.run_in(&[u64::MAX], 2000.0);
    let count = |wanted: fn(&EventKind) -> bool| {
        scene.events.iter().filter(|event| wanted(&event.kind)).count()
    };
    let part = count(burst_ended) as f64 / (count(burst_ended) + count(fallback)) as f64;
    assert!(count(fallback) > 1000 && (part - 0.3).abs() < 0.03, "{part}");
}

#[test]
fn nobody_starves_by_fallback_fire() {
    for (crowd, pause) in
        (2..8).flat_map(|crowd| (1..12).map(move |quarters| (crowd, 0.25 * f64::from(quarters))))
    {
        let pause = format!("rifleman.min_time_between_bursts={pause}");
        let cells = [
            "rifleman.fallback_fire=1",
            "rifleman.fallback_interval=0.1",
            "tickets.fire.tickets=1",
            "heavy.ticket_cost=1",
            &pause,
        ];
        let mut scene = Scene::set(&cells, &vec![("rifleman", 20.0); crowd]);
        scene.run_in(&[u64::MAX], 300.0);
        let grants = Vec::from_iter((0..crowd).map(|enemy| scene.times(enemy, granted).len()));
        assert!(
            3 * grants.iter().min().unwrap() > *grants.iter().max().unwrap(),
            "{pause}: {grants:?}"
        );
    }
}
