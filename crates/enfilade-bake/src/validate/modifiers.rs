//! The modifiers that an archetype always has, and what they and a difficulty make of the team's own
//! fields.

use std::collections::{BTreeSet, HashSet};

use enfilade_runtime::tables::Kind;

use crate::cell::Value;
use crate::diagnostic::{Code, Diagnostic, Report, words};
use crate::field;
use crate::quantity::number::as_decimal;
use crate::resolve::{Column, Resolved};
use crate::schema::{BuiltIn, scale_of};

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    refuse_timed(tables, report);
    let (rows, kinds) = (&tables[BuiltIn::Archetypes], kinds(tables));
    for (field, declared) in rows.fields.iter().enumerate() {
        if declared.custom && declared.kind.is_numeric() {
            keep_in_range(tables, Column { rows, field }, &kinds, report);
        }
    }
}

fn refuse_timed(tables: &Resolved<'_>, report: &mut Report) {
    let [listed, durations] = [field!(Archetypes.modifiers), field!(Modifiers.duration)]
        .map(|field| tables.column(field));
    let mut cells = HashSet::new();
    for row in listed.rows() {
        let timed = listed.value(row).rows().find_map(|it| Some((it, durations.number(it)?)));
        if let Some((modifier, seconds)) = timed
            && cells.insert(listed.rows.source(row, listed.field))
        {
            let (name, time) = (durations.rows.name(modifier), durations.amount(seconds));
            let complaint = format!("are for good, but {name} lasts only {time}");
            let help = format!("let the game add {name}, or clear its duration");
            report.add(listed.blame(row, Code::ConflictingValues, complaint, &help));
        }
    }
}

/// Each archetype with the modifiers that it always has, and with those that an encounter adds.
fn kinds(tables: &Resolved<'_>) -> BTreeSet<(u32, BTreeSet<u32>)> {
    let [listed, enemies] =
        [field!(Archetypes.modifiers), field!(Encounters.enemies)].map(|it| tables.column(it));
    let entries = enemies.rows().flat_map(|row| enemies.entries(row).unwrap_or_default());
    let placed = entries.filter_map(|entry| Some((entry.key.row()?, &*entry.modifiers)));
    let all = listed.rows().map(|row| (row, &[][..])).chain(placed);
    all.map(|(row, added)| (row, listed.value(row).rows().chain(added.iter().copied()).collect()))
        .collect()
}

/// One row's scale of a field.
#[derive(Clone, Copy)]
struct Factor<'a> {
    scales: Column<'a>,
    row: u32,
    by: f64,
}

impl<'a> Factor<'a> {
    fn of(scales: Option<Column<'a>>, row: u32) -> Option<Self> {
        let by = scales?.number(row).filter(|&by| by != 1.0)?;
        Some(Self { scales: scales?, row, by })
    }
}

/// The runtime does not know the range of a field of the team's own, and so cannot clamp to it.
fn keep_in_range(
    tables: &Resolved<'_>,
    values: Column<'_>,
    kinds: &BTreeSet<(u32, BTreeSet<u32>)>,
    report: &mut Report,
) {
    let [of_difficulties, of_modifiers] =
        [BuiltIn::Difficulties, BuiltIn::Modifiers].map(|table| {
            let rows = &tables[table];
            let field = scale_of(values.declared().name, rows.fields)?;
            (rows.has_column(field) || rows.fields[field].custom).then_some(Column { rows, field })
        });
    let [exempt, substitutes] =
        [field!(Archetypes.ignores_difficulty), field!(Difficulties.substitutes)]
            .map(|field| tables.column(field));
    let levels =
        Vec::from_iter(substitutes.rows().filter_map(|it| Factor::of(of_difficulties, it)));
    let mut cells = HashSet::new();
    for &(row, ref modifiers) in kinds {
        let Some(written) = values.number(row) else { continue };
        let own = Vec::from_iter(modifiers.iter().filter_map(|&it| Factor::of(of_modifiers, it)));
        let fights_on = |level: &&Factor<'_>| {
            let mut replaced = substitutes.entries(level.row).unwrap_or_default().iter();
            *exempt.value(row) != Value::Flag(true) && replaced.all(|it| it.key.row() != Some(row))
        };
        for level in [None].into_iter().chain(levels.iter().filter(fights_on).map(Some)) {
            let factors = || own.iter().chain(level);
            let product = as_decimal(factors().fold(written, |product, it| product * it.by));
            let result =
                if values.declared().kind == Kind::INTEGER { product.round() } else { product };
            if (values.declared().min..=values.declared().max).contains(&result) {
                continue;
            }
            let is_to_blame = |it: &&Factor<'_>| (it.by > 1.0) == (result.abs() > written.abs());
            if let Some(&blamed) = factors().rfind(is_to_blame)
                && cells.insert((
                    blamed.scales.rows.table,
                    blamed.scales.rows.source(blamed.row, blamed.scales.field),
                ))
            {
                let others = factors().filter(|it| {
                    (it.scales.rows.table, it.row) != (blamed.scales.rows.table, blamed.row)
                });
                let others = Vec::from_iter(others.map(|it| it.scales.rows.name(it.row)));
                report.add(out_of_range(values, row, result, blamed, &others));
            }
            // Once its own modifiers are wrong, every difficulty would be.
            if level.is_none() {
                break;
            }
        }
    }
}

fn out_of_range(
    values: Column<'_>,
    row: u32,
    result: f64,
    Factor { scales, row: blamed, .. }: Factor<'_>,
    others: &[&str],
) -> Diagnostic {
    let (name, field) = (values.rows.name(row), values.declared());
    let with = if others.is_empty() {
        String::new()
    } else {
        format!(" together with {}", words::list(others, "and"))
    };
    let complaint = format!(
        "makes {name}'s {} {}{with}, but that must be {}",
        field.name,
        values.amount(result),
        words::range(field)
    );
    let (bound, cell) = values.rows.bound_passed(values.field, result);
    let cell = cell.unwrap_or("Fields");
    let help =
        format!("the game would get it unclamped: change the scale, or the {bound} at {cell}");
    let problem = scales.blame(blamed, Code::OutOfRange, complaint, &help);
    // A scale that is not implied has another purpose, and the game may never ask for this field as
    // scaled.
    let is_implied = scales.rows.schema.is_implied(scales.rows.table, scales.field);
    if is_implied { problem } else { problem.into_warning() }
}
