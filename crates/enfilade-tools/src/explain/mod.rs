//! Where each of a row's values came from, and what a difficulty does to it.

mod difficulty;
pub(crate) mod formulas;

use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use enfilade_bake::{BuiltIn, Table};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::DifficultyId;

pub struct Explanation {
    /// What the row is and where, and then any remarks.
    pub heading: Vec<String>,
    /// For each field: its name, its value, where that came from, and how the difficulty changed it.
    pub values: Vec<[String; 4]>,
    /// For each formula and each cell that it comes from: what it is, its cell, its value, its formula.
    pub formulas: Vec<[String; 4]>,
}

pub fn explain(
    table: &Table,
    row: &Row,
    sources: &Sources,
    tables: &Tables,
    difficulty: Option<DifficultyId>,
) -> Explanation {
    let mut remarks = Vec::new();
    let mut row = row;
    if table.built_in == Some(BuiltIn::Archetypes) {
        remarks = difficulty::remarks(&row.name, tables, difficulty);
        let stand_in = difficulty.and_then(|id| difficulty::stand_in(&row.name, tables, id));
        row = stand_in.and_then(|name| sources.row(table, name)).unwrap_or(row);
    }
    let mut title =
        format!("{}: {}", row.name, if row.is_template { "template" } else { table.singular() });
    if let Some((file, sheet, line)) = &row.place {
        title += &format!(" in {file} › {sheet}, {line}");
    }
    let mut effects = Vec::new();
    if let Some(id) = difficulty {
        title += &format!(", on {}", tables.difficulties().name(id));
        effects = table
            .built_in
            .and_then(|built_in| difficulty::effects(built_in, &row.name, tables, id))
            .unwrap_or_default();
    }

    let mut values = Vec::new();
    for value in row.values.iter().skip(1) {
        let effect = effects.iter().find(|effect| effect.field == &*value.field);
        let (text, how) = effect.map_or((value.text.to_string(), String::new()), |effect| {
            (effect.result.clone(), format!("{} {}", value.text, effect.how))
        });
        values.push([value.field.to_string(), text, origin(table, row, value, sources), how]);
    }
    Explanation {
        heading: [vec![title], remarks].concat(),
        values,
        formulas: formulas::lines(table, row, sources),
    }
}

fn origin(table: &Table, row: &Row, value: &Sourced, sources: &Sources) -> String {
    match &value.source {
        Source::Default => "default".into(),
        Source::Setting(line) => format!("enfilade.toml, line {line}"),
        Source::Own(typed) => match row.place.as_ref().zip(value.cell.as_ref()) {
            Some(((_, sheet, _), cell)) if *typed == value.text => format!("{sheet}!{cell}"),
            Some(((_, sheet, _), cell)) => format!("{sheet}!{cell} ({typed})"),
            None => row
                .place
                .as_ref()
                .map_or("the baked file".into(), |(_, sheet, line)| format!("{sheet}, {line}")),
        },
        Source::Ancestor(name) => {
            let there = sources
                .row(table, name)
                .and_then(|row| Some(origin(table, row, row.value(&value.field)?, sources)));
            format!("{}, inherited from {name}", there.unwrap_or_default())
        }
    }
}
