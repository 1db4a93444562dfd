//! Data Tables, spelled as Unreal's own export spells them.

use enfilade_bake::Baked;
use enfilade_bake::diagnostic::words::in_quotes;
use enfilade_bake::schema::{
    BuiltIn, FieldType, Table, UNREAL_KEY, UNREAL_NONE, header_of, in_force, is_optional,
};
use enfilade_runtime::tables::{Absent, Field, Kind, Value};

use super::{file_name, in_unreal_units, whole_in_unreal_units};
use crate::ExportedFile;

pub(crate) fn files(baked: &Baked) -> Vec<ExportedFile> {
    let (mut files, mut own) = (Vec::new(), Vec::new());
    for (table, view) in baked.views() {
        let all = baked.baked_fields_of(&table);
        let fields = Vec::from_iter(in_force(&all).map(|(at, &field)| (at, field)));
        let header = [UNREAL_KEY.into()]
            .into_iter()
            .chain(fields.iter().map(|(_, field)| header_of(field.name)));
        let rows = view.names().enumerate().map(|(row, name)| {
            let cells =
                fields.iter().filter_map(|(at, field)| Some(cell(&view.value(row, *at)?, field)));
            [name.into()].into_iter().chain(cells).collect()
        });
        // A game that has no modifiers has no row struct to import them with.
        let is_idle = table.built_in == Some(BuiltIn::Modifiers) && view.names().len() == 0;
        let rows = [header.collect()].into_iter().chain(rows);
        files.push(ExportedFile { is_idle, ..file(&table, rows) });
        let declared = fields.iter().filter(|(_, it)| it.custom && !baked.is_implied(&table, it));
        own.extend(declared.map(|&(_, it)| (table.clone(), it)));
    }
    files.push(declarations(&own, &baked.all_tables()));
    files
}

/// Unreal has no use for this file. Without it, the team's own fields would not read back.
fn declarations(own: &[(Table, Field<'_>)], tables: &[Table]) -> ExportedFile {
    let header = [UNREAL_KEY, "Table", "Type", "Unit", "Default", "RefersTo", "Optional"];
    let rows = own.iter().map(|(table, field)| {
        let default = if field.kind == Kind::TEXT { "\"\"" } else { "" };
        let (default, optional) = if is_optional(field) { ("", "True") } else { (default, "") };
        let refers_to = field.kind.refers_to().map_or("", |id| tables[id.index()].title());
        let field_type = FieldType::of(field).to_string();
        [field.name, table.title(), &field_type, field.unit, default, refers_to, optional]
            .map(String::from)
    });
    let rows = [header.map(String::from)].into_iter().chain(rows).map(Vec::from);
    ExportedFile { is_idle: own.is_empty(), ..file(&BuiltIn::Fields.into(), rows) }
}

fn cell(value: &Value<'_>, field: &Field<'_>) -> String {
    // Older versions of Unreal import `()` as one item.
    let list = |items: Vec<String>| {
        if items.is_empty() { String::new() } else { format!("({})", items.join(",")) }
    };
    let part = |part: &Value<'_>, field: &Field<'_>| match part {
        Value::Text(text) => in_quotes(text),
        other => cell(other, field),
    };
    match value {
        Value::Number(number) => in_unreal_units(*number, field).to_string(),
        Value::Integer(number) => {
            whole_in_unreal_units(*number, field).unwrap_or(*number).to_string()
        }
        Value::Date(date) => date.to_string().replace(['-', ':'], ".").replace('T', "-"),
        Value::Flag(flag) => if *flag { "True" } else { "False" }.into(),
        Value::Text(text) => (*text).into(),
        Value::List(items) => list(items.iter().map(|item| part(item, field)).collect()),
        Value::Map(points) if field.is_curve() => {
            let plain = Field::of(Kind::NUMBER);
            let vector =
                |(at, factor): &_| format!("(X={},Y={})", cell(at, field), cell(factor, &plain));
            list(points.iter().map(vector).collect())
        }
        Value::Map(entries) => {
            let key_field = field.key().unwrap_or(*field);
            let entry =
                |(key, item): &_| format!("({}, {})", part(key, &key_field), part(item, field));
            list(entries.iter().map(entry).collect())
        }
        Value::Nothing => match field.absent {
            _ if is_optional(field) && !field.kind.is_reference() => String::new(),
            Absent::ForHitscan => "0".into(),
            Absent::WithoutGun => String::new(),
            Absent::ForNone => UNREAL_NONE.to_string(),
            Absent::Never if field.kind.is_numeric() => UNREAL_NONE.to_string(),
            Absent::Never => "None".into(),
        },
    }
}

fn file(table: &Table, rows: impl Iterator<Item = Vec<String>>) -> ExportedFile {
    let mut text = String::new();
    for row in rows {
        let quoted = row[1..].iter().map(|cell| format!(",\"{}\"", cell.replace('"', "\"\"")));
        text.extend([row[0].clone()].into_iter().chain(quoted).chain(["\n".into()]));
    }
    // Without the mark, Excel takes UTF-8 for the system's code page.
    if !text.is_ascii() {
        text.insert(0, '\u{feff}');
    }
    ExportedFile { name: file_name(table), text, is_idle: false }
}
