//! Many variants of the encounters, a line each.

use std::collections::BTreeSet;

use enfilade_bake::words;
use enfilade_sim::Statistics;
use enfilade_sim::balance::{Finding, Judgement};
use enfilade_tools::figures::{Measure, Reading, amount, cut_short, percent};
use enfilade_tools::grid::Case;

use super::print::method;
use crate::output::findings::verdict;
use crate::output::table::TextTable;

type Columns = Vec<(String, String)>;

pub(super) fn human(
    cases: &[Case<'_>],
    results: &[Statistics],
    findings: &[Vec<Finding>],
    details: bool,
) -> String {
    let labels = Vec::from_iter(cases.iter().map(labels));
    let notes = Vec::from_iter(results.iter().map(notes));
    let (heading, labels) = lift_shared(labels);
    let (shared_notes, notes) = lift_shared(notes);
    let any_survives = results.iter().any(|result| result.survival + result.undecided > 0.0);
    let lines = (0..cases.len()).map(|at| {
        let figures = figures(&results[at], any_survives, details);
        [&labels[at][..], &figures, &notes[at], &[tests(&findings[at])]].concat()
    });
    let lines = Vec::from_iter(lines);

    let mut table = TextTable::new(&Vec::from_iter(lines[0].iter().map(|(title, _)| &**title)));
    lines.iter().for_each(|line| table.push(line.iter().map(|(_, text)| text)));
    let mut note = method(results, details);
    if !shared_notes.is_empty() {
        note.insert_str(0, &format!("In every line: {shared_notes}.\n"));
    }
    let playtests = cases.iter().filter_map(|case| case.encounter.playtest.as_ref());
    let short = playtests.filter_map(|it| Some(format!("{}: {}.", it.file, cut_short(it)?)));
    let note = BTreeSet::from_iter(short)
        .iter()
        .fold(note, |note, it| note + &words::printable(it) + "\n");
    let heading = (!heading.is_empty()).then(|| heading + "\n");
    Vec::from_iter(heading.into_iter().chain([table.plain(), note])).join("\n")
}

/// Takes out the columns that are the same in every line, and says them once.
fn lift_shared(lines: Vec<Columns>) -> (String, Vec<Columns>) {
    let varies = |&at: &usize| lines.iter().any(|line| line[at] != lines[0][at]);
    let (varied, shared): (Vec<usize>, Vec<usize>) = (0..lines[0].len()).partition(varies);
    let shared = shared.iter().map(|&at| &lines[0][at]).filter(|(_, text)| !text.is_empty());
    let shared = Vec::from_iter(shared.map(|(title, text)| format!("{title} {text}")));
    let rest = lines.iter().map(|line| varied.iter().map(|&at| line[at].clone()).collect());
    (words::printable(&shared.join(", ")), rest.collect())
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
fn figures(result: &Statistics, any_survives: bool, details: bool) -> Columns {
    let is_shown = |measure| match measure {
        Measure::Survival => any_survives,
        Measure::TimeToClear => result.time_to_clear.is_some(),
        // A player who always dies takes all the health there is, whatever the tuning.
        Measure::DamageTaken => any_survives || result.reported_damage.is_some(),
        Measure::HitRate => result.has_aimed_shots(),
        _ => true,
    };
    columns(Measure::COMPARED.map(|measure| {
        (measure.words(), is_shown(measure).then(|| Reading::of(measure, result).text(details)))
    }))
}

/// What bears on the figures.
fn notes(result: &Statistics) -> Columns {
    columns([
        ("game reported", result.reported_damage.map(amount)),
        ("undecided", (result.undecided > 0.0).then(|| percent(result.undecided))),
        ("missed from mercy", result.restraint.mercy.map(percent)),
        ("warning shots", result.restraint.warning_shots.map(percent)),
    ])
}

fn tests(findings: &[Finding]) -> (String, String) {
    let open = findings.iter().filter(|finding| finding.judgement != Judgement::Holds);
    let open = open.map(|finding| format!("{} {}", finding.bound.field, verdict(finding)));
    let open = open.reduce(|first, second| format!("{first}, {second}"));
    let otherwise = if findings.is_empty() { "" } else { "hold" };
    ("tests".into(), open.unwrap_or_else(|| otherwise.into()))
}

fn columns<const N: usize>(all: [(&str, Option<String>); N]) -> Columns {
    all.map(|(title, text)| (title.into(), text.unwrap_or_default())).into()
}
