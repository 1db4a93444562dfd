//! The parts that every diff is printed with, for a terminal or a pull request.

use enfilade_bake::words;
use enfilade_tools::balance::demand;
use enfilade_tools::diff::bounds::{Broken, Tested};
use enfilade_tools::figures::undecided;

use crate::arguments::{DiffFormat, DiffStyle};
use crate::output::table::TextTable;
use crate::output::{findings, markdown};

/// A job summary holds a megabyte, and a reviewer far less.
const MOST_ROWS: usize = 300;

/// Nothing, if the table is empty.
pub(super) fn section(title: &str, table: TextTable, format: DiffFormat) -> String {
    match format {
        _ if table.is_empty() => String::new(),
        DiffFormat::Markdown => format!("### {title}\n\n{}\n", table.limit(MOST_ROWS).markdown()),
        _ => format!("{title}\n{}\n", table.limit(MOST_ROWS).plain()),
    }
}

pub(super) fn brief(text: Option<&String>, otherwise: &str) -> String {
    words::shorten(text.map_or(otherwise, String::as_str), 400)
}

/// `14.0 s → 9.5 s`, or one figure if there is no other.
pub(super) fn shift(old: Option<String>, new: String) -> String {
    match old {
        Some(old) if old != new => format!("{old} → {new}"),
        _ => new,
    }
}

/// A sentence that stands by itself.
pub(super) fn paragraph(sentence: &str, format: DiffFormat) -> String {
    match format {
        DiffFormat::Markdown => markdown::text(sentence) + "\n\n",
        DiffFormat::Human | DiffFormat::Json => words::printable(sentence) + "\n",
    }
}

pub(super) fn bounds(culprit: &str, broken: &[Broken], style: DiffStyle) -> String {
    let figure = |Tested { finding, .. }: &Tested| {
        let open = undecided(finding.undecided, finding.runs.seconds);
        let open = open.map(|open| format!("; {open}")).unwrap_or_default();
        findings::figure(finding, style.details) + &open
    };
    let mut table = TextTable::new(&["encounter", "test", "got", "where"]);
    for bound in broken {
        table.push([
            bound.encounter.clone(),
            demand(&bound.new.finding.bound),
            shift(bound.old.as_ref().map(figure), figure(&bound.new)),
            bound.place.address().unwrap_or_default(),
        ]);
    }
    let tests = words::count(broken.len(), "balance test", "balance tests");
    section(&format!("{culprit} {tests}"), table, style.format)
}
