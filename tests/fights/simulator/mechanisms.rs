//! Modifiers, shaped spread, second guns, fuses and held fire, each against a worked figure.

use enfilade_runtime::{EventKind, Interruption};
use enfilade_sim::{EnemyMovement, Fight, Happening, Movement};

use super::*;

/// The marksman is that of the other tests.
const SHEETS: [(&str, &str); 7] = [
    ("archetypes", "\
Name|Inherits|Weapon|MaxBulletsPerFireTask|MaxFireDistance|MinTimeBetweenBursts|EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag|TicketCost|Attacks|Health|MoveSpeed|WarningShots|Modifiers
marksman||laser|5|100|2|0.75|1|1|0|0||60|||
captain|marksman||||||||||||||elite
sweeper|marksman|fan||||||||||||3|
officer|marksman||0||||||||pistol_burst||||
dummy|marksman|||1|||||||||||
charger|||0|||0|||||bite|100|6||
thrower|||0|||0|||||grenade|100|||"),
    ("weapons", "\
Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage|VerticalSpread
laser|0|hitscan|600|1000|2|10|
fan|5|hitscan|600|1000|2|10|0
pistol|0|10|300|1000|2|7|"),
    ("attacks", "\
Name|TicketPool|TicketCost|MaxDistance|Windup|Duration|Cooldown|Damage|BlastRadius|Fuse|Weapon|Bullets
bite|fire|0|2|0.3|1|1|20||||
grenade|fire|0|30|0.5|1|9|30|3|2||
pistol_burst|fire|0|10|0.5|1|9||||pistol|3"),
    ("tickets", "Name|Tickets|MaxHoldTime\nfire|2|3"),
    ("modifiers", "\
Name|Duration|DamageScale|HealthScale|MoveSpeedScale
elite||2|1.5|
wounded||0.5|0.5|
slowed|2|||0.5
shielded|1||2|"),
    ("difficulties", "Name|HealthScale\nhard|2"),
    ("fields", FIELDS),
];

fn tables_with(from: &str, to: &str) -> Tables {
    baked(&SHEETS, from, to)
}

/// Each enemy is a kind, such as `marksman+elite`, and a distance.
fn fight_on(
    tables: &Tables,
    enemies: &[(&str, f32)],
    runs: Runs,
    edit: impl FnOnce(&mut Encounter),
) -> Simulation {
    let mut all = Encounter::new("test");
    for &(kind, distance) in enemies {
        let mut names = kind.split('+');
        all = all.with(tables.archetypes().find(names.next().unwrap()).unwrap(), 1, Some(distance));
        all.groups.last_mut().unwrap().modifiers =
            names.map(|name| tables.modifiers().find(name).unwrap()).collect();
    }
    edit(&mut all);
    Simulation::new(tables, &all, runs).unwrap()
}

fn fight(enemies: &[(&str, f32)], seconds: f64, edit: impl FnOnce(&mut Encounter)) -> Simulation {
    fight_on(&tables_with("", ""), enemies, runs(1, seconds), edit)
}

/// When the events of a name come in the first run.
fn times(simulation: &Simulation, name: &str) -> Vec<f64> {
    let moments = simulation.trace().unwrap().moments.into_iter();
    let named =
        moments.filter(|it| matches!(&it.what, Happening::Event(kind) if kind.name() == name));
    named.map(|it| it.time.as_micros() as f64 / 1e6).collect()
}

#[test]
fn modifiers_multiply_and_one_that_it_has_already_counts_once() {
    let burst = |kind| fight(&[(kind, 20.0)], 2.0, |_| {}).statistics(|| {}).peak_damage.max;
    let kinds =
        ["marksman", "marksman+elite", "marksman+elite+wounded", "captain", "captain+elite"];
    assert_eq!(kinds.map(burst), [50.0, 100.0, 50.0, 100.0, 100.0]);
}

#[test]
fn health_is_scaled_by_the_difficulty_and_the_modifiers_for_as_long_as_they_last() {
    let tables = tables_with("", "");
    let clear = |kind, difficulty| {
        let simulation = fight_on(&tables, &[(kind, 20.0)], runs(1, 20.0), |it| {
            it.difficulty = tables.difficulties().find(difficulty);
            (it.player.damage_per_second, it.player.health) = (30.0, 1e6);
        });
        simulation.statistics(|| {}).time_to_clear.unwrap().median.unwrap()
    };
    assert_eq!(clear("marksman+elite", ""), 90.0 / 30.0);
    assert_eq!(clear("marksman", "hard"), 120.0 / 30.0);
    assert_eq!(clear("captain+wounded", "hard"), 90.0 / 30.0);
    // A quarter of 120 goes in the first second, which leaves three quarters of 60.
    assert!((clear("marksman+shielded", "") - (1.0 + 45.0 / 30.0)).abs() < 0.02);
}

#[test]
fn a_slowed_charger_speeds_up_when_the_modifier_ends() {
    let charge =
        fight(&[("charger+slowed", 20.0)], 5.0, |it| it.enemy_movement = EnemyMovement::Advised);
    assert_eq!(times(&charge, "modifier_ended"), [2.0]);
    // 6 m at 3 m/s, 12 m at 6 m/s, and the windup.
    assert!((times(&charge, "attack_landed")[0] - 4.3).abs() < 0.02);
}

#[test]
fn new_tables_reach_a_modifier_in_mid_fight_but_another_modifier_is_another_scene() {
    let duel = |kind, from, to| {
        let shoots = |it: &mut Encounter| it.player.damage_per_second = 45.0;
        fight_on(&tables_with(from, to), &[(kind, 20.0)], Runs::default(), shoots)
    };
    let mut fight = Fight::new(&duel("marksman+elite", "", ""), 0);
    (0..60).for_each(|_| _ = fight.step(None));
    assert!(!fight.retune(&duel("marksman+wounded", "", "")));
    assert!(fight.retune(&duel("marksman+elite", "elite||2|1.5|", "angry||3||\nelite||2|5|")));
    assert_eq!(fight.enemies()[0].health.round(), 150.0);
    assert_eq!(fight.name_of(&fight.enemies()[0]), "marksman+elite");
}

#[test]
fn a_flat_spread_is_level_from_every_side_and_hits_by_its_width() {
    let ring = [("sweeper", 20.0); 5];
    let simulation = fight_on(&tables_with("", ""), &ring, runs(100, 60.0), |it| {
        (it.arc, it.player.height, it.player.health) = (360.0, None, IMMORTAL);
    });
    let shots = simulation.trace().unwrap().moments.into_iter().filter_map(|it| match it.what {
        Happening::Event(EventKind::Shot(shot)) => Some(shot),
        _ => None,
    });
    let shots = Vec::from_iter(shots);
    assert!(shots.iter().any(|it| it.miss) && shots.iter().all(|it| it.direction[2].abs() < 1e-6));

    // The part of a disc that a strip of his width covers.
    let part = 0.3 / (20.0 * 5f64.to_radians().tan());
    let expected = 2.0 / std::f64::consts::PI * (part.asin() + part * (1.0 - part * part).sqrt());
    let enemies = simulation.statistics(|| {}).enemies;
    let rates = enemies.iter().map(|it| it.hits / (it.shots - it.deliberate_misses));
    assert!((rates.sum::<f64>() / 5.0 - expected).abs() < 0.006);
}

#[test]
fn a_second_guns_bullets_fly_and_are_counted_and_nothing_lands() {
    let duel = fight(&[("officer", 5.0)], 5.0, |it| it.player.health = 21.0);
    assert_eq!(times(&duel, "shot"), [1.25, 1.45, 1.65]);
    let figures = duel.statistics(|| {});
    let own = &figures.enemies[0];
    assert_eq!(
        [own.bursts, own.shots, own.hits, own.attacks, own.share],
        [1.0, 3.0, 3.0, 0.0, 1.0]
    );
    // The third flies 5 m at 10 m/s.
    assert_eq!((figures.time_to_kill.median, figures.sure_attacks.len()), (Some(2.15), 0));
}

#[test]
fn a_grenade_outlasts_its_attack_and_its_thrower() {
    for damage_per_second in [0.0, 125.0] {
        let duel = fight(&[("charger", 50.0), ("thrower", 20.0)], 5.0, |it| {
            (it.player.health, it.player.damage_per_second) = (30.0, damage_per_second);
        });
        assert_eq!([times(&duel, "attack_thrown"), times(&duel, "attack_landed")], [[0.5], [2.5]]);
        let figures = duel.statistics(|| {});
        assert_eq!((figures.time_to_kill.median, figures.time_to_clear), (Some(2.5), None));
        assert_eq!([0, 1].map(|at| figures.enemies[at].attack_hits), [0.0, 1.0]);
    }
}

#[test]
fn a_grenade_is_outrun_during_its_fuse_and_not_its_windup() {
    let cannot_miss = |speed| {
        let strafes =
            |it: &mut Encounter| (it.player.movement, it.player.speed) = (Movement::Strafe, speed);
        let tables = tables_with("", "");
        let figures =
            fight_on(&tables, &[("thrower", 20.0)], runs(50, 60.0), strafes).statistics(|| {});
        (figures.enemies[0].attack_hits == figures.enemies[0].attacks, figures.sure_attacks.len())
    };
    assert_eq!([1.4, 5.0].map(cannot_miss), [(true, 1), (false, 0)]);
}

#[test]
fn an_enemy_holds_its_fire_while_a_nearer_one_is_in_its_line() {
    let first_shot = |arc, radius, damage_per_second| {
        let file = fight(&[("dummy", 10.0), ("marksman", 20.0)], 3.0, |it| {
            (it.arc, it.hold_fire_radius) = (arc, radius);
            it.player.damage_per_second = damage_per_second;
        });
        times(&file, "shot").first().copied()
    };
    assert_eq!(first_shot(0.0, None, 0.0), Some(0.75));
    // At 10 m, 2.87° is half a metre. One who is behind the player is in nobody's way.
    let arcs = [2.8, 2.95, 180.0].map(|arc| first_shot(arc, Some(0.5), 0.0));
    assert_eq!(arcs, [None, Some(0.75), Some(0.75)]);
    // The player kills the one in front after 1.5 s.
    assert!((1.5..1.52).contains(&first_shot(0.0, Some(0.5), 40.0).unwrap()));

    let abreast = fight(&[("marksman", 20.0); 2], 1.0, |it| {
        (it.arc, it.hold_fire_radius) = (1.0, Some(0.5));
    });
    assert_eq!(times(&abreast, "shot")[..2], [0.75; 2]);
}

#[test]
fn a_burst_that_a_friend_walks_into_is_given_up_at_the_pools_limit() {
    let tables = tables_with("marksman||laser|5|", "marksman||laser|100|");
    let file = fight_on(&tables, &[("charger", 26.0), ("marksman", 20.0)], runs(1, 6.0), |it| {
        (it.arc, it.hold_fire_radius) = (0.0, Some(0.5));
        it.enemy_movement = EnemyMovement::Advised;
    });
    // The charger passes him after a second.
    assert_eq!(times(&file, "shot"), [0.75, 0.85, 0.95]);
    let moments = file.trace().unwrap().moments;
    let end = moments.iter().find(|it| it.cut_short == Some(Interruption::HeldTooLong)).unwrap();
    assert!(end.enemy == 1 && end.time.as_millis() == 4050, "{end:?}");
}
