//! The fight with every lever, and saves from the middle of it.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use enfilade_runtime::{Director, EventKind, Tables, variants};

use crate::levers::{HASH, Replay, SCRIPT, TABLES};

/// From the script's `save`. Never regenerate them: players have files like them.
const SAVES: [&[u8]; 2] =
    [include_bytes!("../frozen/v2.fight"), include_bytes!("../frozen/v3.fight")];

fn restored(save: &[u8]) -> Director {
    Director::restore(save, &Tables::load(TABLES).unwrap()).unwrap()
}

#[test]
fn the_fight_has_its_pinned_hash() {
    let hash = Replay::of(TABLES, SCRIPT).unwrap().hash.0;
    assert_eq!(hash, HASH, "{hash:#018X}");
}

/// That each field counts is shown in `enfilade-c`, whose tests can bake.
#[test]
fn the_fight_has_every_kind_of_event_and_interruption() {
    let events = Replay::of(TABLES, SCRIPT).unwrap().events;
    let kinds = HashSet::<_>::from_iter(events.iter().map(|event| discriminant(&event.kind)));
    for example in variants::events() {
        assert!(kinds.contains(&discriminant(&example.kind)), "{:?}", example.kind);
    }
    for why in variants::interruptions() {
        assert!(events.iter().any(|event| event.cut_short == Some(why)), "{why:?}");
    }
    for miss in [false, true] {
        assert!(
            events
                .iter()
                .any(|event| matches!(event.kind, EventKind::Shot(shot) if shot.miss == miss))
        );
    }
}

#[test]
fn every_call_changes_the_events_but_for_the_save() {
    let events_without = |call: &str| {
        let kept = SCRIPT.lines().filter(|line| line.split(' ').next() != Some(call));
        Replay::of(TABLES, &Vec::from_iter(kept).join("\n")).unwrap().events
    };
    let events = Replay::of(TABLES, SCRIPT).unwrap().events;
    for call in ["body", "burst", "attack", "prolong", "reload", "refill"] {
        assert!(events_without(call) != events, "{call}");
    }
    assert!(events_without("save") == events);
}

#[test]
fn each_frozen_save_goes_on_as_the_fight_that_it_was_taken_from() {
    let (before, after) = SCRIPT.split_once("\nsave\n").unwrap();
    for save in SAVES {
        let mut replay = Replay::of(TABLES, before).unwrap();
        replay.director = restored(save);
        replay.play(after).unwrap();
        assert_eq!(replay.hash.0, HASH, "{:#018X}", replay.hash.0);
    }
}

/// Long enough for the held windup to end. The events are those of the release that wrote the save.
#[test]
fn each_frozen_save_keeps_its_timers() {
    for save in SAVES {
        let events = crate::timeline(restored(save).step(Duration::from_secs(32)));
        assert_eq!(events, include_str!("../frozen/v2.fight.next"));
    }
}
