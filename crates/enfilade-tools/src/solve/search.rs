//! Looks for the nearest point whose miss is 0. The miss is how far a point is from keeping the
//! bounds; the search knows nothing else of fights.
//!
//! A median moves in steps and may fall again as a field rises, so slopes are of no use. The whole
//! range is scanned, and its best points are improved by trying their neighbours.

use std::collections::HashMap;

use rayon::prelude::*;

use super::axis::{Axis, Point};

/// A scan of more would be too thin to find anything.
pub(super) const MOST_FIELDS: usize = 6;
/// Points of the scan for each field: along it alone, and scattered with all the others.
const ALONG: usize = 12;
const SCATTERED: usize = 20;
/// How many of the scan's points are improved.
const SEEDS: usize = 3;
const MOST_MOVES: usize = 40;
/// The part of a range below which a step is not worth taking.
const LEAST_STEP: f64 = 1.0 / 300.0;

/// How closely points are looked at.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub runs: u32,
    /// The fraction of a figure's confidence interval that must keep to its bound too.
    pub margin: f64,
    /// Significant digits of the values.
    pub digits: i32,
    /// The first step from a point, as a part of each range.
    pub step: f64,
}

/// A point, and how it did.
#[derive(Clone)]
pub(super) struct ScoredPoint {
    pub point: Point,
    /// 0 if every bound is kept, and infinite if it cannot be played.
    pub miss: f64,
    distance: f64,
}

impl ScoredPoint {
    /// Lower is better, and any point that passes beats any that fails. Distance counts a little
    /// among those that fail too, so that a field which does not help stays as it is.
    pub(super) fn cost(&self) -> f64 {
        if self.miss > 0.0 { 1e3 + 100.0 * self.miss + self.distance } else { self.distance }
    }
}

/// A search at one effort, which measures no point twice.
pub(super) struct Search<'a> {
    pub axes: &'a [Axis],
    pub effort: Effort,
    miss: &'a (dyn Fn(&Point, Effort) -> f64 + Sync),
    known: HashMap<Vec<Option<u64>>, f64>,
}

impl<'a> Search<'a> {
    pub(super) fn new(
        axes: &'a [Axis],
        effort: Effort,
        miss: &'a (dyn Fn(&Point, Effort) -> f64 + Sync),
    ) -> Self {
        Self { axes, effort, miss, known: HashMap::new() }
    }

    /// Points from all over the ranges, less those that cannot be played.
    pub(super) fn scan(&mut self) -> Vec<ScoredPoint> {
        let (axes, digits) = (self.axes, self.effort.digits);
        let start = Point::from_iter(axes.iter().map(Axis::start));
        let mut points = vec![start.clone()];
        for (at, axis) in axes.iter().enumerate() {
            let values = (0..=ALONG).map(|step| axis.at(step as f64 / ALONG as f64, digits));
            points.extend(values.map(|value| with(&start, at, value)));
        }
        points.extend((1..=SCATTERED * axes.len()).map(|index| {
            axes.iter().enumerate().map(|(at, axis)| axis.at(halton(index, at), digits)).collect()
        }));

        let mut tried = self.try_all(points);
        tried.retain(|scored| scored.miss.is_finite());
        tried
    }

    /// Improves a few of the scanned points: the best, then others that are promising and far from
    /// it. The results are best first.
    pub(super) fn best_points(&mut self, mut tried: Vec<ScoredPoint>) -> Vec<ScoredPoint> {
        let promise = |scored: &ScoredPoint| 4.0 * scored.miss + scored.distance;
        tried.sort_by(|a, b| promise(a).total_cmp(&promise(b)));
        let mut seeds = Vec::from_iter(cheapest(tried.clone()));
        for other in tried {
            let is_apart = |seed: &ScoredPoint| {
                let mut gaps = self.axes.iter().zip(seed.point.iter().zip(&other.point));
                gaps.any(|(axis, (&a, &b))| (axis.distance(a) - axis.distance(b)).abs() > 0.25)
            };
            if seeds.len() < SEEDS && seeds.iter().all(is_apart) {
                seeds.push(other);
            }
        }
        let mut best_points =
            Vec::from_iter(seeds.into_iter().map(|seed| self.improve(seed.point)));
        best_points.sort_by(|a, b| a.cost().total_cmp(&b.cost()));
        best_points
    }

