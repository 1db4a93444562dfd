//! The balance tests of `bake`. Under `--watch` they are remembered from one save to the next.

mod moved;

use std::collections::HashMap;

use enfilade_bake::words::{count, printable};
use enfilade_bake::{Baked, Diagnostic, Settings, Severity};
use enfilade_sim::balance::Bound;
use enfilade_tools::balance::{self, Played, Reach};

use self::moved::Fights;
use crate::output::{progress, terminal};

#[derive(Default)]
pub(super) struct Tester {
    /// Each encounter's last test, by its name.
    known: HashMap<String, ((Reach, Vec<Bound>), Played)>,
    /// How many tests the last bake played.
    played: usize,
    fights: Fights,
}

impl Tester {
    /// The problems of all the tests, of which it plays those that have changed. Once `is_outdated`,
    /// it leaves the rest to the next bake.
    pub(super) fn test(
        &mut self,
        baked: &Baked,
        settings: &Settings,
        is_outdated: &dyn Fn() -> bool,
    ) -> Vec<Diagnostic> {
        let (tests, mut results) = (balance::bounded(baked), Vec::new());
        self.played = 0;
        progress::during(|bar| {
            bar.set_length(tests.len() as u64);
            for &at in bar.wrap_iter(tests.iter()) {
                let encounter = &baked.encounters[at];
                let question = (Reach::of(encounter, &baked.tables), baked.bounds(at));
                if self.known.get(&encounter.name).is_none_or(|(asked, _)| *asked != question) {
                    if is_outdated() {
                        break;
                    }
                    bar.set_message(printable(&format!("playing {}", encounter.name)));
                    self.known.insert(encounter.name.clone(), (question, balance::play(baked, at)));
                    self.played += 1;
                }
                results.push((at, self.known[&encounter.name].1.clone()));
            }
        });
        balance::problems(baked, &results, Severity::Warning, settings)
    }

    pub(super) fn has_played(&self) -> bool {
        self.played > 0
    }

    /// Says how many tests were played, and which figures have moved since the last bake.
    pub(super) fn tell(&mut self, baked: &Baked, is_outdated: &dyn Fn() -> bool) {
        let all = balance::bounded(baked).len();
        let tests = count(all, "balance test", "balance tests");
        match self.played {
            0 => {}
            played if played == all => terminal::status("played", &tests),
            played => terminal::status("played", &format!("{played} of {tests}")),
        }
        for line in self.fights.moved(baked, is_outdated) {
            terminal::status("moved", &line);
        }
    }
}
