//! A run as JSON lines.

use enfilade_bake::words::decimal;
use enfilade_runtime::{EventKind, Interruption, Tables};
use enfilade_sim::{Happening, Moment, Trace};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
struct Line {
    t: f64,
    event: &'static str,
    enemy: Option<usize>,
    #[serde(flatten)]
    details: Value,
}

pub(super) fn lines(trace: &Trace, tables: &Tables) -> String {
    let lines = trace
        .moments
        .iter()
        .filter_map(|moment| serde_json::to_string(&line(moment, tables)?).ok());
    lines.map(|line| line + "\n").collect()
}

fn line(moment: &Moment, tables: &Tables) -> Option<Line> {
    let (event, mut details) = describe(&moment.what, tables)?;
    if let Happening::Event(EventKind::AttackLanded { .. }) = moment.what {
        details["hit"] = moment.reached_him.into();
    }
    if let Some(why) = moment.cut_short {
        details["cut_short"] = interruption(why).into();
    }
    let enemy = (!matches!(moment.what, Happening::Cover(_))).then_some(moment.enemy);
    Some(Line { t: moment.time.as_micros() as f64 / 1e6, event, enemy, details })
}

fn describe(what: &Happening, tables: &Tables) -> Option<(&'static str, Value)> {
    let (pool, attack) = (|id| tables.pools().name(id), |id| tables.attacks().name(id));
    Some(match what {
        Happening::Hit { damage, .. } => ("hit", json!({"damage": decimal(*damage)})),
        Happening::Died => ("died", json!({})),
        Happening::Cover(true) => ("cover_taken", json!({})),
        Happening::Cover(false) => ("cover_left", json!({})),
        Happening::Event(kind) => match kind {
            EventKind::TicketGranted { pool: id, .. } => {
                ("ticket_granted", json!({"pool": pool(*id)}))
            }
            EventKind::TicketReleased(id) => ("ticket_released", json!({"pool": pool(*id)})),
            EventKind::Shot(shot) => {
                let [origin, aim, direction] =
                    [shot.origin, shot.aim, shot.direction].map(|it| it.map(decimal));
                (
                    "shot",
                    json!({"origin": origin, "aim": aim, "direction": direction, "speed": shot.speed.map(decimal), "miss": shot.miss}),
                )
            }
            EventKind::ReloadStarted(duration) => {
                ("reload_started", json!({"seconds": duration.as_micros() as f64 / 1e6}))
            }
            EventKind::WindupStarted(duration) => {
                ("windup_started", json!({"seconds": duration.as_micros() as f64 / 1e6}))
            }
            EventKind::BurstEnded => ("burst_ended", json!({})),
            EventKind::AttackStarted(id) => ("attack_started", json!({"attack": attack(*id)})),
            EventKind::AttackLanded { attack: id, damage, .. } => {
                ("attack_landed", json!({"attack": attack(*id), "damage": decimal(*damage)}))
            }
            EventKind::AttackEnded(id) => ("attack_ended", json!({"attack": attack(*id)})),
            EventKind::Fallback(task) => ("fallback", json!({"task": &**task})),
            // It shows in where the shots come from, if the enemies heed it at all.
            EventKind::Advice(_) => return None,
            new => unreachable!("{new:?} has no line in the trace"),
        },
    })
}

fn interruption(why: Interruption) -> &'static str {
    match why {
        Interruption::LostSight => "lost_sight",
        Interruption::OutOfRange => "out_of_range",
        Interruption::Busy => "busy",
        Interruption::TargetChanged => "target_changed",
        Interruption::EmptyMagazine => "empty_magazine",
        Interruption::Reloaded => "reloaded",
        Interruption::Ordered => "ordered",
        Interruption::Refitted => "refitted",
        Interruption::Despawned => "died",
        new => unreachable!("{new:?} has no name in the trace"),
    }
}

#[test]
fn every_interruption_has_a_name_of_its_own() {
    let all = enfilade_runtime::variants::interruptions();
    let names = std::collections::HashSet::<&str>::from_iter(all.iter().copied().map(interruption));
    assert_eq!(names.len(), all.len());
}

#[test]
fn every_kind_of_event_but_advice_has_a_name_of_its_own() {
    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let (tables, mut names) = (Tables::load(&baked).unwrap(), std::collections::HashSet::new());
    for event in enfilade_runtime::variants::events() {
        match describe(&Happening::Event(event.kind.clone()), &tables) {
            Some((name, _)) => assert!(names.insert(name), "two kinds are called {name}"),
            None => assert!(matches!(event.kind, EventKind::Advice(_)), "{event:?}"),
        }
    }
}
