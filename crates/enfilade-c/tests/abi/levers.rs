//! The calls of fair fights, and the sheet of the fight that pins them.

use std::ffi::CStr;
use std::ptr::{null, null_mut};

use enfilade_bake::{Input, Options, bake};
use enfilade_c::*;

use super::keys::key;
use super::{ARCHETYPES, SETTINGS, Scene, blank_event, filled, get, message, scene};

#[allow(dead_code, reason = "the runtime's tests use the rest")]
#[path = "../../../enfilade-runtime/tests/pinned/levers.rs"]
pub(crate) mod pinned;

const SHEET: &str = include_str!("../../../enfilade-runtime/tests/frozen/v2.csv");
/// The columns of that sheet which the pinned fight is there to cover.
const LEVERS: &str = "min_bullets_per_fire_task max_time_between_bursts burst_windup \
    off_screen_windup warning_shots aim_settle_time unsettled_spread spread_by_distance \
    suppress_time fallback_fire retarget_time ignores_difficulty mercy_damage mercy_time \
    committed blast_radius windup_scale mercy_damage_scale substitutes";
pub(crate) const BODY: EnfBody = EnfBody {
    size: size_of::<EnfBody>() as u32,
    radius: 0.3,
    half_axis: EnfVec3 { x: 0.0, y: 0.6, z: 0.0 },
};

fn tables() -> *mut EnfTables {
    get(|out| unsafe {
        enf_tables_load_checked(ENF_ABI, pinned::TABLES.as_ptr(), pinned::TABLES.len(), out)
    })
}

pub(crate) fn row(tables: *mut EnfTables, table: EnfTable, name: &CStr) -> u32 {
    get(|out| unsafe { enf_tables_find_row(tables, table, name.as_ptr(), out) })
}

/// A sheet with the cells under a header left blank.
pub(crate) fn without(whole: &str, field: &str) -> String {
    let (mut sheet, mut column) = (String::new(), None);
    for line in whole.lines() {
        let mut cells = Vec::from_iter(line.split(','));
        match column {
            _ if cells[0] == "name" => column = cells.iter().position(|it| *it == field),
            Some(at) if at < cells.len() => cells[at] = "",
            _ => {}
        }
        sheet += &(cells.join(",") + "\n");
    }
    sheet
}

pub(crate) fn baked(sheets: &[Input]) -> Vec<u8> {
    let outcome = bake(sheets, &Options::default());
    outcome.baked.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).bytes
}

#[test]
fn each_lever_of_the_pinned_fight_changes_its_events() {
    let play = |field| {
        let sheet = Input::new("v2.csv", without(SHEET, field));
        pinned::Replay::of(&baked(&[sheet]), pinned::SCRIPT).unwrap()
    };
    let whole = play("no field");
    assert_eq!(whole.hash.0, pinned::HASH);
    for lever in LEVERS.split(' ') {
        assert!(play(lever).events != whole.events, "{lever} changes nothing");
    }
}

#[test]
fn curves_substitutes_and_absent_numbers_are_read() {
    let tables = tables();
    let text = |it| unsafe { CStr::from_ptr(it) };
    let field = |table, name: &CStr| {
        get(|out| unsafe { enf_tables_find_field(tables, table, name.as_ptr(), out) })
    };
    let value = |table, name, of| {
        filled(|out| unsafe {
            enf_tables_value(tables, table, row(tables, table, name), field(table, of), out)
        })
    };
    let item = |table, name, of, at| {
        filled(|out| unsafe {
            enf_tables_item(tables, table, row(tables, table, name), field(table, of), at, out)
        })
    };
    let curve = value(ARCHETYPES, c"rifleman", c"spread_by_distance");
    assert_eq!((curve.kind, curve.integer), (ENF_VALUE_LIST, 2));
    let points = [0, 1].map(|at| item(ARCHETYPES, c"rifleman", c"spread_by_distance", at));
    assert_eq!(points.map(|it| (it.distance, it.number)), [(4.0, 2.0), (20.0, 1.0)]);

    let pair = item(ENF_TABLE_DIFFICULTIES, c"hard", c"substitutes", 0);
    assert_eq!((text(pair.text), text(pair.second_text)), (c"rifleman", c"veteran"));

    assert_eq!(value(ARCHETYPES, c"rifleman", c"min_bullets_per_fire_task").integer, 4);
    assert_eq!(value(ARCHETYPES, c"rifleman", c"retarget_time").number, 0.125);
    for name in [c"min_bullets_per_fire_task", c"retarget_time"] {
        assert_eq!(value(ARCHETYPES, c"sniper", name).kind, ENF_VALUE_NOTHING);
    }
}

