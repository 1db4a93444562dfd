//! The JSON schema of a resolved row, built from the fields' declarations.

use enfilade_runtime::tables::{Absent, Field, Kind, Preset, Scalar};
use schemars::generate::SchemaSettings;
use schemars::{Schema, json_schema};
use serde_json::{Map, Value, json};

use super::Table;
use crate::field;

/// The key under which the team's own tables are, and its own fields in a built-in table's row.
pub const CUSTOM: &str = "custom";

/// The schema of one row of a table with these fields, as indented JSON.
pub fn table_schema(table: &Table, fields: &[Field<'_>], all: &[Table]) -> String {
    document(row_schema(table, fields, all))
}

/// The schema of all that `dump` writes.
pub fn project_schema<'a>(all: &[Table], fields: impl Fn(&Table) -> Vec<Field<'a>>) -> String {
    let by_name = |is_own: bool| {
        let baked = all.iter().filter(|table| table.id().is_some() && table.is_own() == is_own);
        Map::from_iter(baked.map(|table| {
            let row = row_schema(table, &fields(table), all);
            let name = table.baked_name().map_or_else(|| table.json_name(), String::from);
            (name, json!({"type": "object", "additionalProperties": row}))
        }))
    };
    let (mut tables, own) = (by_name(false), by_name(true));
    let required = Vec::from_iter(tables.keys().cloned());
    let description = "The tables that the Fields table declares.";
    let own = json!({"description": description, "type": "object", "required": Vec::from_iter(own.keys()), "properties": own});
    tables.insert(CUSTOM.into(), own);
    document(json_schema!({
        "title": "Enfilade tables",
        "description": "Every baked table, each with its rows by name.",
        "type": "object",
        "required": required,
        "properties": tables,
    }))
}

fn document(mut schema: Schema) -> String {
    schema.insert("$schema".into(), json!(SchemaSettings::draft2020_12().meta_schema));
    serde_json::to_string_pretty(&schema).unwrap_or_default() + "\n"
}

