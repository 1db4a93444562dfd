//! Well-formed sheets with anything in them. `=` at the start of a line starts a sheet and names
//! it, and `|` parts the cells.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    let sheets =
        text.split("\n=").filter_map(|sheet| sheet.split_once('\n')).map(|(name, grid)| {
            // A file's name comes from the user's own disk, so it is kept plain.
            let name = name.replace(|it: char| !it.is_alphanumeric(), "");
            Input::new(format!("{name}.csv"), containers::csv(grid.lines().map(|it| it.split('|'))))
        });
    bake::check(&Vec::from_iter(sheets), Settings::default());
});
