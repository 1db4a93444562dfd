//! Each of the director's events as a signal of its enemy.

use std::time::Duration;

use enfilade_runtime::{Event, EventKind, Tables};
use godot::prelude::*;

use crate::enemy::EnfiladeEnemy;
use crate::shot::EnfiladeShot;
use crate::words;
use enfilade_runtime::tables::decimal;

pub(crate) fn emit(enemy: &Gd<EnfiladeEnemy>, event: &Event, tables: &Tables, now: Duration) {
    let (pools, attacks) = (tables.pools(), tables.attacks());
    let cut_short = words::interruption(event.cut_short);
    let mut signals = enemy.signals();
    match event.kind {
        EventKind::TicketGranted { pool, .. } => signals.ticket_granted().emit(pools.name(pool)),
        EventKind::TicketReleased(pool) => {
            signals.ticket_released().emit(pools.name(pool), cut_short);
        }
        EventKind::WindupStarted(length) => signals.windup_started().emit(length.as_secs_f64()),
        EventKind::Shot(ref shot) => {
            signals.shot_fired().emit(&EnfiladeShot::new(shot, now.saturating_sub(event.time)));
        }
        EventKind::BurstEnded => signals.burst_ended().emit(cut_short),
        EventKind::ReloadStarted(length) => signals.reload_started().emit(length.as_secs_f64()),
        EventKind::AttackStarted(attack) => signals.attack_started().emit(attacks.name(attack)),
        EventKind::AttackLanded { attack, damage, point, blast_radius, .. } => {
            let (point, radius) = (Vector3::from_array(point), blast_radius.map(decimal));
            let radius = radius.unwrap_or(f64::INFINITY);
            signals.attack_landed().emit(attacks.name(attack), decimal(damage), point, radius);
        }
        EventKind::AttackEnded(attack) => {
            signals.attack_ended().emit(attacks.name(attack), cut_short);
        }
        EventKind::Fallback(ref task) => signals.fallback_given().emit(&**task),
        EventKind::Advice(advice) => signals.advice_changed().emit(advice.name()),
        ref new => godot_error!("Enfilade: {new:?} is an event that the addon has no signal for"),
    }
}

#[test]
fn the_runtime_has_no_new_event() {
    let kinds = enfilade_runtime::variants::events();
    assert_eq!(kinds.len(), 11, "give it a signal in `emit`; signals_test.gd wants each one fired");
}
