//! Recorded fights, played again.

use std::time::Duration;

use enfilade_runtime::{Body, Call, Director, EnemyId, Observation, Settings, TargetId};
use enfilade_sim::{Activity, EnemyMovement, Happening, Movement, Playtest};

use super::*;

/// The usual tables, in which everyone needs the one ticket, with the given mercy.
fn ticketed(mercy: u32) -> Tables {
    let tickets = format!("Name|Tickets|MercyDamage|MercyTime\nfire|1|{mercy}|15");
    let sheets = [
        ("archetypes", &*ARCHETYPES.replace("|1||0|0||60", "|1||0|1||60")),
        ("weapons", WEAPONS),
        ("attacks", ATTACKS),
        ("fields", FIELDS),
        ("tickets", &tickets),
        ("difficulties", "Name|DamageScale\neasy|0.5\nhard|2"),
    ];
    baked(&sheets, "", "")
}

fn recorded(bytes: &[u8], target: usize, tables: &Tables) -> Encounter {
    let mut scene = Encounter::new("recorded");
    scene.player.health = 1e6;
    scene.recorded(Playtest::new("test.enr", bytes.into(), target, tables).unwrap())
}

fn played(encounter: &Encounter, tables: &Tables) -> Statistics {
    let runs = Runs { count: 1, ..Runs::usual(encounter) };
    Simulation::new(tables, encounter, runs).unwrap().statistics(|| {})
}

fn damage(bytes: &[u8], tables: &Tables) -> f64 {
    played(&recorded(bytes, 1, tables), tables).damage_taken
}

/// A game that records from its start, at 50 frames a second.
struct Game {
    director: Director,
    player: TargetId,
}

impl Game {
    fn new(tables: &Tables, settings: Settings) -> Self {
        let mut director = Director::new(tables, settings).unwrap();
        director.start_recording();
        Self { player: director.add_target([0.0; 3]).unwrap(), director }
    }

    fn spawn(&mut self, name: &str, muzzle: [f32; 3]) -> EnemyId {
        let id = self.director.tables().archetypes().find(name).unwrap();
        let id = self.director.spawn(id).unwrap();
        self.see(id, muzzle, self.player, true);
        id
    }

    fn see(&mut self, enemy: EnemyId, muzzle: [f32; 3], target: TargetId, sees: bool) {
        let seen = Observation::new(enemy, muzzle, Some(target)).with_sight(sees);
        self.director.observe(seen.with_on_screen(true)).unwrap();
    }

    fn pass(&mut self, seconds: f64) {
        for _ in 0..(seconds * 50.0).round() as u32 {
            self.director.step(Duration::from_millis(20));
        }
    }

    fn stop(mut self) -> Vec<u8> {
        self.director.stop_recording()
    }
}

#[test]
fn a_simulated_run_that_is_played_with_its_own_seed_gives_its_own_figures() {
    let tables = ticketed(60);
    let squad =
        [("rifleman", 3, 14.0), ("archer", 1, 12.0), ("thrower", 1, 20.0), ("charger", 1, 25.0)];
    let (mut deaths, mut wins, mut mercy) = (0, 0, 0.0);
    for seed in 0..24 {
        let mut staged = encounter(&tables, &squad).against(Movement::ALL[seed as usize % 3]);
        staged.enemy_movement = EnemyMovement::Advised;
        staged.hold_fire_radius = Some(0.5);
        staged.player.health = [70.0, 2000.0][seed as usize % 2];
        staged.player.regen_rate = 2.0;
        staged.player.damage_per_second = if seed % 4 < 2 { 30.0 } else { 0.0 };
        let runs = Runs { seed, fps: Some(60.0), ..runs(1, 30.0) };
        let simulation = Simulation::new(&tables, &staged, runs).unwrap();
        let (own, bytes) = (simulation.statistics(|| {}), simulation.record().unwrap());

        let again = staged.recorded(Playtest::new("", bytes.into(), 1, &tables).unwrap());
        let again = Simulation::new(&tables, &again, runs).unwrap().statistics(|| {});
        let counts = |result: &Statistics| {
            let each = result
                .enemies
                .iter()
                .map(|it| [it.shots, it.hits, it.attacks, it.attack_hits, it.share]);
            let whole =
                [result.damage_taken, result.hit_rate, result.peak_damage.max, result.survival];
            (Vec::from_iter(each), whole, result.deliberate_misses)
        };
        assert_eq!(counts(&again), counts(&own), "seed {seed}");
        assert!((again.duration - own.duration).abs() < 1e-3, "seed {seed}");
        assert_eq!(again.reported_damage.unwrap_or(0.0), own.damage_taken, "seed {seed}");
        deaths += u32::from(own.time_to_kill.median.is_some());
        wins += u32::from(own.time_to_clear.is_some());
        mercy += own.deliberate_misses.mercy;
    }
    assert!(deaths > 0 && wins > 0 && mercy > 0.0, "{deaths} {wins} {mercy}");
}

