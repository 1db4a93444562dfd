//! The ABI as a careless caller meets it. The examples cover a whole fight.

#![allow(unsafe_code, reason = "it calls the C ABI")]

#[cfg(unix)]
mod example;
mod keys;
mod levers;
mod own;
mod velocity;

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use enfilade_c::*;

const BAKED: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/v1.enf");
const CUSTOM: &[u8] = include_bytes!("../../../enfilade-runtime/tests/frozen/v1-custom.enf");
const ARCHETYPES: EnfTable = ENF_TABLE_ARCHETYPES;
const SETTINGS: EnfSettings =
    EnfSettings { size: 24, difficulty: ENF_NONE, seed: 1, units_per_metre: 1.0, reserved: 0 };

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
        let tables = get(|out| enf_tables_load(BAKED.as_ptr(), BAKED.len(), out));
        let sniper = get(|out| enf_tables_find_row(tables, ARCHETYPES, c"Sniper".as_ptr(), out));
        let director = get(|out| enf_director_new(tables, &SETTINGS, out));
        let target = get(|out| enf_director_add_target(director, [0.0, 0.0, 40.0].into(), out));
        let enemy = get(|out| enf_director_spawn(director, sniper, ENF_NONE, null(), out));
        let seen = EnfObservation {
            size: 40,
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
fn structs_that_have_grown_are_written_only_as_far_as_the_first_header_has_them() {
    const UNTOUCHED: u32 = 0xAAAA_AAAA;
    let Scene { director, seen, sniper, .. } = scene();
    unsafe {
        assert_eq!(enf_director_observe(director, &seen, 1), ENF_OK);
        get(|out| enf_director_step(director, 20.0, out));

        let mut status = [UNTOUCHED; 14];
        status[0] = 48;
        assert!(size_of::<EnfStatus>() > 48);
        assert_eq!(enf_director_status(director, seen.enemy, status.as_mut_ptr().cast()), ENF_OK);
        assert_eq!([status[0], status[1], status[11], status[12]], [48, sniper, 0, UNTOUCHED]);

        let mut events = [[UNTOUCHED; 28]; 3];
        events[0][0] = 112;
        assert!(size_of::<EnfEvent>() > 112);
        get(|out| enf_director_events(director, 0, events.as_mut_ptr().cast(), 2, out));
        assert_eq!(
            events.map(|it| [it[0], it[1]]),
            [[112, ENF_EVENT_TICKET_GRANTED], [112, ENF_EVENT_SHOT], [UNTOUCHED; 2]]
        );
    }
}

#[test]
fn null_is_refused_and_outputs_are_cleared() {
    let (Scene { tables, director, .. }, mut row, mut copy) =
        (scene(), 7, std::ptr::dangling_mut());
    unsafe {
        assert_eq!(enf_tables_find_row(tables, ARCHETYPES, null(), &mut row), ENF_ERROR_NULL);
        assert_eq!((row, message().as_str()), (ENF_NONE, "`name` is null"));
        assert_eq!(enf_tables_load(null(), 1, &mut null_mut()), ENF_ERROR_NULL);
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
        assert_eq!((status.size as usize, status.reason), (size_of::<EnfStatus>(), 0));
    }
    assert_eq!(enf_director_free(director), ENF_OK);
    assert_eq!(enf_director_remove_target(director, seen.target), ENF_ERROR_STALE);
}

#[test]
fn sizes_are_checked_and_a_later_header_works() {
    #[repr(C)]
    #[derive(Clone, Copy)]
    struct Grown<T>(T, u64);

    let Scene { director, seen, .. } = scene();
    unsafe {
        for size in [0, 39, u32::MAX] {
            assert_eq!(
                enf_director_observe(director, &EnfObservation { size, ..seen }, 1),
                ENF_ERROR_SIZE
            );
        }
        let size = size_of::<Grown<EnfObservation>>() as u32;
        let mut grown = [Grown(EnfObservation { size, ..seen }, 0); 2];
        assert_eq!(enf_director_observe(director, grown.as_ptr().cast(), 2), ENF_OK);
        grown[1].1 = 1;
        assert_eq!(enf_director_observe(director, grown.as_ptr().cast(), 2), ENF_ERROR_SIZE);

        assert!(get(|out| enf_director_step(director, 20.0, out)) > 2);
        let size = size_of::<Grown<EnfEvent>>() as u32;
        let mut events = [Grown(EnfEvent { size, ..Default::default() }, 9); 3];
        assert_eq!(
            get(|out| enf_director_events(director, 0, events.as_mut_ptr().cast(), 2, out)),
            2
        );
        assert_eq!(events.map(|it| (it.0.enemy, it.1)), [(seen.enemy, 0), (seen.enemy, 0), (0, 9)]);
    }
}

#[test]
fn settings_come_back_as_they_were_given() {
    let (tables, feet) = (scene().tables, EnfSettings { units_per_metre: 3.28084, ..SETTINGS });
    unsafe {
        let director = get(|out| enf_director_new(tables, &feet, out));
        assert_eq!(filled(|out| enf_director_settings(director, out)).units_per_metre, 3.28084);
        let later = EnfSettings { reserved: 1, ..SETTINGS };
        assert_eq!(enf_director_new(tables, &later, &mut null_mut()), ENF_ERROR_SIZE);
    }
}

#[test]
fn bad_bytes_and_values_are_refused() {
    let Scene { tables, director, sniper, .. } = scene();
    unsafe {
        for length in [0, 5, BAKED.len() - 1] {
            assert_eq!(
                enf_tables_load(BAKED.as_ptr(), length, &mut null_mut()),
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
        assert_eq!(enf_tables_row_count(tables, 5, &mut 0), ENF_ERROR_INVALID);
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
        let tables = get(|out| enf_tables_load(CUSTOM.as_ptr(), CUSTOM.len(), out));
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
