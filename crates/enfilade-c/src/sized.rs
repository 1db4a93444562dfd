//! Structs that start with their size, so that they can grow.
//!
//! All are at their first size. When one grows, reads and writes here must stop at the caller's.

use crate::arguments::{array, not_null};
use crate::error::*;

/// No struct will be this large, so such a size was never set.
const LARGEST: usize = 4096;

/// A `repr(C)` struct that starts with `size: u32`, has no padding at its end, and is valid with
/// any bits in it.
pub(crate) unsafe trait Growable: Copy {}

/// Checks the caller's structs, and gives how many bytes apart they are.
pub(crate) unsafe fn stride<T: Growable>(
    start: *const T,
    count: usize,
    name: &str,
) -> Outcome<usize> {
    if count == 0 {
        return Ok(size_of::<T>());
    }
    not_null(start, name)?;
    let size = unsafe { start.cast::<u32>().read_unaligned() } as usize;
    if !(size_of::<T>()..=LARGEST).contains(&size) {
        let message = format!("the size of `{name}` is {size}: set it to {}", size_of::<T>());
        return Err(fail(ENF_ERROR_SIZE, message));
    }
    array(start, count, size, name).map(|()| size)
}

/// As [`stride`], for inputs: a field that this release would ignore must not be set.
pub(crate) unsafe fn input_stride<T: Growable>(
    start: *const T,
    count: usize,
    name: &str,
) -> Outcome<usize> {
    let stride = unsafe { stride(start, count, name) }?;
    let is_set = |at: usize| unsafe { start.cast::<u8>().add(at).read() } != 0;
    let uses_more = |item| (size_of::<T>()..stride).any(|byte| is_set(item * stride + byte));
    if stride > size_of::<T>() && (0..count).any(uses_more) {
        return Err(too_new(name));
    }
    Ok(stride)
}

pub(crate) fn too_new(name: &str) -> Failure {
    fail(ENF_ERROR_SIZE, format_args!("`{name}` sets a field that is new: upgrade the library"))
}

pub(crate) unsafe fn read<T: Growable>(from: *const T, name: &str) -> Outcome<T> {
    unsafe { input_stride(from, 1, name).map(|_| from.read_unaligned()) }
}

/// Writes a struct of the caller's `size`, with zeros in the fields that this release lacks.
#[inline]
pub(crate) unsafe fn write<T: Growable>(to: *mut T, size: usize, value: T) {
    unsafe {
        to.write_unaligned(value);
        to.cast::<u32>().write_unaligned(size as u32);
        if size > size_of::<T>() {
            to.add(1).cast::<u8>().write_bytes(0, size - size_of::<T>());
        }
    }
}

/// Runs a call whose output is a struct, which is left zero but for its size if it fails.
pub(crate) unsafe fn fill<T: Growable>(
    out: *mut T,
    body: impl FnOnce() -> Outcome<T>,
) -> EnfResult {
    guard(|| unsafe {
        let size = stride(out, 1, "out")?;
        write(out, size, std::mem::zeroed());
        body().map(|value| write(out, size, value))
    })
}
