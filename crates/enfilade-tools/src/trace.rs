//! A run as JSON lines.

use std::time::Duration;

use enfilade_bake::words::decimal;
use enfilade_runtime::{EventKind, Interruption, Tables};
use enfilade_sim::{Happening, Moment, Trace};
use schemars::JsonSchema;
use serde::Serialize;

/// One line of the file that `sim --trace` writes.
#[derive(Serialize, JsonSchema)]
pub struct TraceLine<'a> {
    /// Seconds from the start.
    t: f64,
    #[serde(flatten)]
    event: Event<'a>,
    /// Its position among the encounter's enemies. Null for what the player does.
    enemy: Option<usize>,
    /// Why a burst or an attack ended early, such as `lost_sight` or `empty_magazine`.
    #[serde(skip_serializing_if = "Option::is_none")]
    cut_short: Option<&'static str>,
}

#[derive(Serialize, JsonSchema)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Event<'a> {
    TicketGranted {
        pool: &'a str,
    },
    TicketReleased {
        pool: &'a str,
    },
    WindupStarted {
        seconds: f64,
    },
    ReloadStarted {
        seconds: f64,
    },
    /// One pellet. A null speed is hitscan, and a miss is one on purpose. A null weapon is the
    /// reference rifle.
    Shot {
        origin: [f64; 3],
        aim: [f64; 3],
        direction: [f64; 3],
        speed: Option<f64>,
        miss: bool,
        weapon: Option<&'a str>,
    },
    Hit {
        damage: f64,
    },
    BurstEnded,
    AttackStarted {
        attack: &'a str,
    },
    /// It lands at this point after so many seconds, whatever becomes of the thrower.
    AttackThrown {
        attack: &'a str,
        point: [f64; 3],
        seconds: f64,
    },
    AttackLanded {
        attack: &'a str,
        damage: f64,
        hit: bool,
    },
    AttackEnded {
        attack: &'a str,
    },
    Fallback {
        task: &'a str,
    },
    /// In a recording, an enemy who comes after the start.
    Spawned,
    /// The encounter adds it as the enemy spawns, or a recording at any time.
    ModifierAdded {
        modifier: &'a str,
    },
    ModifierEnded {
        modifier: &'a str,
    },
    Died,
    CoverTaken,
    CoverLeft,
}

/// The file that `sim --trace` writes.
pub fn lines(trace: &Trace, tables: &Tables) -> String {
    let lines = trace
        .moments
        .iter()
        .filter_map(|moment| serde_json::to_string(&line(moment, tables)?).ok());
    lines.map(|line| line + "\n").collect()
}

/// A moment's line, if it has one.
pub fn line<'a>(moment: &'a Moment, tables: &'a Tables) -> Option<TraceLine<'a>> {
    Some(TraceLine {
        t: seconds(moment.time),
        event: event(&moment.what, moment.reached_him, tables)?,
        enemy: (!matches!(moment.what, Happening::Cover(_))).then_some(moment.enemy),
        cut_short: moment.cut_short.map(Interruption::name),
    })
}

fn event<'a>(what: &'a Happening, hit: bool, tables: &'a Tables) -> Option<Event<'a>> {
    let (pool, attack) = (|id| tables.pools().name(id), |id| tables.attacks().name(id));
    let modifier = |id| tables.modifiers().name(id);
    Some(match what {
        Happening::Hit { damage, .. } => Event::Hit { damage: decimal(*damage) },
        Happening::Modified(id) => Event::ModifierAdded { modifier: modifier(*id) },
        Happening::Spawned => Event::Spawned,
        Happening::Died => Event::Died,
        Happening::Cover(true) => Event::CoverTaken,
        Happening::Cover(false) => Event::CoverLeft,
        Happening::Event(kind) => match kind {
            EventKind::TicketGranted { pool: id, .. } => Event::TicketGranted { pool: pool(*id) },
            EventKind::TicketReleased(id) => Event::TicketReleased { pool: pool(*id) },
            EventKind::Shot(shot) => {
                let [origin, aim, direction] =
                    [shot.origin, shot.aim, shot.direction].map(|vector| vector.map(decimal));
                let (speed, miss) = (shot.speed.map(decimal), shot.miss);
                let weapon = shot.weapon.map(|id| tables.weapons().name(id));
                Event::Shot { origin, aim, direction, speed, miss, weapon }
            }
            EventKind::ReloadStarted(time) => Event::ReloadStarted { seconds: seconds(*time) },
            EventKind::WindupStarted(time) => Event::WindupStarted { seconds: seconds(*time) },
            EventKind::BurstEnded => Event::BurstEnded,
            EventKind::AttackStarted(id) => Event::AttackStarted { attack: attack(*id) },
            EventKind::AttackLanded { attack: id, damage, .. } => {
                Event::AttackLanded { attack: attack(*id), damage: decimal(*damage), hit }
            }
            EventKind::AttackThrown { attack: id, point, fuse, .. } => Event::AttackThrown {
                attack: attack(*id),
                point: point.map(decimal),
                seconds: seconds(*fuse),
            },
            EventKind::ModifierEnded(id) => Event::ModifierEnded { modifier: modifier(*id) },
            EventKind::AttackEnded(id) => Event::AttackEnded { attack: attack(*id) },
            EventKind::Fallback(task) => Event::Fallback { task },
            // It shows in where the shots come from, if the enemies heed it at all.
            EventKind::Advice(_) => return None,
            new => unreachable!("{new:?} has no line in the trace"),
        },
    })
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

#[test]
fn every_kind_of_event_but_advice_has_the_runtimes_name() {
    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = Tables::load(&baked).unwrap();
    for kind in enfilade_runtime::variants::events().into_iter().map(|event| event.kind) {
        match event(&Happening::Event(kind.clone()), false, &tables) {
            Some(event) => assert_eq!(serde_json::to_value(event).unwrap()["event"], kind.name()),
            None => assert!(matches!(kind, EventKind::Advice(_)), "{kind:?}"),
        }
    }
}
