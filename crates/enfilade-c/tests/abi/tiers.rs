//! Modifiers, patterns, second guns and held fire, and the sheets of the fight that pins them.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use enfilade_bake::Input;
use enfilade_c::*;

use super::keys::key;
use super::levers::pinned::Replay;
use super::levers::{BODY, baked, without};
use super::{ARCHETYPES, CUSTOM, SETTINGS, blank_event, filled, get, message};

#[path = "../../../enfilade-runtime/tests/pinned/tiers.rs"]
mod pinned;

/// Each sheet, and the columns of it which the pinned fight is there to cover.
const SHEETS: [(&str, &str); 7] = [
    ("archetypes", "modifiers"),
    ("attacks", "bullets fuse"),
    ("difficulties", "health_scale"),
    ("fields", ""),
    (
        "modifiers",
        "duration accuracy_scale recognition_time_scale burst_gap_scale \
         tracking_lag_scale muzzle_velocity_scale damage_scale windup_scale mercy_damage_scale \
         health_scale",
    ),
    ("tickets", "max_hold_time"),
    ("weapons", "spread_shape vertical_spread"),
];
const ZERO: EnfVec3 = EnfVec3 { x: 0.0, y: 0.0, z: 0.0 };
const Z: EnfVec3 = EnfVec3 { z: 1.0, ..ZERO };
const AHEAD: EnfVec3 = EnfVec3 { x: 9.0, ..ZERO };

fn load(bytes: &[u8]) -> *mut EnfTables {
    get(|out| unsafe { enf_tables_load_checked(ENF_ABI, bytes.as_ptr(), bytes.len(), out) })
}

fn field(tables: *mut EnfTables, name: &CStr) -> u32 {
    get(|out| unsafe { enf_tables_find_field(tables, ARCHETYPES, name.as_ptr(), out) })
}

fn setup(name: &CStr) -> EnfGunSetup {
    EnfGunSetup {
        size: size_of::<EnfGunSetup>() as u32,
        archetype: key(name),
        weapon: ENF_NONE,
        attack: ENF_NONE,
        difficulty: ENF_NONE,
        units_per_metre: 1.0,
        up: ZERO,
    }
}

/// A fight of one enemy who sees a target along x.
fn duel(
    tables: *mut EnfTables,
    name: &CStr,
    custom: *const EnfWeapon,
    up: EnfVec3,
) -> (*mut EnfDirector, EnfObservation) {
    unsafe {
        let director = get(|out| enf_director_new(tables, &EnfSettings { up, ..SETTINGS }, out));
        let archetype = key(name);
        let seen = EnfObservation {
            size: size_of::<EnfObservation>() as u32,
            sees_target: 1,
            enemy: get(|out| enf_director_spawn(director, archetype, ENF_NONE, custom, out)),
            target: get(|out| enf_director_add_target(director, AHEAD, out)),
            spread_scale: 1.0,
            ..Default::default()
        };
        assert_eq!(enf_director_observe(director, &seen, 1), ENF_OK);
        (director, seen)
    }
}

fn step(director: *mut EnfDirector, seconds: f64, kind: EnfEventKind) -> Vec<EnfEvent> {
    let count = get(|out| unsafe { enf_director_step(director, seconds, out) });
    let mut events = vec![blank_event(); count];
    get(|out| unsafe { enf_director_events(director, 0, events.as_mut_ptr(), count, out) });
    events.retain(|it| it.kind == kind);
    events
}

#[test]
fn each_mechanism_of_the_pinned_fight_changes_its_hash() {
    let hash_without = |sheet: &str, field: &str| {
        let inputs = SHEETS.map(|(name, _)| {
            let path = format!("../enfilade-runtime/tests/frozen/tiers/{name}.csv");
            let whole = std::fs::read_to_string(&path).unwrap();
            Input::new(path, if name == sheet { without(&whole, field) } else { whole })
        });
        Replay::of(&baked(&inputs), pinned::SCRIPT).unwrap().hash.0
    };
    assert_eq!(hash_without("", ""), pinned::HASH);
    let mut idle = Vec::new();
    for (sheet, fields) in SHEETS {
        idle.extend(fields.split_whitespace().filter(|it| hash_without(sheet, it) == pinned::HASH));
    }
    assert_eq!(idle, [""; 0]);
}

