//! What a balance test found of one bound, in words and as JSON.

use enfilade_sim::balance::{Finding, Judgement};
use enfilade_tools::balance;
use schemars::JsonSchema;
use serde::Serialize;

fn finite(number: f64) -> Option<f64> {
    number.is_finite().then_some(number)
}

pub(crate) fn verdict(finding: &Finding) -> &'static str {
    word(finding.judgement)
}

fn word(judgement: Judgement) -> &'static str {
    match judgement {
        Judgement::Holds => "holds",
        Judgement::Broken => "broken",
        Judgement::TooClose => "too close to call",
    }
}

/// What a balance test found of one bound.
#[derive(Serialize, JsonSchema)]
pub(crate) struct TestedBound {
    /// The field of Encounters, such as `min_time_to_kill`.
    field: &'static str,
    bound: f64,
    /// What the bound is on. An infinite number is null.
    figure: Option<f64>,
    /// Its 95% interval.
    interval: [Option<f64>; 2],
    #[schemars(extend("enum" = [Judgement::Holds, Judgement::Broken, Judgement::TooClose].map(word)))]
    verdict: &'static str,
    /// The part of the runs in which a player who shoots back has neither won nor died at the end.
    undecided: f64,
    /// `mercy` and `warning_shots`, each if it makes a tenth of the shots miss, or more.
    decided_by: Vec<&'static str>,
}

pub(crate) fn json(finding: &Finding) -> TestedBound {
    TestedBound {
        field: finding.bound.field,
        bound: finding.bound.value,
        figure: finite(finding.figure),
        interval: finding.interval.map(finite),
        verdict: verdict(finding),
        undecided: finding.undecided,
        decided_by: finding.restraint.names(),
    }
}

/// The figure that the bound is on.
pub(crate) fn figure(finding: &Finding, details: bool) -> String {
    if details { balance::detailed_figure(finding) } else { balance::figure(finding) }
}