#[test]
fn rows_have_their_substitutes_and_allies_ignore_the_difficulty() {
    let tables = tables();
    let hard = key(c"hard");
    let [rifleman, veteran, ally] =
        [c"rifleman", c"veteran", c"ally"].map(|it| row(tables, ARCHETYPES, it));
    unsafe {
        for (row, number, difficulty, stand_in, accuracy) in [
            (key(c"rifleman"), rifleman, ENF_NONE, rifleman, 0.33),
            (rifleman, rifleman, hard, veteran, 0.75),
            (key(c"ally"), ally, hard, ally, 0.33),
        ] {
            assert_eq!(get(|out| enf_tables_stand_in(tables, row, difficulty, out)), stand_in);
            let spread =
                filled(|out| enf_spread_from_row(tables, row, ENF_NONE, difficulty, 1.0, out));
            assert_eq!(spread.accuracy, accuracy);

            let director =
                get(|out| enf_director_new(tables, &EnfSettings { difficulty, ..SETTINGS }, out));
            let enemy = get(|out| enf_director_spawn(director, row, ENF_NONE, null(), out));
            let status = filled(|out| enf_director_status(director, enemy, out));
            assert_eq!((status.archetype, status.stand_in), (number, stand_in));
        }
    }
}

#[test]
fn an_infinite_windup_lasts_until_the_game_ends_it() {
    let Scene { director, seen, .. } = scene();
    unsafe {
        assert_eq!(enf_director_set_tables(director, tables()), ENF_OK);
        let prolong =
            |seconds| get(|out| enf_director_prolong_windup(director, seen.enemy, seconds, out));
        let step = |seconds| get(|out| enf_director_step(director, seconds, out));
        assert_eq!(prolong(1.0), 0);
        assert_eq!(enf_director_observe(director, &seen, 1), ENF_OK);
        assert_eq!(enf_director_order_burst(director, seen.enemy), ENF_OK);
        step(0.5);
        assert_eq!((prolong(f64::INFINITY), step(4.0), prolong(0.0)), (1, 0, 1));
        step(0.1);
        let mut shot = blank_event();
        get(|out| enf_director_events(director, 0, &mut shot, 1, out));
        assert_eq!((shot.kind, shot.time), (ENF_EVENT_SHOT, 4.5));
    }
}

#[test]
fn bad_orders_bodies_and_damage_are_refused() {
    let Scene { director, seen: EnfObservation { enemy, target, .. }, .. } = scene();
    assert_eq!(
        enf_director_order_attack(director, enemy, key(c"frag_grenade")),
        ENF_ERROR_NOT_FOUND
    );
    assert_eq!(message(), "the enemy has no such gun or attack");
    assert_eq!(enf_director_reload(director, 0), ENF_ERROR_STALE);
    unsafe {
        for bad in [-1.0, f32::NAN] {
            assert_eq!(enf_director_report_damage(director, target, bad), ENF_ERROR_INVALID);
            let body = EnfBody { radius: bad, ..BODY };
            assert_eq!(enf_director_set_target_body(director, target, &body), ENF_ERROR_INVALID);
            assert_eq!(
                enf_director_prolong_windup(director, enemy, bad.into(), &mut 0),
                ENF_ERROR_INVALID
            );
        }
        assert_eq!(enf_director_set_target_body(director, target, null()), ENF_ERROR_NULL);
        assert_eq!(enf_director_aim_point(director, enemy, null_mut(), &mut 0), ENF_ERROR_NULL);
        let mut point = BODY.half_axis;
        assert_eq!(get(|out| enf_director_aim_point(director, enemy, &mut point, out)), 0);
        assert_eq!(point, EnfVec3::default());
    }
}

#[test]
fn a_gun_works_in_the_games_units_and_needs_a_position_to_miss() {
    let tables = tables();
    let from_row = |name, out| unsafe {
        enf_gun_from_row(tables, row(tables, ARCHETYPES, name), ENF_NONE, ENF_NONE, 100.0, out)
    };
    assert_eq!(from_row(c"charger", &mut null_mut()), ENF_ERROR_NOT_FOUND);
    let gun = get(|out| from_row(c"rifleman", out));
    unsafe {
        assert_eq!(get(|out| enf_gun_widening(gun, 1200.0, f64::INFINITY, out)), 1.5);
        let (history, muzzle) =
            (get(|out| enf_history_new_checked(ENF_ABI, out)), EnfVec3::default());
        let (body, mut pellets) = (EnfBody { radius: 30.0, ..BODY }, [BODY.half_axis; 4]);
        let draw = |into| enf_gun_draw_near_miss(gun, history, &body, 0.0, muzzle, 1, 1, into, 4);
        assert_eq!((draw(pellets.as_mut_ptr()), pellets), (ENF_ERROR_NOT_FOUND, [muzzle; 4]));
        assert_eq!(enf_history_record(history, 0.0, [0.0, 0.0, 2000.0].into()), ENF_OK);
        assert_eq!(draw(pellets.as_mut_ptr()), ENF_OK);
        assert!(
            pellets.iter().all(|it| (50.0..110.0).contains(&(it.x.abs() * 2000.0))),
            "{pellets:?}"
        );
        assert_eq!([enf_gun_free(gun), draw(pellets.as_mut_ptr())], [ENF_OK, ENF_ERROR_STALE]);
    }
}
