//! A row struct for each Data Table.

use enfilade_bake::Baked;
use enfilade_bake::diagnostic::words::printable;
use enfilade_bake::quantity::is_in_metres;
use enfilade_bake::schema::{Table, UNREAL_NONE, header_of, in_force, is_optional};
use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Scalar, Value, decimal};

use super::{file_name, in_unreal_units, struct_name, whole_in_unreal_units};
use crate::typed::BANNER;

const STEM: &str = "EnfiladeTables";

/// The longest string that Unreal's header tool takes, in UTF-16 units.
const LONGEST_STRING: usize = 1023;

pub(crate) fn text(baked: &Baked) -> String {
    let mut text = format!(
        "// {BANNER}\n\
         #pragma once\n\n\
         #include \"CoreMinimal.h\"\n\
         #include \"Engine/DataTable.h\"\n\
         #include \"{STEM}.generated.h\"\n"
    );
    let all = baked.all_tables();
    for (table, view) in baked.views() {
        text += &format!(
            "\n/** A row of {}. {} */\nUSTRUCT(BlueprintType)\nstruct {} : public FTableRowBase\n{{\n\tGENERATED_BODY()\n",
            file_name(&table),
            table.help(),
            struct_name(&table),
        );
        let fields = baked.baked_fields_of(&table);
        for (at, field) in in_force(&fields) {
            let values = (0..view.names().len()).filter_map(|row| view.value(row, at));
            let is_wide =
                field.custom && values.chain(default_of(field)).any(|it| is_wide(&it, field));
            text += &property(field, is_wide, &all);
        }
        text += "};\n";
    }
    text
}

/// Whether a value needs 64 bits. The narrow types are kept until then, since every version of
/// Blueprints has them.
fn is_wide(value: &Value<'_>, field: &Field<'_>) -> bool {
    match value {
        Value::Number(number) => {
            let number = in_unreal_units(*number, field);
            decimal(number as f32) != number
        }
        Value::Integer(number) => {
            whole_in_unreal_units(*number, field).is_none_or(|it| i32::try_from(it).is_err())
        }
        Value::List(items) => items.iter().any(|item| is_wide(item, field)),
        Value::Map(entries) => entries.iter().any(|(key, item)| {
            is_wide(key, &field.key().unwrap_or(*field)) || is_wide(item, field)
        }),
        Value::Nothing | Value::Flag(_) | Value::Text(_) | Value::Date(_) => false,
    }
}

/// The number that a new row of the Data Table starts with, if the field gives one.
fn default_of(field: &Field<'_>) -> Option<Value<'static>> {
    match (field.kind, field.default?) {
        (Kind::NUMBER, Preset::Number(number)) => Some(Value::Number(number)),
        (Kind::INTEGER, Preset::Number(number)) => Some(Value::Integer(number as i64)),
        (Kind::INTEGER, Preset::Name(digits)) => digits.parse().ok().map(Value::Integer),
        _ => None,
    }
}

fn property(field: &Field<'_>, is_wide: bool, tables: &[Table]) -> String {
    let none =
        if field.default == Some(Preset::Nothing) && !field.custom { UNREAL_NONE } else { 0.0 };
    let initial = match (default_of(field), field.kind) {
        (Some(Value::Number(number)), _) if is_wide => {
            format!(" = {:?}", in_unreal_units(number, field))
        }
        (Some(Value::Number(number)), _) => {
            format!(" = {:?}f", in_unreal_units(number, field) as f32)
        }
        (Some(Value::Integer(number)), _) => {
            format!(" = {}", whole_in_unreal_units(number, field).unwrap_or_default())
        }
        (_, Kind::NUMBER) => format!(" = {none:?}f"),
        (_, Kind::INTEGER) => format!(" = {none}"),
        (_, Kind::FLAG) => format!(" = {}", field.default == Some(Preset::Flag(true))),
        _ => String::new(),
    };
    let type_of = |scalar| type_of(scalar, is_wide);
    let type_name = match field.kind {
        Kind::Scalar(scalar) => type_of(scalar).into(),
        Kind::List(item) => format!("TArray<{}>", type_of(item)),
        Kind::CURVE if !field.custom => "TArray<FVector2D>".into(),
        // A task's name is looked up as a row's is.
        Kind::WEIGHTS if !field.custom => "TMap<FName, float>".into(),
        Kind::Map(key, value) => format!("TMap<{}, {}>", type_of(key), type_of(value)),
    };
    format!(
        "\n\tUPROPERTY(EditAnywhere, BlueprintReadOnly, Category = \"Enfilade\", meta = (ToolTip = \"{}\"))\n\t{type_name} {}{initial};\n",
        tooltip(field, tables),
        header_of(field.name),
    )
}

fn type_of(scalar: Scalar, is_wide: bool) -> &'static str {
    match scalar {
        Scalar::Number if is_wide => "double",
        Scalar::Number => "float",
        Scalar::Integer if is_wide => "int64",
        Scalar::Integer => "int32",
        Scalar::Flag => "bool",
        Scalar::Text => "FString",
        Scalar::Date => "FDateTime",
        Scalar::Reference(_) => "FName",
    }
}

