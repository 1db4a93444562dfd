//! The simulator's figures in words, and whether two of them differ.

/// `8.0%`.
pub fn percent(part: f64) -> String {
    format!("{:.1}%", 100.0 * part)
}

/// A time to kill, which is `None` if the player outlived runs of this length.
pub fn lifetime(seconds: Option<f64>, run: f64) -> String {
    seconds.map_or_else(|| format!("over {run} s"), |seconds| format!("{seconds:.1} s"))
}

/// A figure with its 95% interval, unless that is too narrow to show: `8.0% (7.7–8.3)`.
fn bracketed(figure: String, [low, high]: [String; 2]) -> String {
    if low == high { figure } else { format!("{figure} ({low}–{high})") }
}

fn tenths(end: Option<f64>) -> String {
    end.map_or("?".into(), |end| format!("{end:.1}"))
}

/// `8.0% (7.7–8.3)`.
pub fn percent_within(part: f64, interval: [f64; 2]) -> String {
    bracketed(percent(part), interval.map(|end| tenths(Some(100.0 * end))))
}

/// `32.0 (24.0–40.0)`. An end that the runs cannot bound is `?`.
pub fn amount_within(amount: f64, interval: [Option<f64>; 2]) -> String {
    bracketed(format!("{amount:.1}"), interval.map(tenths))
}

/// `9.6 s (9.1–10.2)`, or `over 60 s (perhaps 57.0)`.
pub fn lifetime_within(seconds: Option<f64>, interval: [Option<f64>; 2], run: f64) -> String {
    let figure = lifetime(seconds, run);
    match (seconds, interval) {
        (None, [Some(low), _]) => format!("{figure} (perhaps {low:.1})"),
        (Some(_), [Some(low), None]) => format!("{figure} ({low:.1} to over {run})"),
        _ => bracketed(figure, interval.map(tenths)),
    }
}

/// Whether two figures differ by more than their intervals allow for. `None` is beyond all others.
pub fn differ(a: (Option<f64>, [Option<f64>; 2]), b: (Option<f64>, [Option<f64>; 2])) -> bool {
    let number = |end: Option<f64>| end.unwrap_or(f64::INFINITY);
    let (lesser, greater) = if number(a.0) < number(b.0) { (a, b) } else { (b, a) };
    let (high, low) = (number(lesser.1[1]), number(greater.1[0]));
    match (lesser.0, greater.0) {
        (Some(less), Some(more)) => more - less > (high - less).hypot(more - low),
        _ => high < low,
    }
}

/// What an archetype with no weapon is given.
pub fn reference_rifle() -> String {
    let rifle = enfilade_sim::reference_rifle();
    format!(
        "{}°, {} m/s, {} rpm, {} rounds, {} s reload, damage {}",
        rifle.spread,
        rifle.muzzle_velocity.unwrap_or_default(),
        rifle.fire_rate,
        rifle.magazine_size,
        rifle.reload_time,
        rifle.damage,
    )
}

#[test]
fn a_difference_must_be_beyond_both_intervals() {
    let at = |figure: f64| (Some(figure), [Some(figure - 3.0), Some(figure + 4.0)]);
    let alive = |perhaps| (None, [perhaps, None]);
    assert!(!differ(at(10.0), at(14.9)) && differ(at(15.1), at(10.0)));
    assert!(!differ(at(10.0), alive(Some(13.0))) && differ(at(10.0), alive(Some(15.0))));
    assert!(!differ(alive(None), alive(Some(50.0))));
}
