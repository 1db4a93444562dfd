//! The order of the work: scan, improve with few runs, polish with more, and confirm by the test.

use enfilade_bake::Baked;
use enfilade_sim::balance::Verdict;

use super::axis::{Axis, Point};
use super::evaluator::{self, Evaluator};
use super::evolve::evolve;
use super::search::{Effort, Search};
use super::solution::Test;

/// Up to this many encounters are all played at every point. Of more, only those that have failed are.
const FEW_ENCOUNTERS: usize = 4;

const SCAN: Effort = Effort { runs: 16, margin: 0.0, digits: 2, step: 0.0 };
const ROUGH: Effort = Effort { runs: 32, margin: 0.2, digits: 2, step: 1.0 / 12.0 };
/// The efforts of evolution, each with the largest miss for which it is tried. The second has more
/// runs, since a median of few can be a whole step off.
const EVOLVING: [(Effort, f64); 2] = [
    (Effort { runs: 48, ..ROUGH }, f64::INFINITY),
    (Effort { runs: 200, margin: 0.7, ..ROUGH }, 0.05),
];
/// The efforts of polishing, each with the largest miss that it can mend (0.1 is about a tenth of a
/// figure). Each is tried only if the balance test rejects what the one before it found.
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
    Ok(paired(encounters, before, evaluator::test(baked, encounters)?))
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
        findings.map(|finding| evaluator::gap(finding, 1.0).powi(2)).sum::<f64>().sqrt()
            + idle as f64
    }
}

pub(super) struct Solver<'a> {
    pub evaluator: Evaluator<'a>,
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
        let miss = |point: &Point, effort| self.evaluator.miss(point, played, effort);
        let search = |effort| Search::new(&self.axes, effort, &miss);
        let scanned = search(SCAN).scan();
        let best_points = search(ROUGH).best_points(scanned.clone());
        let passing = best_points.iter().take_while(|candidate| candidate.miss == 0.0).count();
        let mut best_points = best_points.into_iter().take(passing.max(1));
        let mut evolving = EVOLVING.into_iter();

        let mut fine = FINE.map(|(effort, largest_miss)| (search(effort), largest_miss));
        let mut attempts: Vec<Attempt> = Vec::new();
        while let Some(mut candidate) = best_points.next().or_else(|| {
            let least = attempts.iter().map(Attempt::miss).fold(f64::INFINITY, f64::min);
            let (effort, _) = evolving.next().filter(|&(_, largest_miss)| least <= largest_miss)?;
            evolve(&mut search(effort), scanned.clone())
        }) {
            for (search, largest_miss) in &mut fine {
                if candidate.miss > *largest_miss {
                    break;
                }
                candidate = search.improve(candidate.point);
                if attempts.iter().all(|attempt| attempt.point != candidate.point) {
                    attempts.extend(self.confirm(&candidate.point));
                }
                let is_done =
                    |attempt: &mut Attempt| !attempt.failures().any(|at| played.contains(&at));
                if let Some(done) = attempts.pop_if(is_done) {
                    return Some(done);
                }
            }
        }
        attempts.into_iter().min_by(|a, b| a.miss().total_cmp(&b.miss()))
    }

    fn confirm(&self, point: &Point) -> Option<Attempt> {
        let tests =
            tests_of(&self.evaluator.bake(point, false)?, self.encounters, &self.before).ok()?;
        Some(Attempt { point: point.clone(), tests })
    }
}
