use std::f64::consts::PI;

use enfilade_runtime::EventKind;
use enfilade_sim::{EnemyMovement, Fight, Happening, Movement};

use super::*;

const MARKSMAN: &[(&str, u32, f32)] = &[("marksman", 1, 20.0)];

#[test]
fn a_capsule_is_hit_by_its_area() {
    let figures =
        figures(&[("rifleman", 1, 20.0)], runs(400, 60.0), |it| it.player.height = Some(1.8));
    let circle = 20.0 * 1f64.to_radians().tan() / 0.33;
    let expected = (PI * 0.3 * 0.3 + 0.6 * 1.2) / (PI * circle * circle);
    assert!((figures.hit_rate - expected).abs() < 0.005, "{} against {expected}", figures.hit_rate);
}

#[test]
fn he_heals_between_bursts() {
    let kill = |rate| {
        let heal = |it: &mut Encounter| (it.player.regen_delay, it.player.regen_rate) = (1.0, rate);
        figures(MARKSMAN, runs(1, 60.0), heal).time_to_kill.median
    };
    // At 30 a second he regains 30 of each 50, so the fourth burst finds him with 40 left.
    assert_eq!([0.0, 30.0, 50.0].map(kill), [Some(3.55), Some(8.25), None]);
}

#[test]
fn the_peak_is_the_worst_second() {
    let two = figures(&[("marksman", 2, 20.0)], runs(3, 10.0), |_| {});
    assert_eq!((two.peak_damage.median, two.peak_damage.max, two.survival), (100.0, 100.0, 0.0));
    // The one behind him fires a second later, and so never quite within the same second.
    let apart = figures(&[("lurker", 2, 20.0)], runs(1, 3.0), |it| it.arc = 360.0);
    assert_eq!(apart.peak_damage.max, 50.0);
}

#[test]
fn a_duel_lasts_their_health_over_his_damage_and_the_nearest_dies_first() {
    let duel = |health| {
        let edit =
            |it: &mut Encounter| (it.player.damage_per_second, it.player.health) = (70.0, health);
        figures(
            &[("marksman", 1, 20.0), ("thrower", 1, 50.0), ("charger", 1, 10.0)],
            runs(2, 60.0),
            edit,
        )
    };
    let won = duel(100.0);
    assert_eq!((won.survival, won.time_to_clear.unwrap().median), (1.0, Some(3.714_286)));
    // He dies at 160 / 70 s, before his second burst.
    assert_eq!(won.enemies[0].hits, 5.0);
    assert_eq!((duel(50.0).survival, duel(50.0).time_to_clear), (0.0, None));
}

#[test]
fn in_cover_he_is_unseen_unhurt_and_holds_his_fire() {
    let simulation = simulation(&[("archer", 6, 10.0)], runs(1, 200.0), |it| {
        (it.player.exposed_time, it.player.cover_time) = (Some(2.0), Some(4.0));
        (it.player.damage_per_second, it.player.health) = (1.0, IMMORTAL);
    });
    let (mut since, mut is_hidden, mut exposed, mut counts) = (0.0, false, 0.0, [0; 3]);
    for moment in simulation.trace().unwrap().moments {
        let time = moment.time.as_secs_f64();
        match moment.what {
            Happening::Cover(hides) => {
                let usual = if hides { 2.0 } else { 4.0 };
                assert!(hides != is_hidden && (0.75..=1.25).contains(&((time - since) / usual)));
                exposed += if hides { time - since } else { 0.0 };
                (since, is_hidden) = (time, hides);
            }
            Happening::Event(EventKind::Shot(_)) => {
                assert!(if is_hidden { time < since + 0.27 } else { time >= since + 0.75 });
                counts[0] += 1;
            }
            Happening::Hit { .. } => {
                assert!(!is_hidden);
                counts[1] += 1;
            }
            Happening::Died => {
                assert!((exposed + time - since - 60.0).abs() < 1e-3);
                counts[2] += 1;
            }
            Happening::Event(_) | Happening::Spawned | Happening::Modified(_) => {}
        }
    }
    assert!(counts[0] > counts[1] && counts[1] > 50 && counts[2] == 1, "{counts:?}");
}

