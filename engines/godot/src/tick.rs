//! One physics tick. No node is borrowed while a signal is emitted.

use std::collections::BTreeMap;
use std::time::Duration;

use godot::classes::Os;
use godot::prelude::*;

use crate::events::Audience;
use crate::fight::{DirectorNode, Fight};
use crate::problem::OrLog;

const SECONDS_BETWEEN_LOOKS_AT_THE_FILE: f64 = 0.5;

/// Steps by the time just gone, and only then reports the present: the simulator's order.
pub(crate) fn tick(mut host: DirectorNode) {
    let mut node: Gd<Node> = (*host).clone();
    if is_paused(host.dyn_bind_mut().fight(), &node) {
        return;
    }
    let seconds = node.get_physics_process_delta_time();
    watch(&mut host, seconds);
    let has_new_tables = host.dyn_bind_mut().fight().follow_tables(&node);
    if has_new_tables {
        node.emit_signal("tables_changed", &[]);
    }
    step(&mut host, Duration::try_from_secs_f64(seconds).unwrap_or_default());

    let mut host = host.dyn_bind_mut();
    // A handler may have paused the game, which must not read as everyone being disabled.
    if !is_paused(host.fight(), &node) {
        report_targets(host.fight());
        report_enemies(host.fight(), Whom::All);
    }
}

/// Even a director that always processes, as an autoload may, waits while the pause holds all its
/// enemies. It would otherwise cut bursts short and let fuses burn behind a pause menu.
fn is_paused(fight: &Fight, node: &Node) -> bool {
    let is_running = node.is_inside_tree() && node.can_process();
    !is_running
        || node.get_tree().is_paused() && !fight.enemies.iter().any(|it| it.node.can_process())
}

/// Compares bytes, since Godot's modification times miss a second bake within a second.
fn watch(host: &mut DirectorNode, seconds: f64) {
    let mut bound = host.dyn_bind_mut();
    let fight = bound.fight();
    fight.unwatched_seconds += seconds;
    if fight.unwatched_seconds < SECONDS_BETWEEN_LOOKS_AT_THE_FILE {
        return;
    }
    fight.unwatched_seconds = 0.0;
    let is_watching = fight.watch_tables && Os::singleton().is_debug_build();
    let tables = fight.tables.clone().filter(|tables| is_watching && tables.bind().has_file());
    drop(bound);
    if let Some(mut tables) = tables {
        tables.bind_mut().reload();
    }
}

fn step(host: &mut DirectorNode, length: Duration) {
    let node = (**host).clone();
    let mut bound = host.dyn_bind_mut();
    let fight = bound.fight();
    report_enemies(fight, Whom::Disabled);
    let Some(director) = &mut fight.director else { return };
    fight.recorder.follow(director).or_log(&node);
    let events = director.step(length).to_vec();
    if events.is_empty() {
        return;
    }
    let (tables, now) = (director.tables().clone(), director.now());
    let mut audience = Audience::new(node, fight, &events, tables, now);
    drop(bound);
    events.iter().for_each(|event| audience.tell(event));
}

fn report_targets(fight: &mut Fight) {
    let Some(director) = &mut fight.director else { return };
    for entry in &fight.targets {
        let mut node = entry.node.clone();
        let mut target = node.dyn_bind_mut();
        if entry.state.get().is_enabled {
            target.member().report(director, (entry.locate)()).or_log(&entry.node);
        } else {
            // It may come back anywhere.
            target.member().has_jumped = true;
        }
    }
}

#[derive(PartialEq)]
enum Whom {
    All,
    /// Those who are disabled, or whose targets are. They must not wait for the step to be heard.
    Disabled,
}

fn report_enemies(fight: &mut Fight, whom: Whom) {
    let Some(director) = &mut fight.director else { return };
    let mut targets = BTreeMap::new();
    for entry in &fight.targets {
        let state = entry.state.get();
        targets.insert(entry.node.instance_id(), state.id.filter(|_| state.is_enabled));
    }
    for entry in &fight.enemies {
        let state = entry.state.get();
        let Some(id) = state.id else { continue };
        let target = state.senses.target.and_then(|it| targets.get(&it).copied());
        if whom == Whom::All || target == Some(None) || !state.is_enabled {
            let seen = state.observation(id, (entry.locate)(), target.flatten());
            director.observe(seen).map_err(Into::into).or_log(&entry.node);
        }
    }
}
