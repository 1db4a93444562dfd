//! Where each of a row's values came from, and what a difficulty and modifiers do to it.

pub(crate) mod formulas;
mod remarks;
mod scales;

use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use enfilade_bake::{BuiltIn, Table, words};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{DifficultyId, ModifierId};
use scales::Factors;

use crate::figures::short_value;

pub struct Explanation {
    /// What the row is and where, and then any remarks.
    pub heading: Vec<String>,
    /// For each field: its name, its value, where that came from, and how it was scaled.
    pub values: Vec<[String; 4]>,
    /// For each formula and each cell that it comes from: what it is, its cell, its value, its formula.
    pub formulas: Vec<[String; 4]>,
}

/// `added` are modifiers that an archetype has besides its own.
pub fn explain(
    table: &Table,
    row: &Row,
    sources: &Sources,
    tables: &Tables,
    difficulty: Option<DifficultyId>,
    added: &[ModifierId],
) -> Explanation {
    let (mut row, mut effects, mut remarks) = (row, Vec::new(), Vec::new());
    if table.built_in == Some(BuiltIn::Archetypes) {
        remarks = remarks::of_archetype(&row.name, tables, difficulty);
        let id = tables.archetypes().find(&row.name);
        if let Some(enemy) = id.and_then(|id| tables.scaled(id, difficulty, added)) {
            let factors = Factors::of_enemy(tables, enemy);
            row = sources.row(table, tables.archetypes().name(enemy.stand_in())).unwrap_or(row);
            effects = factors.on_enemy(enemy);
            remarks.extend(factors.remarks());
        }
    } else if table.built_in == Some(BuiltIn::Modifiers) {
        remarks.extend(remarks::of_modifier(&row.name, tables));
    } else if let Some((table, id)) = table.built_in.zip(difficulty) {
        effects = Factors::of_difficulty(tables, id).on_row(table, &row.name).unwrap_or_default();
    }
    let mut title =
        format!("{}: {}", row.name, if row.is_template { "template" } else { table.singular() });
    if let Some((file, sheet, line)) = row.place() {
        title += &format!(" in {file} › {sheet}, {line}");
    }
    if let Some(id) = difficulty {
        title += &format!(", on {}", tables.difficulties().name(id));
    }
    if !added.is_empty() {
        let names = added.iter().map(|&id| tables.modifiers().name(id));
        title += &format!(", with {}", words::list(names, "and"));
    }

    let mut values = Vec::new();
    for value in row.values().skip(1) {
        let effect = effects.iter().find(|effect| *effect.field == *value.field);
        let written =
            if value.number.is_some() { short_value(&value.text) } else { value.text.to_string() };
        let (text, how) = match effect {
            Some(effect) => (short_value(&effect.result), format!("{written} {}", effect.how)),
            None => (written, String::new()),
        };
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
        Source::Own(typed) => match row.place().zip(value.cell.as_ref()) {
            Some(((_, sheet, _), cell)) if *typed == value.text => format!("{sheet}!{cell}"),
            Some(((_, sheet, _), cell)) => format!("{sheet}!{cell} ({})", short_value(typed)),
            None => row
                .place()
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
