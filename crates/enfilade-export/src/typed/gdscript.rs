//! The template for GDScript. The addon's `EnfiladeBinder` does the reading.

use std::collections::HashSet;

use super::identifier::Case;
use super::model::{Group, Model, Part, Shape, TypedField, TypedTable};
use super::{BANNER, Language, text};

/// Without its suffix, an enum could have the name of one of Godot's classes.
pub(super) static LANGUAGE: Language = Language {
    member: Case::Snake,
    variant: Case::Capitals,
    constant: Case::Capitals,
    group: Case::Pascal,
    has_keys: false,
    enum_suffix: "choice",
    reserved: "and as assert await bool break breakpoint class class_name const continue elif else enum \
        extends false float for func if in int is match namespace not null or pass preload return self \
        signal static super trait true var void when while yield INF NAN PI TAU \
        AABB IP JSON JSONRPC OS RID UPNP CONNECT_APPEND_SOURCE_OBJECT CONNECT_DEFERRED CONNECT_ONE_SHOT \
        CONNECT_PERSIST CONNECT_REFERENCE_COUNTED NOTIFICATION_EXTENSION_RELOADED \
        NOTIFICATION_POSTINITIALIZE NOTIFICATION_PREDELETE \
        call connect disconnect free get notification property_list_changed reference script \
        script_changed set to_string tr unreference get_class get_meta get_script has_meta has_method \
        has_signal is_class is_connected set_meta set_script bind binder game name row tables what",
    template,
};

fn template(model: &Model<'_>) -> String {
    let enums = String::from_iter(model.enums().map(choices));
    let members = String::from_iter(model.tables.iter().map(member));
    let openings = String::from_iter(model.tables.iter().map(opening));
    let readings = String::from_iter(model.tables.iter().map(|table| reading(table, model)));
    let freeing = freeing(model);
    let rows = String::from_iter(model.tables.iter().map(|table| row(table, model)));
    let groups = String::from_iter(model.groups.iter().map(group));
    format!(
        "# {BANNER}
# gdlint: disable=max-file-lines,max-line-length
class_name GameTables
extends RefCounted
## The game's tables, as plain types.
{enums}
{members}

## Checks that some tables have each field that the code has, and reads them. If not, it logs an
## error that names the field, and gives null. Bind again after a hot reload.
static func bind(tables: EnfiladeTables) -> GameTables:
\tvar game: GameTables = GameTables.new()
\tvar binder: EnfiladeBinder = EnfiladeBinder.of(tables)
{openings}{readings}\treturn game if binder.is_sound() else null
{freeing}{rows}{groups}"
    )
}

fn member(TypedTable { member, row_type, help, is_constants, .. }: &TypedTable<'_>) -> String {
    let held = match is_constants {
        true => format!("{row_type} = {row_type}.new()"),
        false => format!("Dictionary[String, {row_type}]"),
    };
    format!("{}var {member}: {held}\n", doc("", help))
}

/// Every table has its rows before any is read, so that a reference has one to lead to.
fn opening(table @ TypedTable { member, row_type, .. }: &TypedTable<'_>) -> String {
    let open = match table.built_in_row() {
        Some(_) => "open_built_in",
        None if table.is_constants => "open_constants",
        None => "open",
    };
    format!("\tbinder.{open}({}, {row_type}, game.{member})\n", string(table.title))
}

fn reading(table: &TypedTable<'_>, model: &Model<'_>) -> String {
    let fields = table.fields.iter().map(|field| {
        let mut declared = vec![format!("type = \"{}\"", type_name(field.shape))];
        declared.extend(
            (field.name != field.member).then(|| format!("field = {}", string(field.name))),
        );
        declared
            .extend(field.refers_to.map(|at| format!("refers_to = {}", model.tables[at].row_type)));
        if !field.choices.is_empty() {
            let choices = Vec::from_iter(field.choices.iter().map(|it| string(it.name)));
            declared.push(format!("choices = [{}]", choices.join(", ")));
        }
        declared.extend(field.is_optional.then(|| "optional = true".into()));
        declared.extend(field.is_built_in.then(|| "built_in = true".into()));
        format!(
            "\tbinder.read({}, &\"{}\", {{{}}})\n",
            table.row_type,
            field.member,
            declared.join(", ")
        )
    });
    format!("\n{}", String::from_iter(fields))
}