#[test]
fn todays_tables_decide_and_the_games_damage_is_counted_for_as_long_as_he_lives() {
    let mut game = Game::new(&tables(), Settings::new(1));
    game.spawn("marksman", [10.0, 0.0, 0.0]);
    for _ in 0..5 {
        game.pass(1.0);
        game.director.report_damage(game.player, 7.0).unwrap();
    }
    let bytes = game.stop();
    assert_eq!(damage(&bytes, &tables()), 100.0);
    assert_eq!(
        damage(&bytes, &tables_with("hitscan|600|1000|2|10", "hitscan|600|1000|2|13")),
        130.0
    );

    let (tables, figures) =
        (tables(), |it: Statistics| (it.time_to_kill.median, it.reported_damage));
    let mut frail = recorded(&bytes, 1, &tables);
    assert_eq!(figures(played(&frail, &tables)), (None, Some(35.0)));
    frail.player.health = 60.0;
    assert_eq!(figures(played(&frail, &tables)), (Some(3.15), Some(21.0)));
    frail.player.regen_rate = 10.0;
    assert_eq!(played(&frail, &tables).time_to_kill.median, Some(3.45));
    let short = Simulation::new(&tables, &frail, runs(1, 2.01)).unwrap().statistics(|| {});
    assert_eq!(
        (short.duration, short.damage_taken, short.reported_damage),
        (2.01, 50.0, Some(14.0))
    );
}

#[test]
fn mercy_answers_to_the_predicted_damage_and_not_to_the_games() {
    let mut game = Game::new(&ticketed(0), Settings::new(1));
    game.spawn("marksman", [10.0, 0.0, 0.0]);
    game.director.report_damage(game.player, 1000.0).unwrap();
    game.pass(5.0);
    let bytes = game.stop();
    assert_eq!([0, 30].map(|mercy| damage(&bytes, &ticketed(mercy))), [100.0, 30.0]);
}

#[test]
fn a_bullet_hurts_only_while_its_own_shooter_has_sight() {
    // Each looses one arrow at 0.75 s, which is half a second on its way.
    let (tables, places) = (tables(), [[10.0, 0.0, 0.0], [0.0, 0.0, 10.0], [-10.0, 0.0, 0.0]]);
    let mut game = Game::new(&tables, Settings::new(1));
    let [blinded, _, killed] = places.map(|place| game.spawn("archer", place));
    game.pass(0.9);
    game.see(blinded, places[0], game.player, false);
    game.director.despawn(killed).unwrap();
    game.pass(1.6);
    let result = played(&recorded(&game.stop(), 1, &tables), &tables);
    let counts = Vec::from_iter(result.enemies.iter().map(|it| (it.shots, it.hits)));
    assert_eq!(counts, [(1.0, 0.0), (1.0, 1.0), (1.0, 1.0)]);
}

