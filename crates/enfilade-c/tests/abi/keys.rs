//! Keys, through swaps that renumber rows and tasks.

use std::ffi::CStr;
use std::ptr::null;

use enfilade_bake::{Input, Options, bake};
use enfilade_c::*;

use super::{ARCHETYPES, SETTINGS, blank_event, filled, get, message};

/// Tables with these rows, as well as a rifleman, his rifle and a pool of one.
fn tables(archetypes: &str, weapons: &str, pools: &str) -> *mut EnfTables {
    let archetypes = format!(
        "Name|Inherits|Weapon|MaxBulletsPerFireTask|MaxFireDistance|MinTimeBetweenBursts|\
         EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag|FallbackTasks\n\
         rifleman||rifle|9|20|2|0.75|0.33|0.5|0.075|hide\n{archetypes}"
    );
    let weapons = format!(
        "Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage\n\
         rifle|1|300|600|30|2|8\n{weapons}"
    );
    let pools = format!("Name|Tickets\nfire|1\n{pools}");
    let sheets = [("archetypes", archetypes), ("weapons", weapons), ("tickets", pools)];
    let outcome = bake(&sheets.map(|(name, text)| Input::new(name, text)), &Options::default());
    let bytes = outcome.baked.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).bytes;
    get(|out| unsafe { enf_tables_load_checked(ENF_ABI, bytes.as_ptr(), bytes.len(), out) })
}

/// The tables before and after a designer adds rows that sort first.
fn before_and_after() -> [*mut EnfTables; 2] {
    let added = tables("archer|rifleman|bow|1|||||||duck", "bow|5|60|30|3|1|20", "duel|7");
    [tables("", "", ""), added]
}

pub(super) fn key(name: &CStr) -> EnfKey {
    get(|out| unsafe { enf_key(name.as_ptr(), out) })
}

#[test]
fn a_fight_keeps_its_keys_through_a_swap() {
    let [rifleman, rifle, fire, hide] = [c"Rifleman", c"rifle", c"fire", c"HIDE"].map(key);
    let [before, after] = before_and_after();
    unsafe {
        let director = get(|out| enf_director_new(before, &SETTINGS, out));
        assert_eq!(enf_director_set_tables(director, after), ENF_OK);
        let target = get(|out| enf_director_add_target(director, [0.0, 0.0, 10.0].into(), out));
        for weapon in [ENF_NONE, rifle] {
            let enemy = get(|out| enf_director_spawn(director, rifleman, weapon, null(), out));
            let status = filled(|out| enf_director_status(director, enemy, out));
            assert_eq!([status.archetype, status.rounds_left], [1, 30]);
            assert_eq!([status.archetype_key, status.ticket_key], [rifleman, ENF_NONE]);
            let size = size_of::<EnfObservation>() as u32;
            let seen = EnfObservation { size, sees_target: 1, enemy, target, ..Default::default() };
            assert_eq!(enf_director_observe(director, &seen, 1), ENF_OK);
        }

        get(|out| enf_director_step(director, 1.0, out));
        let mut events = [blank_event(); 16];
        let count = get(|out| enf_director_events(director, 0, events.as_mut_ptr(), 16, out));
        let first = |kind| events[..count].iter().find(|it| it.kind == kind).unwrap();
        let [grant, fallback] = [ENF_EVENT_TICKET_GRANTED, ENF_EVENT_FALLBACK].map(first);
        assert_eq!([grant.row, grant.row_key, grant.task_key], [1, fire, ENF_NONE]);
        assert_eq!([fallback.task, fallback.task_key, fallback.row_key], [1, hide, ENF_NONE]);
        assert_eq!(filled(|out| enf_director_status(director, grant.enemy, out)).ticket_key, fire);
    }
}

#[test]
fn any_tables_take_a_key() {
    let [rifleman, fire, hide] = [c"rifleman", c"fire", c"hide"].map(key);
    let bullets = key(c"Max bullets per fire task");
    for tables in before_and_after() {
        unsafe {
            let value = filled(|out| enf_tables_value(tables, ARCHETYPES, rifleman, bullets, out));
            assert_eq!(value.integer, 9);
            assert_eq!(filled(|out| enf_rules_from_row(tables, fire, ENF_NONE, out)).tickets, 1);
            let aim =
                filled(|out| enf_aim_from_row(tables, rifleman, ENF_NONE, ENF_NONE, 1.0, out));
            assert_eq!(aim.speed, 150.0);
            let names = [
                get(|out| enf_tables_row_name(tables, ARCHETYPES, rifleman, out)),
                get(|out| enf_tables_field_name(tables, ARCHETYPES, bullets, out)),
                get(|out| enf_tables_task_name(tables, hide, out)),
            ];
            let names = names.map(|it| CStr::from_ptr(it));
            assert_eq!(names, [c"rifleman", c"max_bullets_per_fire_task", c"hide"]);
        }
    }
}

#[test]
fn a_key_is_refused_without_its_row() {
    let ([before, after], archer) = (before_and_after(), key(c"archer"));
    unsafe {
        let director = get(|out| enf_director_new(before, &SETTINGS, out));
        let spawn = |key| enf_director_spawn(director, key, ENF_NONE, null(), &mut 0);
        assert_eq!(spawn(archer), ENF_ERROR_NOT_FOUND);
        assert_eq!(message(), format!("there is no row with the key {archer:#X}"));
        assert_eq!([enf_director_set_tables(director, after), spawn(archer)], [ENF_OK; 2]);
        assert_eq!(enf_key(c" ".as_ptr(), &mut 0), ENF_ERROR_INVALID);
    }
}

/// Generated code holds such numbers, and so may a game's saves.
#[test]
fn a_key_depends_on_its_name_alone() {
    assert_eq!(
        [c"sniper", c"S N I P E R", c"狙撃兵"].map(key),
        [0xEF1B_B224, 0xEF1B_B224, 0x89BF_757C]
    );
}

#[test]
fn a_key_that_two_rows_share_by_chance_is_refused() {
    let names = [c"ewgnd", c"fcraa"];
    let rows = names.map(|name| format!("{}|rifleman|||||||||", name.to_str().unwrap()));
    let (tables, shared) = (tables(&rows.join("\n"), "", ""), key(names[0]));
    assert_eq!(key(names[1]), shared);
    assert_eq!(
        unsafe { enf_tables_row_number(tables, ARCHETYPES, shared, &mut 0) },
        ENF_ERROR_INVALID
    );
    assert!(message().contains("more than one row"));
}
