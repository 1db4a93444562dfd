//! What Unreal would alter on import, and what a spreadsheet would run as a formula.

use std::collections::HashSet;

use enfilade_bake::Baked;
use enfilade_bake::diagnostic::words::quote;
use enfilade_bake::diagnostic::{Code, Diagnostic};
use enfilade_bake::schema::{Table, header_of, is_optional};
use enfilade_runtime::tables::{Field, Kind, Value};

use super::{in_unreal_units, struct_name, whole_in_unreal_units};
use crate::locate::{Place, Unexportable};

const FORMULA: &str = "a spreadsheet would run it as a formula";

/// What a row struct already means by a name: its members, and the types of its properties.
const TAKEN: [&str; 12] = [
    "FDateTime",
    "FName",
    "FString",
    "FTableRowBase",
    "FVector2D",
    "IsDataValid",
    "OnDataTableChanged",
    "OnPostDataImport",
    "StaticStruct",
    "Super",
    "TArray",
    "TMap",
];

/// The macros that a property's name could be: Unreal's, and those of the C headers that it includes.
/// A property has `_` only between digits, and a macro that takes arguments leaves it alone unless the header tool
/// reads it too. Case counts, so `pi`, which becomes `Pi`, is free.
const MACROS: &str = "\
    ABSTRACT CDECL CONSTEXPR DELTA DLLEXPORT DLLIMPORT FORCEINLINE FORCENOINLINE IN OUT PI RESTRICT \
    STDCALL VARARGS UCLASS UDELEGATE UENUM UFUNCTION UINTERFACE UMETA UPARAM UPROPERTY USTRUCT \
    BUFSIZ DOMAIN EDOM EILSEQ EOF ERANGE HUGE INFINITY NAN NULL OVERFLOW UNDERFLOW WEOF";

/// `has_rows` is whether the rows are exported too, and not only their structs.
pub(crate) fn refusals(baked: &Baked, has_rows: bool) -> Vec<Unexportable> {
    let mut found = Vec::new();
    for (table, view) in baked.views() {
        let mut refuse = |place, problem| {
            found.push(Unexportable { table: table.clone(), place, problem });
        };
        if let Some(flaw) = table_flaw(&table) {
            refuse(Place::TableName, problem("the table", table.title(), flaw).of_field("table"));
        }
        let of_name = |name, flaw| problem("the name", name, flaw).of_row(name).of_field("name");
        let fields = Vec::from_iter(view.fields());
        for (at, field) in fields.iter().enumerate().filter(|(_, field)| field.custom) {
            if let Some(flaw) = field_flaw(field, &table) {
                refuse(Place::FieldName { field: at }, of_name(field.name, flaw));
            }
        }
        let rows = view.names().enumerate().filter(|_| has_rows);
        for (row, name) in rows {
            if let Some(flaw) = row_flaw(name) {
                refuse(Place::RowName { row }, of_name(name, flaw));
            }
            for (at, field) in fields.iter().enumerate() {
                if let Some((text, flaw)) =
                    view.value(row, at).and_then(|value| value_flaw(&value, field))
                {
                    let mut problem = problem(&format!("in {name}'s {},", field.name), &text, flaw);
                    if text.is_empty() {
                        problem = problem.with_help("leave it blank, or type a text");
                    }
                    let place = Place::Value { row, field: at };
                    refuse(place, problem.of_row(name).of_field(field.name));
                }
            }
        }
    }
    found
}

fn problem(subject: &str, text: &str, flaw: &str) -> Diagnostic {
    let message = format!("{subject} {} cannot be exported: {flaw}", quote(text));
    Diagnostic::new(Code::Unexportable, message)
        .with_help("use letters, digits and _, as in heavy_gunner")
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

/// No two tables can share a file or a struct, even on a disk that ignores case: names that differ
/// only in case and separators are one table's, and no other character is dropped or replaced.
fn table_flaw(table: &Table) -> Option<&'static str> {
    let stem = header_of(table.title()).to_ascii_uppercase();
    if !stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        Some("it is no name for a C++ struct")
    } else if matches!(
        stem.as_bytes(),
        b"AUX"
            | b"CON"
            | b"NUL"
            | b"PRN"
            | [b'C', b'O', b'M', b'1'..=b'9']
            | [b'L', b'P', b'T', b'1'..=b'9']
    ) {
        Some("on Windows a device has the name of its file")
    } else {
        is_formula(table.title()).then_some(FORMULA)
    }
}

fn field_flaw(field: &Field<'_>, table: &Table) -> Option<&'static str> {
    let property = header_of(field.name);
    if !property.starts_with(|c: char| c.is_ascii_alphabetic())
        || !property.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_')
    {
        Some("it is no name for a C++ property")
    } else if TAKEN.contains(&&*property) || property == struct_name(table) {
        Some("that name already has a meaning in the row struct")
    } else if MACROS.split(' ').any(|it| it == property) {
        Some("in capitals it is a macro in Unreal's C++")
    } else {
        (is_formula(field.name) || is_formula(field.unit)).then_some(FORMULA)
    }
}

/// What is wrong with a text as an `FName`.
fn name_flaw(name: &str) -> Option<&'static str> {
    if name.eq_ignore_ascii_case("none") {
        Some("to Unreal that means no name")
    } else {
        name.contains(['"', '\\']).then_some("Unreal would drop its quotes and backslashes")
    }
}

fn row_flaw(name: &str) -> Option<&'static str> {
    let is_stripped = name.contains([' ', '\'', ',']);
    let stripped = is_stripped.then_some("Unreal would drop its spaces, quotes and commas");
    is_formula(name).then_some(FORMULA).or(stripped).or_else(|| name_flaw(name))
}

fn value_flaw(value: &Value<'_>, field: &Field<'_>) -> Option<(String, &'static str)> {
    const TOO_LARGE: &str = "it is too large in centimetres";
    let required = Field { default: None, ..*field };
    match value {
        Value::Text(text) if field.kind == Kind::TEXT && is_formula(text) => {
            Some(((*text).into(), FORMULA))
        }
        Value::Text("") if is_optional(field) => {
            Some((String::new(), "a CSV file cannot tell an empty text from null"))
        }
        Value::Map(tasks) if !field.custom && field.kind == Kind::WEIGHTS => {
            tasks.iter().find_map(|(task, _)| match *task {
                Value::Text(task) => Some((task.into(), name_flaw(task)?)),
                _ => None,
            })
        }
        Value::Number(number) => (!in_unreal_units(*number, field).is_finite())
            .then(|| (format!("{number:e}"), TOO_LARGE)),
        Value::Integer(number) => {
            whole_in_unreal_units(*number, field).is_none().then(|| (number.to_string(), TOO_LARGE))
        }
        Value::List(items) => items.iter().find_map(|item| value_flaw(item, &required)),
        Value::Map(entries) => {
            // Unreal's maps take texts that differ only in case for one key.
            let mut keys = HashSet::new();
            entries.iter().find_map(|(key, item)| match key {
                Value::Text(key) if !keys.insert(key.to_lowercase()) => {
                    Some(((*key).into(), "to Unreal it is the same as another key"))
                }
                _ => value_flaw(item, &required),
            })
        }
        Value::Nothing | Value::Flag(_) | Value::Text(_) | Value::Date(_) => None,
    }
}
