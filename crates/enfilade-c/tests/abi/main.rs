//! The ABI as a careless caller meets it. The examples cover a whole fight.

#![allow(unsafe_code, reason = "it calls the C ABI")]

#[cfg(unix)]
mod example;
mod keys;
mod levers;
mod misuse;
mod own;
mod recording;
mod tiers;
mod types;
mod velocity;

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use enfilade_c::*;

const BAKED: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/v1.enf");
const CUSTOM: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/v1-custom.enf");
const ARCHETYPES: EnfTable = ENF_TABLE_ARCHETYPES;
const SETTINGS: EnfSettings = EnfSettings {
    size: size_of::<EnfSettings>() as u32,
    difficulty: ENF_NONE,
    seed: 1,
    units_per_metre: 1.0,
    up: EnfVec3 { x: 0.0, y: 0.0, z: 0.0 },
};

fn message() -> String {
    unsafe { CStr::from_ptr(enf_last_error()) }.to_str().unwrap().into()
}

/// The output of a call that must succeed.
fn get<T>(call: impl FnOnce(*mut T) -> EnfResult) -> T {
    let mut out = unsafe { std::mem::zeroed() };
    assert_eq!(call(&raw mut out), ENF_OK, "{}", message());
    out
}

/// As [`get`], for a struct that starts with its size.
fn filled<T>(call: impl FnOnce(*mut T) -> EnfResult) -> T {
    get(|out: *mut T| {
        unsafe { out.cast::<u32>().write(size_of::<T>() as u32) };
        call(out)
    })
}

fn blank_event() -> EnfEvent {
    EnfEvent { size: size_of::<EnfEvent>() as u32, ..Default::default() }
}

struct Scene {
    tables: *mut EnfTables,
    director: *mut EnfDirector,
    sniper: u32,
    seen: EnfObservation,
}

/// A sniper who sees a player 40 m away.
fn scene() -> Scene {
    unsafe {
        let tables = get(|out| enf_tables_load_checked(ENF_ABI, BAKED.as_ptr(), BAKED.len(), out));
        let sniper = get(|out| enf_tables_find_row(tables, ARCHETYPES, c"Sniper".as_ptr(), out));
        let director = get(|out| enf_director_new(tables, &SETTINGS, out));
        let target = get(|out| enf_director_add_target(director, [0.0, 0.0, 40.0].into(), out));
        let enemy = get(|out| enf_director_spawn(director, sniper, ENF_NONE, null(), out));
        let seen = EnfObservation {
            size: size_of::<EnfObservation>() as u32,
            sees_target: 0xFE,
            enemy,
            target,
            spread_scale: 1.0,
            ..Default::default()
        };
        Scene { tables, director, sniper, seen }
    }
}

#[test]
fn null_is_refused_and_outputs_are_cleared() {
    let (Scene { tables, director, .. }, mut row, mut copy) =
        (scene(), 7, std::ptr::dangling_mut());
    unsafe {
        assert_eq!(enf_tables_find_row(tables, ARCHETYPES, null(), &mut row), ENF_ERROR_NULL);
        assert_eq!((row, message().as_str()), (ENF_NONE, "`name` is null"));
        assert_eq!(enf_tables_load_checked(ENF_ABI, null(), 1, &mut null_mut()), ENF_ERROR_NULL);
        assert_eq!(message(), "`data` is null");
        assert_eq!(enf_director_clone(null(), &mut copy), ENF_ERROR_NULL);
        assert!(copy.is_null());
        assert_eq!(enf_director_clone(director, null_mut()), ENF_ERROR_NULL);
        assert_eq!(enf_director_new(tables, null(), &mut copy), ENF_ERROR_NULL);
        assert_eq!(enf_director_observe(director, null(), 1), ENF_ERROR_NULL);
        assert_eq!(enf_director_observe(director, null(), 0), ENF_OK);
    }
    assert_eq!(enf_director_free(null_mut()), ENF_OK);
    assert_eq!(std::thread::spawn(message).join().unwrap(), "");
}

