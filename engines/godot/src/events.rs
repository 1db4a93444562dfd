//! Each of the director's events as a signal of its enemy. A throw and a landing are also signals
//! of the director, since they may outlast the enemy.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;
use std::time::Duration;

use enfilade_runtime::tables::decimal;
use enfilade_runtime::{Event, EventKind, Tables};
use godot::prelude::*;

use crate::enemy::Enemy;
use crate::fight::Fight;
use crate::problem::OrLog;
use crate::roster::{Entry, Roster};
use crate::seat::Member;
use crate::space::Space;
use crate::target::Target;
use crate::words;

const THROWN: &str = "attack_thrown";
const LANDED: &str = "attack_landed";
const UNHEARD: &str =
    "an attack landed after its enemy had left: connect this node's attack_landed";

/// The nodes that hear of one step.
pub(crate) struct Audience {
    director: Gd<Node>,
    enemies: Nodes<Enemy>,
    targets: Nodes<Target>,
    space: Space,
    tables: Tables,
    now: Duration,
}

impl Audience {
    pub(crate) fn new(
        director: Gd<Node>,
        fight: &Fight,
        events: &[Event],
        tables: Tables,
        now: Duration,
    ) -> Self {
        let enemies = Nodes::new(&fight.enemies, events.iter().map(|it| it.enemy).collect());
        let targets =
            Nodes::new(&fight.targets, events.iter().filter_map(|it| it.target).collect());
        Self { director, enemies, targets, space: fight.space, tables, now }
    }

    pub(crate) fn tell(&mut self, event: &Event) {
        let Some((signal, mut arguments)) = self.signal(event) else {
            return godot_error!(
                "Enfilade: {event:?} is an event that the addon has no signal for"
            );
        };
        let enemy = self.enemies.find(event.enemy);
        let is_orphan = enemy.is_none();
        if let Some(mut enemy) = enemy {
            enemy.emit_signal(signal, &arguments);
        }
        if signal == THROWN || signal == LANDED {
            if is_orphan
                && signal == LANDED
                && self.director.get_signal_connection_list(signal).is_empty()
            {
                Err::<(), _>(UNHEARD.into()).or_log(&self.director);
            }
            let target = event.target.and_then(|id| self.targets.find(id));
            arguments.extend([self.enemies.find(event.enemy).to_variant(), target.to_variant()]);
            self.director.emit_signal(signal, &arguments);
        }
    }

    fn signal(&self, event: &Event) -> Option<(&'static str, Vec<Variant>)> {
        let Self { tables, space, now, .. } = self;
        let pool = |id| tables.pools().name(id).to_variant();
        let attack = |id| tables.attacks().name(id).to_variant();
        let seconds = |length: Duration| length.as_secs_f64().to_variant();
        let cut_short = || words::interruption(event.cut_short).to_variant();
        Some(match event.kind {
            EventKind::TicketGranted { pool: id, .. } => ("ticket_granted", vec![pool(id)]),
            EventKind::TicketReleased(id) => ("ticket_released", vec![pool(id), cut_short()]),
            EventKind::WindupStarted(length) => ("windup_started", vec![seconds(length)]),
            EventKind::Shot(ref shot) => {
                ("shot_fired", vec![space.shot(shot, tables, now.saturating_sub(event.time))])
            }
            EventKind::BurstEnded => ("burst_ended", vec![cut_short()]),
            EventKind::ReloadStarted(length) => ("reload_started", vec![seconds(length)]),
            EventKind::AttackStarted(id) => ("attack_started", vec![attack(id)]),
            EventKind::AttackThrown { attack: id, point, fuse, .. } => {
                (THROWN, vec![attack(id), space.point(point), seconds(fuse)])
            }
            EventKind::AttackLanded { attack: id, damage, point, blast_radius, .. } => {
                let radius = blast_radius.map_or(f64::INFINITY, decimal).to_variant();
                (LANDED, vec![attack(id), decimal(damage).to_variant(), space.point(point), radius])
            }
            EventKind::AttackEnded(id) => ("attack_ended", vec![attack(id), cut_short()]),
            EventKind::Fallback(ref task) => ("fallback_given", vec![(&**task).to_variant()]),
            EventKind::Advice(advice) => ("advice_changed", vec![advice.name().to_variant()]),
            EventKind::ModifierEnded(id) => {
                ("modifier_ended", vec![tables.modifiers().name(id).to_variant()])
            }
            _ => return None,
        })
    }
}

struct Nodes<M: Member>(BTreeMap<M::Id, Rc<Entry<M>>>);

impl<M: Member<Id: Ord>> Nodes<M> {
    /// Those on the roster who have these ids.
    fn new(roster: &Roster<M>, wanted: BTreeSet<M::Id>) -> Self {
        let mut found = BTreeMap::new();
        for entry in roster {
            if let Some(id) = entry.state.get().id.filter(|id| wanted.contains(id)) {
                found.insert(id, Rc::clone(entry));
            }
        }
        Self(found)
    }

    /// Unless a handler has freed it, or taken it out of the fight.
    fn find(&self, id: M::Id) -> Option<Gd<Node>> {
        let entry = self.0.get(&id).filter(|entry| entry.node.is_instance_valid())?;
        (entry.state.get().id == Some(id)).then(|| (*entry.node).clone())
    }
}

#[test]
fn the_runtime_has_no_new_event() {
    let kinds = enfilade_runtime::variants::events();
    assert_eq!(
        kinds.len(),
        13,
        "give it a signal in `signal`; signals_test.gd wants each one fired"
    );
}
