//! Plain arguments and outputs: pointers, arrays, texts, times and rows.

use std::ffi::{CStr, c_char};
use std::time::Duration;

use enfilade_runtime::tables::{Id, Table};

use crate::error::*;
use crate::keys::position;

/// No table, row, field or task.
pub const ENF_NONE: u32 = u32::MAX;

/// A point or a direction, in the game's own axes and units. It never grows.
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

pub(crate) fn not_null<T>(pointer: *const T, name: &str) -> Outcome {
    if pointer.is_null() {
        Err(fail(ENF_ERROR_NULL, format_args!("`{name}` is null")))
    } else {
        Ok(())
    }
}

/// Checks an array of `count` items that are `stride` bytes apart.
pub(crate) fn array<T>(start: *const T, count: usize, stride: usize, name: &str) -> Outcome {
    if count.checked_mul(stride).is_none_or(|bytes| bytes > isize::MAX as usize) {
        return Err(fail(ENF_ERROR_INVALID, format_args!("`{name}` is impossibly long")));
    }
    if count == 0 { Ok(()) } else { not_null(start, name) }
}

pub(crate) unsafe fn bytes<'a>(start: *const u8, length: usize) -> Outcome<&'a [u8]> {
    array(start, length, 1, "data")?;
    Ok(if length == 0 { &[] } else { unsafe { std::slice::from_raw_parts(start, length) } })
}

pub(crate) unsafe fn text<'a>(name: *const c_char) -> Outcome<&'a str> {
    not_null(name, "name")?;
    let name = unsafe { CStr::from_ptr(name) };
    name.to_str().map_err(|_| fail(ENF_ERROR_INVALID, "`name` is not UTF-8"))
}

/// Runs a call that has one output, which is left `blank` if it fails.
pub(crate) unsafe fn give<T>(
    out: *mut T,
    blank: T,
    body: impl FnOnce() -> Outcome<T>,
) -> EnfResult {
    guard(|| {
        not_null(out, "out")?;
        unsafe { out.write_unaligned(blank) };
        body().map(|value| unsafe { out.write_unaligned(value) })
    })
}

/// Runs a call that gives a whole array, or only its length if it does not fit.
pub(crate) unsafe fn give_all<T: Copy>(
    buffer: *mut T,
    capacity: usize,
    length: *mut usize,
    body: impl FnOnce() -> Outcome<Vec<T>>,
) -> EnfResult {
    guard(|| {
        not_null(length, "length")?;
        unsafe { length.write_unaligned(0) };
        array(buffer, capacity, size_of::<T>(), "buffer")?;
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

pub(crate) fn duration(seconds: f64) -> Outcome<Duration> {
    Duration::try_from_secs_f64(seconds)
        .map_err(|_| fail(ENF_ERROR_INVALID, format_args!("{seconds} is not a time in seconds")))
}

/// As [`duration`], but infinity is a time too.
pub(crate) fn open_ended(seconds: f64) -> Outcome<Duration> {
    if seconds >= Duration::MAX.as_secs_f64() { Ok(Duration::MAX) } else { duration(seconds) }
}

/// 0 stands for hitscan. Anything else that is not a speed is left for the runtime to refuse.
pub(crate) fn speed(speed: f32) -> Option<f32> {
    (speed != 0.0).then_some(speed)
}

pub(crate) fn missing(what: impl std::fmt::Display) -> Failure {
    fail(ENF_ERROR_NOT_FOUND, format_args!("there is no {what}"))
}

pub(crate) fn row<R>(table: &Table<R>, row: u32) -> Outcome<(Id<R>, &R)> {
    let at = position("row", row, |name| table.find(name).map(Id::index))?;
    let found = table.id_at(at).and_then(|id| Some((id, table.get(id)?)));
    found.ok_or_else(|| missing(format_args!("row {row} in a table of {}", table.len())))
}

pub(crate) fn optional_row<R>(table: &Table<R>, at: u32) -> Outcome<Option<(Id<R>, &R)>> {
    (at != ENF_NONE).then(|| row(table, at)).transpose()
}
