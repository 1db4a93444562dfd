//! The structs that C passes. Each starts with `size: u32`, which shows that the caller set it up.

use crate::arguments::check_array;
use crate::error::*;

/// Checks an array of structs, by the `size` of its first.
pub(crate) unsafe fn check_structs<T>(start: *const T, count: usize, name: &str) -> Fallible {
    check_array(start, count, name)?;
    if count == 0 {
        return Ok(());
    }
    let size = unsafe { start.cast::<u32>().read_unaligned() };
    if size as usize != size_of::<T>() {
        let message = format!("the size of `{name}` is {size}: set it to sizeof the struct");
        return Err(fail(ENF_ERROR_SIZE, message));
    }
    Ok(())
}

pub(crate) unsafe fn read_struct<T>(from: *const T, name: &str) -> Fallible<T> {
    unsafe { check_structs(from, 1, name).map(|()| from.read_unaligned()) }
}

/// Writes a struct, and sets its `size`.
#[inline]
pub(crate) unsafe fn write_struct<T>(to: *mut T, value: T) {
    unsafe {
        to.write_unaligned(value);
        to.cast::<u32>().write_unaligned(size_of::<T>() as u32);
    }
}

/// Runs a call whose output is a struct, which is left zero but for its size if it fails.
pub(crate) unsafe fn output_struct<T>(
    out: *mut T,
    body: impl FnOnce() -> Fallible<T>,
) -> EnfResult {
    unsafe { output_struct_or(out, std::mem::zeroed(), body) }
}

/// As [`output_struct`], for one whose zeros would mean something.
pub(crate) unsafe fn output_struct_or<T>(
    out: *mut T,
    blank: T,
    body: impl FnOnce() -> Fallible<T>,
) -> EnfResult {
    guard(|| unsafe {
        check_structs(out, 1, "out")?;
        write_struct(out, blank);
        body().map(|value| write_struct(out, value))
    })
}
