//! What a balance test found, in words.

use enfilade_bake::diagnostic::words;
use enfilade_runtime::Tables;
use enfilade_sim::balance::{Bound, Figure, Finding, Judgement};
use enfilade_sim::{Group, kind_name};

use crate::figures::{self, Measure};

/// A value of a figure, with its unit: `20 s`, `90%`, `45`.
pub fn amount(figure: Figure, value: f64) -> String {
    match figure {
        Figure::TimeToKill | Figure::TimeToClear => format!("{} s", words::number(value)),
        Figure::Survival => format!("{}%", words::number(100.0 * value)),
        Figure::PeakDamage | Figure::DamageTaken => words::number(value),
    }
}

/// What a bound asks for: `player dies after at least 8 s`.
pub fn demand(bound: &Bound) -> String {
    let side = if bound.is_min { "at least" } else { "at most" };
    let value = figures::short_value(&amount(bound.figure, bound.value));
    format!("{} {side} {value}", Measure::from(bound.figure).words())
}

/// The figure that a bound is on: `17.3 s`. One that is too close to call comes with its interval.
pub fn figure(finding: &Finding) -> String {
    match finding.judgement {
        Judgement::TooClose => detailed_figure(finding),
        Judgement::Holds | Judgement::Broken => shown(finding, finding.figure),
    }
}

/// `17.3 s (likely between 16.1 s and 18 s)`.
pub fn detailed_figure(finding: &Finding) -> String {
    let figure = shown(finding, finding.figure);
    likely(finding).map_or(figure.clone(), |likely| format!("{figure} ({likely})"))
}

/// What becomes of the player, and over how many fights.
pub(super) fn fate(finding: &Finding) -> String {
    let (figure, seconds) = (shown(finding, finding.figure), figures::short(finding.runs.seconds));
    let fate = match finding.bound.figure {
        Figure::TimeToKill | Figure::TimeToClear if finding.figure.is_infinite() => figure,
        Figure::TimeToKill => format!("dies after {figure}"),
        Figure::TimeToClear => format!("wins after {figure}"),
        Figure::Survival if finding.must_win => format!("survives {figure} of fights"),
        Figure::Survival => format!("survives {seconds} s in {figure} of fights"),
        Figure::PeakDamage => format!("takes as much as {figure} damage in one second"),
        Figure::DamageTaken => format!("takes {figure} damage"),
    };
    let likely = likely(finding).filter(|_| finding.judgement == Judgement::TooClose);
    let likely = likely.map(|likely| likely + ", ").unwrap_or_default();
    let caveats = String::from_iter(caveats(finding).map(|caveat| format!("; {caveat}")));
    format!("the player {fate} ({likely}over {} fights){caveats}", finding.runs.count)
}

/// What a designer must know to read a figure rightly.
pub fn caveats(finding: &Finding) -> impl Iterator<Item = String> {
    let open = figures::undecided(finding.undecided, finding.runs.seconds);
    open.into_iter().chain(figures::restraint(finding.restraint))
}

fn likely(finding: &Finding) -> Option<String> {
    figures::likely(finding.interval.map(|end| end.is_finite().then(|| shown(finding, end))))
}

/// A value with as many decimals as it takes to differ from the bound.
fn shown(&Finding { bound, horizon, .. }: &Finding, value: f64) -> String {
    if value.is_infinite() {
        return figures::beyond(bound.figure.into(), horizon);
    }
    let per = if bound.figure == Figure::Survival { 100.0 } else { 1.0 };
    let rounded = [10.0, 1e3, 1e6].map(|scale| (value * per * scale).round() / (per * scale));
    let is_apart = |near: &f64| (near - bound.value) * (value - bound.value) > 0.0;
    amount(bound.figure, rounded.into_iter().find(is_apart).unwrap_or(rounded[2]))
}

/// `rifleman at 50 m`.
pub(super) fn group(group: &Group, tables: &Tables) -> String {
    let at = group.distance.map(|metres| format!(" at {} m", figures::short(metres)));
    format!("{}{}", kind_name(group.archetype, &group.modifiers, tables), at.unwrap_or_default())
}
