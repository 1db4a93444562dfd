//! Structs that start with their size, so that they can grow.
//!
//! The caller's struct may be smaller or larger than ours, and only the part that both have is
//! copied. To grow one, add the field at its end, here and in `csharp/`, and run
//! `cargo xtask codegen`. A struct that has an `ENF_*_INIT` in `cbindgen.toml` needs it there too.
//! Fill any padding with a named field, and keep a growing struct out of other structs: the tests
//! refuse both.

use crate::arguments::{array, not_null};
use crate::error::*;

/// No struct will be this large, so such a size was never set.
const LARGEST: usize = 4096;

/// A `repr(C)` struct that starts with `size: u32`, has no padding, and is valid with any bits in
/// it.
pub(crate) unsafe trait Growable: Copy {
    /// Its size in the first header that had it. This never changes.
    const FIRST_SIZE: usize;

    /// The values of the fields that an earlier header lacks. Zero is best, for a game with a later
    /// header can then run with an earlier library too.
    fn absent() -> Self {
        unsafe { std::mem::zeroed() }
    }
}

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
    if !(T::FIRST_SIZE..=LARGEST).contains(&size) {
        let message = format!("the size of `{name}` is {size}: set it to sizeof the struct");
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
    unsafe { input_stride(from, 1, name).map(|size| item(from, size, 0)) }
}

/// Reads one of the structs that [`input_stride`] has checked.
#[inline]
pub(crate) unsafe fn item<T: Growable>(start: *const T, stride: usize, at: usize) -> T {
    unsafe {
        let from = start.byte_add(at * stride);
        if stride >= size_of::<T>() {
            return from.read_unaligned();
        }
        let mut value = T::absent();
        from.cast::<u8>().copy_to_nonoverlapping((&raw mut value).cast(), stride);
        value
    }
}

/// Writes a struct of the caller's `size`, with zeros in the fields that this release lacks.
#[inline]
pub(crate) unsafe fn write<T: Growable>(to: *mut T, size: usize, value: T) {
    unsafe {
        if size < size_of::<T>() {
            to.cast::<u8>().copy_from_nonoverlapping((&raw const value).cast(), size);
        } else {
            to.write_unaligned(value);
            to.add(1).cast::<u8>().write_bytes(0, size - size_of::<T>());
        }
        to.cast::<u32>().write_unaligned(size as u32);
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

#[cfg(test)]
mod tests {
    use super::*;

    /// Its first release had `size` and `old`.
    #[repr(C)]
    #[derive(Clone, Copy, Debug, PartialEq)]
    struct Grown {
        size: u32,
        old: u32,
        second: u32,
        third: u32,
    }

    unsafe impl Growable for Grown {
        const FIRST_SIZE: usize = 8;

        fn absent() -> Self {
            Self { size: 0, old: 0, second: 0, third: 100 }
        }
    }

    fn read_two(words: &[u32]) -> Option<[[u32; 3]; 2]> {
        let start = words.as_ptr().cast::<Grown>();
        let stride = unsafe { input_stride(start, 2, "words") }.ok()?;
        let items = [0, 1].map(|at| unsafe { item(start, stride, at) });
        Some(items.map(|it| [it.old, it.second, it.third]))
    }

    #[test]
    fn an_array_is_read_at_the_size_of_any_header() {
        assert_eq!(read_two(&[8, 1, 8, 2]), Some([[1, 0, 100], [2, 0, 100]]));
        assert_eq!(read_two(&[12, 1, 2, 0, 3, 4]), Some([[1, 2, 100], [3, 4, 100]]));
        assert_eq!(read_two(&[16, 1, 2, 3, 0, 4, 5, 6]), Some([[1, 2, 3], [4, 5, 6]]));
        assert_eq!(read_two(&[20, 1, 2, 3, 0, 0, 4, 5, 6, 0]), Some([[1, 2, 3], [4, 5, 6]]));
        assert_eq!(read_two(&[20, 1, 2, 3, 0, 0, 4, 5, 6, 7]), None);
        assert_eq!(read_two(&[4, 4]), None);
    }

    #[test]
    fn an_output_stops_at_the_size_of_any_header() {
        let filled = |size, value: Outcome<Grown>| {
            let mut words = [size, 9, 9, 9, 9, 9];
            unsafe { fill(words.as_mut_ptr().cast(), || value) };
            words
        };
        let value = Grown { size: 0, old: 1, second: 2, third: 3 };
        assert_eq!(filled(4, Ok(value)), [4, 9, 9, 9, 9, 9]);
        assert_eq!(filled(8, Ok(value)), [8, 1, 9, 9, 9, 9]);
        assert_eq!(filled(12, Ok(value)), [12, 1, 2, 9, 9, 9]);
        assert_eq!(filled(20, Ok(value)), [20, 1, 2, 3, 0, 9]);
        assert_eq!(filled(8, Err(too_new("out"))), [8, 0, 9, 9, 9, 9]);
    }
}
