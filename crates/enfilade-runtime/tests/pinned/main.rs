//! Three long fights whose every bit is pinned, and a save of each that must always load.

mod fight;
mod levers;
mod tiers;
mod with_levers;

use std::collections::HashSet;
use std::time::Duration;

use enfilade_runtime::{Director, Error, Event, EventKind, Tables};

use fight::{FRAMES, Fight, HASH, TABLES};

/// The pinned fight after 1,000 frames. Never regenerate it: players have files like it.
const SAVE_V1: &[u8] = include_bytes!("../frozen/v1.fight");

/// A line for each event: its microsecond, its enemy and its kind.
fn timeline(events: &[Event]) -> String {
    String::from_iter(events.iter().map(|event| {
        let kind = format!("{:?}", event.kind);
        let name = match event.kind {
            EventKind::Shot(shot) if shot.miss => "Miss",
            _ => kind.split(['(', ' ']).next().unwrap_or_default(),
        };
        format!("{} {} {name}\n", event.time.as_micros(), event.enemy.index())
    }))
}

#[test]
fn the_hash_tells_every_event_and_advice_apart() {
    use enfilade_runtime::variants;

    let mut events = variants::events();
    let kinds = HashSet::<u64>::from_iter(events.iter().map(|event| fight::words(event)[2]));
    assert_eq!(kinds.len(), events.len());
    let advice = HashSet::<Vec<u64>>::from_iter(variants::advice().into_iter().map(|advice| {
        events[0].kind = EventKind::Advice(advice);
        fight::words(&events[0])
    }));
    assert_eq!(advice.len(), variants::advice().len());
}

#[test]
fn the_fight_has_its_pinned_hash() {
    let (mut fight, mut kinds) = (Fight::new().unwrap(), HashSet::new());
    for frame in 0..FRAMES {
        fight.frame(frame).unwrap();
        kinds.extend(
            fight.director.events().iter().map(|event| std::mem::discriminant(&event.kind)),
        );
    }
    assert_eq!(kinds.len(), 9, "it must have each kind of event that needs no lever or order");
    assert_eq!(fight.hash, HASH, "{:#018X}", fight.hash);
}

#[test]
fn the_frozen_save_goes_on_as_the_fight_that_it_was_taken_from() {
    let mut fight = Fight::new().unwrap();
    (0..1000).for_each(|frame| fight.frame(frame).unwrap());
    let mut restored = fight.clone();
    restored.director = Director::restore(SAVE_V1, &Tables::load(TABLES).unwrap()).unwrap();
    (1000..FRAMES).for_each(|frame| restored.frame(frame).unwrap());
    assert_eq!(restored.hash, HASH, "{:#018X}", restored.hash);
}

/// The events are those that the release which wrote the save gave.
#[test]
fn the_frozen_save_keeps_its_timers() {
    let mut director = Director::restore(SAVE_V1, &Tables::load(TABLES).unwrap()).unwrap();
    assert_eq!(director.now(), Duration::from_micros(16_666_000));
    let events = timeline(director.step(Duration::from_secs(8)));
    assert_eq!(events, include_str!("../frozen/v1.fight.next"));
}

#[test]
fn a_damaged_save_is_an_error() {
    let tables = Tables::load(TABLES).unwrap();
    let is_refused =
        |save: &[u8]| matches!(Director::restore(save, &tables), Err(Error::BadSave(_)));
    assert!(is_refused(TABLES));
    for at in (0..SAVE_V1.len()).filter(|at| *at < 64 || at % 7 == 0) {
        let mut flipped = SAVE_V1.to_vec();
        flipped[at] ^= 1 << (at % 8);
        assert!(is_refused(&flipped) && is_refused(&SAVE_V1[..at]), "byte {at}");
    }
}
