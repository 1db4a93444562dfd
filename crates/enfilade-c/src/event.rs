//! What a step gives back.

use enfilade_runtime::tables::{AttackId, PoolId};
use enfilade_runtime::{Advice, Event, EventKind, Tables, TargetId};

use crate::arguments::*;
use crate::director::{DIRECTORS, DirectorWithTasks, EnfDirector};
use crate::error::*;
use crate::interruption::{ENF_INTERRUPTION_NONE, EnfInterruption, interruption};
use crate::keys::{EnfKey, key_of};
use crate::observe::EnfTarget;
use crate::roster::EnfEnemy;
use crate::structs::*;
use crate::tasks::Tasks;

/// What an enemy does. Each kind names the fields of `EnfEvent` that it sets.
///
/// One of `ENF_EVENT_*`.
pub type EnfEventKind = u32;
/// It has `tickets` of the pool `row`, after a wait of `duration`.
pub const ENF_EVENT_TICKET_GRANTED: EnfEventKind = 0;
/// Its ticket of the pool `row` is back: `cut_short`.
pub const ENF_EVENT_TICKET_RELEASED: EnfEventKind = 1;
/// It fires one pellet: `origin`, `aim`, `direction`, `speed`, `damage`, `bullet`, `pellet`,
/// `miss` and `weapon`.
pub const ENF_EVENT_SHOT: EnfEventKind = 2;
/// It reloads, and its magazine will be full after `duration`.
pub const ENF_EVENT_RELOAD_STARTED: EnfEventKind = 3;
/// It starts the windup of the attack `row`.
pub const ENF_EVENT_ATTACK_STARTED: EnfEventKind = 4;
/// The attack `row` lands: `damage`, `point` and `blast_radius`. After a fuse, its enemy may be gone.
pub const ENF_EVENT_ATTACK_LANDED: EnfEventKind = 5;
/// The attack `row` is over. If it was `cut_short`, it may not have landed.
pub const ENF_EVENT_ATTACK_ENDED: EnfEventKind = 6;
/// It was denied a ticket, and should do `task` meanwhile.
pub const ENF_EVENT_FALLBACK: EnfEventKind = 7;
/// It should move as `advice` says from now on.
pub const ENF_EVENT_ADVICE: EnfEventKind = 8;
/// It warns of a burst, whose first shot comes after `duration`.
pub const ENF_EVENT_WINDUP_STARTED: EnfEventKind = 9;
/// A burst that had no ticket (an ordered one, or fallback fire) is over: `cut_short`.
pub const ENF_EVENT_BURST_ENDED: EnfEventKind = 10;
/// It throws the attack `row`, which will land at `point` after its fuse, `duration`.
pub const ENF_EVENT_ATTACK_THROWN: EnfEventKind = 11;
/// The time of its modifier `row` has run out.
pub const ENF_EVENT_MODIFIER_ENDED: EnfEventKind = 12;

/// How an enemy should move.
///
/// One of `ENF_ADVICE_*`.
pub type EnfAdvice = u32;
/// It is within its distances, or has no target.
pub const ENF_ADVICE_HOLD: EnfAdvice = 0;
/// It is too far from its target.
pub const ENF_ADVICE_ADVANCE: EnfAdvice = 1;
/// It is too near its target.
pub const ENF_ADVICE_RETREAT: EnfAdvice = 2;

/// Something that an enemy does. The fields that its kind does not set are 0, or `ENF_NONE`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EnfEvent {
    /// `sizeof(EnfEvent)`.
    pub size: u32,
    /// What it does.
    pub kind: EnfEventKind,
    /// When it fell due, from the start of the fight. It may be anywhere in the step.
    pub time: f64,
    /// Who does it.
    pub enemy: EnfEnemy,
    /// That enemy's target, or 0.
    pub target: EnfTarget,
    /// How long the wait was, or the reload, the windup or the fuse will be.
    pub duration: f64,
    /// A row of Tickets, Attacks or Modifiers; `ENF_NONE` if the tables that were swapped in lack it.
    pub row: u32,
    /// The number of the fallback task.
    pub task: u32,
    /// How it should move.
    pub advice: EnfAdvice,
    /// How many tickets it took.
    pub tickets: u32,
    /// The muzzle.
    pub origin: EnfVec3,
    /// The point aimed at, after lag and lead and before spread.
    pub aim: EnfVec3,
    /// The way that the pellet goes, of length 1.
    pub direction: EnfVec3,
    /// The pellet's speed in the game's units, or 0 for hitscan.
    pub speed: f32,
    /// The damage, under the difficulty.
    pub damage: f32,
    /// Which shot of its burst it is in, from 0.
    pub bullet: u32,
    /// Which pellet of its shot it is, from 0.
    pub pellet: u32,
    /// The key of `row`, or `ENF_NONE` if the game has made none.
    pub row_key: EnfKey,
    /// The key of `task`, or `ENF_NONE` if the game has made none.
    pub task_key: EnfKey,
    /// Why the burst or the attack ended early, if it did.
    pub cut_short: EnfInterruption,
    /// A flag: the pellet misses on purpose, and its damage is 0.
    pub miss: u32,
    /// Where it had last seen its target when the attack started or, with a fuse, was thrown.
    pub point: EnfVec3,
    /// The attack hurts only this near to `point`, in the game's units; with 0, anywhere.
    pub blast_radius: f32,
    /// The row of the weapon that fired it, or `ENF_NONE` for one of the game's own.
    pub weapon: u32,
    /// The key of `weapon`, or `ENF_NONE` if the game has made none.
    pub weapon_key: EnfKey,
}