pub fn schema_value(table: &Table, fields: &[Field<'_>]) -> Value {
    row_schema(table, fields, &[]).to_value()
}

fn row_schema(table: &Table, fields: &[Field<'_>], all: &[Table]) -> Schema {
    let mut schema = object(fields.iter().filter(|field| !table.nests(field)), all);
    if table.takes_own_fields() && !table.is_own() {
        add_custom(&mut schema, fields, all);
    }
    schema.insert("title".into(), table.title().into());
    schema.insert("description".into(), table.help().into());

    let gun = || fields.iter().filter(|it| it.absent == Absent::WithoutGun).map(|it| it.name);
    if gun().next().is_some() {
        let bullets = field!(Archetypes.max_bullets_per_fire_task).name();
        let numbers: Map<_, _> =
            gun().map(|name| (name.into(), json!({"type": "number"}))).collect();
        schema.insert(
            "if".into(),
            json!({"properties": {bullets: {"const": 0}}, "required": [bullets]}),
        );
        schema.insert(
            "else".into(),
            json!({"properties": numbers, "required": Vec::from_iter(gun())}),
        );
    }
    schema
}

/// The team's own fields sit under `custom`. Where none is declared, any are allowed, so that the
/// committed schemas hold for every project.
fn add_custom(row: &mut Schema, fields: &[Field<'_>], all: &[Table]) {
    let own = fields.iter().filter(|field| field.custom);
    let mut custom = if own.clone().next().is_some() {
        object(own, all)
    } else {
        json_schema!({"type": "object"})
    };
    custom.insert("description".into(), "The fields that the Fields table declares.".into());
    if let Some(Value::Object(properties)) = row.get_mut("properties") {
        properties.insert(CUSTOM.into(), custom.to_value());
    }
}

fn object<'a>(fields: impl Iterator<Item = &'a Field<'a>> + Clone, all: &[Table]) -> Schema {
    let properties: Map<_, _> =
        fields.clone().map(|field| (field.name.into(), property(field, all).to_value())).collect();
    let required = fields.filter(|it| it.default.is_none() && it.absent != Absent::WithoutGun);
    json_schema!({
        "type": "object",
        "properties": properties,
        "required": Vec::from_iter(required.map(|field| field.name)),
        "additionalProperties": false,
    })
}

fn property(field: &Field<'_>, all: &[Table]) -> Schema {
    let nullable = field.absent != Absent::Never || field.default == Some(Preset::Nothing);
    // A built-in list or map is empty by default, where the team's is null.
    let nullable = nullable && (field.kind.is_scalar() || field.custom);
    let item = || scalar(field.kind.item(), &field.item(), false);
    let mut schema = match field.kind {
        Kind::Scalar(own) => scalar(own, field, nullable),
        Kind::List(_) => json_schema!({"type": type_name("array", nullable), "items": item()}),
        // JSON's keys are texts, and a curve's are numbers.
        Kind::CURVE if field.is_curve() => json_schema!({
            "type": "array",
            "items": {
                "type": "array",
                "prefixItems": [
                    {"type": "number", "minimum": 0, "maximum": number(Kind::CURVE_END.into())},
                    item(),
                ],
                "minItems": 2,
                "maxItems": 2,
            },
        }),
        Kind::Map(..) => {
            json_schema!({"type": type_name("object", nullable), "additionalProperties": item()})
        }
    };
    let counted = if field.key().is_some() { "Properties" } else { "Items" };
    for (bound, count, widest) in [("min", field.length.0, 0), ("max", field.length.1, u32::MAX)] {
        if count != widest {
            schema.insert(format!("{bound}{counted}"), count.into());
        }
    }
    if let Some(key) = field.key().filter(|key| !key.choices.is_empty() && key.kind == Kind::TEXT) {
        schema.insert("propertyNames".into(), scalar(Scalar::Text, &key, false).to_value());
    }
    if !field.files.is_empty() {
        schema.insert("x-files".into(), field.files.into());
    }
    if let Some(id) = field.kind.refers_to() {
        let name = all.get(id.index()).map_or_else(|| id.kind().name().into(), Table::json_name);
        schema.insert("x-table".into(), name.into());
    }
    if !field.unit.is_empty() {
        schema.insert("x-unit".into(), field.unit.into());
    }
    if !field.help.is_empty() {
        schema.insert("description".into(), field.help.into());
    }
    if let Some(default) = field.default {
        schema.insert("default".into(), default_value(field, default));
    }
    schema
}

fn scalar(scalar: Scalar, field: &Field<'_>, nullable: bool) -> Schema {
    match scalar {
        Scalar::Number => bounded(type_name("number", nullable), field),
        Scalar::Integer => bounded(type_name("integer", nullable), field),
        Scalar::Flag => json_schema!({"type": type_name("boolean", nullable)}),
        // JSON Schema's own `date-time` needs a time zone.
        Scalar::Date => json_schema!({
            "type": type_name("string", nullable),
            "pattern": "^[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}$",
        }),
        Scalar::Text if field!(Fields.type).is(field) => {
            json_schema!({"type": "string", "examples": Vec::from_iter(field.choices.lines())})
        }
        Scalar::Text if !field.choices.is_empty() => {
            let choices =
                field.choices.lines().map(Value::from).chain(nullable.then_some(Value::Null));
            json_schema!({"type": type_name("string", nullable), "enum": Vec::from_iter(choices)})
        }
        Scalar::Text | Scalar::Reference(_) => {
            json_schema!({"type": type_name("string", nullable)})
        }
    }
}

fn type_name(name: &str, nullable: bool) -> Value {
    if nullable { json!([name, "null"]) } else { json!(name) }
}

fn bounded(types: Value, field: &Field<'_>) -> Schema {
    let lower = if field.above_min { "exclusiveMinimum" } else { "minimum" };
    let (mut schema, widest) = (json_schema!({"type": types}), Field::of(field.kind));
    for (name, bound, widest) in
        [(lower, field.min, widest.min), ("maximum", field.max, widest.max)]
    {
        if bound != widest {
            schema.insert(name.into(), number(bound));
        }
    }
    schema
}

fn default_value(field: &Field<'_>, default: Preset<'_>) -> Value {
    let plain = match default {
        Preset::Number(value) => return number(value),
        Preset::Flag(flag) => return flag.into(),
        Preset::Nothing if field.custom || field.kind.is_scalar() => return Value::Null,
        Preset::Nothing => "",
        Preset::Name(plain) => plain,
    };
    let item = |text: &str| match field.kind.item() {
        Scalar::Number | Scalar::Integer | Scalar::Flag => text.parse().unwrap_or_default(),
        Scalar::Text | Scalar::Date | Scalar::Reference(_) => Value::from(text),
    };
    let lines = Vec::from_iter(plain.split_terminator('\n'));
    match field.kind {
        Kind::Scalar(_) => item(plain),
        Kind::Map(..) if !field.is_curve() => {
            lines.chunks(2).map(|entry| (entry[0], item(entry.get(1).unwrap_or(&"1")))).collect()
        }
        Kind::List(_) | Kind::Map(..) => lines.into_iter().map(item).collect(),
    }
}

/// `20`, not `20.0`.
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}
