//! What Unreal would alter on import, and what a spreadsheet would run as a formula.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Value};

use super::in_unreal_units;
use crate::baked::Baked;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic};
use crate::schema::{Table, header_of};
use crate::settings::ExportFormat;

/// A problem, and the row and field that it is about. Without a field, it is about the row's name.
pub(crate) struct Refusal {
    pub table: Table,
    pub row: String,
    pub field: Option<usize>,
    pub problem: Diagnostic,
}

const FORMULA: &str = "a spreadsheet would run it as a formula";

pub(crate) fn refusals(baked: &Baked, formats: &[ExportFormat]) -> Vec<Refusal> {
    let mut found = Vec::new();
    let mut refuse =
        |table: Table, row: &str, field: Option<(usize, &str)>, (text, flaw): (&str, &str)| {
            let subject = field
                .map_or_else(|| "the name".into(), |(_, field)| format!("in {row}'s {field},"));
            let problem = Diagnostic::new(
                Code::Unexportable,
                format!("{subject} {} cannot be exported: {flaw}", quote(text)),
            )
            .with_help("use letters, digits and _, as in heavy_gunner")
            .of_row(row)
            .of_field(field.map_or("name", |(_, field)| field));
            found.push(Refusal { table, row: row.into(), field: field.map(|(at, _)| at), problem });
        };

    let tables = Table::ALL.iter().filter(|_| !formats.is_empty());
    for (table, view) in
        tables.filter_map(|&table| Some((table, baked.tables.view(table.baked()?))))
    {
        let fields = Vec::from_iter(view.fields());
        for field in fields.iter().filter(|field| field.custom) {
            field_flaw(field, table)
                .into_iter()
                .for_each(|flaw| refuse(Table::Fields, field.name, None, (field.name, flaw)));
        }
        for (row, name) in
            view.names().enumerate().filter(|_| formats.contains(&ExportFormat::UnrealCsv))
        {
            row_flaw(name).into_iter().for_each(|flaw| refuse(table, name, None, (name, flaw)));
            for (at, field) in fields.iter().enumerate() {
                if let Some((text, flaw)) =
                    view.value(row, at).and_then(|value| value_flaw(&value, field))
                {
                    refuse(table, name, Some((at, field.name)), (&text, flaw));
                }
            }
        }
    }
    found
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

fn field_flaw(field: &Field<'_>, table: Table) -> Option<&'static str> {
    let property = header_of(field.name);
    if !property.starts_with(|c: char| c.is_ascii_alphabetic())
        || !property.bytes().all(|byte| byte.is_ascii_alphanumeric())
    {
        Some("it is no name for a C++ property")
    } else if table.fields().iter().any(|it| !it.is_added && name::matches(it.name, field.name)) {
        Some("the row struct has a built-in property of that name")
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
    let too_large = |number: f64| {
        let scaled = in_unreal_units(number, field);
        let fits = if field.kind == Kind::Integer {
            scaled as i32 as f64 == scaled
        } else {
            (scaled as f32).is_finite()
        };
        (!fits).then(|| (number.to_string(), "it is too large in centimetres"))
    };
    match value {
        Value::Text(text) if field.kind == Kind::Text && is_formula(text) => {
            Some(((*text).into(), FORMULA))
        }
        Value::Amounts(tasks) if field.kind == Kind::Weights => {
            tasks.iter().find_map(|&(task, _)| Some((task.into(), name_flaw(task)?)))
        }
        Value::Number(number) if field.custom => too_large((*number).into()),
        Value::Integer(number) if field.custom => too_large((*number).into()),
        _ => None,
    }
}
