//! Many variants of the encounters, a line each.

use std::collections::BTreeSet;

use enfilade_bake::words;
use enfilade_sim::Statistics;
use enfilade_sim::balance::{Finding, Judgement};
use enfilade_tools::figures::{
    amount_within, cut_short, lifetime_within, percent, percent_within, restraint,
};
use enfilade_tools::grid::Case;

use super::print::runs;
use crate::output::findings::verdict;
use crate::output::table::TextTable;

type Columns = Vec<(String, String)>;

pub(super) fn human(
    cases: &[Case<'_>],
    results: &[Statistics],
    findings: &[Vec<Finding>],
) -> String {
    let labels = Vec::from_iter(cases.iter().map(labels));
    let varies = |&at: &usize| labels.iter().any(|own| own[at] != labels[0][at]);
    let (varied, fixed): (Vec<usize>, Vec<usize>) = (0..labels[0].len()).partition(varies);
    let any_survives = results.iter().any(|result| result.survival + result.undecided > 0.0);
    let lines = labels.iter().zip(results).zip(findings).map(|((labels, result), findings)| {
        let labels = varied.iter().map(|&at| labels[at].clone());
        Columns::from_iter(labels.chain(figures(result, findings, any_survives)))
    });
    let lines = Vec::from_iter(lines);

    let mut table = TextTable::new(&Vec::from_iter(lines[0].iter().map(|(title, _)| &**title)));
    lines.iter().for_each(|line| table.push(line.iter().map(|(_, text)| text)));
    let shared = fixed.iter().map(|&at| format!("{} {}", labels[0][at].0, labels[0][at].1));
    let heading = words::printable(&Vec::from_iter(shared).join(", "));
    let note = format!(
        "Over {} each. Times are medians, peak damage is p90, and brackets are 95% intervals.\n",
        runs(results)
    );
    let playtests = cases.iter().filter_map(|case| case.encounter.playtest.as_ref());
    let short = playtests.filter_map(|it| Some(format!("{}: {}.", it.file, cut_short(it)?)));
    let note = BTreeSet::from_iter(short)
        .iter()
        .fold(note, |note, it| note + &words::printable(it) + "\n");
    let heading = (!heading.is_empty()).then(|| heading + "\n");
    Vec::from_iter(heading.into_iter().chain([table.plain(), note])).join("\n")
}

/// All that may tell one line from another.
fn labels(Case { combination, encounter }: &Case<'_>) -> Columns {
    let difficulty =
        encounter.difficulty.map(|id| combination.baked.tables.difficulties().name(id));
    let set = combination.set.iter().map(|cell| (&*cell.name, &*cell.text));
    let scene =
        [("difficulty", difficulty.unwrap_or("none")), ("movement", encounter.movement_name())];
    let all = [("encounter", &*encounter.name)].into_iter().chain(set).chain(scene);
    all.map(|(title, text)| (title.into(), text.into())).collect()
}

/// A column that is empty throughout is not printed.
fn figures(result: &Statistics, findings: &[Finding], any_survives: bool) -> Columns {
    let within = result.intervals;
    let survival = any_survives.then(|| percent_within(result.survival, within.survival));
    let undecided = (result.undecided > 0.0).then(|| percent(result.undecided));
    let hit_rate =
        result.has_aimed_shots().then(|| percent_within(result.hit_rate, within.hit_rate));
    // One who always dies takes his health, whatever the tuning.
    let taken = (any_survives || result.reported_damage.is_some())
        .then(|| amount_within(result.damage_taken, within.damage_taken));
    let clear = result
        .time_to_clear
        .map(|times| lifetime_within(times.median, within.time_to_clear, result.runs.seconds));
    let open = findings.iter().filter(|finding| finding.judgement != Judgement::Holds);
    let open =
        Vec::from_iter(open.map(|finding| format!("{} {}", finding.bound.field, verdict(finding))));
    let all = [
        (
            "time to kill",
            lifetime_within(result.time_to_kill.median, within.time_to_kill, result.horizon),
        ),
        ("survival", survival.unwrap_or_default()),
        ("still open", undecided.unwrap_or_default()),
        ("time to clear", clear.unwrap_or_default()),
        ("hit rate", hit_rate.unwrap_or_default()),
        ("damage taken", taken.unwrap_or_default()),
        ("game reported", result.reported_damage.map(|it| format!("{it:.1}")).unwrap_or_default()),
        ("peak damage", amount_within(result.peak_damage.p90, within.peak_damage)),
        (
            "bounds",
            if open.is_empty() && !findings.is_empty() { "hold".into() } else { open.join(", ") },
        ),
        ("", restraint(result.restraint).unwrap_or_default()),
    ];
    all.map(|(title, text)| (title.into(), text)).into()
}
