//! Plain arguments and outputs: pointers, arrays, texts and times.

use std::ffi::{CStr, c_char};
use std::time::Duration;

use crate::error::*;
use crate::fingerprint::ENF_ABI;

/// No table, row, field or task.
pub const ENF_NONE: u32 = u32::MAX;

/// A point or a direction, in the game's own axes and units.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EnfVec3 {
    /// The first axis.
    pub x: f32,
    /// The second axis.
    pub y: f32,
    /// The third axis.
    pub z: f32,
}

impl From<EnfVec3> for [f32; 3] {
    #[inline]
    fn from(EnfVec3 { x, y, z }: EnfVec3) -> Self {
        [x, y, z]
    }
}

impl From<[f32; 3]> for EnfVec3 {
    #[inline]
    fn from([x, y, z]: [f32; 3]) -> Self {
        Self { x, y, z }
    }
}

/// Refuses a caller whose header declares something else than this library does.
pub(crate) fn check_abi(abi: u32) -> Fallible {
    if abi == ENF_ABI {
        return Ok(());
    }
    let message = format!(
        "this program was built for another Enfilade library (ABI {abi:08X}, not {ENF_ABI:08X}): \
         take the library and its header or C# sources from one release, and rebuild"
    );
    Err(fail(ENF_ERROR_MISMATCH, message))
}

pub(crate) fn not_null<T>(pointer: *const T, name: &str) -> Fallible {
    if pointer.is_null() {
        Err(fail(ENF_ERROR_NULL, format_args!("`{name}` is null")))
    } else {
        Ok(())
    }
}

pub(crate) fn check_array<T>(start: *const T, count: usize, name: &str) -> Fallible {
    if count.checked_mul(size_of::<T>()).is_none_or(|bytes| bytes > isize::MAX as usize) {
        return Err(fail(ENF_ERROR_INVALID, format_args!("`{name}` is impossibly long")));
    }
    if count == 0 { Ok(()) } else { not_null(start, name) }
}

pub(crate) unsafe fn bytes<'a>(start: *const u8, length: usize) -> Fallible<&'a [u8]> {
    check_array(start, length, "data")?;
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } })
}

pub(crate) unsafe fn text<'a>(name: *const c_char) -> Fallible<&'a str> {
    not_null(name, "name")?;
    let name = unsafe { CStr::from_ptr(name) };
    name.to_str().map_err(|_| fail(ENF_ERROR_INVALID, "`name` is not UTF-8"))
}

/// Runs a call that has one output, which is left `blank` if it fails.
pub(crate) unsafe fn output<T>(
    out: *mut T,
    blank: T,
    body: impl FnOnce() -> Fallible<T>,
) -> EnfResult {
    guard(|| {
        not_null(out, "out")?;
        unsafe { out.write_unaligned(blank) };
        body().map(|value| unsafe { out.write_unaligned(value) })
    })
}

/// Runs a call that gives a whole array, or only its length if it does not fit.
pub(crate) unsafe fn output_list<T: Copy>(
    buffer: *mut T,
    capacity: usize,
    length: *mut usize,
    body: impl FnOnce() -> Fallible<Vec<T>>,
) -> EnfResult {
    guard(|| {
        not_null(length, "length")?;
        unsafe { length.write_unaligned(0) };
        check_array(buffer, capacity, "buffer")?;
        let items = body()?;
        unsafe { length.write_unaligned(items.len()) };
        if items.len() > capacity {
            let message = format!("the buffer holds {capacity}, and needs {}", items.len());
            return Err(fail(ENF_ERROR_TOO_SMALL, message));
        }
        for (at, item) in items.into_iter().enumerate() {
            unsafe { buffer.add(at).write_unaligned(item) };
        }
        Ok(())
    })
}

pub(crate) fn duration(seconds: f64) -> Fallible<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| fail(ENF_ERROR_INVALID, format_args!("{seconds} is not a time in seconds")))
}

/// As [`duration`], but infinity is a time too.
pub(crate) fn duration_or_forever(seconds: f64) -> Fallible<Duration> {
    if seconds >= Duration::MAX.as_secs_f64() { Ok(Duration::MAX) } else { duration(seconds) }
}

/// 0 stands for hitscan. Anything else that is not a speed is left for the runtime to refuse.
pub(crate) fn speed(speed: f32) -> Option<f32> {
    (speed != 0.0).then_some(speed)
}
