//! Random fights, checked by a referee who sees only observations and events.

use std::time::Duration;

use enfilade_runtime::{
    Arms, Body, Director, EnemyId, Observation, Random, Recording, Settings, Tables, TargetId,
};

use enfilade_runtime::tables::Weapon;

use crate::referee::Referee;
use crate::scene::{LEVERS, tables, tables_set, tables_with};

const KINDS: [&str; 9] = [
    "officer",
    "rifleman",
    "sniper",
    "shotgunner",
    "heavy",
    "boss",
    "duellist",
    "grenadier",
    "dog",
];

/// The game's side of a random fight. Two with one seed make the same calls.
#[derive(Clone)]
struct Game {
    random: Random,
    versions: [Tables; 2],
    players: Vec<TargetId>,
    seen: Vec<Observation>,
    /// Who was given an order by the last change.
    ordered: Option<EnemyId>,
}

impl Game {
    fn new(seed: u64, versions: &[Tables; 2]) -> (Self, Director) {
        let mut director = Director::new(&versions[0], Settings::new(seed)).unwrap();
        let players = vec![
            director.add_target([0.0; 3]).unwrap(),
            director.add_target([0.5, 0.0, 0.0]).unwrap(),
        ];
        (
            Self {
                random: Random::new(seed),
                versions: versions.clone(),
                players,
                seen: Vec::new(),
                ordered: None,
            },
            director,
        )
    }

    fn below(&mut self, limit: usize) -> usize {
        (self.random.fraction() * limit as f32) as usize
    }

    /// Makes one random change, observes everyone, and gives the length of the next step.
    fn meddle(&mut self, director: &mut Director) -> Duration {
        let (who, tables) = (self.below(self.seen.len()), director.tables().clone());
        let kind = tables.archetypes().find(KINDS[self.below(KINDS.len())]).unwrap();
        let place = [[1.0, 2.2, 10.0, 16.0, 19.0, 21.0, 50.0][self.below(7)], 0.0, 0.0];
        let player = self.below(2);
        self.ordered = None;
        match self.below(80) {
            0..5 if self.seen.len() < 14 => {
                self.seen.push(Observation::new(
                    director.spawn(kind).unwrap(),
                    place,
                    Some(self.players[player]),
                ));
            }
            _ if self.seen.is_empty() => {}
            5..7 => director.despawn(self.seen.remove(who).enemy).unwrap(),
            7..13 => self.seen[who].sees_target = self.below(3) > 0,
            13..15 => self.seen[who].busy = self.below(4) == 0,
            15..17 => self.seen[who].target = Some(self.players[player]),
            17..20 => self.seen[who].muzzle = place,
            20 => director.set_tables(&self.versions[player]).unwrap(),
            21 => director.set_difficulty(tables.difficulties().id_at(self.below(6))).unwrap(),
            22 => director.set_archetype(self.seen[who].enemy, kind).unwrap(),
            23 if self.below(5) == 0 => {
                director.remove_target(self.players[player]).unwrap();
                let gone = std::mem::replace(
                    &mut self.players[player],
                    director.add_target([0.0; 3]).unwrap(),
                );
                self.seen
                    .iter_mut()
                    .for_each(|seen| seen.target = seen.target.filter(|&target| target != gone));
            }
            24 => {
                let velocity = (self.below(2) == 0).then_some([0.0, 1.0, 0.0]);
                director.set_target_velocity(self.players[player], velocity).unwrap();
            }
            25..31 => director.report_damage(self.players[player], 12.0).unwrap(),
            31 => {
                let body = Body::capsule(0.3, [0.0, 0.6, 0.0]).unwrap();
                director.set_target_body(self.players[player], body).unwrap();
            }
            32..34 => {
                let enemy = self.seen[who].enemy;
                let order = match tables.attacks().id_at(self.below(5)) {
                    Some(attack) => director.order_attack(enemy, attack),
                    None => director.order_burst(enemy),
                };
                self.ordered = order.ok().map(|()| enemy);
            }
            34 => director.reload(self.seen[who].enemy).unwrap(),
            35 => director.refill(self.seen[who].enemy).unwrap(),
            36..38 => {
                let length = [Duration::from_secs(1), Duration::MAX][self.below(2)];
                director.prolong_windup(self.seen[who].enemy, length).unwrap();
            }
            38 => self.seen[who].on_screen ^= true,
            39..42 => self.seen[who].hold_fire = self.below(3) == 0,
            42..45 => {
                let modifier = tables.modifiers().id_at(self.below(3)).unwrap();
                director.add_modifier(self.seen[who].enemy, modifier).unwrap();
            }
            45 => {
                let modifier = tables.modifiers().id_at(self.below(3)).unwrap();
                director.remove_modifier(self.seen[who].enemy, modifier).unwrap();
            }
            46 => director.teleport_target(self.players[player], [0.0, 0.0, 0.5]).unwrap(),
            47 => director.shift_world([0.0, 0.0, self.random.fraction() - 0.5]).unwrap(),
            48 if self.below(4) == 0 => {
                let arms = match tables.weapons().id_at(self.below(6)) {
                    Some(weapon) => Arms::Row(weapon),
                    None => Arms::Custom(Weapon::new(2.0, None, 500.0, 7, 1.0, 8.0)),
                };
                director.set_arms(self.seen[who].enemy, arms).unwrap();
            }
            49 => self.seen[who].spread_scale = self.random.fraction(),
            _ => director
                .move_target(self.players[player], [0.0, self.random.fraction(), 0.0])
                .unwrap(),
        }
        director.observe_all(&self.seen).unwrap();
        Duration::from_micros([0, 1, 16_667, 50_000, 250_000, 333_333, 1_700_000][self.below(7)])
    }
}

