//! Recording all that the game tells a director.

use enfilade_runtime::Director;

use crate::arguments::*;
use crate::director::{DIRECTORS, EnfDirector, with_director};
use crate::error::*;

/// Starts to record the fight as it now is, and every call that changes it. What has not been taken
/// of an earlier recording is dropped.
#[unsafe(no_mangle)]
pub extern "C" fn enf_director_start_recording(director: *mut EnfDirector) -> EnfResult {
    guard(|| {
        DIRECTORS.with(director, |held| {
            held.untaken = Vec::new();
            held.director.start_recording();
            Ok(())
        })
    })
}

/// Gives 1 if it is recording, and otherwise 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_is_recording(
    director: *const EnfDirector,
    out: *mut u32,
) -> EnfResult {
    unsafe { output(out, 0, || with_director(director, |fight| Ok(fight.is_recording().into()))) }
}

/// Hands over what has been recorded and not yet taken, to append to an `.enr` file. If `capacity`
/// is too small, as 0 is, it gives `ENF_ERROR_TOO_SMALL` and the `length` that is needed, and keeps
/// the bytes for the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_take_recording(
    director: *mut EnfDirector,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let take = || hand_over(director, capacity, Director::take_recording);
    unsafe { output_list(buffer, capacity, length, take) }
}

/// Ends the recording, and hands over the rest as `enf_director_take_recording` does. After
/// `ENF_ERROR_TOO_SMALL` it has ended all the same, and either call gives the bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_director_stop_recording(
    director: *mut EnfDirector,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> EnfResult {
    let stop = || hand_over(director, capacity, Director::stop_recording);
    unsafe { output_list(buffer, capacity, length, stop) }
}

/// Gives all that is untaken, and forgets it only if it fits.
fn hand_over(
    director: *mut EnfDirector,
    capacity: usize,
    take: fn(&mut Director) -> Vec<u8>,
) -> Fallible<Vec<u8>> {
    DIRECTORS.with(director, |held| {
        held.untaken.extend(take(&mut held.director));
        let fits = held.untaken.len() <= capacity;
        Ok(if fits { std::mem::take(&mut held.untaken) } else { held.untaken.clone() })
    })
}
