//! The loop, stepped by hand.

use enfilade_sim::{Controls, EnemyMovement, Fight, Movement};

use super::*;

#[test]
fn stepping_the_simulated_player_gives_the_trace() {
    let simulation =
        simulation(&[("marksman", 2, 15.0), ("charger", 1, 9.0)], runs(1, 10.0), |it| {
            (it.player.movement, it.enemy_movement) = (Movement::Weave, EnemyMovement::Advised);
            (it.player.damage_per_second, it.player.health) = (15.0, IMMORTAL);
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
    let moving = |speed: f64| Controls { velocity: [0.0, speed], ..Controls::IDLE };
    assert_eq!(health_after(|_| Controls::IDLE), 90.0);
    assert_eq!(health_after(|time| moving(if time < 1.0 { 0.0 } else { 0.39 })), 90.0);
    assert_eq!(health_after(|time| moving(if time < 1.0 { 0.0 } else { 0.41 })), 100.0);
    assert_eq!(health_after(|time| Controls { in_cover: time > 1.7, ..Controls::IDLE }), 100.0);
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

#[test]
fn new_numbers_reach_a_fight_but_another_scene_does_not() {
    let duel = |tables: &Tables, distance| {
        let mut duel = encounter(tables, &[("marksman", 1, distance)]);
        duel.player.damage_per_second = 30.0;
        Simulation::new(tables, &duel, Runs::default()).unwrap()
    };
    let mut fight = Fight::new(&duel(&tables(), 10.0), 0);
    (0..60).for_each(|_| _ = fight.step(None));
    assert_eq!((fight.health(), fight.enemies()[0].health.round()), (70.0, 30.0));

    assert!(!fight.retune(&duel(&tables(), 11.0)));
    assert!(fight.retune(&duel(&tables_with("0|0||60", "0|0||600"), 10.0)));
    assert_eq!(fight.enemies()[0].health.round(), 300.0);
    // The burst's last two shots deal what the new row says.
    assert!(fight.retune(&duel(&tables_with("1000|2|10", "1000|2|1"), 10.0)));
    (0..30).for_each(|_| _ = fight.step(None));
    assert_eq!(fight.health(), 68.0);
}
