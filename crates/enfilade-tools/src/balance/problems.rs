//! Plays the balance tests, and blames each broken bound on its cell.

use std::collections::BTreeSet;

use enfilade_bake::diagnostic::{self, Code, Diagnostic, Severity, words};
use enfilade_bake::settings::Settings;
use enfilade_bake::{Baked, Outcome};
use enfilade_sim::balance::{self, Judgement, Verdict};

use super::wording::{self, amount};
use crate::{figures, lookup};

/// How a test went, or why it could not be played.
pub type TestResult = Result<Verdict, enfilade_sim::Error>;

/// The positions of the encounters that have a bound.
pub fn bounded(baked: &Baked) -> Vec<usize> {
    (0..baked.tests.len()).filter(|&at| baked.tests[at].is_some()).collect()
}

/// The positions of the encounters that are named, each of which must have a bound; or, with no
/// names, of all that have one.
pub fn bounded_among(baked: &Baked, names: &[String]) -> Result<Vec<usize>, String> {
    const ADVICE: &str = "give it one in Encounters, such as MinTimeToKill or MaxTimeToKill";
    let (mut bounded, mut named) = (bounded(baked), Vec::new());
    for name in names {
        let at = lookup::encounter(baked, name)?;
        if !bounded.contains(&at) {
            return Err(format!("{} has no bound to solve for; {ADVICE}", words::quote(name)));
        }
        named.push(at);
    }
    if bounded.is_empty() {
        return Err(format!("no encounter has a bound to solve for; {ADVICE}"));
    }
    bounded.retain(|at| named.is_empty() || named.contains(at));
    Ok(bounded)
}

/// Tests the encounter at a position against its bounds.
pub fn play(baked: &Baked, at: usize) -> TestResult {
    balance::test(&baked.tables, &baked.encounters[at], &baked.bounds(at))
}

/// Plays every test of a bake. A broken bound is an error, which takes the tables away.
pub fn require(outcome: &mut Outcome, settings: &Settings, tell: impl Fn(&str)) {
    let Some(baked) = &outcome.baked else { return };
    let (tests, mut played) = (bounded(baked), Vec::new());
    for (number, &at) in (1..).zip(&tests) {
        tell(&format!("playing {} ({number} of {})", baked.encounters[at].name, tests.len()));
        played.push((at, play(baked, at)));
    }
    outcome.diagnostics.extend(problems(baked, &played, Severity::Error, settings));
    diagnostic::tidy(&mut outcome.diagnostics, &settings.allow);
    if outcome.diagnostics.iter().any(|problem| problem.severity == Severity::Error) {
        outcome.baked = None;
    }
}

/// What is wrong with the encounters at some positions, less the warnings that are allowed. A
/// broken bound has the severity given.
pub fn problems(
    baked: &Baked,
    played: &[(usize, TestResult)],
    severity: Severity,
    settings: &Settings,
) -> Vec<Diagnostic> {
    let mut problems =
        played.iter().flat_map(|(at, played)| problems_of(baked, *at, played, severity)).collect();
    diagnostic::tidy(&mut problems, &settings.allow);
    problems
}

fn problems_of(
    baked: &Baked,
    at: usize,
    played: &TestResult,
    failure: Severity,
) -> Vec<Diagnostic> {
    let (encounter, Some(test)) = (&baked.encounters[at], &baked.tests[at]) else {
        return Vec::new();
    };
    let blame = |cell: &Diagnostic, code: Code, complaint: &str, help: &str| {
        let field = cell.field.as_deref().unwrap_or_default();
        let message = format!("{}'s {field} {complaint}", encounter.name);
        let mut problem = Diagnostic::new(code, message).with_help(help).at_that_of(cell);
        problem.severity = problem.severity.max(failure);
        problem.of_row(&encounter.name)
    };
    let Verdict { findings, idle } = match played {
        Ok(verdict) => verdict,
        Err(error) => {
            let complaint = format!("cannot be simulated: {error}");
            return vec![blame(&test.enemies, Code::TooLarge, &complaint, "use fewer enemies")];
        }
    };

    let see =
        format!("`enfilade sim --encounter {}` shows the fight", words::quote(&encounter.name));
    let of_bounds = findings.iter().zip(&test.bounds).filter_map(|(finding, (bound, cell))| {
        let (code, link, advice) = match finding.judgement {
            Judgement::Holds => return None,
            Judgement::Broken => (Code::Balance, "but", "retune, or move the bound"),
            Judgement::TooClose => (
                Code::TooClose,
                "which is too close to call:",
                "move the bound clear of the likely range, or retune",
            ),
        };
        let (bound, fate) = (amount(bound.figure, bound.value), wording::fate(finding));
        Some(blame(cell, code, &format!("is {bound}, {link} {fate}"), &format!("{see}; {advice}")))
    });
    let of_bounds = Vec::from_iter(of_bounds);
    // A bound's own problem tells of the open runs.
    let of_stalemate = findings.iter().filter(|_| of_bounds.is_empty()).find_map(|finding| {
        let open = figures::undecided(finding.undecided, finding.runs.seconds)?;
        let help = format!("they do not count as survived; {see}");
        Some(blame(
            &test.enemies,
            Code::Undecided,
            &format!("are not always beaten: {open}"),
            &help,
        ))
    });
    let of_weapons = unarmed(baked, at).map(|complaint| {
        let help = format!(
            "fill in Weapon in Archetypes; or, to test with that rifle ({}), add \"{}\" to `allow`",
            figures::reference_rifle(),
            Code::ReferenceRifle.name()
        );
        blame(&test.enemies, Code::ReferenceRifle, &complaint, &help)
    });
    let of_enemies = (!idle.is_empty()).then(|| {
        let groups = idle.iter().map(|&at| wording::group(&encounter.groups[at], &baked.tables));
        let who = if idle.len() == 1 { "who never attacks" } else { "who never attack" };
        let complaint =
            format!("has {}, {who} to any effect in this test", words::list(groups, "and"));
        let help = format!(
            "it may be out of range, never get a turn to attack, only miss on purpose, or \
             be too late for the fight: {see}"
        );
        blame(&test.enemies, Code::IdleEnemy, &complaint, &help)
    });
    [of_weapons, of_enemies, of_stalemate].into_iter().flatten().chain(of_bounds).collect()
}

/// Complains of the enemies of an encounter who would play the reference rifle.
pub fn unarmed(baked: &Baked, at: usize) -> Option<String> {
    let (encounter, tables) = (&baked.encounters[at], &baked.tables);
    let fighters = encounter.groups.iter().filter_map(|group| encounter.scaled(group, tables));
    // In a recording, the game hands over its own weapons.
    let fighters = fighters.filter(|it| {
        encounter.playtest.is_none() && enfilade_sim::has_reference_rifle(it.written())
    });
    let names = BTreeSet::from_iter(fighters.map(|it| tables.archetypes().name(it.stand_in())));
    let have = if names.len() == 1 { "has" } else { "have" };
    (!names.is_empty()).then(|| {
        let names = words::list(names, "and");
        format!("has {names}, who {have} no weapon and would be tested with the reference rifle")
    })
}
