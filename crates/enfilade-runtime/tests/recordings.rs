//! Recordings that are old, damaged behind a good checksum, or from a later release.

use std::time::Duration;

use enfilade_runtime::tables::Weapon;
use enfilade_runtime::{
    Arms, Body, Call, Director, EventKind, Observation, Recording, Settings, Tables,
};

/// What [`played`] recorded. Never regenerate it: teams have files like it.
const FROZEN: &[u8] = include_bytes!("frozen/v1.enr");
const SECOND: Duration = Duration::from_secs(1);

fn tables() -> Tables {
    Tables::load(include_bytes!("frozen/tiers.enf")).unwrap()
}

/// Records every kind of call from the middle of a fight. It gives them as a recording has them, with
/// everyone's place again after a jump.
fn played(tables: &Tables) -> (Vec<u8>, Vec<Call>) {
    let [soldier, officer] = ["soldier", "officer"].map(|it| tables.archetypes().find(it).unwrap());
    let grenade = tables.attacks().find("grenade").unwrap();
    let elite = tables.modifiers().find("elite").unwrap();
    let row = Arms::Row(tables.weapons().find("pistol").unwrap());
    let custom = Arms::Custom(Weapon::new(2.0, Some(100.0), 300.0, 7, 1.5, 11.0));
    let body = Body::capsule(0.25, [0.0, 0.625, 0.0]).unwrap();

    let mut director = Director::new(tables, Settings::new(7)).unwrap();
    let (player, first) =
        (director.add_target([0.0; 3]).unwrap(), director.spawn(soldier).unwrap());
    let seen = |muzzle| Observation::new(first, muzzle, Some(player));
    director.set_target_body(player, body).unwrap();
    director.observe(seen([14.0, 0.5, 0.0])).unwrap();
    director.step(SECOND);
    let mut ahead = director.clone();
    let (ally, second) = (ahead.add_target([0.0; 3]).unwrap(), ahead.spawn(soldier).unwrap());
    let hidden = Observation::new(second, [-3.0, 0.5, 2.0], Some(ally)).with_sight(false);

    let calls = vec![
        Call::SetTargetBody(player, body),
        Call::AddTarget(ally, [1.0, 2.0, 3.0]),
        Call::Spawn(second, soldier, custom),
        Call::MoveTarget(player, [0.1, 0.0, -0.1]),
        Call::MoveTarget(ally, [1.0, 2.0, 3.5]),
        Call::Observe(seen([13.9, 0.5, 0.0]).with_on_screen(false)),
        Call::Observe(hidden.with_spread_scale(2.5).with_busy(true)),
        Call::Step(Duration::from_nanos(16_666_667)),
        Call::OrderBurst(first),
        Call::ProlongWindup(first, Duration::MAX),
        Call::AddModifier(first, elite),
        Call::SetTargetVelocity(player, Some([6.0, 0.0, -6.0])),
        Call::MoveTarget(player, [0.2, 0.0, -0.2]),
        Call::Observe(seen([13.8, 0.5, 0.0]).with_on_screen(true)),
        Call::Observe(hidden.with_spread_scale(2.5).with_hold_fire(true)),
        Call::Step(SECOND),
        Call::ProlongWindup(first, Duration::ZERO),
        Call::ReportDamage(player, 12.5),
        Call::SetTargetVelocity(player, None),
        Call::SetArchetype(second, officer),
        Call::SetArms(second, row),
        Call::SetDifficulty(tables.difficulties().find("hard")),
        Call::Step(5 * SECOND),
        Call::RemoveModifier(first, elite),
        Call::Reload(first),
        Call::Refill(first),
        Call::OrderAttack(first, grenade),
        Call::SetArms(second, Arms::Own),
        Call::SetDifficulty(None),
        Call::SetTables,
        Call::Despawn(second),
        Call::RemoveTarget(ally),
        Call::ShiftWorld([1024.0, 0.0, -512.0]),
        Call::TeleportTarget(player, [1022.0, 0.0, -511.0]),
        Call::MoveTarget(player, [1022.0, 0.0, -511.0]),
        Call::Observe(seen([1037.8, 0.5, -512.0])),
        Call::Step(5 * SECOND),
    ];
    director.start_recording();
    let mut file = Vec::new();
    // The first is what the recording says of the fight that it finds.
    for call in &calls[1..] {
        call.apply(&mut director).unwrap();
        if matches!(call, Call::Step(_)) {
            file.extend(director.take_recording());
        }
    }
    file.extend(director.stop_recording());
    (file, calls)
}

/// Puts right the checksums of a file whose parts lie where the frozen one's do.
fn resealed(mut file: Vec<u8>) -> Vec<u8> {
    let word = |at: usize| u32::from_le_bytes(FROZEN[at..at + 4].try_into().unwrap()) as usize;
    let (mut at, mut blocks) = (word(12), crc32fast::Hasher::new());
    let checksum = crc32fast::hash(&[&file[..16], &file[20..at]].concat());
    file[16..20].copy_from_slice(&checksum.to_le_bytes());
    while at < file.len() {
        blocks.update(&file[at + 12..][..word(at)]);
        file[at + 8..at + 12].copy_from_slice(&blocks.clone().finalize().to_le_bytes());
        at += 12 + word(at);
    }
    file
}

/// Its events are not pinned, since they are whatever today's rules make of the calls.
#[test]
fn the_frozen_recording_has_the_calls_that_were_made_and_plays() {
    let tables = tables();
    let (today, calls) = played(&tables);
    for file in [FROZEN, &today] {
        let recording = Recording::load(file, &tables).unwrap();
        assert_eq!((recording.calls(), recording.is_cut_short()), (&calls[..], false));
        let (mut director, mut kinds) = (recording.director(None), Vec::new());
        assert_eq!((director.now(), director.settings().seed), (SECOND, 7));
        for call in recording.calls() {
            kinds.extend(call.apply(&mut director).unwrap().iter().map(|it| it.kind.clone()));
        }
        assert!(kinds.iter().any(|kind| matches!(kind, EventKind::Shot(_))));
        assert!(kinds.iter().any(|kind| matches!(kind, EventKind::AttackLanded { .. })));
    }
}

#[test]
fn damaged_calls_behind_good_checksums_are_refused_or_play() {
    let (tables, mut played) = (tables(), 0);
    let first_block = u32::from_le_bytes(FROZEN[12..16].try_into().unwrap()) as usize;
    for at in first_block..FROZEN.len() {
        for bits in [1, 2, 0x40, 0x80, 0xFF] {
            let mut damaged = FROZEN.to_vec();
            damaged[at] ^= bits;
            let Ok(recording) = Recording::load(&resealed(damaged), &tables) else { continue };
            if recording.duration() < 600 * SECOND {
                let mut director = recording.director(None);
                recording.calls().iter().for_each(|call| drop(call.apply(&mut director)));
                assert_eq!(director.validate(), Ok(()), "byte {at}");
                played += 1;
            }
        }
    }
    assert!(played > FROZEN.len() - first_block);
}

#[test]
fn a_later_version_asks_for_an_upgrade() {
    let later = resealed([&FROZEN[..8], &[2], &FROZEN[9..]].concat());
    let refusal = Recording::load(&later, &tables()).unwrap_err().to_string();
    assert!(refusal.contains("version 2: upgrade"), "{refusal}");
}
