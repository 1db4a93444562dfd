//! A velocity that the game gives, of a target whose position stands still.

use enfilade_c::*;

use super::{Scene, blank_event, filled, get, scene};

const RUNNING: EnfVec3 = EnfVec3 { x: 4.0, y: 0.0, z: 0.0 };
const NOT_FINITE: EnfVec3 = EnfVec3 { x: f32::NAN, ..RUNNING };

#[test]
fn a_director_leads_by_it_until_it_is_cleared() {
    let Scene { tables, director, sniper, seen } = scene();
    let last_aim = || unsafe {
        let (mut aim, mut events) = (f32::NAN, [blank_event(); 8]);
        for _frame in 0..500 {
            get(|out| enf_director_step(director, 0.02, out));
            let count = get(|out| enf_director_events(director, 0, events.as_mut_ptr(), 8, out));
            let shot = events[..count].iter().find(|it| it.kind == ENF_EVENT_SHOT);
            aim = shot.map_or(aim, |it| it.aim.x);
        }
        aim
    };
    let aim =
        filled(|out| unsafe { enf_aim_from_row(tables, sniper, ENF_NONE, ENF_NONE, 1.0, out) });
    assert_eq!(unsafe { enf_director_observe(director, &seen, 1) }, ENF_OK);

    assert_eq!(enf_director_set_target_velocity(director, seen.target, RUNNING), ENF_OK);
    assert_eq!(
        enf_director_set_target_velocity(director, seen.target, NOT_FINITE),
        ENF_ERROR_INVALID
    );
    let (led, expected) = (last_aim(), RUNNING.x * aim.lag * aim.lead);
    assert!(expected > 0.1 && (led - expected).abs() < 1e-4, "{led}, not {expected}");
    assert_eq!(enf_director_clear_target_velocity(director, seen.target), ENF_OK);
    assert_eq!(last_aim(), 0.0);
    assert_eq!(enf_director_set_target_velocity(director, 0, RUNNING), ENF_ERROR_STALE);
}

#[test]
fn a_history_leads_by_it() {
    let (history, at) =
        (get(|out| unsafe { enf_history_new_checked(ENF_ABI, out) }), [0.0, 0.0, 20.0].into());
    for time in [0.0, 1.0] {
        assert_eq!(enf_history_record_with_velocity(history, time, at, RUNNING), ENF_OK);
    }
    assert_eq!(enf_history_record_with_velocity(history, 1.0, at, NOT_FINITE), ENF_ERROR_INVALID);
    let aim = EnfAim { size: size_of::<EnfAim>() as u32, lag: 0.25, lead: 1.0, speed: 0.0 };
    let point = get(|out| unsafe { enf_history_aim_point(history, &aim, 1.0, at, out) });
    assert_eq!(point, [1.0, 0.0, 20.0].into());
}
