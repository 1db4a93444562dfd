//! The XML of an xlsx workbook. A form feed parts its sheet, styles, shared strings, table, and the
//! end of `workbook.xml`.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let workbook = containers::xlsx_of_parts(data);
    bake::check(&[Input::new("enemies.xlsx", workbook)], Settings::default());
});
