//! The order of the work: scan, improve with few runs, polish with more, and confirm by the test.

use enfilade_bake::Baked;
use enfilade_sim::balance::Verdict;

use super::Test;
use super::axis::{Axis, Point};
use super::evolve::evolve;
use super::judge::{self, Judge};
use super::search::{Effort, Search};

/// Up to this many encounters are all played at every point. Of more, only those that have failed are.
const FEW_ENCOUNTERS: usize = 4;

const SCAN: Effort = Effort { runs: 16, margin: 0.0, digits: 2, step: 0.0 };
const ROUGH: Effort = Effort { runs: 32, margin: 0.2, digits: 2, step: 1.0 / 12.0 };
/// With each, the miss up to which it is worth its time. Few runs can put a median on the wrong step.
const EVOLVING: [(Effort, f64); 2] = [
    (Effort { runs: 48, ..ROUGH }, f64::INFINITY),
    (Effort { runs: 200, margin: 0.7, ..ROUGH }, 0.05),
];
/// Each is tried only if the test does not confirm what the one before it found, and if the miss is
/// small enough for it to mend: 0.1 is about a tenth of a figure.
const FINE: [(Effort, f64); 3] = [
    (Effort { runs: 200, margin: 0.7, digits: 2, step: 1.0 / 60.0 }, f64::INFINITY),
    (Effort { runs: 200, margin: 1.0, digits: 3, step: 1.0 / 100.0 }, 0.05),
    (Effort { runs: 800, margin: 1.0, digits: 3, step: 1.0 / 200.0 }, 0.02),
];

pub(super) fn tests_of(
    baked: &Baked,
    encounters: &[usize],
    before: &[Verdict],
) -> Result<Vec<Test>, String> {
    Ok(paired(encounters, before, judge::test(baked, encounters)?))
}

fn paired(encounters: &[usize], before: &[Verdict], after: Vec<Verdict>) -> Vec<Test> {
    let all = encounters.iter().zip(before).zip(after);
    all.map(|((&encounter, before), after)| Test { encounter, before: before.clone(), after })
        .collect()
}

/// A point that has been through the balance tests.
pub(super) struct Attempt {
    pub point: Point,
    pub tests: Vec<Test>,
}

impl Attempt {
    fn failures(&self) -> impl Iterator<Item = usize> {
        self.tests.iter().filter(|test| !test.passes()).map(|test| test.encounter)
    }

    fn passes(&self) -> bool {
        self.failures().next().is_none()
    }

    fn miss(&self) -> f64 {
        let findings = self.tests.iter().flat_map(|test| &test.after.findings);
        let idle = self.tests.iter().filter(|test| test.idles_an_enemy()).count();
        findings.map(|it| judge::gap(it, 1.0).powi(2)).sum::<f64>().sqrt() + idle as f64
    }
}

pub(super) struct Solver<'a> {
    pub judge: Judge<'a>,
    pub axes: Vec<Axis>,
    pub encounters: &'a [usize],
    pub before: Vec<Verdict>,
}

impl Solver<'_> {
    /// Searches again whenever what it finds fails an encounter that it was not playing.
    pub(super) fn best(&self) -> Attempt {
        let tests = paired(self.encounters, &self.before, self.before.clone());
        let mut best = Attempt { point: vec![None; self.axes.len()], tests };
        let is_few = self.encounters.len() <= FEW_ENCOUNTERS;
        let mut played = if is_few { self.encounters.to_vec() } else { best.failures().collect() };
        while !best.passes() {
            let Some(found) = self.search(&played) else { break };
            let missed = Vec::from_iter(found.failures().filter(|at| !played.contains(at)));
            if found.passes() || found.miss() < best.miss() {
                best = found;
            }
            if missed.is_empty() {
                break;
            }
            played.extend(missed);
        }
        best
    }

    /// The first point that passes the encounters that are played, or else the nearest miss.
    fn search(&self, played: &[usize]) -> Option<Attempt> {
        let miss = |point: &Point, effort| self.judge.miss(point, played, effort);
        let search = |effort| Search::new(&self.axes, effort, &miss);
        let scanned = search(SCAN).scan();
        let leads = search(ROUGH).leads(scanned.clone());
        let passing = leads.iter().take_while(|lead| lead.miss == 0.0).count();
        let mut leads = leads.into_iter().take(passing.max(1));
        let mut evolving = EVOLVING.into_iter();

        let mut fine = FINE.map(|(effort, reach)| (search(effort), reach));
        let mut attempts: Vec<Attempt> = Vec::new();
        while let Some(mut lead) = leads.next().or_else(|| {
            let least = attempts.iter().map(Attempt::miss).fold(f64::INFINITY, f64::min);
            let (effort, _) = evolving.next().filter(|&(_, reach)| least <= reach)?;
            evolve(&mut search(effort), scanned.clone())
        }) {
            for (search, reach) in &mut fine {
                if lead.miss > *reach {
                    break;
                }
                lead = search.improve(lead.point);
                if attempts.iter().all(|attempt| attempt.point != lead.point) {
                    attempts.extend(self.confirm(&lead.point));
                }
                let is_done = |it: &mut Attempt| !it.failures().any(|at| played.contains(&at));
                if let Some(done) = attempts.pop_if(is_done) {
                    return Some(done);
                }
            }
        }
        attempts.into_iter().min_by(|a, b| a.miss().total_cmp(&b.miss()))
    }

    fn confirm(&self, point: &Point) -> Option<Attempt> {
        let tests =
            tests_of(&self.judge.bake(point, false)?, self.encounters, &self.before).ok()?;
        Some(Attempt { point: point.clone(), tests })
    }
}
