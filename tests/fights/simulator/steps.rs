//! The loop, stepped by hand.

use enfilade_sim::{Controls, EnemyMovement, Fight, Movement};

use super::*;

const STILL: Controls =
    Controls { velocity: [0.0; 2], in_cover: false, facing: [1.0, 0.0], victim: None };

#[test]
fn stepping_the_simulated_player_gives_the_trace() {
    let simulation =
        simulation(&[("marksman", 2, 15.0), ("charger", 1, 9.0)], runs(1, 10.0), |it| {
            (it.player.movement, it.enemy_movement) = (Movement::Weave, EnemyMovement::Advised);
            it.player.damage_per_second = 15.0;
        });
    let mut fight = Fight::new(&simulation, 0);
    let stepped = Vec::from_iter(
        (0..600).flat_map(|_| fight.step(None).to_vec()).map(|it| (it.time, it.enemy)),
    );
    let trace = simulation.trace().unwrap();
    assert!(stepped.len() > 50);
    assert_eq!(stepped, Vec::from_iter(trace.moments.iter().map(|it| (it.time, it.enemy))));
}

/// An arrow is loosed at 0.75 s, and takes a second to reach him.
fn health_after(controls: impl Fn(f64) -> Controls) -> f64 {
    let stand = |it: &mut Encounter| {
        (it.enemy_movement, it.player.movement) = (EnemyMovement::Stand, Movement::Weave)
    };
    let mut fight = Fight::new(&simulation(&[("archer", 1, 10.0)], Runs::default(), stand), 0);
    for frame in 0..150 {
        fight.step(Some(controls(f64::from(frame) / 60.0)));
    }
    fight.health()
}

#[test]
fn a_person_can_dodge_duck_or_run_back_into_an_arrow() {
    let moving = |speed: f64| Controls { velocity: [0.0, speed], ..STILL };
    assert_eq!(health_after(|_| STILL), 90.0);
    assert_eq!(health_after(|time| moving(if time < 1.0 { 0.0 } else { 0.39 })), 90.0);
    assert_eq!(health_after(|time| moving(if time < 1.0 { 0.0 } else { 0.41 })), 100.0);
    assert_eq!(health_after(|time| Controls { in_cover: time > 1.7, ..STILL }), 100.0);
    let there_and_back = |time| {
        if time < 0.95 {
            0.0
        } else if time < 1.35 {
            1e9
        } else {
            -5.0
        }
    };
    assert_eq!(health_after(|time| moving(there_and_back(time))), 90.0);
}
