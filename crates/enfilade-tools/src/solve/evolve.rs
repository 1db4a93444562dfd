//! Differential evolution, for where trying neighbours gets stuck: in a narrow valley that several
//! fields must follow at once, or behind a step of a median. Points move by the differences between
//! others, which come to lie along the valley.

use super::axis::Point;
use super::search::{ScoredPoint, Search, halton};

const MOST_GENERATIONS: usize = 30;
/// It gives up after this many generations in which the best miss has not fallen by a tenth.
const PATIENCE: usize = 6;

/// The point that misses least, however far it is from the present values.
pub(super) fn evolve(
    search: &mut Search<'_>,
    mut scanned: Vec<ScoredPoint>,
) -> Option<ScoredPoint> {
    let (axes, digits) = (search.axes, search.effort.digits);
    let by_miss = |a: &ScoredPoint, b: &ScoredPoint| a.miss.total_cmp(&b.miss);
    scanned.sort_by(by_miss);
    scanned.dedup_by(|a, b| a.point == b.point);
    let fittest = scanned.into_iter().take(10 + 3 * axes.len());
    let mut population = search.try_all(fittest.map(|scored| scored.point).collect());
    let (count, mut record, mut stalled) = (population.len(), f64::INFINITY, 0);
    for generation in 0..MOST_GENERATIONS {
        population.sort_by(by_miss);
        let least = population.first()?.miss;
        (record, stalled) = if least < 0.9 * record { (least, 0) } else { (record, stalled + 1) };
        if least == 0.0 || stalled == PATIENCE {
            break;
        }
        let child = |own: usize| {
            let draw = |dimension| halton(1 + generation * count + own, dimension);
            let pick = |dimension, among: usize| (draw(dimension) * among as f64) as usize;
            let parents = [own, pick(1, count.div_ceil(4)), pick(2, count), pick(3, count)];
            Point::from_iter(axes.iter().enumerate().map(|(at, axis)| {
                let [own, leader, one, other] =
                    parents.map(|parent| axis.part(population[parent].point[at]));
                axis.at(own + (0.5 + 0.5 * draw(4)) * (leader - own + one - other), digits)
            }))
        };
        let children = search.try_all((0..count).map(child).collect());
        for (parent, child) in population.iter_mut().zip(children) {
            if child.miss <= parent.miss {
                *parent = child;
            }
        }
    }
    population.into_iter().min_by(|a, b| by_miss(a, b).then(a.cost().total_cmp(&b.cost())))
}

#[cfg(test)]
mod tests {
    use super::super::axis::Axis;
    use super::super::search::Effort;
    use super::*;

    #[test]
    fn it_follows_a_valley_across_three_fields() {
        let axes = [(); 3].map(|()| Axis::new(Some(0.2), [0.0, 1.0], false));
        let miss = |point: &Point, _| {
            let [x, y, z] = [0, 1, 2].map(|at| point[at].unwrap_or(0.2));
            let aside = ((x - y).abs() + (y - z).abs() - 0.03).max(0.0);
            3.0 * aside + (0.8 - x).max(0.0)
        };
        let effort = Effort { runs: 1, margin: 0.0, digits: 2, step: 0.1 };
        let mut search = Search::new(&axes, effort, &miss);
        let scanned = search.scan();
        assert_eq!(evolve(&mut search, scanned).unwrap().miss, 0.0);
    }
}
