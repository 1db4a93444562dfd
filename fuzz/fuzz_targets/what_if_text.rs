//! The text after `--set` or `--vary`: what is accepted can be typed into its cell and baked.

#![no_main]

use std::sync::LazyLock;

use enfilade_bake::{Code, Options};
use enfilade_fuzz::{bake, containers};
use enfilade_tools::what_if::{Dial, Workbench};

const PROJECT: &str = include_str!("../seeds/table_finder/encounters");
static BENCH: LazyLock<Workbench> =
    LazyLock::new(|| Workbench::open(&containers::sheets(PROJECT), &Options::default()).unwrap());

/// `solve` and the sliders type a dial's own texts, so those must read as numbers.
fn turn(dial: &Dial) {
    let [low, high] = dial.range;
    assert!(low.is_finite() && high.is_finite() && low <= high, "{dial:?}");
    for text in dial.range.map(|end| dial.text(end)) {
        let outcome = BENCH.bake(&[(&dial.address, &text)]);
        assert!(outcome.diagnostics.iter().all(|it| it.code != Code::InvalidValue), "{text}");
        bake::judge(outcome);
    }
}

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = String::from_utf8_lossy(data);
    if let Ok(assignment) = BENCH.assignment(&text) {
        assert!(!assignment.texts.is_empty());
        for text in assignment.texts.iter().take(2) {
            bake::judge(BENCH.bake(&[(&assignment.address, text)]));
        }
    }
    if let Ok(dial) = BENCH.dial_named(&text) {
        turn(&dial);
    }
});
