//! `explain`: a diagnostic code, or where each of a row's values came from.

mod difficulty;

use enfilade_bake::files::Project;
use enfilade_bake::sources::{Row, Source, Sourced, Sources};
use enfilade_bake::{BuiltIn, Code, Table, words};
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
    if inputs.paths.is_empty() && Project::settings_file().is_none() {
        return match code {
            Some(code) => terminal::print(&page(code)),
            None if words::closest(name, codes()).is_some() => {
                Err(Failure::unknown("code", name, codes()))
            }
            None => Err(Failure::call(format!(
                "there is no code {}, and no project here to have such a row; name the workbook after it",
                words::quote(name)
            ))),
        };
    }

    let baked = load::baked(load::run(&inputs.paths, load::with_sources())?.outcome)?;
    let all = baked.all_tables();
    let (sources, tables) =
        (baked.sources.unwrap_or_else(|| Sources::of_baked(&baked.tables)), baked.tables);
    let difficulty = difficulty
        .as_deref()
        .map(|name| load::row(tables.difficulties(), "difficulty", name))
        .transpose()?;
    let rows = all.iter().filter_map(|table| Some((table, sources.row(table, name)?)));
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
    let page = format!(
        "{}[{code}]\n\n{}\n{}\n\nwrong: {}\nright: {}\n",
        code.severity(),
        it.what,
        it.why,
        it.bad,
        it.good
    );
    if code == Code::UnlikelyValue { format!("{page}\n{}", usual_ranges()) } else { page }
}

fn usual_ranges() -> String {
    let mut ranges = TextTable::new(&["table", "field", "usually"]);
    for table in BuiltIn::ALL {
        for field in table.fields() {
            if let Some(usual) = words::usual(field) {
                ranges.push([table.title().into(), field.name.into(), usual]);
            }
        }
    }
    ranges.plain()
}

fn explain(
    table: &Table,
    row: &Row,
    sources: &Sources,
    tables: &Tables,
    difficulty: Option<DifficultyId>,
) -> String {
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
            .and_then(|it| difficulty::effects(it, &row.name, tables, id))
            .unwrap_or_default();
    }

    let mut values = TextTable::new(&["field", "value", "from", "difficulty"]);
    for value in row.values.iter().skip(1) {
        let effect = effects.iter().find(|effect| effect.field == &*value.field);
        let (text, how) = effect.map_or((value.text.to_string(), String::new()), |it| {
            (it.result.clone(), format!("{} {}", value.text, it.how))
        });
        values.push([value.field.to_string(), text, origin(table, row, value, sources), how]);
    }
    let heading = [title].into_iter().chain(remarks).map(|line| words::printable(&line) + "\n");
    heading.chain([values.plain()]).collect()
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
