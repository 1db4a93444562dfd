//! Error codes, each thread's message, and the guard that keeps panics out of C.

use std::cell::Cell;
use std::ffi::c_char;
use std::fmt::{Debug, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use enfilade_runtime::{Error, LoadError};

/// Whether a call succeeded, or why it failed.
///
/// `ENF_OK`, or one of `ENF_ERROR_*`.
pub type EnfResult = u32;
/// The call succeeded.
pub const ENF_OK: EnfResult = 0;
/// A pointer or an object is null.
pub const ENF_ERROR_NULL: EnfResult = 1;
/// The object was freed, or the enemy, target or member is gone.
pub const ENF_ERROR_STALE: EnfResult = 2;
/// A struct's `size` is not set to its size.
pub const ENF_ERROR_SIZE: EnfResult = 3;
/// A value is out of range, or a text is not UTF-8.
pub const ENF_ERROR_INVALID: EnfResult = 4;
/// There is no such table, row, field, item, task, weapon, attack or recorded position.
pub const ENF_ERROR_NOT_FOUND: EnfResult = 5;
/// The tables or the save are damaged, of another kind, or too new.
pub const ENF_ERROR_BAD_FILE: EnfResult = 6;
/// The buffer is too small. The length that it needs was written.
pub const ENF_ERROR_TOO_SMALL: EnfResult = 7;
/// No handles are left.
pub const ENF_ERROR_EXHAUSTED: EnfResult = 8;
/// A bug in Enfilade. The object of the failed call can only be freed.
pub const ENF_ERROR_INTERNAL: EnfResult = 9;
/// The program was built for another version of the library.
pub const ENF_ERROR_MISMATCH: EnfResult = 10;

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // An array, because a thread-local with a destructor keeps an editor from unloading the library.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

/// Why this thread's latest failed call failed. Never null; the next failure overwrites it.
#[unsafe(no_mangle)]
pub extern "C" fn enf_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast_const().cast())
}

pub(crate) struct Failure(EnfResult, String);

pub(crate) type Fallible<T = ()> = Result<T, Failure>;

#[cold]
pub(crate) fn fail(code: EnfResult, message: impl Display) -> Failure {
    Failure(code, message.to_string())
}

pub(crate) fn not_found(what: impl Display) -> Failure {
    fail(ENF_ERROR_NOT_FOUND, format_args!("there is no {what}"))
}

/// The last arm of a match on one of the runtime's enums. The tests in `variants.rs` fail if
/// any variant reaches it.
#[cold]
pub(crate) fn unmapped(variant: &dyn Debug) -> ! {
    unreachable!("{variant:?} has no number in C")
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::StaleHandle | Error::StaleTarget => ENF_ERROR_STALE,
            Error::ForeignRow | Error::MissingRow(_) | Error::NoWeapon(_) | Error::NoSuchMove => {
                ENF_ERROR_NOT_FOUND
            }
            Error::Exhausted => ENF_ERROR_EXHAUSTED,
            Error::BadSave(_) | Error::BadRecording(_) => ENF_ERROR_BAD_FILE,
            Error::OutOfRange(_) => ENF_ERROR_INVALID,
            _ => unmapped(&error),
        };
        fail(code, error)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        fail(ENF_ERROR_BAD_FILE, error)
    }
}

/// Runs the body of a call, and turns a failure or a panic into a code and this thread's message.
pub(crate) fn guard(body: impl FnOnce() -> Fallible) -> EnfResult {
    let Failure(code, text) = match catch_unwind(AssertUnwindSafe(body)) {
        Ok(Ok(())) => return ENF_OK,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
            fail(ENF_ERROR_INTERNAL, format_args!("a bug in Enfilade: {text}"))
        }
    };
    let (mut message, length) = ([0; MESSAGE_BYTES], text.floor_char_boundary(MESSAGE_BYTES - 1));
    message[..length].copy_from_slice(&text.as_bytes()[..length]);
    MESSAGE.set(message);
    code
}
