//! `enfilade.toml`: settings that parse can be baked with.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::bake;

const SHEET: &[u8] = include_bytes!("../seeds/csv_file/commas");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    match Settings::parse(Settings::FILE_NAME, data) {
        Ok(settings) => drop(bake::check(&[Input::new("enemies.csv", SHEET)], settings)),
        Err(problems) => bake::render(&problems),
    }
});