/// The tables that a fight swaps between: with no lever, with all, or one of each.
fn versions(seed: u64) -> [Tables; 2] {
    let edits = [
        ("fire|2\n", "fire|3|0.3\nextra|1\n"),
        ("600|30", "450|4"),
        ("grenade|grenade|8", "grenade|melee|8"),
    ];
    let retuned = [&LEVERS[..], &["weapons.rifle.magazine_size=4", "rifleman.suppress_time=0.5"]];
    match seed % 3 {
        0 => [tables(), tables_with(&edits)],
        1 => [tables_set(&LEVERS), tables_set(&retuned.concat())],
        _ => [tables_set(&LEVERS), tables_with(&edits)],
    }
}

#[test]
fn the_rules_hold_whatever_the_game_does() {
    let versions = [0, 1, 2].map(versions);
    for seed in 0..40 {
        let ((mut game, mut director), mut referee) =
            (Game::new(seed, &versions[seed as usize % 3]), Referee::default());
        for _ in 0..1000 {
            let length = game.meddle(&mut director);
            referee.orders.extend(game.ordered.map(|enemy| (enemy, director.now())));
            referee.step(&mut director, &game.seen, length);
        }
        assert!(referee.shots > 200, "seed {seed}");

        // Once all can attack, all do: nobody starves, and no ticket has been lost.
        director.set_difficulty(None).unwrap();
        game.players.iter().for_each(|&id| director.move_target(id, [0.0; 3]).unwrap());
        for seen in &mut game.seen {
            let is_dog =
                director.tables().archetypes().name(director.status(seen.enemy).unwrap().archetype)
                    == "dog";
            *seen = Observation::new(
                seen.enemy,
                [if is_dog { 1.0 } else { 18.0 }, 0.0, 0.0],
                Some(game.players[0]),
            );
        }
        director.observe_all(&game.seen).unwrap();
        referee.step(&mut director, &game.seen, Duration::from_secs(120));
        for seen in &game.seen {
            let mut events = director.events().iter();
            assert!(
                events.any(|event| event.enemy == seen.enemy && crate::scene::granted(&event.kind)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_restored_or_cloned_fight_goes_on_bit_for_bit() {
    let versions = [0, 1, 2].map(versions);
    for seed in 0..24 {
        let (mut game, mut director) = Game::new(seed, &versions[seed as usize % 3]);
        let (mut twin_game, mut twin) = (game.clone(), director.clone());
        for frame in 0..600 {
            let length = game.meddle(&mut director);
            twin_game.meddle(&mut twin);
            // Between the calls and the step, when the most is pending.
            twin = if frame % 3 == 0 {
                Director::restore(&twin.save(), twin.tables()).unwrap()
            } else {
                twin.clone()
            };
            assert_eq!(director.step(length), twin.step(length), "seed {seed}, frame {frame}");
            assert!(director.enemies().all(|id| director.aim_point(id) == twin.aim_point(id)));
        }
        assert_eq!(director.save(), twin.save());
    }
}

#[test]
fn a_recording_gives_the_games_events_bit_for_bit_from_wherever_it_starts() {
    let versions = [tables(), tables_set(&LEVERS)].map(|tables| [tables.clone(), tables]);
    for seed in 0..24 {
        let (mut game, mut director) = Game::new(seed, &versions[seed as usize % 2]);
        let (mut events, mut bytes) = (Vec::new(), Vec::new());
        for frame in 0..1000 {
            let length = game.meddle(&mut director);
            if frame == seed * 10 {
                director.start_recording();
                events.clear();
            }
            events.extend_from_slice(director.step(length));
            if frame % 77 == 0 {
                bytes.extend(director.take_recording());
            }
        }
        bytes.extend(director.stop_recording());
        let recording = Recording::load(&bytes, director.tables()).unwrap();
        let (mut again, mut replayed) = (recording.director(None), Vec::new());
        for call in recording.calls() {
            replayed.extend_from_slice(call.apply(&mut again).unwrap());
        }
        assert!(replayed == events && !recording.is_cut_short(), "seed {seed}");
        assert!(again.save() == director.save(), "seed {seed}");
    }
}
