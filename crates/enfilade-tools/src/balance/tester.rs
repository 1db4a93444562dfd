//! The balance tests of `bake`, which `--watch` remembers from one save to the next.

use std::collections::HashMap;

use enfilade_bake::{Baked, Diagnostic, Settings, Severity};
use enfilade_sim::balance::Bound;

use super::fight_inputs::FightInputs;
use super::problems::{TestResult, bounded, play, problems};
use crate::progress::Progress;

#[derive(Default)]
pub struct Tester {
    /// Each encounter's last test, by its name.
    known: HashMap<String, ((FightInputs, Vec<Bound>), TestResult)>,
    /// How many tests the last bake played.
    pub played: usize,
}

impl Tester {
    /// The problems of all the tests, of which it plays those that have changed. Once `is_outdated`,
    /// it leaves the rest to the next bake.
    pub fn test(
        &mut self,
        baked: &Baked,
        settings: &Settings,
        is_outdated: &dyn Fn() -> bool,
        progress: Progress<'_>,
    ) -> Vec<Diagnostic> {
        let (tests, mut results) = (bounded(baked), Vec::new());
        self.played = 0;
        for (done, &at) in tests.iter().enumerate() {
            let encounter = &baked.encounters[at];
            let question = (FightInputs::of(encounter, &baked.tables), baked.bounds(at));
            if self.known.get(&encounter.name).is_none_or(|(asked, _)| *asked != question) {
                if is_outdated() {
                    break;
                }
                progress(&format!("playing {}", encounter.name), done, tests.len());
                self.known.insert(encounter.name.clone(), (question, play(baked, at)));
                self.played += 1;
            }
            results.push((at, self.known[&encounter.name].1.clone()));
        }
        problems(baked, &results, Severity::Warning, settings)
    }
}
