//! `explain`: a diagnostic code, or where each of a row's values came from.

use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use enfilade_bake::{Code, Table, words};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::DifficultyId;

use crate::arguments::Explain;
use crate::failure::{Failure, Result};
use crate::load;
use crate::output::table::TextTable;
use crate::output::terminal;

pub(super) fn run(arguments: &Explain) -> Result {
    let Explain { name, inputs, difficulty } = arguments;
    let code = Code::from_name(name);
    let codes = || Code::ALL.iter().map(|code| code.name());
    if let Some(code) = code.filter(|code| code.name() == name && inputs.paths.is_empty()) {
        return terminal::print(&page(code));
    }
    if inputs.paths.is_empty() && enfilade_bake::files::Project::settings_file().is_none() {
        return terminal::print(&page(
            code.ok_or_else(|| Failure::unknown("code", name, codes()))?,
        ));
    }

    let baked = load::baked(load::run(&inputs.paths, load::with_sources())?.outcome)?;
    let (sources, tables) =
        (baked.sources.unwrap_or_else(|| Sources::of_baked(&baked.tables)), baked.tables);
    let difficulty = difficulty
        .as_deref()
        .map(|name| load::row(tables.difficulties(), "difficulty", name))
        .transpose()?;
    let rows = Table::ALL.iter().filter_map(|&table| Some((table, sources.row(table, name)?)));
    let pages =
        Vec::from_iter(rows.map(|(table, row)| explain(table, row, &sources, &tables, difficulty)));
    match code {
        _ if !pages.is_empty() => terminal::print(&pages.join("\n")),
        Some(code) => terminal::print(&page(code)),
        None => Err(Failure::unknown(
            "row or code",
            name,
            sources.0.values().map(|row| &*row.name).chain(codes()),
        )),
    }
}

fn page(code: Code) -> String {
    let it = code.explanation();
    format!(
        "{}[{code}]\n\n{}\n{}\n\nwrong: {}\nright: {}\n",
        code.severity(),
        it.what,
        it.why,
        it.bad,
        it.good
    )
}

fn explain(
    table: Table,
    row: &Row,
    sources: &Sources,
    tables: &Tables,
    difficulty: Option<DifficultyId>,
) -> String {
    let mut title =
        format!("{}: {}", row.name, if row.is_template { "template" } else { table.singular() });
    if let Some((file, sheet, line)) = &row.place {
        title += &format!(" in {file} › {sheet}, {line}");
    }
    let mut effects = Vec::new();
    if let Some(id) = difficulty {
        title += &format!(", on {}", tables.difficulties().name(id));
        effects = self::effects(table, &row.name, tables, id).unwrap_or_default();
    }

    let mut values = TextTable::new(&["field", "value", "from", "difficulty"]);
    for value in row.values.iter().skip(1) {
        let effect = effects.iter().find(|effect| effect.field == &*value.field);
        let (text, how) = effect.map_or((value.text.to_string(), String::new()), |it| {
            (it.result.clone(), format!("{} {}", value.text, it.how))
        });
        values.push([value.field.to_string(), text, origin(table, row, value, sources), how]);
    }
    format!("{}\n{}", words::printable(&title), values.plain())
}

fn origin(table: Table, row: &Row, value: &Sourced, sources: &Sources) -> String {
    match &value.source {
        Source::Default => "default".into(),
        Source::Setting(line) => format!("enfilade.toml, line {line}"),
        Source::Own(typed) => match row.place.as_ref().zip(value.cell.as_ref()) {
            Some(((_, sheet, _), cell)) if *typed == value.text => format!("{sheet}!{cell}"),
            Some(((_, sheet, _), cell)) => format!("{sheet}!{cell} ({typed})"),
            None => "the baked file".into(),
        },
        Source::Ancestor(name) => {
            let there = sources
                .row(table, name)
                .and_then(|row| Some(origin(table, row, row.value(&value.field)?, sources)));
            format!("{}, inherited from {name}", there.unwrap_or_default())
        }
    }
}

/// What a difficulty does to one field.
struct Effect {
    field: &'static str,
    result: String,
    how: String,
}

/// The results are the runtime's own; only the names of the scales are known here.
fn effects(table: Table, name: &str, tables: &Tables, id: DifficultyId) -> Option<Vec<Effect>> {
    let it = tables.difficulties().get(id)?;
    let scaled =
        |field: &'static str, scale: &str, by: f32, before: Option<f32>, after: Option<f32>| {
            let declared = table.fields().iter().find(|declared| declared.name == field)?;
            let (before, after) = before.zip(after).filter(|_| by != 1.0)?;
            let is_clamped = (after - before * by).abs() > 1e-5 * after.abs();
            let how = format!(
                "× {by} ({scale}){}",
                if is_clamped { ", clamped to its range" } else { "" }
            );
            Some(Effect {
                field,
                result: words::value(&enfilade_runtime::tables::Value::Number(after), declared),
                how,
            })
        };
    let damage = |before: f32, after: f32| {
        scaled("damage", "damage_scale", it.damage_scale, Some(before), Some(after))
    };
    let effects = match table {
        Table::Archetypes => {
            let a = tables.archetypes().by_name(name)?;
            let (b, spread) = (a.under(it), it.bullet_spread_scale);
            let widened = scaled(
                "max_bullet_spread",
                "bullet_spread_scale, as is the weapon's cone",
                spread,
                Some(a.max_bullet_spread),
                Some(a.max_bullet_spread * spread),
            );
            vec![
                scaled("accuracy", "accuracy_scale", it.accuracy_scale, a.accuracy, b.accuracy),
                scaled(
                    "min_time_between_bursts",
                    "burst_gap_scale",
                    it.burst_gap_scale,
                    a.min_time_between_bursts,
                    b.min_time_between_bursts,
                ),
                scaled(
                    "enemy_recognition_time",
                    "recognition_time_scale",
                    it.recognition_time_scale,
                    Some(a.enemy_recognition_time),
                    Some(b.enemy_recognition_time),
                ),
                scaled(
                    "aim_tracking_lag",
                    "tracking_lag_scale",
                    it.tracking_lag_scale,
                    a.aim_tracking_lag,
                    b.aim_tracking_lag,
                ),
                scaled(
                    "muzzle_velocity_multiplier",
                    "muzzle_velocity_scale",
                    it.muzzle_velocity_scale,
                    a.muzzle_velocity_multiplier,
                    b.muzzle_velocity_multiplier,
                ),
                widened,
            ]
        }
        Table::Weapons => vec![
            tables.weapons().by_name(name).and_then(|row| damage(row.damage, row.under(it).damage)),
        ],
        Table::Attacks => vec![
            tables.attacks().by_name(name).and_then(|row| damage(row.damage, row.under(it).damage)),
        ],
        Table::Tickets => {
            let size = it.tickets_of(tables.pools().find(name)?);
            vec![size.map(|size| Effect {
                field: "tickets",
                result: size.to_string(),
                how: "replaced".into(),
            })]
        }
        _ => Vec::new(),
    };
    Some(effects.into_iter().flatten().collect())
}