#[test]
fn zeros_in_a_weapon_a_spread_or_the_settings_are_round_with_y_up() {
    let tables = load(pinned::TABLES);
    let zeroed = EnfWeapon {
        size: size_of::<EnfWeapon>() as u32,
        spread: 22.4,
        fire_rate: 120.0,
        magazine_size: 20,
        reload_time: 2.0,
        damage: 9.0,
        pellets: 1,
        ..Default::default()
    };
    let ways = |weapon: *const EnfWeapon, up| {
        let shots = step(duel(tables, c"zombie", weapon, up).0, 20.0, ENF_EVENT_SHOT);
        assert!(shots.len() > 10);
        Vec::from_iter(shots.iter().map(|it| it.direction))
    };
    assert!(ways(&zeroed, ZERO).iter().all(|it| it.y != 0.0 && it.z != 0.0));
    let level = EnfWeapon { spread_shape: ENF_SHAPE_CENTRED, flattening: 1.0, ..zeroed };
    assert_eq!(ways(&level, ZERO), ways(null(), ZERO));
    assert!(ways(&level, ZERO).iter().all(|it| it.y == 0.0 && it.z != 0.0));
    assert!(ways(&level, Z).iter().all(|it| it.y != 0.0 && it.z == 0.0));

    let size = size_of::<EnfSpread>() as u32;
    let (degrees, accuracy, spread_scale, bullet_spread_scale) = (5.0, 1.0, 1.0, 1.0);
    let round = EnfSpread {
        size,
        degrees,
        accuracy,
        spread_scale,
        bullet_spread_scale,
        ..Default::default()
    };
    let way = |spread| get(|out| unsafe { enf_spread_draw(&spread, ZERO, AHEAD, 1, 1, out, 1) });
    assert!(way(round).y != 0.0 && way(round).z != 0.0);
    assert_eq!(way(EnfSpread { flattening: 1.0, ..round }).y, 0.0);
}

#[test]
fn a_pattern_that_cannot_be_is_refused() {
    let tables = load(pinned::TABLES);
    let zombie = key(c"zombie");
    let (nowhere, director) = (EnfVec3 { x: f32::NAN, ..Z }, duel(tables, c"zombie", null(), Z).0);
    unsafe {
        assert_eq!(filled(|out| enf_director_settings(director, out)).up, Z);
        let spread =
            filled(|out| enf_spread_from_row(tables, zombie, ENF_NONE, ENF_NONE, 1.0, out));
        for (wrong, name) in [
            (EnfSpread { spread_shape: 2, ..spread }, "spread_shape"),
            (EnfSpread { flattening: 1.5, ..spread }, "flattening"),
            (EnfSpread { flattening: f64::NAN, ..spread }, "flattening"),
            (EnfSpread { up: nowhere, ..spread }, "up"),
        ] {
            assert_eq!(enf_spread_radius(&wrong, 1.0, &mut 0.0), ENF_ERROR_INVALID);
            assert_eq!(message(), format!("{name} is out of range"));
        }
        let settings = EnfSettings { up: nowhere, ..SETTINGS };
        assert_eq!(enf_director_new(tables, &settings, &mut null_mut()), ENF_ERROR_INVALID);
    }
}

