//! The text after `--set` or `--vary`: what is accepted can be typed into its cell and baked.

#![no_main]

use std::sync::LazyLock;

use enfilade_bake::{Code, Options};
use enfilade_fuzz::{bake, containers};
use enfilade_tools::what_if::{OpenProject, Tunable};

const PROJECT: &str = include_str!("../seeds/table_finder/encounters");
static BENCH: LazyLock<OpenProject> =
    LazyLock::new(|| OpenProject::open(&containers::sheets(PROJECT), &Options::default()).unwrap());

/// `solve` and the sliders type a tunable's own texts, so those must read as numbers.
fn turn(tunable: &Tunable) {
    let [low, high] = tunable.range;
    assert!(low.is_finite() && high.is_finite() && low <= high, "{tunable:?}");
    for text in tunable.range.map(|end| tunable.text(end)) {
        let outcome = BENCH.bake(&[(&tunable.address, &text)]);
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
    if let Ok(tunable) = BENCH.tunable_named(&text) {
        turn(&tunable);
    }
});
