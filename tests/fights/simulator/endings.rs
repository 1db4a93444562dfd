//! A run ends when its fight is decided, and every figure is of that time.

use enfilade_sim::Happening;
use enfilade_sim::balance::{Bound, Finding, Judgement, test};

use super::*;

const MARKSMAN: &[(&str, u32, f32)] = &[("marksman", 1, 20.0)];

fn finding(groups: &[(&str, u32, f32)], bound: (&str, f64), edit: fn(&mut Encounter)) -> Finding {
    let tables = tables();
    let mut encounter = encounter(&tables, groups);
    edit(&mut encounter);
    let bounds = Bound::all(|it| (it == bound.0).then_some(bound.1));
    test(&tables, &encounter, &bounds).unwrap().findings[0]
}

#[test]
fn a_fight_that_is_won_has_the_same_figures_however_long_it_may_last() {
    for seconds in [2.5, 60.0, 120.0] {
        let won = figures(MARKSMAN, runs(2, seconds), |it| it.player.damage_per_second = 30.0);
        assert_eq!((won.duration, won.damage_taken, won.damage_per_second), (2.0, 50.0, 25.0));
        assert_eq!((won.survival, won.undecided, won.horizon), (1.0, 0.0, f64::INFINITY));
    }
}

#[test]
fn a_corpse_kills_nobody_and_takes_no_blows() {
    // The marksman's third shot kills him at 0.95 s. The grenade would land at 1 s, and he would
    // kill the thrower at 2 s.
    let duel = simulation(&[("marksman", 1, 20.0), ("thrower", 1, 9.0)], runs(1, 60.0), |it| {
        (it.player.health, it.player.damage_per_second) = (30.0, 50.0);
    });
    let lost = duel.statistics(|| {});
    assert_eq!((lost.duration, lost.damage_taken, lost.peak_damage.max), (0.95, 30.0, 30.0));
    assert_eq!([0, 1].map(|at| lost.enemies[at].share), [1.0, 0.0]);
    assert_eq!((lost.enemies[0].shots, lost.enemies[1].attacks), (3.0, 0.0));
    let moments = duel.trace().unwrap().moments;
    assert!(moments.iter().all(|it| it.what != Happening::Died));
    assert_eq!(moments.last().unwrap().time.as_millis(), 950);
}

#[test]
fn he_has_not_won_until_the_last_arrow_has_landed() {
    // The archer looses at 0.75 s and dies at 1 s. The arrow flies for a second.
    let duel = |health, seconds| {
        figures(&[("archer", 1, 10.0)], runs(1, seconds), |it| {
            (it.player.health, it.player.damage_per_second) = (health, 60.0);
        })
    };
    let (won, lost, open) = (duel(11.0, 60.0), duel(10.0, 60.0), duel(10.0, 1.5));
    assert_eq!((won.survival, won.time_to_clear.unwrap().median), (1.0, Some(1.0)));
    assert!((1.75..1.77).contains(&won.duration) && won.damage_taken == 10.0, "{won:?}");
    assert_eq!((lost.survival, lost.time_to_kill.median), (0.0, Some(1.75)));
    assert_eq!((open.survival, open.undecided, open.damage_taken), (0.0, 1.0, 0.0));
}

#[test]
fn a_shot_that_is_still_in_flight_at_the_end_is_no_miss() {
    // Two arrows are loosed by 3 s, and one has arrived.
    let cut = figures(&[("archer", 1, 10.0)], runs(1, 3.0), |_| {});
    assert_eq!((cut.enemies[0].shots, cut.enemies[0].hits, cut.hit_rate), (2.0, 1.0, 1.0));
}

#[test]
fn a_player_who_shoots_back_is_tested_until_he_wins_or_dies() {
    // He would win at 120 s, and dies at 96 s.
    let lost = finding(MARKSMAN, ("min_survival", 0.7), |it| {
        (it.player.health, it.player.damage_per_second) = (2000.0, 0.5);
    });
    assert_eq!((lost.judgement, lost.figure, lost.undecided), (Judgement::Broken, 0.0, 0.0));
    let won = finding(MARKSMAN, ("min_survival", 0.7), |it| {
        (it.player.health, it.player.damage_per_second) = (3000.0, 0.5);
    });
    assert_eq!((won.judgement, won.figure), (Judgement::Holds, 1.0));
}

#[test]
fn a_run_that_is_open_after_ten_minutes_is_not_survived() {
    let open = finding(&[("charger", 1, 20.0)], ("min_survival", 0.7), |it| {
        it.player.damage_per_second = 0.16;
    });
    assert_eq!(
        (open.judgement, open.undecided, open.runs.seconds),
        (Judgement::Broken, 1.0, 600.0)
    );
}

#[test]
fn the_damage_taken_and_the_time_to_clear_have_bounds() {
    for (field, kept, broken) in [
        ("min_damage_taken", 50.0, 51.0),
        ("max_damage_taken", 50.0, 49.0),
        ("min_time_to_clear", 2.0, 2.1),
        ("max_time_to_clear", 2.0, 1.9),
    ] {
        let judgements = [kept, broken].map(|value| {
            finding(MARKSMAN, (field, value), |it| it.player.damage_per_second = 30.0).judgement
        });
        assert_eq!(judgements, [Judgement::Holds, Judgement::Broken], "{field}");
    }
    for field in ["min_time_to_clear", "max_time_to_clear"] {
        let never = finding(MARKSMAN, (field, 600.0), |it| it.player.damage_per_second = 1.0);
        assert_eq!((never.judgement, never.figure), (Judgement::Broken, f64::INFINITY));
    }
}
