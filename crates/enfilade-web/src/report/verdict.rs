//! What `check` makes of every test, whichever rows the page goes on to show.

use std::collections::HashSet;

use enfilade_bake::{Baked, Code, Settings, Severity};
use enfilade_tools::balance::{self, TestResult};
use rayon::prelude::*;
use serde::Serialize;

use crate::drawing::outlook::Judged;
use crate::drawing::problem::Problem;

#[derive(Debug, Serialize)]
pub(crate) struct Verdict {
    /// Whether `check` does.
    passes: bool,
    tests: Vec<Test>,
    /// All else that it says of the fights, such as that an enemy never attacks.
    problems: Vec<Problem>,
    /// The encounters of which it complains.
    #[serde(skip)]
    troubled: HashSet<String>,
}

/// One bound of one encounter.
#[derive(Debug, Serialize)]
struct Test {
    encounter: String,
    note: Option<String>,
    /// Where the bound was typed.
    cell: Option<String>,
    #[serde(flatten)]
    judged: Judged,
}

impl Verdict {
    /// Plays the tests in parallel. `progress` is called after each encounter.
    pub(crate) fn new(baked: &Baked, settings: &Settings, progress: impl Fn() + Sync) -> Self {
        let played =
            balance::bounded(baked).into_par_iter().map(|at| (at, balance::play(baked, at)));
        let played: Vec<_> = played.inspect(|_| progress()).collect();
        let problems = balance::problems(baked, &played, Severity::Error, settings);
        let others =
            problems.iter().filter(|it| !matches!(it.code, Code::Balance | Code::TooClose));
        Self {
            passes: problems.iter().all(|problem| problem.severity != Severity::Error),
            tests: played.iter().flat_map(|(at, result)| tests_of(baked, *at, result)).collect(),
            problems: Problem::all(others),
            troubled: problems.into_iter().filter_map(|problem| problem.row).collect(),
        }
    }

    pub(crate) fn complains_of(&self, encounter: &str) -> bool {
        self.troubled.contains(encounter)
    }
}

fn tests_of(baked: &Baked, at: usize, result: &TestResult) -> Vec<Test> {
    let (Ok(verdict), Some(test)) = (result, &baked.tests[at]) else { return Vec::new() };
    let tests = verdict.findings.iter().zip(&test.bounds).map(|(finding, (_, cell))| Test {
        encounter: baked.encounters[at].name.clone(),
        note: baked.notes[at].clone(),
        cell: cell.location(),
        judged: finding.into(),
    });
    tests.collect()
}
