//! A recording: one that loads can be played, and played on.

#![no_main]

use std::sync::LazyLock;
use std::time::Duration;

use enfilade_fuzz::{containers, fight};
use enfilade_runtime::{Call, Recording, Tables};

/// Those of the frozen recording, which is the seed.
const BAKED: &[u8] = include_bytes!("../../crates/enfilade-runtime/tests/frozen/tiers.enf");
static TABLES: LazyLock<Tables> = LazyLock::new(|| Tables::load(BAKED).unwrap());

/// A step of a day is slow, and no fault.
const LONGEST_STEP: Duration = Duration::from_secs(5);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    Recording::load(data, &TABLES).ok();
    let Ok(recording) = Recording::load(&containers::repaired_recording(data), &TABLES) else {
        return;
    };
    std::hint::black_box((recording.targets(), recording.duration()));
    let mut director = recording.director(None);
    for call in recording.calls() {
        match *call {
            Call::Step(length) => Call::Step(length.min(LONGEST_STEP)).apply(&mut director).ok(),
            _ => call.apply(&mut director).ok(),
        };
    }
    fight::play(director);
});
