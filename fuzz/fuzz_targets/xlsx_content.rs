//! The XML of an xlsx workbook. A form feed parts its sheet, styles, shared strings, table, and the
//! end of `workbook.xml`.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

libfuzzer_sys::fuzz_target!(init: bake::excuse_calamine(), |data: &[u8]| {
    let mut parts = data.split(|&byte| byte == b'\x0C');
    let workbook = containers::xlsx(std::array::from_fn(|_| parts.next().unwrap_or_default()));
    bake::check(&[Input::new("enemies.xlsx", workbook)], Settings::default());
});
