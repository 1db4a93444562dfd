//! Data Tables, spelled as Unreal's own export spells them.

use enfilade_runtime::tables::{Absent, Field, Kind, Value};

use super::columns::Columns;
use super::{ExportedFile, in_unreal_units};
use crate::baked::Baked;
use crate::diagnostic::words::decimal;
use crate::schema::{Table, UNREAL_NONE, header_of};

/// The header of the column of names.
pub(crate) const KEY: &str = "---";

pub(super) fn files(baked: &Baked) -> Vec<ExportedFile> {
    let mut declarations =
        vec![[KEY, "Table", "Type", "Unit", "Default"].map(String::from).to_vec()];
    let (mut files, columns) = (Vec::new(), Columns::of(&baked.tables));
    for (table, view) in
        Table::ALL.iter().filter_map(|&it| Some((it, baked.tables.view(it.baked()?))))
    {
        let fields = columns.among(&Vec::from_iter(view.fields()));
        let header =
            [KEY.into()].into_iter().chain(fields.iter().map(|(_, field)| header_of(field.name)));
        let rows = view.names().enumerate().map(|(row, name)| {
            let cells =
                fields.iter().filter_map(|(at, field)| Some(cell(&view.value(row, *at)?, field)));
            [name.into()].into_iter().chain(cells).collect()
        });
        files.push(file(table, [header.collect()].into_iter().chain(rows)));
        declarations.extend(
            fields.iter().filter(|(_, it)| it.custom).map(|(_, field)| declaration(table, field)),
        );
    }
    // Unreal has no use for this one. Without it, the team's own fields would not read back.
    let is_idle = declarations.len() == 1;
    files.push(ExportedFile { is_idle, ..file(Table::Fields, declarations.into_iter()) });
    files
}

fn declaration(table: Table, field: &Field<'_>) -> Vec<String> {
    let (type_name, default) = match field.kind {
        Kind::Number => ("number", ""),
        Kind::Integer => ("integer", ""),
        Kind::Flag => ("yes/no", ""),
        _ => ("text", "\"\""),
    };
    [field.name, table.title(), type_name, field.unit, default].map(String::from).into()
}

fn cell(value: &Value<'_>, field: &Field<'_>) -> String {
    let list = |items: Vec<String>| format!("({})", items.join(","));
    match value {
        Value::Number(number) => in_unreal_units(decimal(*number), field).to_string(),
        Value::Integer(number) => in_unreal_units((*number).into(), field).to_string(),
        Value::Flag(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Text(text) => (*text).into(),
        Value::Names(names) => list(names.iter().map(|name| format!("\"{name}\"")).collect()),
        Value::Amounts(amounts) => {
            list(amounts.iter().map(|(name, it)| format!("(\"{name}\", {it})")).collect())
        }
        Value::Curve(points) => {
            let vector = |&(at, factor): &(f32, f32)| {
                format!("(X={},Y={factor})", in_unreal_units(decimal(at), field))
            };
            list(points.iter().map(vector).collect())
        }
        Value::Pairs(pairs) => {
            list(pairs.iter().map(|(one, other)| format!("(\"{one}\", \"{other}\")")).collect())
        }
        _ if field.absent == Absent::ForHitscan => "0".into(),
        _ if field.absent == Absent::WithoutGun => String::new(),
        _ if matches!(field.kind, Kind::Number | Kind::Integer) => UNREAL_NONE.to_string(),
        _ => "None".into(),
    }
}

fn file(table: Table, rows: impl Iterator<Item = Vec<String>>) -> ExportedFile {
    let mut text = String::new();
    for row in rows {
        let quoted = row[1..].iter().map(|cell| format!(",\"{}\"", cell.replace('"', "\"\"")));
        text.extend([row[0].clone()].into_iter().chain(quoted).chain(["\n".into()]));
    }
    // Without the mark, Excel takes UTF-8 for the system's code page.
    if !text.is_ascii() {
        text.insert(0, '\u{feff}');
    }
    ExportedFile { name: format!("{}.csv", table.title()), text, is_idle: false }
}