#[test]
fn stale_objects_and_handles_are_refused() {
    let Scene { tables, director, seen, .. } = scene();
    assert_eq!(enf_pool_step(director.cast(), 1.0), ENF_ERROR_STALE);
    assert_eq!([enf_tables_free(tables), enf_tables_free(tables)], [ENF_OK, ENF_ERROR_STALE]);
    assert_eq!(enf_director_set_tables(director, tables), ENF_ERROR_STALE);
    unsafe {
        let both = [EnfObservation { enemy: 0, ..seen }, EnfObservation { busy: 1, ..seen }];
        assert_eq!(enf_director_observe(director, both.as_ptr(), 2), ENF_ERROR_STALE);
        let mut status = filled(|out| enf_director_status(director, seen.enemy, out));
        assert_eq!(status.reason, ENF_REASON_BUSY);
        assert_eq!(enf_director_despawn(director, seen.enemy), ENF_OK);
        assert_eq!(enf_director_status(director, seen.enemy, &mut status), ENF_ERROR_STALE);
        assert_eq!(
            (status.size as usize, status.reason),
            (size_of::<EnfStatus>(), ENF_REASON_UNKNOWN)
        );
    }
    assert_eq!(enf_director_free(director), ENF_OK);
    assert_eq!(enf_director_remove_target(director, seen.target), ENF_ERROR_STALE);
}

#[test]
fn a_struct_with_any_size_but_its_own_is_refused() {
    let Scene { director, seen, .. } = scene();
    unsafe {
        for size in [0, seen.size - 1, seen.size + 8, u32::MAX] {
            let wrong = EnfObservation { size, ..seen };
            assert_eq!(enf_director_observe(director, &wrong, 1), ENF_ERROR_SIZE);
        }
        let mut unset = EnfStatus { score: 9.0, ..Default::default() };
        assert_eq!(enf_director_status(director, seen.enemy, &mut unset), ENF_ERROR_SIZE);
        assert_eq!(message(), "the size of `out` is 0: set it to sizeof the struct");
        assert_eq!(unset.score, 9.0);
        let mut unset = EnfEvent::default();
        assert_eq!(enf_director_events(director, 0, &mut unset, 1, &mut 0), ENF_ERROR_SIZE);
    }
}

#[test]
fn no_object_is_made_for_another_header() {
    let (abi, mut tables) = (ENF_ABI ^ 1, std::ptr::dangling_mut());
    let rules = filled(|out| unsafe { enf_rules_default(1, out) });
    let codes = unsafe {
        [
            enf_tables_load_checked(abi, BAKED.as_ptr(), BAKED.len(), &mut tables),
            enf_history_new_checked(abi, &mut null_mut()),
            enf_pool_new_checked(abi, &rules, &mut null_mut()),
        ]
    };
    assert_eq!((codes, tables), ([ENF_ERROR_MISMATCH; 3], null_mut()));
}

#[test]
fn settings_come_back_as_they_were_given() {
    let (tables, feet) = (scene().tables, EnfSettings { units_per_metre: 3.28084, ..SETTINGS });
    unsafe {
        let director = get(|out| enf_director_new(tables, &feet, out));
        assert_eq!(filled(|out| enf_director_settings(director, out)).units_per_metre, 3.28084);
    }
}

