//! A diff for a terminal or a pull request.

mod changes;
mod merge;

use enfilade_bake::words;

use super::bounds::Broken;
use crate::arguments::DiffFormat;
use crate::output::table::TextTable;
pub(crate) use changes::changes;
pub(crate) use merge::merge;

/// A job summary holds a megabyte, and a reviewer far less.
const MOST_ROWS: usize = 300;

/// Nothing, if the table is empty.
fn section(title: &str, table: TextTable, format: DiffFormat) -> String {
    match format {
        _ if table.is_empty() => String::new(),
        DiffFormat::Markdown => format!("### {title}\n\n{}\n", table.limit(MOST_ROWS).markdown()),
        _ => format!("{title}\n{}\n", table.limit(MOST_ROWS).plain()),
    }
}

fn brief(text: Option<&String>, otherwise: &str) -> String {
    words::shorten(text.map_or(otherwise, String::as_str), 400)
}

/// `14.0 s → 9.5 s`, or one figure if there is no other.
fn shift(old: Option<String>, new: String) -> String {
    match old {
        Some(old) if old != new => format!("{old} → {new}"),
        _ => new,
    }
}

fn bounds(culprit: &str, broken: &[Broken], format: DiffFormat) -> String {
    let mut table = TextTable::new(&["encounter", "bound", "figure", "where"]);
    for it in broken {
        table.push([
            it.encounter.clone(),
            it.to_string(),
            shift(it.old.as_ref().map(ToString::to_string), it.new.to_string()),
            it.place.address().unwrap_or_default(),
        ]);
    }
    let tests = words::count(broken.len(), "balance test", "balance tests");
    section(&format!("{culprit} {tests}"), table, format)
}
