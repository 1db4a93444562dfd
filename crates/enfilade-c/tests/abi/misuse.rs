//! Values that were never set, and enemies that have gone.

use std::ptr::{null, null_mut};

use enfilade_c::*;

use super::keys::key;
use super::{SETTINGS, Scene, blank_event, filled, get, message, scene};

fn step(director: *mut EnfDirector, seconds: f64) -> Vec<EnfEvent> {
    let mut events =
        vec![blank_event(); get(|out| unsafe { enf_director_step(director, seconds, out) })];
    get(|out| unsafe { enf_director_events(director, 0, events.as_mut_ptr(), events.len(), out) });
    events
}

fn list<T: Copy + Default>(call: impl FnOnce(*mut T, usize, *mut usize) -> EnfResult) -> Vec<T> {
    let mut items = [T::default(); 8];
    let length = get(|length| call(items.as_mut_ptr(), items.len(), length));
    items[..length].into()
}

/// Three riflemen who see the player, with the user data 100, 101 and 102.
fn squad(Scene { director, seen, .. }: &Scene) -> [EnfObservation; 3] {
    [100, 101, 102].map(|data| unsafe {
        let enemy =
            get(|out| enf_director_spawn(*director, key(c"rifleman"), ENF_NONE, null(), out));
        assert_eq!(enf_director_set_user_data(*director, enemy, data), ENF_OK);
        let seen = EnfObservation { enemy, muzzle: [0.0, 0.0, 25.0].into(), ..*seen };
        assert_eq!(enf_director_observe(*director, &seen, 1), ENF_OK);
        seen
    })
}

#[test]
fn an_observation_with_no_spread_scale_has_the_usual_spread() {
    let [unset, usual, narrow] = [0.0, 1.0, 0.5].map(|spread_scale| {
        let Scene { director, seen, .. } = scene();
        let seen = EnfObservation { spread_scale, ..seen };
        assert_eq!(unsafe { enf_director_observe(director, &seen, 1) }, ENF_OK);
        step(director, 20.0)
    });
    assert!(unset == usual && usual != narrow);
}

#[test]
fn a_zero_chooses_no_row_and_no_spread() {
    let Scene { tables, director, seen, sniper } = scene();
    unsafe {
        let spread =
            filled(|out| enf_spread_from_row(tables, sniper, ENF_NONE, ENF_NONE, 1.0, out));
        let size = size_of::<EnfGunSetup>() as u32;
        let setup =
            EnfGunSetup { size, archetype: sniper, units_per_metre: 1.0, ..Default::default() };
        let refusals = [
            enf_spread_radius(&EnfSpread { spread_scale: 0.0, ..spread }, 1.0, &mut 0.0),
            enf_director_new(tables, &EnfSettings { difficulty: 0, ..SETTINGS }, &mut null_mut()),
            enf_director_spawn(director, 0, ENF_NONE, null(), &mut 0),
            enf_director_spawn(director, sniper, 0, null(), &mut 0),
            enf_director_set_archetype(director, seen.enemy, 0),
            enf_director_set_difficulty(director, 0),
            enf_director_order_attack(director, seen.enemy, 0),
            enf_gun_new(tables, &setup, null(), 0, &mut null_mut()),
        ];
        assert_eq!(refusals, [ENF_ERROR_INVALID; 8]);
        assert!(message().contains("as an unset key is"));

        // The first difficulty is chosen by its key, and the settings give that back.
        assert_eq!(enf_director_set_difficulty(director, key(c"easy")), ENF_OK);
        get(|out| {
            enf_director_new(tables, &filled(|out| enf_director_settings(director, out)), out)
        });
    }
}

#[test]
fn a_failed_status_is_not_that_of_a_burst() {
    let mut status = EnfStatus { size: size_of::<EnfStatus>() as u32, ..Default::default() };
    assert_eq!(unsafe { enf_director_status(scene().director, 0, &mut status) }, ENF_ERROR_STALE);
    assert_eq!(
        [status.reason, status.archetype, status.ticket],
        [ENF_REASON_UNKNOWN, ENF_NONE, ENF_NONE]
    );
}

#[test]
fn a_denied_status_names_the_holders_and_a_batch_its_stale_observations() {
    let scene = scene();
    let ([first, second, denied], director) = (squad(&scene), scene.director);
    step(director, 1.0);
    unsafe {
        let status = filled(|out| enf_director_status(director, denied.enemy, out));
        assert_eq!((status.reason, status.user_data), (ENF_REASON_DENIED, 102));
        assert_eq!((status.holder, status.holder_count), (first.enemy, 2));
        let holders =
            list(|to, room, length| enf_director_holders(director, denied.enemy, to, room, length));
        assert_eq!(holders, [first.enemy, second.enemy]);
        assert_eq!(filled(|out| enf_director_status(director, first.enemy, out)).holder_count, 0);

        let stale =
            || list(|to, room, length| enf_director_stale_observations(director, to, room, length));
        assert_eq!(enf_director_despawn(director, second.enemy), ENF_OK);
        let batch = [first, second, denied, EnfObservation { target: 77, ..first }];
        assert_eq!(enf_director_observe(director, batch.as_ptr(), 4), ENF_ERROR_STALE);
        assert!(message().starts_with("observation 1: ") && stale() == [1, 3]);
        assert!(enf_director_observe(director, &first, 1) == ENF_OK && stale().is_empty());
    }
}

#[test]
fn a_dead_enemys_release_has_its_own_user_data_and_not_its_heirs() {
    let scene = scene();
    let ([dead, ..], director) = (squad(&scene), scene.director);
    step(director, 1.0);
    assert_eq!(enf_director_despawn(director, dead.enemy), ENF_OK);
    let heir =
        get(|out| unsafe { enf_director_spawn(director, scene.sniper, ENF_NONE, null(), out) });
    assert!(
        heir as u32 == dead.enemy as u32 && enf_director_set_user_data(director, heir, 7) == ENF_OK
    );
    // A swap is a save and a restore.
    assert_eq!(enf_director_set_tables(director, scene.tables), ENF_OK);
    let events = step(director, 0.2);
    assert_eq!((events[0].kind, events[0].user_data), (ENF_EVENT_TICKET_RELEASED, 100));
    assert!(events.iter().any(|event| event.kind == ENF_EVENT_SHOT && event.user_data == 101));
}

#[test]
fn the_version_is_the_packages() {
    assert_eq!(
        unsafe { std::ffi::CStr::from_ptr(enf_version()) }.to_str(),
        Ok(env!("CARGO_PKG_VERSION"))
    );
}