    /// Moves to the best neighbour while there is a better one, and then halves the step.
    pub(super) fn improve(&mut self, from: Point) -> ScoredPoint {
        let (mut best, mut step) = (self.try_all(vec![from]).remove(0), self.effort.step);
        for turn in 0..MOST_MOVES {
            let mut near = self.neighbours(&best.point, step, turn);
            near.retain(|point| self.distance(point) < best.cost());
            match cheapest(self.try_all(near)).filter(|scored| scored.cost() < best.cost()) {
                Some(better) => best = better,
                None if step < 2.0 * LEAST_STEP => break,
                None => step /= 2.0,
            }
        }
        best
    }

    /// Each field up, down and back as it was; and pairs of fields together, at angles that change
    /// with each turn, since the way between two bounds seldom runs along an axis.
    fn neighbours(&self, point: &Point, step: f64, turn: usize) -> Vec<Point> {
        let (count, digits) = (self.axes.len(), self.effort.digits);
        let moved = |point: &Point, at: usize, by: f64| {
            with(point, at, self.axes[at].moved(point[at], by, digits))
        };
        let mut near = Vec::new();
        for (at, axis) in self.axes.iter().enumerate() {
            near.extend([step, -step].map(|by| moved(point, at, by)));
            near.push(with(point, at, axis.start()));
            if count > 1 {
                let other = (at + 1 + turn % (count - 1)) % count;
                let angle = std::f64::consts::PI * halton(1 + turn * count + at, 1);
                let (one, two) = angle.sin_cos();
                near.extend(
                    [step, -step].map(|by| moved(&moved(point, at, by * one), other, by * two)),
                );
            }
        }
        near
    }

    fn distance(&self, point: &Point) -> f64 {
        self.axes.iter().zip(point).map(|(axis, &value)| axis.distance(value)).sum()
    }

    pub(super) fn try_all(&mut self, points: Vec<Point>) -> Vec<ScoredPoint> {
        let key = |point: &Point| Vec::from_iter(point.iter().map(|value| value.map(f64::to_bits)));
        let mut new =
            Vec::from_iter(points.iter().filter(|point| !self.known.contains_key(&key(point))));
        new.sort_by_key(|point| key(point));
        new.dedup();
        let misses: Vec<_> =
            new.par_iter().map(|point| (key(point), (self.miss)(point, self.effort))).collect();
        self.known.extend(misses);
        let tried = |point| ScoredPoint {
            miss: self.known[&key(&point)],
            distance: self.distance(&point),
            point,
        };
        points.into_iter().map(tried).collect()
    }
}

fn cheapest(tried: Vec<ScoredPoint>) -> Option<ScoredPoint> {
    tried.into_iter().min_by(|a, b| a.cost().total_cmp(&b.cost()))
}

fn with(point: &Point, at: usize, value: Option<f64>) -> Point {
    let mut point = point.clone();
    point[at] = value;
    point
}

/// Halton's sequence, which covers a cube evenly however few of its points are taken.
pub(super) fn halton(mut index: usize, dimension: usize) -> f64 {
    const PRIMES: [usize; MOST_FIELDS] = [2, 3, 5, 7, 11, 13];
    let (base, mut sum, mut weight) = (PRIMES[dimension], 0.0, 1.0);
    while index > 0 {
        weight /= base as f64;
        sum += weight * (index % base) as f64;
        index /= base;
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(axes: &[Axis], miss: impl Fn(&[f64]) -> f64 + Sync) -> Point {
        let miss =
            |point: &Point, _| miss(&Vec::from_iter(point.iter().map(|it| it.unwrap_or(0.5))));
        let effort = Effort { runs: 1, margin: 0.0, digits: 2, step: 0.1 };
        let mut search = Search::new(axes, effort, &miss);
        let scanned = search.scan();
        search.best_points(scanned).remove(0).point
    }

    fn axes(count: usize) -> Vec<Axis> {
        (0..count).map(|_| Axis::new(Some(0.5), [0.0, 1.0], false)).collect()
    }

    #[test]
    fn it_crosses_a_hill_to_the_near_edge_of_what_passes() {
        let miss = |it: &[f64]| if it[0] > 0.3 { 1.1 - it[0] } else { (it[0] - 0.2).max(0.0) };
        assert_eq!(found(&axes(1), miss), [Some(0.2)]);
    }

    #[test]
    fn fields_that_do_not_help_are_left_alone() {
        let miss = |it: &[f64]| (0.8 - it[1]).max(0.0).hypot((it[4] - 0.25).max(0.0));
        assert_eq!(found(&axes(6), miss), [None, Some(0.8), None, None, Some(0.25), None]);
    }
}
