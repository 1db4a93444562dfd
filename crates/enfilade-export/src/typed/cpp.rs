//! The template for C++17. `enfilade_typed.hpp` has what it uses.

use super::identifier::Case;
use super::model::{Group, Model, Part, Shape, TypedField, TypedTable};
use super::{BANNER, Language, text};

/// Constants are in lower case too, where few macros are.
pub(super) static LANGUAGE: Language = Language {
    member: Case::Snake,
    variant: Case::Snake,
    constant: Case::Snake,
    group: Case::Snake,
    has_keys: true,
    enum_suffix: "",
    reserved: "alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t \
        char16_t char32_t class co_await co_return co_yield compl concept const const_cast consteval \
        constexpr constinit continue contract_assert decltype default delete do double dynamic_cast else \
        enum explicit export extern false float for friend goto if inline int long mutable namespace new \
        noexcept not not_eq nullptr operator or or_eq private protected public register \
        reinterpret_cast requires return short signed sizeof static static_assert static_cast struct \
        switch template this thread_local throw true try typedef typeid typename typeof union unsigned \
        using virtual void volatile wchar_t while xor xor_eq \
        cdecl emit errno far hyper i386 interface linux near pascal signals slots small stderr stdin \
        stdout unix \
        bind key name ArchetypeKey AttackKey DifficultyKey FieldKey GameTables ModifierKey PoolKey \
        TableBinder TaskKey WeaponKey",
    template,
};

fn template(model: &Model<'_>) -> String {
    let declarations =
        String::from_iter(model.tables.iter().map(|it| format!("struct {};\n", it.row_type)));
    let enums = String::from_iter(model.enums().map(choices));
    let rows = String::from_iter(model.tables.iter().map(|table| row(table, model)));
    let members = String::from_iter(model.tables.iter().map(member));
    let openings =
        String::from_iter(model.tables.iter().filter(|it| !it.is_constants).map(opening));
    let readings = String::from_iter(model.tables.iter().map(|table| reading(table, model)));
    let groups = String::from_iter(model.groups.iter().map(group));
    let code = format!(
        "// {BANNER}
#pragma once

#include <enfilade_typed.hpp>

namespace enfilade::generated {{

{declarations}{enums}{rows}
/// The game's tables, as plain types. Its rows, and references to them, last as long as it does.
struct GameTables {{
{members}
  /// Checks that some tables have each field that the code has, and reads them. If not,
  /// `enfilade::last_error()` names the field. Bind again after a hot reload.
  static Result<GameTables> bind(const Tables &tables);
}};
{groups}
inline Result<GameTables> GameTables::bind(const Tables &tables) {{
  GameTables game;
  TableBinder binder(tables);
{openings}{readings}  return binder.finish(std::move(game));
}}

}}  // namespace enfilade::generated
"
    );
    // Without the mark, Visual C++ reads it in the machine's own code page.
    if code.is_ascii() { code } else { format!("\u{FEFF}{code}") }
}

fn member(table: &TypedTable<'_>) -> String {
    let held = match table.built_in_row() {
        Some(of) => format!("Rows<{}, {of}Key>", table.row_type),
        None if table.is_constants => table.row_type.clone(),
        None => format!("Rows<{}>", table.row_type),
    };
    format!("{}  {held} {};\n", doc("  ", &table.help), table.member)
}

/// Every table has its rows before any is read, so that a reference has one to lead to.
fn opening(table: &TypedTable<'_>) -> String {
    let which = match table.built_in_row() {
        Some(_) => format!("ENF_TABLE_{}", table.title.to_uppercase()),
        None => string(table.title),
    };
    format!("  binder.open(game.{}, {which});\n", table.member)
}

fn reading(
    table @ TypedTable { member, row_type, .. }: &TypedTable<'_>,
    model: &Model<'_>,
) -> String {
    let columns = match table.is_constants {
        true => format!("binder.constants(game.{member}, {})", string(table.title)),
        false => format!("binder.columns(game.{member})"),
    };
    let fields = String::from_iter(table.fields.iter().map(|field| {
        let read = if field.is_built_in { "read_built_in" } else { "read" };
        let mut arguments = vec![string(field.name), format!("&{row_type}::{}", field.member)];
        if !field.choices.is_empty() {
            arguments
                .push(string(&Vec::from_iter(field.choices.iter().map(|it| it.name)).join("\n")));
        }
        arguments.extend(field.refers_to.map(|at| format!("game.{}", model.tables[at].member)));
        format!("    columns.{read}({});\n", arguments.join(", "))
    }));
    format!("  {{\n    auto columns = {columns};\n{fields}  }}\n")
}

fn row(table: &TypedTable<'_>, model: &Model<'_>) -> String {
    let mut members = String::new();
    if !table.is_constants {
        members += "  /// Its name, as the designer spelled it.\n  std::string name;\n";
    }
    if let Some(of) = table.built_in_row() {
        members += &format!("  /// The key of that name, for a director.\n  {of}Key key;\n");
    }
    for field in &table.fields {
        members += &format!(
            "{}  {} {} = {{}};\n",
            doc("  ", &field.help),
            field_type(field, model),
            field.member
        );
    }
    format!("\n{}struct {} {{\n{members}}};\n", doc("", &table.row_help), table.row_type)
}

fn field_type(field: &TypedField<'_>, model: &Model<'_>) -> String {
    let name = |part| match part {
        Part::Single => "float".into(),
        Part::Double => "double".into(),
        Part::Integer => "std::int64_t".into(),
        Part::Flag => "bool".into(),
        Part::Text => "std::string".into(),
        Part::Date => "Date".into(),
        Part::Choice => field.enum_type.clone(),
        Part::Row(table) => format!("Ref<{}>", model.tables[table].row_type),
    };
    let content = match field.shape {
        Shape::One(part) => name(part),
        Shape::List(item) => format!("std::vector<{}>", name(item)),
        Shape::Map(key, value) => format!("std::map<{}, {}>", name(key), name(value)),
    };
    if field.is_optional { format!("std::optional<{content}>") } else { content }
}

fn choices(field: &TypedField<'_>) -> String {
    let members =
        String::from_iter(field.choices.iter().map(|it| format!("  {},\n", it.identifier)));
    let help = doc("", &field.enum_help());
    format!("\n{help}enum class {} {{\n{members}}};\n", field.enum_type)
}

fn group(Group { of, identifier, help, constants }: &Group<'_>) -> String {
    let constants =
        String::from_iter(constants.iter().map(|it| {
            format!("inline constexpr {of}Key {} = 0x{:08X}u;\n", it.identifier, it.key())
        }));
    format!(
        "\n{}namespace {identifier} {{\n{constants}}}  // namespace {identifier}\n",
        doc("", help)
    )
}

/// A backslash at the end of a line, or its trigraph, would take the next line into the comment.
fn doc(indent: &str, help: &str) -> String {
    text::comment(&format!("{indent}///"), help, |line| {
        if line.ends_with(['\\', '/']) { format!("{line}.") } else { line.into() }
    })
}

/// In ASCII, which every compiler turns into the same bytes.
fn string(text: &str) -> String {
    let spelled = text.bytes().map(|byte| match byte {
        b'"' | b'\\' | b'?' => format!("\\{}", char::from(byte)),
        b'\n' => "\\n".into(),
        b' '..=b'~' => char::from(byte).into(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", String::from_iter(spelled))
}