/// The hits and the blasts that he takes when he steps aside from an arrow and a grenade, in a world
/// of this size whose forward, sideways and upward axes are given. His body is 1.8 m along `tall`.
fn sidestep(axes: [usize; 3], units: f32, tall: usize, step: [f32; 3]) -> [f64; 2] {
    let world = |metres: [f32; 3]| {
        [0, 1, 2].map(|axis| units * metres[axes.iter().position(|&it| it == axis).unwrap()])
    };
    let along = |axis, metres| world([0, 1, 2].map(|it| if it == axis { metres } else { 0.0 }));
    let settings = Settings::new(1).with_units_per_metre(units).with_up(along(2, 1.0));
    let (tables, shift) = (tables(), world([-500.0, 40.0, 7.0]));
    let mut game = Game::new(&tables, settings);
    let body = Body::capsule(0.3 * units, along(tall, 0.6)).unwrap();
    game.director.set_target_body(game.player, body).unwrap();
    game.spawn("archer", along(0, 10.0));
    game.spawn("thrower", along(0, -10.0));
    game.pass(0.9);
    game.director.shift_world(shift).unwrap();
    let place = [0, 1, 2].map(|axis| shift[axis] + world(step)[axis]);
    game.director.move_target(game.player, place).unwrap();
    game.pass(1.5);
    let result = played(&recorded(&game.stop(), 1, &tables), &tables);
    assert_eq!(result.enemies[0].distance, 10.0);
    [result.enemies[0].hits, result.enemies[1].attack_hits]
}

#[test]
fn any_way_may_be_up_in_any_unit_and_the_origin_may_shift() {
    for (axes, units) in [([0, 1, 2], 100.0), ([2, 0, 1], 1.0), ([1, 2, 0], 32.0)] {
        let hits = |step| sidestep(axes, units, 2, step);
        assert_eq!(hits([0.0, 0.2, 0.0]), [1.0, 1.0], "{axes:?}");
        assert_eq!(hits([0.0, 0.8, 0.0]), [0.0, 1.0], "{axes:?}");
        assert_eq!(hits([0.0, 0.0, 0.8]), [1.0, 1.0], "{axes:?}");
        assert_eq!(hits([0.0, 0.0, 1.0]), [0.0, 1.0], "{axes:?}");
        assert_eq!(hits([0.0, 2.5, 2.5]), [0.0, 0.0], "{axes:?}");
    }
    // In a 2D game that is seen from the side, he stands in the plane, and up points out of it.
    assert_eq!(sidestep([0, 1, 2], 100.0, 1, [0.0, 0.8, 0.0]), [1.0, 1.0]);
    assert_eq!(sidestep([0, 1, 2], 100.0, 1, [0.0, 1.0, 0.0]), [0.0, 1.0]);
}

#[test]
fn each_enemys_time_is_told_by_its_reason_from_its_spawn_to_its_death() {
    let tables = ticketed(0);
    let mut game = Game::new(&tables, Settings::new(1));
    let first = game.spawn("marksman", [10.0, 0.0, 0.0]);
    game.spawn("marksman", [20.0, 0.0, 0.0]);
    game.spawn("marksman", [200.0, 0.0, 0.0]);
    game.pass(2.0);
    game.director.despawn(first).unwrap();
    game.pass(0.5);
    // It takes the slot of the first.
    let late = game.spawn("marksman", [5.0, 0.0, 0.0]);
    game.see(late, [5.0, 0.0, 0.0], game.player, false);
    game.pass(0.5);
    let encounter = recorded(&game.stop(), 1, &tables);
    let enemies = played(&encounter, &tables).enemies;
    let is_about = |found: [f64; 4], wanted: [f64; 4]| {
        assert!((0..4).all(|at| (found[at] - wanted[at]).abs() < 0.03), "{found:?}");
    };
    let times = |activity| [0, 1, 2, 3].map(|at| enemies[at].times.of(activity));
    is_about([0, 1, 2, 3].map(|at| enemies[at].times.total()), [2.0, 3.0, 3.0, 0.5]);
    is_about(times(Activity::TooFar), [0.0, 0.0, 3.0, 0.0]);
    is_about(times(Activity::NoSight), [0.0, 0.0, 0.0, 0.5]);
    is_about(times(Activity::Attacking), [0.4, 0.4, 0.0, 0.0]);
    let waits = times(Activity::WaitingForTicket);
    assert!(waits[0] + waits[1] >= 0.39 && waits[2] + waits[3] == 0.0, "{waits:?}");

    let trace = Simulation::new(&tables, &encounter, runs(1, 60.0)).unwrap().trace().unwrap();
    let comings =
        trace.moments.iter().filter(|it| matches!(it.what, Happening::Spawned | Happening::Died));
    assert_eq!(
        Vec::from_iter(comings.map(|it| (it.enemy, it.time.as_millis()))),
        [(0, 2000), (3, 2500)]
    );
}

