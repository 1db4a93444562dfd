//! Well-formed sheets with anything in them, written as `containers::sheets` reads them.

#![no_main]

use enfilade_bake::Settings;
use enfilade_fuzz::{bake, containers};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    bake::check(&containers::sheets(&String::from_utf8_lossy(data)), Settings::default());
});
