//! Any bytes as a file: its format, encoding, separator and decimal mark are all guessed.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::bake;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // These go to calamine, whose panics the bake expects and catches.
    if !data.starts_with(b"PK") && !data.starts_with(b"\xD0\xCF") {
        bake::check(&[Input::new("enemies.csv", data)], Settings::default());
    }
});
