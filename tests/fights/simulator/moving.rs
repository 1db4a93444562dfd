//! He gets out of a blast, and nobody outruns a declared speed.

use enfilade_sim::{Controls, EnemyMovement, Fight, Movement};

use super::*;

/// The part of the grenades that hurt him. Each has a blast of 3 m, so many seconds after its warning.
fn caught(warning: f32, movement: Movement, reaction_time: Option<f32>) -> f64 {
    let tables = tables_with("30|1|2|3|30|3", &format!("30|{warning}|5|3|30|3"));
    let mut duel = encounter(&tables, &[("thrower", 1, 15.0)]).against(movement);
    (duel.player.reaction_time, duel.player.health) = (reaction_time, IMMORTAL);
    let figures = Simulation::new(&tables, &duel, runs(50, 60.0)).unwrap().statistics(|| {});
    figures.enemies[0].attack_hits / figures.enemies[0].attacks
}

#[test]
fn a_longer_warning_never_brings_him_back_into_a_blast() {
    // A strafe takes 4 s there and back.
    assert!(caught(4.0, Movement::Strafe, None) > 0.8);
    for movement in [Movement::Strafe, Movement::Weave] {
        let caught = [0.5, 1.0, 2.0, 4.0].map(|warning| caught(warning, movement, Some(0.25)));
        assert_eq!(caught, [1.0, 0.0, 0.0, 0.0], "{movement:?}");
    }
}

#[test]
fn he_needs_time_to_react_and_one_who_stands_still_stays() {
    assert_eq!(caught(1.0, Movement::Strafe, Some(1.0)), caught(1.0, Movement::Strafe, None));
    assert!(caught(1.0, Movement::Strafe, Some(1.0)) > 0.2);
    assert_eq!(caught(4.0, Movement::Still, Some(0.25)), 1.0);
}

/// The fastest that a charger goes, and how far behind it ends, when he runs off at 4.8 m/s for 5 s.
fn chase(tables: &Tables, movement: EnemyMovement) -> [f32; 2] {
    let mut duel = encounter(tables, &[("charger", 1, 1.5)]);
    (duel.enemy_movement, duel.player.speed) = (movement, 4.8);
    let mut fight = Fight::new(
        &Simulation::new(tables, &duel.against(Movement::Weave), Runs::default()).unwrap(),
        0,
    );
    let mut fastest = 0.0f32;
    for _ in 0..300 {
        let from = fight.enemies()[0].place[0];
        fight.step(Some(Controls { velocity: [-4.8, 0.0], ..Controls::IDLE }));
        fastest = fastest.max(60.0 * (from - fight.enemies()[0].place[0]));
    }
    [fastest, fight.enemies()[0].place[0] - fight.place()[0]].map(|it| (10.0 * it).round() / 10.0)
}

#[test]
fn a_slow_enemy_falls_behind_and_a_fast_one_keeps_its_distance() {
    let zombie = tables_with("bite|100|6", "bite|100|1.1");
    assert_eq!(chase(&zombie, EnemyMovement::Follow), [1.1, 20.0]);
    assert_eq!(chase(&zombie, EnemyMovement::Advised)[0], 1.1);
    assert_eq!(chase(&tables(), EnemyMovement::Follow), [4.8, 1.5]);
}
