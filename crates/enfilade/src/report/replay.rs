//! The first run of an encounter, as the timeline and the replay need it.

use enfilade_runtime::tables::PoolId;
use enfilade_runtime::{EventKind, Shot, Tables};
use enfilade_sim::{Encounter, Happening, Runs, Simulation, pace};
use serde_json::{Value, json};

use super::{Refusal, budget, pattern, rounded};

const SECONDS: f64 = 30.0;
/// Samples of the player's path in a second.
const PATH_RATE: f64 = 20.0;

/// What the replay draws of a moment.
enum Mark {
    Grant(PoolId),
    Release,
    Shot(Shot),
    Harm(f32),
}

fn mark(what: &Happening) -> Option<Mark> {
    match what {
        Happening::Hit { damage, .. } => Some(Mark::Harm(*damage)),
        Happening::Died | Happening::Cover(_) => None,
        Happening::Event(kind) => match kind {
            EventKind::TicketGranted { pool, .. } => Some(Mark::Grant(*pool)),
            EventKind::TicketReleased(_) => Some(Mark::Release),
            EventKind::Shot(shot) => Some(Mark::Shot(*shot)),
            EventKind::AttackLanded { damage, .. } => Some(Mark::Harm(*damage)),
            EventKind::ReloadStarted(_)
            | EventKind::AttackStarted(_)
            | EventKind::AttackEnded(_)
            | EventKind::WindupStarted(_)
            | EventKind::BurstEnded
            | EventKind::Fallback(_)
            | EventKind::Advice(_) => None,
            new => unreachable!("{new:?} is neither drawn nor left out"),
        },
    }
}

pub(super) fn encounter(tables: &Tables, encounter: &Encounter) -> Result<Value, Refusal> {
    let count: u64 = encounter.groups.iter().map(|it| u64::from(it.count)).sum();
    if count > budget::ENEMIES {
        return Err(
            format!("it has {count} enemies, and a replay holds {}", budget::ENEMIES).into()
        );
    }
    let cast =
        Vec::from_iter(encounter.groups.iter().flat_map(|it| (0..it.count).map(|_| it.archetype)));
    let rows = || cast.iter().filter_map(|&id| tables.archetypes().get(id));
    if rows().any(|row| pace(tables, row) > budget::PACE) {
        return Err(format!(
            "an enemy can make more than {} pellets and attacks a second",
            budget::PACE
        )
        .into());
    }
    let mut runs = Runs::default();
    (runs.count, runs.seconds) = (1, SECONDS);
    let trace = Simulation::new(tables, encounter, runs)?.trace()?;
    let end = trace
        .moments
        .get(budget::MOMENTS)
        .map_or(SECONDS, |it| it.time.as_secs_f64().clamp(0.001, SECONDS));

    let hits = pattern::hits(&trace);
    let (mut tickets, mut shots, mut harm) = (Vec::new(), Vec::new(), Vec::new());
    let mut held = vec![None; cast.len()];
    for (at, moment) in trace.moments.iter().enumerate().take(budget::MOMENTS) {
        let (time, enemy) = (rounded(moment.time.as_secs_f64()), moment.enemy);
        match mark(&moment.what) {
            Some(Mark::Grant(pool)) => {
                held[enemy] = Some(tickets.len());
                let pool = tables.pools().name(pool);
                tickets.push(json!({ "enemy": enemy, "pool": pool, "from": time, "to": end }));
            }
            Some(Mark::Release) => {
                if let Some(ticket) = held[enemy].take() {
                    tickets[ticket]["to"] = time.into();
                }
            }
            Some(Mark::Shot(shot)) => {
                let ([x, y, _], [dx, dy, _]) =
                    (shot.origin.map(rounded), shot.direction.map(rounded));
                let speed = shot.speed.map_or(0.0, rounded);
                shots.push(json!([time, enemy, x, y, dx, dy, speed, u8::from(hits.contains(&at))]));
            }
            Some(Mark::Harm(damage)) => harm.push(json!([time, enemy, rounded(damage)])),
            None => {}
        }
    }
    let ground = |[x, y, _]: [f32; 3]| [rounded(x), rounded(y)];
    let path = (0..=(end * PATH_RATE) as u32 + 1)
        .map(|it| ground(trace.player_at(f64::from(it) / PATH_RATE)));
    let enemies = cast.iter().zip(&trace.offsets).map(
        |(&id, &offset)| json!({ "name": tables.archetypes().name(id), "offset": ground(offset) }),
    );
    Ok(json!({
        "difficulty": encounter.difficulty.map(|id| tables.difficulties().name(id)),
        "movement": encounter.player.movement.name(),
        "health": rounded(encounter.player.health),
        "has_reference_rifle": rows().any(|row| row.has_gun() && row.weapon.is_none()),
        "end": end,
        "is_cut": trace.moments.len() > budget::MOMENTS,
        "kill": trace.kill.map(rounded),
        "enemies": Vec::from_iter(enemies),
        "path": Vec::from_iter(path),
        "path_rate": PATH_RATE,
        "tickets": tickets,
        "shots": shots,
        "harm": harm,
    }))
}

#[test]
fn every_kind_of_event_is_drawn_or_left_out() {
    let events = enfilade_runtime::variants::events().into_iter();
    let marks = Vec::from_iter(events.filter_map(|it| mark(&Happening::Event(it.kind))));
    assert!(matches!(marks[..], [Mark::Grant(_), Mark::Release, Mark::Shot(_), Mark::Harm(_)]));
}
