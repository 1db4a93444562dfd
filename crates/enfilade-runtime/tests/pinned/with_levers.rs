//! The scripted fights, which have every lever between them, and saves from the middle of each.

use std::collections::HashSet;
use std::mem::discriminant;
use std::time::Duration;

use enfilade_runtime::{Director, EventKind, Interruption, Tables, variants};

use crate::levers::{self, Replay};
use crate::tiers;

struct Pinned {
    tables: &'static [u8],
    script: &'static str,
    hash: u64,
    /// From the script's `save`. Never regenerate them: players have files like them.
    saves: &'static [&'static [u8]],
    calls: &'static [&'static str],
}

const FIGHTS: [Pinned; 2] = [
    Pinned {
        tables: levers::TABLES,
        script: levers::SCRIPT,
        hash: levers::HASH,
        saves: &[include_bytes!("../frozen/v2.fight"), include_bytes!("../frozen/v3.fight")],
        calls: &["body", "burst", "attack", "prolong", "reload", "refill"],
    },
    Pinned {
        tables: tiers::TABLES,
        script: tiers::SCRIPT,
        hash: tiers::HASH,
        saves: &[include_bytes!("../frozen/tiers.fight")],
        calls: &["add", "remove", "teleport", "shift", "prolong"],
    },
];

impl Pinned {
    fn replay(&self, script: &str) -> Replay {
        Replay::of(self.tables, script).unwrap()
    }

    fn restored(&self, save: &[u8]) -> Director {
        Director::restore(save, &Tables::load(self.tables).unwrap()).unwrap()
    }
}

#[test]
fn each_fight_has_its_pinned_hash() {
    let hashes = FIGHTS.map(|fight| fight.replay(fight.script).hash.0);
    assert_eq!(hashes, FIGHTS.map(|fight| fight.hash), "{hashes:#018X?}");
}

/// That each field counts is shown in `enfilade-c`, whose tests can bake.
#[test]
fn the_fights_have_every_kind_of_event_and_interruption() {
    let events = FIGHTS.map(|fight| fight.replay(fight.script).events).concat();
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
    for fight in FIGHTS {
        let events_without = |call: &str| {
            let kept = fight.script.lines().filter(|line| line.split(' ').next() != Some(call));
            fight.replay(&Vec::from_iter(kept).join("\n")).events
        };
        let events = fight.replay(fight.script).events;
        for call in fight.calls {
            assert!(events_without(call) != events, "{call}");
        }
        assert!(events_without("save") == events);
    }
}

#[test]
fn each_frozen_save_goes_on_as_the_fight_that_it_was_taken_from() {
    for fight in FIGHTS {
        let (before, after) = fight.script.split_once("\nsave\n").unwrap();
        for save in fight.saves {
            let mut replay = fight.replay(before);
            replay.director = fight.restored(save);
            replay.play(after).unwrap();
            assert_eq!(replay.hash.0, fight.hash, "{:#018X}", replay.hash.0);
        }
    }
}

/// The events are those of the release that wrote the save, until `max_hold_time` ends the windup that
/// the script prolongs. That release let it run.
#[test]
fn each_frozen_save_keeps_its_timers() {
    for save in FIGHTS[0].saves {
        let mut director = FIGHTS[0].restored(save);
        let (saved_at, events) = (director.now(), director.step(Duration::from_secs(32)));
        let end = events.iter().position(|it| it.cut_short == Some(Interruption::HeldTooLong));
        let (before, after) = events.split_at(end.unwrap());
        assert_eq!(after[0].time - saved_at, Duration::from_secs(5) + Duration::from_secs(8) / 64);
        assert!(include_str!("../frozen/v2.fight.next").starts_with(&crate::timeline(before)));
        assert!(before.len() > 100);
    }
}
