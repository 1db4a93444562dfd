//! Recording, with buffers of any size. `.ci/engines` compares each language's bytes with Rust's.

use enfilade_runtime::{Call, Recording, Tables};

use super::*;

type Taker = unsafe extern "C" fn(*mut EnfDirector, *mut u8, usize, *mut usize) -> EnfResult;
const TAKE: Taker = enf_director_take_recording;
const STOP: Taker = enf_director_stop_recording;

/// The bytes, or the length that they need.
fn ask(take: Taker, director: *mut EnfDirector, capacity: usize) -> Result<Vec<u8>, usize> {
    let (mut buffer, mut length) = (vec![0; capacity], 0);
    match unsafe { take(director, buffer.as_mut_ptr(), capacity, &mut length) } {
        ENF_OK => Ok(buffer[..length].to_vec()),
        ENF_ERROR_TOO_SMALL => Err(length),
        _ => panic!("{}", message()),
    }
}

fn is_recording(director: *mut EnfDirector) -> bool {
    get(|out| unsafe { enf_director_is_recording(director, out) }) == 1
}

#[test]
fn no_byte_is_lost_to_a_call_that_fails() {
    let Scene { director, seen, .. } = scene();
    let step = || get(|out| unsafe { enf_director_step(director, 5.0, out) });
    assert_eq!(enf_director_start_recording(director), ENF_OK);
    assert_eq!(unsafe { enf_director_observe(director, &seen, 1) }, ENF_OK);
    step();
    let first = ask(TAKE, director, 0).unwrap_err();
    assert_eq!(ask(TAKE, director, first - 1), Err(first));
    // The fight goes on before the game comes back with more room.
    step();
    let second = ask(TAKE, director, first).unwrap_err();
    let mut file = ask(TAKE, director, second).unwrap();
    assert_eq!((file.len(), ask(TAKE, director, 0)), (second, Ok(Vec::new())));

    assert_eq!(enf_director_report_damage(director, seen.target, 45.0), ENF_OK);
    step();
    assert_eq!(unsafe { STOP(director, null_mut(), 8, &mut 0) }, ENF_ERROR_NULL);
    assert_eq!(unsafe { STOP(director, &mut 0, 1, null_mut()) }, ENF_ERROR_NULL);
    assert!(is_recording(director));
    let last = ask(STOP, director, 1).unwrap_err();
    assert!(!is_recording(director));
    file.extend(ask(STOP, director, last).unwrap());

    let recording = Recording::load(&file, &Tables::load(BAKED).unwrap()).unwrap();
    assert_eq!((recording.is_cut_short(), recording.duration().as_secs()), (false, 15));
    assert!(recording.calls().iter().any(|call| matches!(call, Call::ReportDamage(_, 45.0))));
}

#[test]
fn a_new_recording_has_nothing_of_the_last() {
    let director = scene().director;
    assert_eq!([TAKE, STOP].map(|take| ask(take, director, 0)), [Ok(vec![]), Ok(vec![])]);
    assert_eq!(enf_director_start_recording(director), ENF_OK);
    let length = ask(STOP, director, 0).unwrap_err();
    assert_eq!(enf_director_start_recording(director), ENF_OK);
    assert_eq!(ask(STOP, director, length).map(|file| file.len()), Ok(length));
    assert_eq!(enf_director_free(director), ENF_OK);
    assert_eq!(enf_director_start_recording(director), ENF_ERROR_STALE);
}
