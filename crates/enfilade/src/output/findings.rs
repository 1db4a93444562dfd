//! What a balance test found of one bound, in words and as JSON.

use enfilade_sim::balance::{Bound, Figure, Finding, Judgement};
use serde_json::{Value, json};

use super::figures::{amount_within, lifetime_within, percent_within};

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

pub(crate) fn verdict(finding: &Finding) -> &'static str {
    match finding.judgement {
        Judgement::Holds => "holds",
        Judgement::Broken => "broken",
        Judgement::TooClose => "too close to call",
    }
}

pub(crate) fn json(it: &Finding) -> Value {
    let (Bound { field, value, .. }, figure) = (it.bound, finite(it.figure));
    json!({"field": field, "bound": value, "figure": figure, "interval": it.interval.map(finite), "verdict": verdict(it)})
}

/// The figure that the bound is on, with its interval.
pub(crate) fn figure(it: &Finding) -> String {
    let interval = it.interval.map(finite);
    match it.bound.figure {
        Figure::TimeToKill => lifetime_within(finite(it.figure), interval, it.runs.seconds),
        Figure::Survival => percent_within(it.figure, it.interval),
        Figure::PeakDamage => amount_within(it.figure, interval),
    }
}
