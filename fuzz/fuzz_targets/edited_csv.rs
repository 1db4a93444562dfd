//! A line of edits, as `cells::edits_and_rest` reads them, and then any bytes as a CSV file.

#![no_main]

use enfilade_fuzz::{bake, cells};

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let (edits, file) = cells::edits_and_rest(data);
    cells::check_edit(file, edits);
});
