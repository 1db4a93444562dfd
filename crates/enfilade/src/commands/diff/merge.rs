//! Three versions.

use enfilade_bake::words;

use super::{bounds, brief, section};
use crate::arguments::DiffFormat;
use crate::diff::merge::{Edit, Merge};
use crate::output::table::TextTable;

pub(crate) fn merge(merge: &Merge, format: DiffFormat) -> String {
    let Merge { retype, conflicts, warnings, broken_bounds, checked } = merge;
    let mut text = section("Retype into ours", actions(retype), format);
    if retype.is_empty() {
        text += "Nothing to retype into ours.\n\n";
    }
    let title = words::count(conflicts.len(), "conflict", "conflicts");
    text += &section(&title, problems(conflicts), format);
    let title = words::count(warnings.len(), "new warning", "new warnings");
    text += &section(&title, problems(warnings), format);
    text += &bounds("The merge would break", broken_bounds.as_deref().unwrap_or_default(), format);
    if conflicts.is_empty() {
        text += "No conflicts.\n";
    }
    text + match broken_bounds {
        Some(_) => "",
        None if *checked => "The balance tests were not played, as the merge does not bake.\n",
        None => "The result was not checked: that takes sheets, not a baked file.\n",
    }
}

fn place(it: &Edit) -> [String; 3] {
    let whole = if it.row.is_empty() { "" } else { "whole row" };
    [
        it.place.address().unwrap_or(it.table.clone()),
        it.row.clone(),
        it.field.clone().unwrap_or(whole.into()),
    ]
}

fn actions(edits: &[Edit]) -> TextTable {
    let mut table = TextTable::new(&["where", "row", "field", "do"]);
    for it in edits {
        let action = match (&it.field, &it.theirs) {
            (Some(_), Some(value)) if it.place.cell.is_some() => format!("type {value}"),
            (Some(_), Some(value)) => format!("add the column, and type {value}"),
            (Some(_), None) => "clear the cell".into(),
            (None, Some(values)) => format!("add a row: {values}"),
            (None, None) => "delete the row".into(),
        };
        table.push(place(it).into_iter().chain([action]));
    }
    table
}

fn problems(edits: &[Edit]) -> TextTable {
    let mut header = vec!["where", "row", "field", "base", "ours", "theirs"];
    header.extend(edits.iter().any(|it| it.message.is_some()).then_some("after the merge"));
    let mut table = TextTable::new(&header);
    for it in edits {
        let nothing = if it.field.is_some() { "blank" } else { "no row" };
        // Where the cell is not in dispute, the message says all that matters of it.
        let values = [&it.base, &it.ours, &it.theirs].map(|value| match it.message {
            Some(_) => String::new(),
            None => brief(value.as_ref(), nothing),
        });
        let cells = place(it).into_iter().chain(values).chain([brief(it.message.as_ref(), "")]);
        table.push(cells.take(header.len()));
    }
    table
}