#[test]
fn enemies_stand_across_the_arc_and_are_on_screen_within_45_degrees() {
    let trace =
        simulation(&[("lurker", 5, 10.0)], runs(1, 1.0), |it| it.arc = 120.0).trace().unwrap();
    let bearings = trace.offsets.iter().map(|it| it[1].atan2(it[0]).to_degrees().round());
    assert_eq!(Vec::from_iter(bearings), [-60.0, -30.0, 0.0, 30.0, 60.0]);
    let warned = trace
        .moments
        .iter()
        .filter(|it| matches!(it.what, Happening::Event(EventKind::WindupStarted(_))));
    assert_eq!(Vec::from_iter(warned.map(|it| it.enemy)), [0, 4]);
}

#[test]
fn a_charger_charges_only_when_advised() {
    let first_blow = |movement| {
        let edit = |it: &mut Encounter| (it.enemy_movement, it.player.health) = (movement, 20.0);
        figures(&[("charger", 1, 20.0)], runs(1, 10.0), edit).time_to_kill.median
    };
    // 18 m at 6 m/s, and the windup.
    let blows =
        [EnemyMovement::Follow, EnemyMovement::Stand, EnemyMovement::Advised].map(first_blow);
    assert_eq!(blows, [None, None, Some(3.3)]);
}

#[test]
fn a_blast_can_be_outrun_by_chance() {
    let thrown = |speed| {
        let edit = |it: &mut Encounter| {
            (it.player.movement, it.player.speed) = (Movement::Strafe, speed);
            (it.player.reaction_time, it.player.health) = (None, IMMORTAL);
        };
        let figures = figures(&[("thrower", 1, 20.0)], runs(300, 60.0), edit);
        (figures.enemies[0].attack_hits / figures.enemies[0].attacks, figures.sure_attacks.len())
    };
    assert_eq!(thrown(2.9), (1.0, 1));
    // At 5 m/s he is within 3 m only if he turns in the middle 0.6 s of the windup, once in 2 s.
    assert!((thrown(5.0).0 - 0.3).abs() < 0.03 && thrown(5.0).1 == 0, "{:?}", thrown(5.0));
}

#[test]
fn a_strafe_starts_anywhere_turns_loosely_and_does_not_drift() {
    let simulation = simulation(MARKSMAN, runs(1, 60.0), |it| {
        (it.player.movement, it.player.health) = (Movement::Strafe, IMMORTAL)
    });
    let (mut firsts, mut legs) = (Vec::new(), Vec::new());
    for run in 0..60 {
        let mut fight = Fight::new(&simulation, run);
        let ys = Vec::from_iter((0..3600).map(|_| (fight.step(None).len(), fight.place()[1]).1));
        let turns = (1..3599).filter(|&at| (ys[at] > ys[at - 1]) != (ys[at + 1] > ys[at]));
        let turns = Vec::from_iter(turns.map(|at| at as f32 / 60.0));
        firsts.push(turns[0]);
        legs.extend(turns.windows(2).map(|it| it[1] - it[0]));
        assert!(ys.iter().all(|y| y.abs() <= 12.1));
    }
    let span = |all: &[f32]| {
        (all.iter().copied().fold(9.0, f32::min), all.iter().copied().fold(0.0, f32::max))
    };
    assert!(span(&firsts).0 < 0.3 && span(&firsts).1 > 1.7, "{:?}", span(&firsts));
    assert!((1.58..1.7).contains(&span(&legs).0) && (2.3..2.42).contains(&span(&legs).1));
}

#[test]
fn a_scene_that_cannot_be_played_says_why() {
    let refusal = |tables: &Tables, edit: fn(&mut Encounter)| {
        let mut encounter = encounter(tables, &[("charger", 1, 9.0)]);
        edit(&mut encounter);
        Simulation::new(tables, &encounter, Runs::default()).unwrap_err().to_string()
    };
    let advised = |it: &mut Encounter| it.enemy_movement = EnemyMovement::Advised;
    assert!(
        refusal(&tables_with("move_speed", "pace"), advised)
            .contains("declare it in the Fields sheet")
    );
    assert!(refusal(&tables_with("m/s", "km/h"), advised).contains("km/h"));
    assert!(
        refusal(&tables_with("health|", "vigour|"), |it| it.player.damage_per_second = 1.0)
            .contains("health")
    );
    assert!(refusal(&tables(), |it| it.player.cover_time = Some(1.0)).contains("both"));
    assert!(refusal(&tables(), |it| it.player.height = Some(0.5)).contains("the width of 0.6 m"));
    assert!(refusal(&tables(), |it| it.arc = f32::NAN).contains("arc"));
}