/// As the runtime's `Declared` has it.
fn type_name(shape: Shape) -> String {
    let name = |part| match part {
        Part::Single | Part::Double => "number",
        Part::Integer => "integer",
        Part::Flag => "yes/no",
        Part::Text => "text",
        Part::Date => "date",
        Part::Choice => "choice",
        Part::Row(_) => "reference",
    };
    match shape {
        Shape::One(part) => name(part).into(),
        Shape::List(item) => format!("list of {}", name(item)),
        Shape::Map(key, value) => format!("map of {} to {}", name(key), name(value)),
    }
}

/// Godot counts references, and so would never free rows that lead back to themselves.
fn freeing(model: &Model<'_>) -> String {
    let mut clearings = String::new();
    for (at, TypedTable { member, row_type, fields, .. }) in model.tables.iter().enumerate() {
        let leading_back = leading_to(at, model);
        let in_a_ring =
            fields.iter().filter(|it| it.refers_to.is_some_and(|to| leading_back.contains(&to)));
        let lines = String::from_iter(in_a_ring.map(|field| match field.shape {
            Shape::List(_) | Shape::Map(..) if !field.is_optional => {
                format!("\t\t\trow.{}.clear()\n", field.member)
            }
            _ => format!("\t\t\trow.{} = null\n", field.member),
        }));
        if !lines.is_empty() {
            clearings += &format!("\t\tfor row: {row_type} in {member}.values():\n{lines}");
        }
    }
    if clearings.is_empty() {
        return clearings;
    }
    format!(
        "

# Rows that lead back to their own table would otherwise never be freed.
func _notification(what: int) -> void:
\tif what == NOTIFICATION_PREDELETE:
{clearings}"
    )
}

/// A table, and each from which references lead to it.
fn leading_to(table: usize, model: &Model<'_>) -> HashSet<usize> {
    let (mut found, mut waiting) = (HashSet::from([table]), vec![table]);
    while let Some(to) = waiting.pop() {
        let refers =
            |&from: &usize| model.tables[from].fields.iter().any(|it| it.refers_to == Some(to));
        waiting.extend((0..model.tables.len()).filter(refers).filter(|&from| found.insert(from)));
    }
    found
}

fn row(table: &TypedTable<'_>, model: &Model<'_>) -> String {
    let name = if table.is_constants {
        ""
    } else {
        "\t## Its name, as the designer spelled it.\n\tvar name: String\n"
    };
    let fields = String::from_iter(table.fields.iter().map(|field| {
        let (mut held, mut help) = (field_type(field, model), field.help.clone());
        if field.is_optional && !matches!(field.shape, Shape::One(Part::Row(_))) {
            help +=
                &format!(" It holds {}, or null.", std::mem::replace(&mut held, "Variant".into()));
        }
        format!("{}\tvar {}: {held}\n", doc("\t", &help), field.member)
    }));
    format!("\n\n{}class {}:\n{name}{fields}", doc("", &table.row_help), table.row_type)
}

fn field_type(field: &TypedField<'_>, model: &Model<'_>) -> String {
    let name = |part| match part {
        Part::Single | Part::Double => "float",
        Part::Integer => "int",
        Part::Flag => "bool",
        // Godot has no type for a date, and its `Time` reads ISO 8601.
        Part::Text | Part::Date => "String",
        Part::Choice => &field.enum_type,
        Part::Row(table) => &model.tables[table].row_type,
    };
    match field.shape {
        Shape::One(part) => name(part).into(),
        Shape::List(item) => format!("Array[{}]", name(item)),
        Shape::Map(key, value) => format!("Dictionary[{}, {}]", name(key), name(value)),
    }
}

fn choices(field: &TypedField<'_>) -> String {
    let members =
        String::from_iter(field.choices.iter().map(|it| format!("\t{},\n", it.identifier)));
    let help = doc("", &field.enum_help());
    format!("\n{help}enum {} {{\n{members}}}\n", field.enum_type)
}

fn group(Group { identifier, help, constants, .. }: &Group<'_>) -> String {
    let constants = constants
        .iter()
        .map(|it| format!("\tconst {}: String = {}\n", it.identifier, string(it.name)));
    format!("\n\n{}class {identifier}:\n{}", doc("", help), String::from_iter(constants))
}

/// Godot's help is BBCode.
fn doc(indent: &str, help: &str) -> String {
    text::comment(&format!("{indent}##"), help, |line| line.replace('[', "[lb]"))
}

fn string(text: &str) -> String {
    text::quoted(text, |number| format!("\\u{number:04X}"))
}
