//! A saved fight: one that restores can be played on.

#![no_main]

use std::sync::LazyLock;

use enfilade_fuzz::{containers, fight};
use enfilade_runtime::{Director, Tables};

const BAKED: &[u8] = include_bytes!("../../crates/enfilade-runtime/tests/frozen/v1.enf");
static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::load(BAKED).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    if let Ok(director) = Director::restore(&containers::repaired(data), &TABLES) {
        fight::play(director);
    }
});
