//! Random fights, checked by a referee who sees only observations and events.

use std::collections::BTreeMap;
use std::time::Duration;

use enfilade_runtime::{
    Director, EnemyId, Event, EventKind, Observation, Random, Settings, Tables, TargetId,
};

use crate::scene::{tables, tables_with};

const KINDS: [&str; 8] =
    ["rifleman", "sniper", "shotgunner", "heavy", "boss", "duellist", "grenadier", "dog"];

/// The game's side of a random fight. Two with one seed make the same calls.
#[derive(Clone)]
struct Game {
    random: Random,
    versions: [Tables; 2],
    players: Vec<TargetId>,
    seen: Vec<Observation>,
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
        match self.below(60) {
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
                    .for_each(|it| it.target = it.target.filter(|&target| target != gone));
            }
            24 => {
                let velocity = (self.below(2) == 0).then_some([0.0, 1.0, 0.0]);
                director.set_target_velocity(self.players[player], velocity).unwrap();
            }
            _ => director
                .move_target(self.players[player], [0.0, self.random.fraction(), 0.0])
                .unwrap(),
        }
        director.observe_all(&self.seen).unwrap();
        Duration::from_micros([0, 1, 16_667, 50_000, 250_000, 333_333, 1_700_000][self.below(7)])
    }
}

fn versions() -> [Tables; 2] {
    let edits = [
        ("fire|2\n", "fire|3|0.3\nextra|1\n"),
        ("600|30", "450|4"),
        ("grenade|grenade|8", "grenade|melee|8"),
    ];
    [tables(), tables_with(&edits)]
}

#[derive(Default)]
struct Referee {
    /// The pool, with the target if it is per target, and the cost of each ticket that is out.
    held: BTreeMap<EnemyId, ((String, Option<TargetId>), u32)>,
    /// The target, since when it has been seen, and since when not.
    sight: BTreeMap<EnemyId, (Option<TargetId>, Duration, Option<Duration>)>,
    last: Duration,
    shots: usize,
}

impl Referee {
    const GRACE: Duration = Duration::from_millis(250);

    fn watch(&mut self, seen: &[Observation], now: Duration) {
        for it in seen {
            let (target, since, lost) = self.sight.entry(it.enemy).or_insert((None, now, None));
            if *target != it.target || lost.is_some_and(|lost| now >= lost + Self::GRACE) {
                (*target, *since, *lost) = (it.target, now, None);
            }
            *lost = if it.sees_target { None } else { lost.or(Some(now)) };
        }
    }

    fn judge(&mut self, event: &Event, director: &Director) {
        assert!(event.time >= std::mem::replace(&mut self.last, event.time));
        let (tables, difficulty) = (director.tables(), director.settings().difficulty);
        let difficulty = difficulty.and_then(|id| tables.difficulties().get(id));
        let archetype = || {
            let row =
                tables.archetypes().get(director.status(event.enemy).unwrap().archetype).unwrap();
            difficulty.map_or(row.clone(), |it| row.under(it))
        };
        match event.kind {
            EventKind::TicketGranted { pool: id, .. } => {
                let (pool, row) = (tables.pools().get(id).unwrap(), archetype());
                let key =
                    (tables.pools().name(id).into(), event.target.filter(|_| pool.per_target));
                let cost = if row.ticket_pool == id { row.ticket_cost } else { 1 };
                assert!(
                    self.held.insert(event.enemy, (key.clone(), cost)).is_none(),
                    "two tickets"
                );
                let out: u32 = self.held.values().filter(|it| it.0 == key).map(|it| it.1).sum();
                assert!(
                    cost == 0
                        || out
                            <= difficulty.and_then(|it| it.tickets_of(id)).unwrap_or(pool.tickets)
                );
                let recognition =
                    Duration::from_micros((row.enemy_recognition_time * 1e6).round() as u64);
                assert!(
                    event.time >= self.sight[&event.enemy].1 + recognition,
                    "before recognition"
                );
            }
            EventKind::TicketReleased(_) => assert!(self.held.remove(&event.enemy).is_some()),
            EventKind::Shot(_) | EventKind::AttackStarted(_) | EventKind::AttackLanded { .. } => {
                assert!(self.held.contains_key(&event.enemy), "no ticket");
                assert!(
                    self.sight[&event.enemy].2.is_none_or(|lost| event.time < lost + Self::GRACE)
                );
                self.shots += 1;
            }
            _ => {}
        }
    }

    fn step(&mut self, director: &mut Director, seen: &[Observation], length: Duration) {
        if !length.is_zero() {
            self.watch(seen, director.now());
        }
        assert_eq!(director.validate(), Ok(()));
        director.step(length);
        assert_eq!(director.validate(), Ok(()));
        director.events().iter().for_each(|event| self.judge(event, director));
        let holders =
            director.enemies().filter(|&id| director.status(id).unwrap().ticket.is_some());
        assert_eq!(holders.count(), self.held.len(), "a ticket leaked");
    }
}

#[test]
fn the_rules_hold_whatever_the_game_does() {
    let versions = versions();
    for seed in 0..40 {
        let ((mut game, mut director), mut referee) =
            (Game::new(seed, &versions), Referee::default());
        for _ in 0..1000 {
            let length = game.meddle(&mut director);
            referee.step(&mut director, &game.seen, length);
        }
        assert!(referee.shots > 200, "seed {seed}");

        // Once all can attack, all do: nobody starves, and no ticket has been lost.
        director.set_difficulty(None).unwrap();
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
                events.any(|it| it.enemy == seen.enemy && crate::scene::granted(&it.kind)),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn a_restored_or_cloned_fight_goes_on_bit_for_bit() {
    let versions = versions();
    for seed in 0..12 {
        let (mut game, mut director) = Game::new(seed, &versions);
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
        }
        assert_eq!(director.save(), twin.save());
    }
}
