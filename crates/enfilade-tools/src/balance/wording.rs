//! What a balance test found, in words.

use enfilade_bake::diagnostic::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::{Figure, Finding};
use enfilade_sim::{Group, kind_name};

use crate::figures;

/// A value of a figure, with its unit: `20 s`, `90%`, `45`.
pub fn amount(figure: Figure, value: f64) -> String {
    match figure {
        Figure::TimeToKill | Figure::TimeToClear => format!("{} s", words::number(value)),
        Figure::Survival => format!("{}%", words::number(100.0 * value)),
        Figure::PeakDamage | Figure::DamageTaken => words::number(value),
    }
}

/// A figure and its interval, in short: `17.3 s (16.1 s to 18 s)`.
pub fn figure(finding: &Finding) -> String {
    let [figure, interval] = figure_and_interval(finding);
    if interval == figure { figure } else { format!("{figure} ({interval})") }
}

/// What becomes of the player, and how sure that is.
pub(super) fn fate(finding: &Finding) -> String {
    let [figure, interval] = figure_and_interval(finding);
    let (runs, seconds) = (finding.runs.count, words::number(finding.runs.seconds));
    let (fate, method) = match finding.bound.figure {
        Figure::TimeToKill if finding.figure.is_finite() => {
            (format!("dies in {figure}"), "median of ")
        }
        Figure::TimeToKill if finding.horizon.is_infinite() => ("never dies".into(), "median of "),
        Figure::TimeToKill => (format!("is still alive after {seconds} s"), "median of "),
        Figure::Survival if finding.must_win => (format!("wins {figure} of fights"), ""),
        Figure::Survival => (format!("lasts {seconds} s in {figure} of fights"), ""),
        Figure::PeakDamage => (format!("takes {figure} damage in his worst second"), "p90 of "),
        Figure::DamageTaken => (format!("takes {figure} damage"), "mean of "),
        Figure::TimeToClear if finding.figure.is_finite() => {
            (format!("clears the fight in {figure}"), "median of his lives in ")
        }
        Figure::TimeToClear => ("does not clear the fight".into(), ""),
    };
    let caveats = String::from_iter(caveats(finding).map(|caveat| format!("; {caveat}")));
    format!("the player {fate} ({method}{runs} runs; 95% interval: {interval}){caveats}")
}

/// What a designer must know to read a figure rightly.
pub fn caveats(finding: &Finding) -> impl Iterator<Item = String> {
    let open = figures::undecided(finding.undecided, finding.runs.seconds);
    open.into_iter().chain(figures::restraint(finding.restraint))
}

fn figure_and_interval(finding: &Finding) -> [String; 2] {
    let Finding { bound, figure, interval, horizon, .. } = *finding;
    let shown = |value: f64| {
        if value.is_infinite() {
            return match bound.figure {
                Figure::TimeToKill | Figure::TimeToClear => figures::lifetime(None, horizon),
                Figure::Survival | Figure::PeakDamage | Figure::DamageTaken => "more".into(),
            };
        }
        // As many decimals as it takes to differ from the bound.
        let per = if bound.figure == Figure::Survival { 100.0 } else { 1.0 };
        let rounded = [10.0, 1e3, 1e6].map(|scale| (value * per * scale).round() / (per * scale));
        let is_apart = |near: &f64| (near - bound.value) * (value - bound.value) > 0.0;
        amount(bound.figure, rounded.into_iter().find(is_apart).unwrap_or(rounded[2]))
    };
    let [low, high] = interval.map(shown);
    [shown(figure), if low == high { low } else { format!("{low} to {high}") }]
}

/// `rifleman at 50 m`.
pub(super) fn group(group: &Group, tables: &Tables) -> String {
    let at =
        group.distance.map(|metres| format!(" at {} m", words::number(words::decimal(metres))));
    format!("{}{}", kind_name(group.archetype, &group.modifiers, tables), at.unwrap_or_default())
}