#[test]
fn an_enemys_own_numbers_are_scaled_with_or_without_a_director() {
    let tables = load(pinned::TABLES);
    let [elite, flinch] = [c"elite", c"flinch"].map(key);
    let (hard, health) = (key(c"hard"), field(tables, c"health"));
    for (name, difficulty, added, has, expected) in [
        (c"soldier", ENF_NONE, &[][..], &[][..], 100),
        (c"soldier", hard, &[flinch, elite], &[elite, flinch], 165),
        (c"officer", ENF_NONE, &[], &[elite], 188),
        (c"officer", hard, &[elite], &[elite], 206),
    ] {
        let (director, EnfObservation { enemy, .. }) = duel(tables, name, null(), ZERO);
        assert_eq!(enf_director_set_difficulty(director, difficulty), ENF_OK);
        for &modifier in added {
            assert_eq!(enf_director_add_modifier(director, enemy, modifier), ENF_OK);
        }
        unsafe {
            let (row, start, count) = (key(name), added.as_ptr(), added.len());
            let values = [
                filled(|out| enf_director_scaled_value(director, enemy, health, out)),
                filled(|out| {
                    enf_tables_scaled_value(tables, row, difficulty, health, start, count, out)
                }),
            ];
            assert_eq!(values.map(|it| (it.kind, it.integer)), [(ENF_VALUE_INTEGER, expected); 2]);
            let mut rows = [ENF_NONE; 4];
            let count =
                get(|out| enf_director_modifiers(director, enemy, rows.as_mut_ptr(), 4, out));
            assert_eq!(rows[..count], *has);
        }
    }
}

#[test]
fn only_the_teams_numbers_are_read_as_scaled() {
    let tables = load(CUSTOM);
    let mut value = filled(|out| unsafe { enf_tables_value(tables, ARCHETYPES, 0, 0, out) });
    let mut read = |name, modifiers, count| unsafe {
        let field = field(tables, name);
        enf_tables_scaled_value(tables, 1, ENF_NONE, field, modifiers, count, &mut value)
    };
    assert_eq!(read(c"move_speed", null(), 0), ENF_OK);
    assert_eq!(read(c"move_speed", null(), 1), ENF_ERROR_NULL);
    assert_eq!(read(c"move_speed", &1, 1), ENF_ERROR_NOT_FOUND);
    assert_eq!(read(c"faction", null(), 0), ENF_ERROR_INVALID);
    assert_eq!(read(c"accuracy", null(), 0), ENF_ERROR_INVALID);
    assert_eq!(message(), "\"accuracy\" is not one of the team's own numeric fields");
}

#[test]
fn events_have_the_keys_of_weapons_throws_and_modifiers() {
    let [pistol, sidearm, grenade, flinch] =
        [c"pistol", c"sidearm", c"grenade", c"flinch"].map(key);
    let tables = load(pinned::TABLES);
    let (director, seen) = duel(tables, c"officer", null(), ZERO);
    assert_eq!(enf_director_order_attack(director, seen.enemy, sidearm), ENF_OK);
    let shots = step(director, 0.7, ENF_EVENT_SHOT);
    assert_eq!(
        Vec::from_iter(shots.iter().map(|it| (it.weapon_key, it.row))),
        [(pistol, ENF_NONE); 3]
    );
    assert_eq!(enf_director_add_modifier(director, seen.enemy, flinch), ENF_OK);
    let ended = step(director, 1.0, ENF_EVENT_MODIFIER_ENDED)[0];
    assert_eq!((ended.row_key, ended.time, ended.weapon), (flinch, 1.45, ENF_NONE));

    let (director, seen) = duel(tables, c"soldier", null(), ZERO);
    assert_eq!(enf_director_order_attack(director, seen.enemy, grenade), ENF_OK);
    let thrown = step(director, 1.5, ENF_EVENT_ATTACK_THROWN)[0];
    assert_eq!((thrown.row_key, thrown.point, thrown.duration), (grenade, AHEAD, 3.5));
}

