//! What the solver answers.

use enfilade_sim::balance::{Finding, Judgement, Verdict};

use super::evaluator::gap;
use crate::what_if::Address;

/// One cell to retype.
#[derive(Clone, Debug)]
pub struct Change {
    /// The cell.
    pub address: Address,
    /// The present value in the field's unit, if it is a number.
    pub old: Option<f64>,
    /// The value that was found, in the field's unit.
    pub new: f64,
    /// The present value, as the cell would write it.
    pub old_text: String,
    /// What to type.
    pub new_text: String,
}

/// One encounter's balance test, without the changes and with them.
#[derive(Clone, Debug)]
pub struct Test {
    /// Its position among the encounters.
    pub encounter: usize,
    /// As the project is.
    pub before: Verdict,
    /// With the changes.
    pub after: Verdict,
}

impl Test {
    /// Whether the changes leave an enemy with nothing to do. That may keep a bound, but is no
    /// solution.
    pub fn idles_an_enemy(&self) -> bool {
        self.after.idle.iter().any(|group| !self.before.idle.contains(group))
    }

    pub(super) fn passes(&self) -> bool {
        holds(&self.after) && !self.idles_an_enemy()
    }
}

/// Values that pass, or else the nearest miss.
#[derive(Clone, Debug)]
pub struct Solution {
    /// In the order of the tunables. There are none if the tests pass as they are.
    pub changes: Vec<Change>,
    /// Of the encounters that were asked for.
    pub tests: Vec<Test>,
    /// Of the others, those that pass as the project is and would not with the changes.
    pub spoiled: Vec<Test>,
    /// How many sets of values were tried.
    pub tried: usize,
    /// How many of them had an error or a new warning, and one of those.
    pub refused: Option<(usize, String)>,
}

impl Solution {
    /// Whether every bound that was asked for clearly holds.
    pub fn is_solved(&self) -> bool {
        self.tests.iter().all(Test::passes)
    }

    /// The bound that is furthest from holding, and its encounter's position.
    pub fn resisting(&self) -> Option<(usize, &Finding)> {
        let all = self
            .tests
            .iter()
            .flat_map(|test| test.after.findings.iter().map(|finding| (test.encounter, finding)));
        let open = all.filter(|(_, finding)| finding.judgement != Judgement::Holds);
        open.max_by(|a, b| gap(a.1, 1.0).total_cmp(&gap(b.1, 1.0)))
    }
}

pub(super) fn holds(verdict: &Verdict) -> bool {
    verdict.findings.iter().all(|finding| finding.judgement == Judgement::Holds)
}