/// The inside of a C++ string.
fn tooltip(field: &Field<'_>, tables: &[Table]) -> String {
    let unit = match field.unit {
        "" | "ratio" => String::new(),
        unit => format!("Unit: {}{unit}.", if is_in_metres(field) { "c" } else { "" }),
    };
    let absence = match field.absent {
        Absent::ForHitscan => "Here, a speed of 0 means hitscan.",
        Absent::WithoutGun => "0 if it has no gun.",
        _ if is_optional(field) => match field.kind {
            Kind::NUMBER | Kind::INTEGER => "0 if it was left blank.",
            Kind::DATE => "The year 1 if it was left blank.",
            Kind::FLAG => "False if it was left blank.",
            Kind::Scalar(Scalar::Reference(_)) => "None if it was left blank.",
            _ => "Empty if it was left blank.",
        },
        _ if field.is_curve() => "X is the distance, and Y the factor.",
        _ if field.kind.is_numeric() && field.default == Some(Preset::Nothing) => {
            "Here, -1 means none."
        }
        _ => "",
    };
    let choices = Vec::from_iter(field.choices.lines()).join(", ");
    let choices = if choices.is_empty() { choices } else { format!("One of: {choices}.") };
    // The help of a built-in reference says so itself.
    let referred =
        field.kind.refers_to().filter(|_| field.custom).map(|id| tables[id.index()].title());
    let referred = referred.map_or(String::new(), |title| format!("Refers to: {title}."));
    let [help, unit, referred, absence, choices] =
        [field.help, &unit, &referred, absence, &choices].map(escaped);
    let join = |help: &str| {
        let sentences = [help, &unit, &referred, &absence, &choices];
        Vec::from_iter(sentences.into_iter().filter(|it| !it.is_empty())).join(" ")
    };
    // A long help leaves room for the unit, without which the number means something else.
    let is_too_long = join(&help).encode_utf16().count() > LONGEST_STRING;
    cut(join(&if is_too_long { cut(help, LONGEST_STRING * 2 / 3) } else { help }), LONGEST_STRING)
}

fn escaped(text: &str) -> String {
    let text = printable(&text.replace('\n', " "));
    text.replace('`', "").replace('\\', "\\\\").replace('"', "\\\"").replace("??", "?\\?")
}

/// Escaped text of at most this many UTF-16 units, which does not end in half an escape.
fn cut(text: String, limit: usize) -> String {
    if text.encode_utf16().count() <= limit {
        return text;
    }
    let mut units = 0;
    let kept = String::from_iter(text.chars().take_while(|letter| {
        units += letter.len_utf16();
        units < limit
    }));
    format!("{}…", kept.trim_end_matches('\\'))
}
