//! Balance tests play as many runs as it takes to tell.

use enfilade_sim::balance::{Bound, Finding, Judgement, test};

use super::*;

const RIFLEMEN: &[(&str, u32, f32)] = &[("rifleman", 3, 20.0)];

fn finding(groups: &[(&str, u32, f32)], field: &str, value: f64) -> Finding {
    let (tables, bounds) = (tables(), Bound::all(|it| (it == field).then_some(value)));
    test(&tables, &against_a_ball(encounter(&tables, groups)), &bounds).unwrap().findings[0]
}

#[test]
fn a_clear_answer_is_quick_and_a_failure_has_the_figure_of_sim() {
    let kept = finding(RIFLEMEN, "max_time_to_kill", 3600.0);
    assert_eq!((kept.judgement, kept.runs.count), (Judgement::Holds, 16));
    let (broken, figures) = (
        finding(RIFLEMEN, "max_time_to_kill", 5.0),
        figures(RIFLEMEN, Runs::default(), |it| it.player.height = None),
    );
    assert_eq!(
        (broken.judgement, Some(broken.figure)),
        (Judgement::Broken, figures.time_to_kill.median)
    );
    assert_eq!(broken.interval.map(Some), figures.intervals.time_to_kill);
}

#[test]
fn a_bound_inside_the_interval_gets_more_runs_until_it_is_too_close_to_call() {
    let lone = [("rifleman", 1, 20.0)];
    let survival = figures(&lone, runs(3200, 60.0), |it| it.player.height = None).survival;
    let [near, at] = [survival - 0.05, survival].map(|bound| finding(&lone, "min_survival", bound));
    assert!(near.judgement == Judgement::Holds && near.runs.count > 100, "{near:?}");
    assert_eq!((at.judgement, at.runs.count), (Judgement::TooClose, 3200));
}

#[test]
fn an_exact_figure_keeps_a_bound_that_equals_it() {
    let marksman = [("marksman", 1, 20.0)];
    let cases = [
        ("min_time_to_kill", 3.55, Judgement::Holds),
        ("max_time_to_kill", 3.55, Judgement::Holds),
        ("max_peak_damage", 50.0, Judgement::Holds),
        ("max_peak_damage", 49.0, Judgement::Broken),
        ("max_survival", 0.0, Judgement::Holds),
        ("min_survival", 1.0, Judgement::Broken),
    ];
    for (field, value, judgement) in cases {
        assert_eq!(finding(&marksman, field, value).judgement, judgement, "{field}");
    }
    assert_eq!(finding(&[("charger", 1, 20.0)], "min_survival", 1.0).judgement, Judgement::Holds);
}

#[test]
fn an_enemy_is_idle_if_it_does_nothing_while_he_lives() {
    let tables = tables();
    let mut encounter =
        encounter(&tables, &[("thrower", 1, 9.0), ("rifleman", 2, 50.0), ("lurker", 1, 9.0)]);
    // The lurker fires at 0.75 s, and the grenade lands at 1 s.
    let bounds = Bound::all(|it| (it == "max_time_to_kill").then_some(9.0));
    for (health, idle) in [(100.0, &[1][..]), (1.0, &[0, 1])] {
        encounter.player.health = health;
        assert_eq!(test(&tables, &encounter, &bounds).unwrap().idle, idle);
    }
}
