//! A line of edits, as `cells::edits_and_rest` reads them, and then a workbook as in `xlsx_content`.

#![no_main]

use enfilade_fuzz::{bake, cells, containers};

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let (edits, parts) = cells::edits_and_rest(data);
    cells::check_edit(&containers::xlsx_of_parts(parts), edits);
});
