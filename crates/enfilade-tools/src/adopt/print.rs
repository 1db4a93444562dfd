//! The draft as text: settings with their comments, and the Fields CSV.

use std::collections::{HashMap, HashSet};

use enfilade_bake::diagnostic::words::{self, printable, quote};
use enfilade_bake::schema::{BuiltIn, Table, header_of};
use enfilade_runtime::name;
use enfilade_sheet::{Sheet, is_off};

use super::plan::TablePlan;

/// `remarks` has, for each sheet, what is left out of it.
pub(super) fn settings(
    sheets: &[Sheet],
    plans: &[TablePlan<'_>],
    remarks: &[Vec<String>],
    paths: &[String],
    fields_file: Option<&str>,
) -> String {
    let mut toml = Toml::default();
    toml.comment("Drafted by `enfilade adopt` from the sheets' cells, so all of it is a guess: read it, and change what is wrong. Paths are relative to this file.");
    if let Some(file) = fields_file {
        toml.comment(&format!("{file} has the type that was guessed for each column of your own."));
    }
    toml.list("inputs", paths.iter().map(String::as_str).chain(fields_file));
    toml.0 += "\n";
    toml.comment("What a length or speed means when neither its cell nor its header has a unit, if not metres.");
    toml.comment("length_unit = \"cm\"");

    if let Some(file) = fields_file.filter(|&file| file != "Fields.csv") {
        toml.section(file);
        toml.set("table", BuiltIn::Fields.title());
    }
    let mut namesakes = HashMap::<String, usize>::new();
    sheets.iter().for_each(|sheet| *namesakes.entry(name::key(&sheet.name)).or_default() += 1);
    let mut named =
        HashSet::from_iter(plans.iter().filter_map(|plan| Some(&plan.layout.found.as_ref()?.0)));
    named.retain(|table: &&Table| plans.iter().any(|plan| table.is_called(&plan.sheet.name)));
    for (sheet, remarks) in sheets.iter().zip(remarks) {
        let own = TablePlan::on(sheet, plans);
        let is_unique = namesakes[&name::key(&sheet.name)] == 1;
        let pattern =
            if is_unique { sheet.name.clone() } else { format!("{}!{}", sheet.file, sheet.name) };
        if let [plan] = own[..]
            && is_doubtful(plan, &named)
        {
            toml.0 += "\n";
            toml.comment(&format!("{} is read as {} by its headers alone. To confirm it, give it a section with that table, or with \"ignore\".", sheet.title(), plan.tables[0].title()));
            continue;
        }
        toml.section(&pattern);
        remarks.iter().for_each(|remark| toml.comment(&format!("{remark}.")));
        match own[..] {
            [] => toml.set("table", "ignore"),
            [first, _, ..] if first.layout.found.is_some() => {
                toml.comment("Its tables are found by their headers.");
                toml.columns(&own);
            }
            [first, ref others @ ..] => {
                toml.table(first);
                toml.columns(&[first]);
                for (number, &plan) in (2..).zip(others) {
                    toml.section(&format!("{pattern}: {number}"));
                    toml.comment("Another table on the same sheet.");
                    toml.table(plan);
                    toml.columns(&[plan]);
                }
            }
        }
    }
    toml.0
}

/// Whether a sheet is only guessed to hold a table that another sheet is named for. It gets no
/// section, which would silence the warning that a second sheet of guns may be the player's.
fn is_doubtful(plan: &TablePlan<'_>, named: &HashSet<&Table>) -> bool {
    let needs_section = plan.matches.iter().flatten().any(|matched| matched.is_guess)
        || plan.fields.iter().any(|field| field.needs_renaming);
    plan.layout.found.as_ref().is_some_and(|(table, _)| plan.tables == [table.clone()])
        && !needs_section
        && !plan.tables[0].is_called(&plan.sheet.name)
        && named.contains(&plan.tables[0])
}

/// `enemies.xlsx › Loot as Loot, a table of your own with 3 fields`.
pub(super) fn summary(plan: &TablePlan<'_>) -> String {
    let tables = words::list(plan.tables.iter().map(|table| table.title()), "and");
    let fields = words::count(plan.fields.len(), "field", "fields");
    let detail = match &plan.resembles {
        Some((table, lacking)) if !lacking.is_empty() => {
            format!(", a table of your own: the settings say what it lacks to be {}", table.title())
        }
        _ if plan.tables[0].is_own() => format!(", a table of your own with {fields}"),
        _ if plan.fields.is_empty() => String::new(),
        _ => format!(", with {fields} of your own"),
    };
    let about = plan.layout.about.iter().filter(|_| plan.layout.found.is_none());
    let about = Vec::from_iter(about.map(|&line| plan.sheet.grid.line_name(line)));
    let about = match about.len() {
        0 => String::new(),
        1 => format!("; {} describes them", about[0]),
        _ => format!("; {} describe them", words::list(about, "and")),
    };
    format!("{} as {tables}{detail}{about}", plan.sheet.title())
}

pub(super) fn fields(plans: &[TablePlan<'_>]) -> Option<String> {
    let mut rows = vec![
        ["Name", "Table", "Type", "Unit", "Choices", "Refers to", "Optional", "Notes"]
            .map(String::from),
    ];
    for plan in plans {
        for field in plan.fields.iter().filter(|field| field.is_new) {
            let (guess, column) = (&field.guess, &plan.columns[field.column]);
            let cell = plan.sheet.grid.place((plan.layout.header, column.index).into());
            let evidence = match column.cells.first() {
                Some(_) if guess.unit == "ratio" => "where 25% is baked as 0.25".into(),
                Some(first) => format!("such as {}", quote(&first.shown())),
                None => "which is empty".into(),
            };
            rows.push([
                field.name.clone(),
                plan.tables[0].title().into(),
                guess.kind.to_string(),
                guess.unit.clone(),
                guess.choices.join(", "),
                guess.refers_to.clone(),
                if guess.is_optional { "yes" } else { "" }.into(),
                printable(&format!(
                    "Guessed from the cells of {}!{cell}, {evidence}",
                    plan.sheet.name
                )),
            ]);
        }
    }
    // The byte order mark tells Excel that it is UTF-8, and quotes keep a `;` inside its cell.
    let line = |row: &[String; 8]| {
        let is_plain = |c: char| c.is_alphanumeric() || " _/%".contains(c);
        let cell = |text: &String| {
            if text.chars().all(is_plain) {
                text.clone()
            } else {
                format!("\"{}\"", text.replace('"', "\"\""))
            }
        };
        Vec::from_iter(row.iter().map(cell)).join(",") + "\n"
    };
    (rows.len() > 1).then(|| format!("\u{feff}{}", String::from_iter(rows.iter().map(line))))
}

#[derive(Default)]
struct Toml(String);

impl Toml {
    fn table(&mut self, plan: &TablePlan<'_>) {
        if let Some((table, lacking)) =
            plan.resembles.as_ref().filter(|(_, lacking)| !lacking.is_empty())
        {
            self.comment(&advice(*table, lacking));
        }
        match &plan.tables[..] {
            [table] => self.set("table", table.title()),
            tables => {
                self.comment("Each row has the columns of an enemy and of its gun.");
                self.list("table", tables.iter().map(|table| table.title()));
            }
        }
        if plan.layout.is_constants {
            self.comment("Each name with its value is a field of the table's one row.");
        } else if plan.sheet.grid.is_flipped() {
            self.comment("Its headers run down a column, and each other column is one row.");
        }
        if let Some(range) = &plan.layout.range(&plan.sheet.grid) {
            self.comment(match plan.layout.end.is_some() && !plan.layout.is_constants {
                true => {
                    "Another table follows, so move the ends of the ranges when you insert rows."
                }
                false => "The rest of the sheet is not part of this table.",
            });
            self.set("range", range);
        }
        if plan.layout.is_constants {
            return;
        }
        let Some(key) = plan.key().map(|at| &plan.columns[at]) else {
            self.comment("No column has a name of its own for each row, so they are numbered from 1. Set `key` if one should.");
            let lines = plan.descriptions_like_data();
            if !lines.is_empty() {
                // The bake refuses this setting, which is better than baking those rows.
                self.comment("These rows describe the columns, but only named rows can be skipped. Set `key`; or start each with # in the sheet, and delete this line.");
                self.list("skip_rows", lines.iter().map(|first| &**first));
            }
            return;
        };
        match Vec::from_iter(plan.key_columns().map(|at| &*plan.columns[at].header))[..] {
            [header] if key.is_usable() => self.set("key", header),
            [first, second] => self.list("key", [first, second].into_iter()),
            _ => {}
        }
        let has_units = |line: u32| {
            let mut cells = plan.fields.iter().flat_map(|field| {
                plan.columns[field.column].about.iter().map(move |cell| (cell, &field.guess.unit))
            });
            cells.any(|(cell, unit)| cell.position.line == line && cell.shown() == *unit)
        };
        let name_of = |&line: &u32| {
            let columns = plan.key_columns().map(|at| plan.columns[at].index);
            let parts = columns.filter_map(|column| plan.sheet.grid.get((line, column).into()));
            Vec::from_iter(parts.map(|cell| cell.label())).join("_")
        };
        // A row that is called `string`, as its type is, must not be skipped with it.
        let is_free = |text: &String| {
            !text.is_empty() && !is_off(text) && !plan.keys[0].names.contains_key(&name::key(text))
        };
        let about =
            plan.layout.about.iter().filter(|&&it| plan.layout.found.is_none() && !has_units(it));
        let about = Vec::from_iter(about.map(name_of).filter(is_free));
        if !about.is_empty() {
            self.comment("These rows describe the columns.");
            self.list("skip_rows", about.iter().map(|name| &**name));
        }
    }

    fn columns(&mut self, plans: &[&TablePlan<'_>]) {
        let mut renamed: Vec<(&str, &str, &str)> = Vec::new();
        for plan in plans {
            for (at, column) in
                plan.columns.iter().enumerate().filter(|&(at, _)| plan.key() != Some(at))
            {
                let guessed = plan.matches[at].filter(|matched| matched.is_guess);
                renamed.extend(guessed.map(|matched| {
                    (
                        &*column.header,
                        matched.field.name,
                        " # a guess: check its meaning and its unit",
                    )
                }));
            }
            let own = plan.fields.iter().filter(|field| field.needs_renaming);
            renamed
                .extend(own.map(|field| (&*plan.columns[field.column].header, &*field.name, "")));
        }
        for (at, &(header, field, remark)) in renamed.iter().enumerate() {
            if renamed[..at].iter().all(|(earlier, ..)| !name::matches(earlier, header)) {
                self.0 += &format!("columns.{} = {}{remark}\n", string(header), string(field));
            }
        }
    }

    fn section(&mut self, pattern: &str) {
        self.0 += &format!("\n[sheets.{}]\n", string(pattern));
    }

    fn set(&mut self, key: &str, text: &str) {
        self.0 += &format!("{key} = {}\n", string(text));
    }

    fn list<'t>(&mut self, key: &str, texts: impl Iterator<Item = &'t str>) {
        let texts = Vec::from_iter(texts.map(string));
        self.0 += &match texts.len() {
            ..=4 => format!("{key} = [{}]\n", texts.join(", ")),
            _ => format!("{key} = [\n    {},\n]\n", texts.join(",\n    ")),
        };
    }

    fn comment(&mut self, text: &str) {
        const WIDTH: usize = 96;
        let mut line = String::from("#");
        for word in printable(text).split(' ') {
            if line.chars().count() + word.chars().count() > WIDTH {
                self.0 += &(std::mem::replace(&mut line, "#".into()) + "\n");
            }
            line.extend([" ", word]);
        }
        self.0 += &(line + "\n");
    }
}

fn advice(table: BuiltIn, lacking: &[&str]) -> String {
    let headers = Vec::from_iter(lacking.iter().map(|field| header_of(field))).join(", ");
    format!(
        "This is a table of your own: it is checked and baked, but no fight is played from it. To be \
         {0} it lacks {headers}. Add those columns, or give them under `columns` or `defaults`; then \
         write \"{0}\" here and in the Table and Refers to columns of its Fields, and delete the \
         Fields rows of the columns that are built in.",
        table.title()
    )
}

/// On one line, so that it can also be a key. TOML reads JSON's escapes, and wants DEL escaped too.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
