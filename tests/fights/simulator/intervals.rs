//! A 95% interval holds the closed form about 95 times in 100.

use super::*;

/// The chance of at least `least` hits in so many shots.
fn at_least(least: u32, shots: u32, chance: f64) -> f64 {
    let ways =
        |hits: u32| (0..hits).map(|it| f64::from(shots - it) / f64::from(it + 1)).product::<f64>();
    (least..=shots)
        .map(|hits| {
            ways(hits) * chance.powi(hits as i32) * (1.0 - chance).powi((shots - hits) as i32)
        })
        .sum()
}

#[test]
fn intervals_hold_the_closed_forms() {
    // One rifleman at 9.5 m, who fires 37 shots in 12 s, and needs 13 hits.
    let tables = tables_with("rifle|1|300", "rifle|1|hitscan");
    let encounter = against_a_ball(encounter(&tables, &[("rifleman", 1, 9.5)]));
    let chance = (0.3 / (9.5 * 1f64.to_radians().tan() / 0.33)).powi(2);
    let survival = 1.0 - at_least(13, 37, chance);
    let times = [(0.75, 9), (3.55, 9), (6.35, 9), (9.15, 3), (11.35, 7)];
    let times = times
        .into_iter()
        .flat_map(|(start, shots)| (0..shots).map(move |it| start + 0.1 * f64::from(it)));
    let times = Vec::from_iter(times.zip(1..));
    let median = times.iter().find(|&&(_, shots)| at_least(13, shots, chance) >= 0.5).unwrap().0;
    // A shot is fired only if he has lived through those before it.
    let dies_at = |shot| at_least(13, shot, chance) - at_least(13, shot - 1, chance);
    let fired: f64 = (0..37).map(|before| 1.0 - at_least(13, before, chance)).sum();
    let life =
        12.0 * survival + times.iter().map(|&(time, shot)| time * dies_at(shot)).sum::<f64>();
    let damage = 8.0 * chance * fired;

    let mut held = [0; 5];
    for seed in 0..600 {
        let mut runs = runs(50, 12.0);
        runs.seed = seed;
        let it = Simulation::new(&tables, &encounter, runs).unwrap().statistics(|| {}).intervals;
        let ends = |ends: [Option<f64>; 2]| ends.map(|end| end.unwrap_or(f64::INFINITY));
        let cases = [
            (it.hit_rate, chance),
            (it.survival, survival),
            (ends(it.damage_per_second), damage / life),
            (ends(it.damage_taken), damage),
            (ends(it.time_to_kill), median),
        ];
        for (count, ([low, high], truth)) in held.iter_mut().zip(cases) {
            *count += u32::from(low <= truth + 1e-9 && truth <= high + 1e-9);
        }
    }
    // Deaths fall on a few instants, so the median's interval holds more often.
    assert!(
        held[..4].iter().all(|count| (552..=588).contains(count)) && held[4] >= 560,
        "{held:?}"
    );
}

#[test]
fn pellets_that_hit_or_miss_together_widen_the_interval() {
    let strafe = |it: &mut Encounter| {
        (it.player.movement, it.player.speed) = (enfilade_sim::Movement::Strafe, 1.0)
    };
    let spread = |count| {
        let tables = tables();
        let mut encounter = encounter(&tables, &[("archer", count, 10.0)]);
        strafe(&mut encounter);
        (encounter.arc, encounter.player.health) = (0.0, IMMORTAL);
        let [low, high] = Simulation::new(&tables, &encounter, runs(100, 20.0))
            .unwrap()
            .statistics(|| {})
            .intervals
            .hit_rate;
        high - low
    };
    // Nine archers side by side tell no more than one.
    assert!((0.9..1.2).contains(&(spread(1) / spread(9))), "{} and {}", spread(1), spread(9));
}
