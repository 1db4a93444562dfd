//! The `content.xml` of an ods workbook.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    bake::check(&[Input::new("enemies.ods", containers::ods(data))], Settings::default());
});
