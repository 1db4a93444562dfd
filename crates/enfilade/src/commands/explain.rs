//! `explain`: a diagnostic code, or where each of a row's values came from.

use enfilade_bake::files::Project;
use enfilade_bake::sources::Sources;
use enfilade_bake::{BuiltIn, Code, Table, words};
use enfilade_runtime::tables::ModifierId;
use enfilade_tools::explain::{Explanation, explain};
use enfilade_tools::lookup;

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
                Err(lookup::unknown("code", name, codes()).into())
            }
            None => Err(Failure::call(format!(
                "there is no code {}, and no project here to have such a row; name the workbook after it",
                words::quote(name)
            ))),
        };
    }

    let (_, baked) = load::project_with(&inputs.paths, |options| options.keep_sources = true)?;
    let all = baked.all_tables();
    let (sources, tables) =
        (baked.sources.unwrap_or_else(|| Sources::of_baked(&baked.tables)), baked.tables);
    let difficulty = difficulty
        .as_deref()
        .map(|name| lookup::row(tables.difficulties(), "difficulty", name))
        .transpose()?;
    let pages_of = |table: &Table, name: &str, added: &[ModifierId]| {
        let page = |row| row_page(explain(table, row, &sources, &tables, difficulty, added));
        Vec::from_iter(sources.rows_named(table, name).into_iter().map(page))
    };
    let mut pages = Vec::from_iter(all.iter().flat_map(|table| pages_of(table, name, &[])));
    // A name may have a + of its own, so `soldier+elite` is only tried second.
    if pages.is_empty() && lookup::kind_names(name, &tables).archetype != name.trim() {
        let (archetype, added) = lookup::kind(name, &tables)?;
        let archetype = tables.archetypes().name(archetype);
        pages.extend(pages_of(&BuiltIn::Archetypes.into(), archetype, &added));
    }
    match code {
        _ if !pages.is_empty() => terminal::print(&pages.join("\n")),
        Some(code) => terminal::print(&page(code)),
        None => Err(lookup::unknown(
            "row or code",
            name,
            sources.all_rows().map(|(_, row)| &*row.name).chain(codes()),
        )
        .into()),
    }
}

fn page(code: Code) -> String {
    let explanation = code.explanation();
    let mut page = format!(
        "{}[{code}]\n\n{}\n{}\n\nwrong: {}\nright: {}\n",
        code.severity(),
        explanation.what,
        explanation.why,
        explanation.bad,
        explanation.good
    );
    if code.class() == enfilade_bake::Class::Doubt {
        page += &format!("\nTo bake in spite of it, set allow = [\"{code}\"] in enfilade.toml.\n");
    }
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

fn row_page(Explanation { heading, values, formulas }: Explanation) -> String {
    let mut table = TextTable::new(&["field", "value", "comes from", "scaled from"]);
    values.into_iter().for_each(|line| table.push(line));
    let mut calculated = TextTable::new(&["calculated", "cell", "value", "formula"]);
    formulas.into_iter().for_each(|line| calculated.push(line));
    let calculated = (!calculated.is_empty()).then(|| format!("\n{}", calculated.plain()));
    heading
        .iter()
        .map(|line| words::printable(line) + "\n")
        .chain([table.plain()])
        .chain(calculated)
        .collect()
}
