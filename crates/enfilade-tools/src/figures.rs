//! The simulator's figures in words, and whether two of them differ.

use enfilade_sim::{Playtest, Restraint, Statistics};

/// `8.0%`.
pub fn percent(part: f64) -> String {
    format!("{:.1}%", 100.0 * part)
}

/// A time to kill, which is `None` if it is past the horizon of the runs.
pub fn lifetime(seconds: Option<f64>, horizon: f64) -> String {
    match seconds {
        Some(seconds) => format!("{seconds:.1} s"),
        None if horizon.is_finite() => format!("over {horizon} s"),
        None => "never".into(),
    }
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
pub fn lifetime_within(seconds: Option<f64>, interval: [Option<f64>; 2], horizon: f64) -> String {
    let figure = lifetime(seconds, horizon);
    match (seconds, interval) {
        (None, [Some(low), _]) => format!("{figure} (perhaps {low:.1})"),
        (Some(_), [Some(low), None]) if horizon.is_finite() => {
            format!("{figure} ({low:.1} to over {horizon})")
        }
        (Some(_), [Some(low), None]) => format!("{figure} ({low:.1} to never)"),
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

/// `mercy makes 34% of the shots miss`, if it or warning shots decide the figures.
pub fn restraint(Restraint { mercy, warning_shots }: Restraint) -> Option<String> {
    let whole = |part: f64| format!("{:.0}% of the shots", 100.0 * part);
    let reasons = [
        mercy.map(|part| format!("mercy makes {} miss", whole(part))),
        warning_shots.map(|part| format!("{} are warning shots", whole(part))),
    ];
    reasons.into_iter().flatten().reduce(|first, second| format!("{first}, and {second}"))
}

/// `12.0% of the runs are still open after 600 s`, if any is.
pub fn undecided(part: f64, seconds: f64) -> Option<String> {
    (part > 0.0).then(|| {
        let part = if part < 0.0005 { "under 0.1%".into() } else { percent(part) };
        format!("{part} of the runs are still open after {seconds} s")
    })
}

/// What the game reported of a recorded player's damage, beside the runs that predict it.
pub fn reported_damage(playtest: &Playtest, result: &Statistics) -> String {
    let Some(reported) = result.reported_damage else {
        return "the game reported no damage".into();
    };
    let whole = playtest.survey.reported_by(playtest.survey.length);
    let (same, all) = (format!("{reported:.1}"), format!("{whole:.1}"));
    let rest = (same != all).then(|| format!(", and {all} in the whole recording"));
    format!("the game reported {same} damage in the same time{}", rest.unwrap_or_default())
}

/// Says so if a recording was cut short.
pub fn cut_short(playtest: &Playtest) -> Option<String> {
    let words = "the recording was cut short, as by a crash, and plays as far as it goes";
    playtest.survey.is_cut_short.then(|| words.into())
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
