//! The template for Rust. The runtime's `tables::typed` has the macros that it uses.

use enfilade_runtime::tables::TableKind;

use super::identifier::Case;
use super::model::{Group, Model, Part, Shape, TypedField, TypedTable};
use super::{BANNER, Language, text};

pub(super) static LANGUAGE: Language = Language {
    member: Case::Snake,
    variant: Case::Pascal,
    constant: Case::Capitals,
    group: Case::Snake,
    has_keys: false,
    enum_suffix: "",
    reserved: "abstract as async await become box break const continue crate do dyn else enum extern \
        false final fn for gen if impl in let loop macro match mod move mut override priv pub ref return \
        self Self static struct super trait true try type typeof unsafe unsized use virtual where while \
        yield built_in ArchetypeId AttackId BTreeMap DifficultyId GameTables ModifierId PoolId WeaponId",
    template,
};

fn template(model: &Model<'_>) -> String {
    let tables = String::from_iter(model.tables.iter().map(table));
    let rows = String::from_iter(model.tables.iter().map(|table| row(table, model)));
    let own_fields = model.enums().filter(|field| !field.is_built_in);
    let enums = String::from_iter(own_fields.map(choices));
    let groups = String::from_iter(model.groups.iter().map(group));
    format!(
        r#"// {BANNER}

extern crate alloc;

#[allow(unused_imports, reason = "a workbook need not have every type")]
use self::alloc::{{collections::BTreeMap, sync::Arc}};
#[allow(unused_imports, reason = "a workbook need not have every type")]
use enfilade_runtime::tables::{{
    ArchetypeId, AttackId, Date, DifficultyId, Id, ModifierId, PoolId, WeaponId, typed::Rows,
}};

enfilade_runtime::typed_tables! {{
    /// The game's tables, as plain types.
    pub struct GameTables {{
{tables}    }}
}}
{rows}{enums}{groups}"#
    )
}

fn table(TypedTable { member, row_type, help, is_constants, .. }: &TypedTable<'_>) -> String {
    let held = if *is_constants { row_type.clone() } else { format!("Rows<{row_type}>") };
    format!("{}        pub {member}: {held},\n", doc("        ", help))
}

fn row(table: &TypedTable<'_>, model: &Model<'_>) -> String {
    let source = match table.built_in_row() {
        Some(row) if table.kind == TableKind::Tickets => format!(": {row} in pools"),
        Some(row) => format!(": {row} in {}", table.title),
        None => format!(" in {}", string(table.title)),
    };
    let own = table.fields.iter().filter(|field| !field.is_built_in);
    let fields = String::from_iter(own.map(|field| {
        let (help, name) = (doc("        ", &field.help), string(field.name));
        format!("\n{help}        pub {}: {} = {name},", field.member, field_type(field, model))
    }));
    let (help, end) = (doc("    ", &table.row_help), if fields.is_empty() { "" } else { "\n    " });
    format!(
        "\nenfilade_runtime::typed_row! {{\n{help}    pub struct {}{source} {{{fields}{end}}}\n}}\n",
        table.row_type
    )
}

fn field_type(field: &TypedField<'_>, model: &Model<'_>) -> String {
    let name = |part| match part {
        Part::Single | Part::Double => "f64".into(),
        Part::Integer => "i64".into(),
        Part::Flag => "bool".into(),
        Part::Text => "Arc<str>".into(),
        Part::Date => "Date".into(),
        Part::Choice => field.enum_type.clone(),
        Part::Row(table) => match model.tables[table].built_in_row() {
            Some(row) => format!("{row}Id"),
            None => format!("Id<{}>", model.tables[table].row_type),
        },
    };
    let content = match field.shape {
        Shape::One(part) => name(part),
        Shape::List(item) => format!("Arc<[{}]>", name(item)),
        Shape::Map(Part::Single | Part::Double, value) => format!("Arc<[(f64, {})]>", name(value)),
        Shape::Map(key, value) => format!("Arc<BTreeMap<{}, {}>>", name(key), name(value)),
    };
    if field.is_optional { format!("Option<{content}>") } else { content }
}

fn choices(field: &TypedField<'_>) -> String {
    let variants = field
        .choices
        .iter()
        .map(|it| format!("        {} = {},\n", it.identifier, string(it.name)));
    format!(
        "\nenfilade_runtime::typed_choice! {{\n{}    pub enum {} {{\n{}    }}\n}}\n",
        doc("    ", &field.enum_help()),
        field.enum_type,
        String::from_iter(variants)
    )
}

fn group(Group { identifier, help, constants, .. }: &Group<'_>) -> String {
    let constants = String::from_iter(
        constants
            .iter()
            .map(|it| format!("    pub const {}: &str = {};\n", it.identifier, string(it.name))),
    );
    format!(
        r#"
/// {help}
#[allow(dead_code, missing_docs, reason = "each is one name, which a game need not use")]
#[rustfmt::skip]
pub mod {identifier} {{
{constants}}}
"#
    )
}

/// Markdown is escaped, since rustdoc would run a fenced block as a test.
fn doc(indent: &str, help: &str) -> String {
    text::comment(&format!("{indent}///"), help, |line| {
        let start = line.find(|letter: char| !letter.is_ascii_digit());
        let escaped = line.char_indices().map(|(at, letter)| {
            let is_mark =
                "\\`*<>[]|~".contains(letter) || Some(at) == start && "#-+=.)".contains(letter);
            if is_mark { format!("\\{letter}") } else { letter.into() }
        });
        escaped.collect()
    })
}

fn string(text: &str) -> String {
    text::quoted(text, |number| format!("\\u{{{number:X}}}"))
}