/// Nobody fires while flinching in the pinned fight.
#[test]
fn an_added_modifier_widens_the_shots() {
    let tables = load(pinned::TABLES);
    let narrow = EnfWeapon {
        spread: 1.0,
        fire_rate: 120.0,
        magazine_size: 20,
        ..filled(|out| unsafe { enf_weapon_default(out) })
    };
    let [steady, flinching] = [false, true].map(|flinches| {
        let (director, seen) = duel(tables, c"zombie", &narrow, ZERO);
        // Past its warning shots.
        step(director, 1.5, ENF_EVENT_SHOT);
        if flinches {
            let flinch = key(c"flinch");
            assert_eq!(enf_director_add_modifier(director, seen.enemy, flinch), ENF_OK);
        }
        let way = step(director, 0.5, ENF_EVENT_SHOT)[0].direction;
        way.z / way.x
    });
    assert!((flinching / steady - 3.0).abs() < 1e-3, "{flinching} against {steady}");
}

#[test]
fn held_fire_has_its_reason_and_its_interruption() {
    let (director, seen) = duel(load(pinned::TABLES), c"zombie", null(), ZERO);
    assert_eq!(step(director, 0.8, ENF_EVENT_SHOT).len(), 1);
    let held = EnfObservation { hold_fire: 0xFE, ..seen };
    assert_eq!(unsafe { enf_director_observe(director, &held, 1) }, ENF_OK);
    assert_eq!(step(director, 1.0, ENF_EVENT_SHOT), []);
    let status = filled(|out| unsafe { enf_director_status(director, seen.enemy, out) });
    assert_eq!(status.reason, ENF_REASON_HOLDING_FIRE);
    let released = step(director, 2.0, ENF_EVENT_TICKET_RELEASED)[0];
    assert_eq!(released.cut_short, ENF_INTERRUPTION_HELD_TOO_LONG);
}

#[test]
fn a_gun_has_its_modifiers_its_attack_and_its_up() {
    let tables = load(pinned::TABLES);
    let [soldier, officer, zombie] = [c"soldier", c"officer", c"zombie"].map(setup);
    let [grenade, sidearm] = [c"grenade", c"sidearm"].map(key);
    let flinch = key(c"flinch");
    unsafe {
        let own = filled(|out| {
            enf_spread_from_row(tables, officer.archetype, ENF_NONE, ENF_NONE, 1.0, out)
        });
        assert_eq!((own.accuracy, own.spread_shape, own.flattening), (0.75, ENF_SHAPE_EVEN, 0.5));

        let second = EnfGunSetup { attack: sidearm, ..officer };
        let gun = get(|out| enf_gun_new(tables, &second, &flinch, 1, out));
        let (spread, aim) =
            (filled(|out| enf_gun_spread(gun, out)), filled(|out| enf_gun_aim(gun, out)));
        assert_eq!((spread.degrees, spread.bullet_spread_scale), (2.0, 3.0));
        assert_eq!((spread.spread_shape, aim.lag, aim.speed), (ENF_SHAPE_CENTRED, 0.125, 187.5));
        let burst = filled(|out| enf_gun_draw_burst(gun, 1, 1, 1, out));
        assert_eq!((burst.shots, burst.windup, burst.shot_interval), (3, 0.0, 0.2));

        for (attack, why) in [
            (grenade, "there is no gun for \"grenade\""),
            (sidearm, "the enemy has no such gun or attack"),
        ] {
            let code =
                enf_gun_new(tables, &EnfGunSetup { attack, ..soldier }, null(), 0, &mut null_mut());
            assert_eq!((code, message().as_str()), (ENF_ERROR_NOT_FOUND, why));
        }

        let gun = get(|out| enf_gun_new(tables, &EnfGunSetup { up: Z, ..zombie }, null(), 0, out));
        let (history, mut misses) = (get(|out| enf_history_new_checked(ENF_ABI, out)), [Z; 16]);
        assert_eq!(enf_history_record(history, 0.0, ZERO), ENF_OK);
        assert_eq!(enf_history_shift(history, AHEAD), ENF_OK);
        let into = misses.as_mut_ptr();
        assert_eq!(enf_gun_draw_near_miss(gun, history, &BODY, 0.0, ZERO, 1, 1, into, 16), ENF_OK);
        assert!(misses.iter().all(|it| it.x > 0.9 && it.y != 0.0 && it.z == 0.0), "{misses:?}");
    }
}
