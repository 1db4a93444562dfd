//! A saved fight: one that restores can be played on.

#![no_main]

use std::sync::LazyLock;

use enfilade_fuzz::{containers, fight};
use enfilade_runtime::{Director, Tables};

/// A save names its rows, so each version's seed needs the tables that it was made with.
const BAKED: [&[u8]; 2] = [
    include_bytes!("../../crates/enfilade-runtime/tests/frozen/v1.enf"),
    include_bytes!("../../crates/enfilade-runtime/tests/frozen/v2.enf"),
];
static TABLES: LazyLock<[Tables; 2]> =
    LazyLock::new(|| BAKED.map(|file| Tables::load(file).unwrap()));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let save = containers::repaired(data);
    TABLES.iter().filter_map(|tables| Director::restore(&save, tables).ok()).for_each(fight::play);
});
