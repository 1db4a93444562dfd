//! Three versions.

use enfilade_bake::words;
use enfilade_tools::diff::{Edit, Merge};

use super::sections::{bounds, brief, section};
use crate::arguments::DiffStyle;
use crate::output::table::TextTable;

pub(crate) fn merge(merge: &Merge, style: DiffStyle) -> String {
    let format = style.format;
    let Merge { retype, conflicts, warnings, broken_bounds, checked, written } = merge;
    let mut text = section(
        if *written { "Merged into ours" } else { "Retype into ours" },
        actions(retype),
        format,
    );
    if retype.is_empty() {
        text += "Nothing to retype into ours.\n\n";
    }
    let title = words::count(conflicts.len(), "conflict", "conflicts");
    text += &section(&title, problems(conflicts), format);
    let title = words::count(warnings.len(), "new warning", "new warnings");
    text += &section(&title, problems(warnings), format);
    text += &bounds("The merge would break", broken_bounds.as_deref().unwrap_or_default(), style);
    if conflicts.is_empty() {
        text += "No conflicts.\n";
    }
    text + match broken_bounds {
        Some(_) => "",
        None if *checked => "The balance tests were not played, as the merge does not bake.\n",
        None => "The result was not checked: that takes sheets, not a baked file.\n",
    }
}

fn place(edit: &Edit) -> [String; 3] {
    let whole = if edit.row.is_empty() { "" } else { "whole row" };
    [
        edit.place.address().unwrap_or(edit.table.clone()),
        edit.row.clone(),
        edit.field.clone().unwrap_or(whole.into()),
    ]
}

fn actions(edits: &[Edit]) -> TextTable {
    let mut table = TextTable::new(&["where", "row", "field", "do"]);
    for edit in edits {
        let action = match (&edit.field, &edit.theirs) {
            (_, Some(value)) if edit.table == Edit::NAMES => format!("define it as {value}"),
            (_, None) if edit.table == Edit::NAMES => "delete the name".into(),
            (Some(_), Some(value)) if edit.place.cell.is_some() => format!("type {value}"),
            (Some(_), Some(value)) => format!("add the column, and type {value}"),
            (Some(_), None) => "clear the cell".into(),
            (None, Some(values)) => format!("add a row: {values}"),
            (None, None) => "delete the row".into(),
        };
        table.push(place(edit).into_iter().chain([action]));
    }
    table
}

fn problems(edits: &[Edit]) -> TextTable {
    let mut header = vec!["where", "row", "field", "base", "ours", "theirs"];
    header.extend(edits.iter().any(|edit| edit.message.is_some()).then_some("problem"));
    let mut table = TextTable::new(&header);
    for edit in edits {
        let nothing = if edit.field.is_some() { "blank" } else { "no row" };
        // Where the cell is not in dispute, the message says all that matters of it.
        let values = [&edit.base, &edit.ours, &edit.theirs].map(|value| {
            match edit.code.is_some()
                || edit.base.is_none() && edit.ours.is_none() && edit.theirs.is_none()
            {
                true => String::new(),
                false => brief(value.as_ref(), nothing),
            }
        });
        let cells = place(edit).into_iter().chain(values).chain([brief(edit.message.as_ref(), "")]);
        table.push(cells.take(header.len()));
    }
    table
}
