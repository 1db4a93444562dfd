//! Fire that the game holds, and windups that it prolongs.

use std::time::Duration;

use enfilade_runtime::{Director, Interruption, Reason};

use crate::scene::*;

#[test]
fn a_burst_waits_with_its_ticket_and_goes_on_at_once() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    scene.run(1.0).seen[0].hold_fire = true;
    assert_eq!(scene.run(2.0).reason(0), Some(Reason::HoldingFire));
    scene.seen[0].hold_fire = false;
    assert_eq!(scene.run(4.0).times(0, shot), [0.75, 0.85, 0.95, 2.0, 2.1, 2.2, 2.3, 2.4, 2.5]);
    assert_eq!((scene.times(0, released), scene.cuts()), (vec![2.5], vec![]));
}

#[test]
fn it_gives_up_its_ticket_at_max_hold_time_and_asks_for_none_while_it_holds() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    scene.run(1.0).seen[0].hold_fire = true;
    assert_eq!(scene.run(20.0).times(0, released), [6.05]);
    assert_eq!(scene.cuts(), [Interruption::HeldTooLong]);
    assert_eq!(scene.reason(0), Some(Reason::HoldingFire));
    scene.seen[0].hold_fire = false;
    assert_eq!(scene.run(21.0).times(0, granted), [0.75, 20.0]);
}

#[test]
fn a_hold_in_the_stagger_or_the_windup_keeps_the_first_shot_back() {
    for (windup, enemy) in [("0", 1), ("0.5", 0)] {
        let cell = format!("rifleman.burst_windup={windup}");
        let mut scene = Scene::set(&[&cell], &[("rifleman", 20.0); 2]);
        scene.run(0.8).seen[enemy].hold_fire = true;
        scene.run(3.0).seen[enemy].hold_fire = false;
        assert_eq!(scene.run(4.0).times(enemy, shot).len(), 9);
        assert_eq!(scene.times(enemy, first_shot), [3.0]);
    }
}

#[test]
fn holders_that_are_let_go_together_keep_the_stagger() {
    for (windup, held_at) in [("0", 0.75), ("0.5", 1.0)] {
        let cells = [&*format!("rifleman.burst_windup={windup}"), "tickets.fire.tickets=3"];
        let mut scene = Scene::set(&cells, &[("rifleman", 20.0); 3]);
        scene.run(held_at + 0.01).seen.iter_mut().for_each(|seen| seen.hold_fire = true);
        scene.run(3.0).seen.iter_mut().for_each(|seen| seen.hold_fire = false);
        scene.run(4.0);
        let firsts = [0, 1, 2].map(|enemy| scene.times(enemy, first_shot)[0]);
        assert_eq!(firsts, if windup == "0" { [0.75, 3.0, 3.2] } else { [3.0, 3.2, 3.4] });
    }
}

#[test]
fn the_delays_of_a_turn_add_up() {
    // Let go for one frame in every second, it fires one shot each time.
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    for second in (1..10).map(f64::from) {
        scene.run(second + 0.01).seen[0].hold_fire = true;
        scene.run(second + 1.0).seen[0].hold_fire = false;
    }
    assert_eq!((scene.times(0, released)[0], scene.cuts()[0]), (6.55, Interruption::HeldTooLong));

    let mut scene = Scene::set(&["rifleman.burst_windup=0.5"], &[("rifleman", 20.0)]);
    let id = scene.run(1.0).id(0);
    scene.director.prolong_windup(id, Duration::from_secs(4)).unwrap();
    scene.run(5.05).seen[0].hold_fire = true;
    assert_eq!(scene.run(20.0).times(0, released), [6.35]);
}

#[test]
fn one_held_frame_a_second_costs_a_machine_gunner_next_to_nothing() {
    let gunner = ["rifleman.max_bullets_per_fire_task=100", "weapons.rifle.magazine_size=100"];
    let [free, held] = [false, true].map(|holds| {
        let mut scene = Scene::set(&gunner, &[("rifleman", 20.0)]);
        for frame in 0..3600 {
            scene.seen[0].hold_fire = holds && frame % 60 == 59;
            scene.run(f64::from(frame + 1) / 60.0);
        }
        scene.shots().len()
    });
    assert!(free > 490 && held * 100 >= free * 98, "{held} of {free}");
}

#[test]
fn a_blow_is_not_held() {
    let mut scene = Scene::of(&[("dog", 1.0)]);
    scene.seen[0].hold_fire = true;
    assert_eq!(scene.run(1.0).times(0, landed), [0.55]);
}

#[test]
fn max_hold_time_ends_windups_that_were_prolonged_for_ever_before_a_save() {
    let mut scene = Scene::set(&["rifleman.burst_windup=0.5"], &[("rifleman", 20.0); 6]);
    scene.run(1.0);
    for enemy in 0..2 {
        assert_eq!(scene.director.prolong_windup(scene.id(enemy), Duration::MAX), Ok(true));
    }
    scene.director = Director::restore(&scene.director.save(), scene.director.tables()).unwrap();
    scene.run(30.0);
    assert_eq!([0, 1].map(|enemy| scene.times(enemy, released)[0]), [6.25, 6.45]);
    assert_eq!(scene.cuts()[..2], [Interruption::HeldTooLong; 2]);
    assert!((0..6).all(|enemy| scene.times(enemy, shot).len() >= 9));
}

#[test]
fn max_hold_time_counts_from_the_end_of_a_windup_of_any_length() {
    for windup in ["rifleman.burst_windup=4.9", "rifleman.burst_windup=6"] {
        for (prolonged, shots, cuts) in [(0, 9, 0), (7, 9, 0), (600, 0, 1)] {
            let mut scene = Scene::set(&[windup], &[("rifleman", 20.0)]);
            let id = scene.run(1.0).id(0);
            scene.director.prolong_windup(id, Duration::from_secs(prolonged)).unwrap();
            assert_eq!((scene.run(12.0).shots().len(), scene.cuts().len()), (shots, cuts));
        }
    }
}