pub(crate) fn advice(advice: Advice) -> EnfAdvice {
    match advice {
        Advice::Hold => ENF_ADVICE_HOLD,
        Advice::Advance => ENF_ADVICE_ADVANCE,
        Advice::Retreat => ENF_ADVICE_RETREAT,
        _ => unmapped(&advice),
    }
}

pub(crate) fn flatten(event: &Event, tables: &Tables, tasks: &Tasks) -> EnfEvent {
    let of = |kind| EnfEvent {
        kind,
        time: event.time.as_secs_f64(),
        enemy: event.enemy.to_bits(),
        target: event.target.map_or(0, TargetId::to_bits),
        row: ENF_NONE,
        task: ENF_NONE,
        row_key: ENF_NONE,
        task_key: ENF_NONE,
        weapon: ENF_NONE,
        weapon_key: ENF_NONE,
        cut_short: event.cut_short.map_or(ENF_INTERRUPTION_NONE, interruption),
        ..EnfEvent::default()
    };
    let about = |kind, row, name| EnfEvent { row, row_key: key_of(name), ..of(kind) };
    let of_pool = |kind, id: PoolId| about(kind, id.index() as u32, tables.pools().name(id));
    let of_attack = |kind, id: AttackId| about(kind, id.index() as u32, tables.attacks().name(id));
    match event.kind {
        EventKind::TicketGranted { pool, tickets, waited, .. } => EnfEvent {
            tickets,
            duration: waited.as_secs_f64(),
            ..of_pool(ENF_EVENT_TICKET_GRANTED, pool)
        },
        EventKind::TicketReleased(pool) => of_pool(ENF_EVENT_TICKET_RELEASED, pool),
        EventKind::Shot(shot) => EnfEvent {
            origin: shot.origin.into(),
            aim: shot.aim.into(),
            direction: shot.direction.into(),
            speed: shot.speed.unwrap_or(0.0),
            damage: shot.damage,
            bullet: shot.bullet,
            pellet: shot.pellet,
            miss: shot.miss.into(),
            weapon: shot.weapon.map_or(ENF_NONE, |id| id.index() as u32),
            weapon_key: shot.weapon.map_or(ENF_NONE, |id| key_of(tables.weapons().name(id))),
            ..of(ENF_EVENT_SHOT)
        },
        EventKind::ReloadStarted(time) => {
            EnfEvent { duration: time.as_secs_f64(), ..of(ENF_EVENT_RELOAD_STARTED) }
        }
        EventKind::AttackStarted(attack) => of_attack(ENF_EVENT_ATTACK_STARTED, attack),
        EventKind::AttackLanded { attack, damage, point, blast_radius, .. } => EnfEvent {
            damage,
            point: point.into(),
            blast_radius: blast_radius.unwrap_or(0.0),
            ..of_attack(ENF_EVENT_ATTACK_LANDED, attack)
        },
        EventKind::AttackEnded(attack) => of_attack(ENF_EVENT_ATTACK_ENDED, attack),
        EventKind::Fallback(ref task) => {
            EnfEvent { task: tasks.number(task), task_key: key_of(task), ..of(ENF_EVENT_FALLBACK) }
        }
        EventKind::Advice(way) => EnfEvent { advice: advice(way), ..of(ENF_EVENT_ADVICE) },
        EventKind::WindupStarted(time) => {
            EnfEvent { duration: time.as_secs_f64(), ..of(ENF_EVENT_WINDUP_STARTED) }
        }
        EventKind::BurstEnded => of(ENF_EVENT_BURST_ENDED),
        EventKind::AttackThrown { attack, point, fuse, .. } => EnfEvent {
            point: point.into(),
            duration: fuse.as_secs_f64(),
            ..of_attack(ENF_EVENT_ATTACK_THROWN, attack)
        },
        EventKind::ModifierEnded(id) => {
            about(ENF_EVENT_MODIFIER_ENDED, id.index() as u32, tables.modifiers().name(id))
        }
        _ => unmapped(&event.kind),
    }
}

/// Copies up to `capacity` of the last step's events, in order of time, from number `first` on.
/// Gives how many it copied, which is 0 past the end. Set `events[0].size` first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_events(
    director: *const EnfDirector,
    first: usize,
    events: *mut EnfEvent,
    capacity: usize,
    out: *mut usize,
) -> EnfResult {
    let copy = |DirectorWithTasks { director, tasks }: &mut DirectorWithTasks| {
        unsafe { check_structs(events, capacity, "events") }?;
        let rest = director.events().get(first..).unwrap_or_default();
        for (at, event) in rest.iter().take(capacity).enumerate() {
            unsafe { write_struct(events.add(at), flatten(event, director.tables(), tasks)) };
        }
        Ok(rest.len().min(capacity))
    };
    unsafe { output(out, 0, || DIRECTORS.with(director, copy)) }
}