#[test]
fn bad_bytes_and_values_are_refused() {
    let Scene { tables, director, sniper, .. } = scene();
    unsafe {
        for length in [0, 5, BAKED.len() - 1] {
            assert_eq!(
                enf_tables_load_checked(ENF_ABI, BAKED.as_ptr(), length, &mut null_mut()),
                ENF_ERROR_BAD_FILE
            );
        }
        assert_eq!(
            enf_director_restore(tables, BAKED.as_ptr(), BAKED.len(), &mut null_mut()),
            ENF_ERROR_BAD_FILE
        );
        for seconds in [-1.0, f64::NAN, f64::INFINITY] {
            assert_eq!(enf_director_step(director, seconds, &mut 0), ENF_ERROR_INVALID);
        }
        assert_eq!(enf_tables_row_count(tables, 6, &mut 0), ENF_ERROR_INVALID);
        assert_eq!(enf_tables_find_task(tables, c"\xFF".as_ptr(), &mut 0), ENF_ERROR_INVALID);
        assert_eq!(
            enf_director_spawn(director, 999, ENF_NONE, null(), &mut 0),
            ENF_ERROR_NOT_FOUND
        );
        let unset = filled(|out| enf_weapon_default(out));
        assert_eq!(
            enf_director_spawn(director, sniper, ENF_NONE, &unset, &mut 0),
            ENF_ERROR_INVALID
        );
        assert_eq!(message(), "fire_rate is out of range");
        let (mut byte, mut length) = (7, 0);
        assert_eq!(enf_director_save(director, &mut byte, 1, &mut length), ENF_ERROR_TOO_SMALL);
        assert!(byte == 7 && length > 1);
    }
}

#[test]
fn custom_fields_and_lists_are_read() {
    unsafe {
        let tables =
            get(|out| enf_tables_load_checked(ENF_ABI, CUSTOM.as_ptr(), CUSTOM.len(), out));
        let sniper = get(|out| enf_tables_find_row(tables, ARCHETYPES, c"sniper".as_ptr(), out));
        let field =
            |name: &CStr| get(|out| enf_tables_find_field(tables, ARCHETYPES, name.as_ptr(), out));
        let value =
            |name| filled(|out| enf_tables_value(tables, ARCHETYPES, sniper, field(name), out));
        assert_eq!((value(c"Health").kind, value(c"health").integer), (ENF_VALUE_INTEGER, 60));
        assert_eq!(value(c"move speed").kind, ENF_VALUE_NUMBER);
        assert!(!CStr::from_ptr(value(c"faction").text).is_empty());

        let (list, tasks) = (value(c"fallback_tasks"), field(c"fallback_tasks"));
        assert_eq!(list.kind, ENF_VALUE_LIST);
        let mut item = filled(|out| enf_tables_item(tables, ARCHETYPES, sniper, tasks, 0, out));
        let task = get(|out| enf_tables_find_task(tables, item.text, out));
        let name = get(|out| enf_tables_task_name(tables, task, out));
        assert_eq!(CStr::from_ptr(name), CStr::from_ptr(item.text));
        assert_eq!(
            enf_tables_item(tables, ARCHETYPES, sniper, tasks, list.integer as u32, &mut item),
            ENF_ERROR_NOT_FOUND
        );
    }
}

#[test]
fn the_parts_agree_with_the_director() {
    let Scene { tables, director, sniper, seen } = scene();
    unsafe {
        assert_eq!(enf_director_observe(director, &seen, 1), ENF_OK);
        get(|out| enf_director_step(director, 20.0, out));
        let mut events = [blank_event(); 4];
        get(|out| enf_director_events(director, 0, events.as_mut_ptr(), 4, out));
        let shot = events.iter().find(|it| it.kind == ENF_EVENT_SHOT).unwrap();
        let aim = filled(|out| enf_aim_from_row(tables, sniper, ENF_NONE, ENF_NONE, 1.0, out));
        assert!((aim.speed - shot.speed).abs() < 1e-3);

        let radius = |units: f32| {
            let spread =
                filled(|out| enf_spread_from_row(tables, sniper, ENF_NONE, ENF_NONE, units, out));
            get(|out| enf_spread_radius(&spread, 40.0 * units, out)) / units
        };
        assert!((radius(100.0) - radius(1.0)).abs() < 1e-4);
        assert!(40.0 * shot.direction.x.hypot(shot.direction.y) <= radius(1.0));
    }
}
