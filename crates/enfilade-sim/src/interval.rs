//! How far a figure could be off, for want of more runs. No figure here is below 0.

/// The standard deviations to either side that make a 95% interval.
pub(crate) const Z_95: f64 = 1.959_964;

pub(crate) fn finite(figure: f64) -> Option<f64> {
    figure.is_finite().then_some(figure)
}

/// One figure from each run. There must be a run.
pub(crate) struct Sorted(Vec<f64>);

impl Sorted {
    pub(crate) fn new(figures: impl IntoIterator<Item = f64>) -> Self {
        let mut figures = Vec::from_iter(figures);
        figures.sort_by(f64::total_cmp);
        Self(figures)
    }

    /// By nearest rank.
    pub(crate) fn percentile(&self, percent: usize) -> f64 {
        self.0[(percent * self.0.len()).div_ceil(100) - 1]
    }

    /// A percentile's interval, as the figures at a rank below it and a rank above. This assumes
    /// no distribution, which matters because deaths cluster in bursts.
    pub(crate) fn interval(&self, percent: usize, z: f64) -> [f64; 2] {
        let (count, part) = (self.0.len() as f64, percent as f64 / 100.0);
        let (middle, reach) = (count * part + 0.5, z * (count * part * (1.0 - part)).sqrt());
        let at = |rank: f64| self.0.get((rank as usize).checked_sub(1)?).copied();
        [
            at((middle - reach).floor()).unwrap_or(0.0),
            at((middle + reach).ceil()).unwrap_or(f64::INFINITY),
        ]
    }
}

/// Wilson's interval for a part of so many independent trials. It stays honest near 0 and 1.
pub(crate) fn of_part(part: f64, trials: f64, z: f64) -> [f64; 2] {
    let pull = z * z / trials;
    let reach = (pull * part * (1.0 - part) + pull * pull / 4.0).sqrt();
    let [low, high] = [-reach, reach].map(|offset| (part + pull / 2.0 + offset) / (1.0 + pull));
    [low.clamp(0.0, part), high.clamp(part, 1.0)]
}

/// For hits over pellets, given both for each run. The pellets of a run share its path and so are
/// not independent: they count for as many trials as the runs' own scatter shows.
pub(crate) fn of_rate(runs: &[(f64, f64)]) -> [f64; 2] {
    let (hits, pellets) = runs.iter().fold((0.0, 0.0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    if pellets == 0.0 {
        return [0.0; 2];
    }
    let (rate, count) = (hits / pellets, runs.len() as f64);
    let squares: f64 = runs.iter().map(|run| (run.0 - rate * run.1) * (run.0 - rate * run.1)).sum();
    let scatter =
        squares * count / (count - 1.0) * (student(count) / Z_95) * (student(count) / Z_95);
    // With one run, or no hit or miss, this is not a number, and the pellets count in full.
    let dependence = scatter / (pellets * rate * (1.0 - rate));
    of_part(rate, pellets / finite(dependence).unwrap_or(1.0).max(1.0), Z_95)
}

/// One sum over another, given both parts for each run, and its interval. With a whole of 1 for
/// each run, it is a mean.
pub(crate) fn ratio(runs: &[(f64, f64)], z: f64) -> (f64, [f64; 2]) {
    let (part, whole) = runs.iter().fold((0.0, 0.0), |sum, run| (sum.0 + run.0, sum.1 + run.1));
    let (ratio, count) = (if whole > 0.0 { part / whole } else { 0.0 }, runs.len() as f64);
    let squares: f64 =
        runs.iter().map(|run| (run.0 - ratio * run.1) * (run.0 - ratio * run.1)).sum();
    let reach = z / Z_95 * student(count) * (squares * count / (count - 1.0)).sqrt() / whole;
    let reach = finite(reach).filter(|_| count >= 2.0).unwrap_or(f64::INFINITY);
    (ratio, [(ratio - reach).max(0.0), ratio + reach])
}

/// What stands for [`Z_95`] when the scatter is itself taken from so many runs: Student's t, to
/// within 3% from three runs up.
fn student(count: f64) -> f64 {
    let inverse = 1.0 / (count - 1.0);
    Z_95 + inverse * (2.372 + inverse * (2.822 + inverse * (2.556 + inverse * 3.0)))
}