#[test]
fn a_lull_between_waves_is_no_win() {
    let tables = tables();
    let mut game = Game::new(&tables, Settings::new(1));
    for _ in 0..2 {
        let wave = game.spawn("marksman", [10.0, 0.0, 0.0]);
        game.pass(2.0);
        game.director.despawn(wave).unwrap();
        game.pass(40.0);
    }
    let result = played(&recorded(&game.stop(), 1, &tables), &tables);
    assert_eq!((result.damage_taken, result.duration), (100.0, 44.0));
}

#[test]
fn a_level_that_is_unloaded_is_no_win() {
    let tables = ticketed(60);
    let is_cleared = |leaves_at: Option<usize>| {
        let mut game = Game::new(&tables, Settings::new(1));
        let enemy = game.spawn("rifleman", [10.0, 0.0, 0.0]);
        game.pass(0.1);
        let mut calls = vec![Call::Despawn(enemy)];
        leaves_at.inspect(|&at| calls.insert(at, Call::RemoveTarget(game.player)));
        for call in calls {
            call.apply(&mut game.director).unwrap();
        }
        played(&recorded(&game.stop(), 1, &tables), &tables).time_to_clear.is_some()
    };
    assert_eq!([None, Some(0), Some(1)].map(is_cleared), [true, false, false]);
}

#[test]
fn a_recording_that_ends_with_its_last_enemy_is_won_whatever_is_in_flight() {
    let tables = tables();
    let mut game = Game::new(&tables, Settings::new(1));
    let archer = game.spawn("archer", [10.0, 0.0, 0.0]);
    game.pass(1.0);
    game.director.despawn(archer).unwrap();
    let result = played(&recorded(&game.stop(), 1, &tables), &tables);
    assert_eq!((result.enemies[0].shots, result.time_to_clear.unwrap().median), (1.0, Some(1.0)));
}

#[test]
fn the_figures_are_of_one_target_from_when_it_comes_until_it_goes() {
    let tables = ticketed(0);
    let mut game = Game::new(&tables, Settings::new(1));
    let enemy = game.spawn("marksman", [10.0, 0.0, 0.0]);
    game.pass(3.0);
    let second = game.director.add_target([0.0, 0.0, 5.0]).unwrap();
    game.see(enemy, [10.0, 0.0, 0.0], second, true);
    game.pass(4.0);
    game.director.remove_target(second).unwrap();
    game.pass(1.0);
    let bytes = game.stop();

    let [first, second] = [1, 2].map(|target| played(&recorded(&bytes, target, &tables), &tables));
    assert_eq!((first.damage_taken, first.hit_rate, first.duration), (50.0, 1.0, 8.0));
    assert!((first.enemies[0].times.of(Activity::OtherTarget) - 4.0).abs() < 1e-6);
    assert_eq!((second.damage_taken, second.duration), (100.0, 4.0));
    let refusal = Playtest::new("", bytes.into(), 3, &tables).unwrap_err();
    assert_eq!(refusal.0, "it has 2 targets, so there is no target 3");
}

#[test]
fn the_difficulty_is_the_games_unless_another_is_named() {
    let tables = ticketed(0);
    let [easy, hard] = ["easy", "hard"].map(|name| tables.difficulties().find(name));
    let mut game = Game::new(&tables, Settings::new(1).with_difficulty(easy));
    game.spawn("marksman", [10.0, 0.0, 0.0]);
    game.pass(2.0);
    game.director.set_difficulty(hard).unwrap();
    game.pass(2.0);
    let own = recorded(&game.stop(), 1, &tables);
    let on = |difficulty| played(&own.clone().on(difficulty), &tables).damage_taken;
    assert_eq!((own.difficulty, [easy, hard, None].map(on)), (easy, [125.0, 200.0, 100.0]));
}
