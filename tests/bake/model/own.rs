//! Random tables of a team's own, with the Fields table that declares them.

use enfilade_bake::Input;
use enfilade_runtime::tables::{Field, Kind, Value};

use super::{Dice, typed};

const TITLES: [&str; 4] = ["Loot", "Boss waves", "NPCs", "tier2_items"];
const FIELDS: [&str; 8] =
    ["rank", "odds", "Price tag", "damage", "gives", "next", "description", "type"];
const TYPES: [&str; 7] =
    ["number", "integer", "yes/no", "text", "choice", "reference", "references"];
const CHOICES: [&str; 3] = ["raiders", "army", "Wild life"];
/// Unreal takes them all.
const NAMES: [&str; 6] = ["rare", "007", "狙撃手", "Éclair", "mk-2", "Big_Chest"];
const NUMBERS: [&str; 12] = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12"];

/// A table's title, and the names of its rows.
pub(crate) type Target = (&'static str, Vec<&'static str>);

pub(crate) struct Table {
    pub title: &'static str,
    pub is_numbered: bool,
    pub fields: Vec<Declared>,
    pub rows: Vec<Row>,
}

pub(crate) struct Declared {
    pub name: &'static str,
    type_name: &'static str,
    unit: &'static str,
    refers_to: Option<Target>,
    is_optional: bool,
}

pub(crate) struct Row {
    pub name: &'static str,
    parent: &'static str,
    /// What the game must get, and what is typed for it.
    pub cells: Vec<(Value<'static>, String)>,
}

/// They refer to themselves, to each other, and to the built-in tables that are given.
pub(crate) fn tables(built_in: &[Target], dice: &mut Dice) -> Vec<Table> {
    let own = Vec::from_iter(TITLES[..=dice.below(TITLES.len())].iter().map(|&title| {
        let names = dice.pick(&[&NAMES[..], &NUMBERS]);
        (title, names[..=dice.below(names.len())].to_vec())
    }));
    let targets = [built_in, &own].concat();
    let table = |(title, names): &Target| {
        let fields = FIELDS[..=dice.below(FIELDS.len())].iter();
        let mut fields = Vec::from_iter(fields.map(|name| declared(name, &targets, dice)));
        // A line with nothing on it would be no row, so one field is always typed.
        fields[0].is_optional = false;
        let (mut rows, is_numbered) = (Vec::<Row>::new(), names[0] == NUMBERS[0]);
        for &name in names {
            let parent = rows.get(dice.below(2 * names.len()));
            let cells = fields.iter().enumerate().map(|(at, field)| {
                let inherited = parent.filter(|_| at > 0).map(|it| &it.cells[at].0);
                cell(field, inherited, dice)
            });
            let (parent, cells) = (parent.map_or("", |it| it.name), cells.collect());
            rows.push(Row { name, parent, cells });
        }
        // Alone under the header, that word would rightly be taken for a column's type.
        if is_numbered && rows[0].cells[0].0 == Value::Text("none") {
            rows[0].cells[0] = (Value::Text("0012"), "0012".into());
        }
        Table { title, is_numbered, fields, rows }
    };
    own.iter().map(table).collect()
}

fn declared(name: &'static str, targets: &[Target], dice: &mut Dice) -> Declared {
    let type_name = dice.pick(&TYPES);
    let unit = if type_name == "number" { dice.pick(&["", "s", "m", "%", "gold"]) } else { "" };
    let refers_to =
        type_name.starts_with("reference").then(|| targets[dice.below(targets.len())].clone());
    Declared { name, type_name, unit, refers_to, is_optional: dice.one_in(2) }
}

fn cell(
    field: &Declared,
    inherited: Option<&Value<'static>>,
    dice: &mut Dice,
) -> (Value<'static>, String) {
    if (field.is_optional || inherited.is_some()) && dice.one_in(3) {
        return (inherited.cloned().unwrap_or(Value::Nothing), String::new());
    }
    // To a text `none` is a text, and to a list it is an empty one.
    let takes_none =
        field.is_optional && !matches!(field.type_name, "text" | "choice" | "references");
    let value = match (field.type_name, &field.refers_to) {
        _ if takes_none && dice.one_in(5) => Value::Nothing,
        ("number", _) => Value::Number(dice.pick(&[0.0, -1.0, 0.07, 26.5, 1e-6, 3e9])),
        ("integer", _) => {
            Value::Integer(dice.pick(&[0, -1, 255, 256, i32::MIN.into(), i32::MAX.into()]))
        }
        ("yes/no", _) => Value::Flag(dice.one_in(2)),
        ("choice", _) => Value::Text(dice.pick(&CHOICES)),
        ("reference", Some((_, names))) => Value::Text(dice.pick(names)),
        (_, Some((_, names))) => {
            let mut names = Vec::from_iter(names.iter().copied().filter(|_| dice.one_in(3)));
            dice.shuffle(&mut names);
            Value::List(names.into_iter().map(Value::Text).collect())
        }
        _ => Value::Text(dice.pick(&["none", "a, b; c", "say \"hi\"", "0012", "戦利品"])),
    };
    let text = typed(&value, &Field::of(Kind::TEXT));
    (value, text)
}

/// A file for each table and one of Fields, with columns and rows in any order that means the same.
pub(crate) fn shuffled(tables: &[Table], dice: &mut Dice) -> Vec<Input> {
    let declarations = tables.iter().flat_map(|table| {
        table.fields.iter().map(|it| {
            let choices = if it.type_name == "choice" { CHOICES.join(", ") } else { String::new() };
            let refers_to = it.refers_to.as_ref().map_or("", |(title, _)| title);
            let optional = if it.is_optional { "yes" } else { "" };
            [it.name, table.title, it.type_name, it.unit, &choices, refers_to, optional]
                .map(String::from)
                .to_vec()
        })
    });
    let header = ["Name", "Table", "Type", "Unit", "Choices", "Refers to", "Optional"];
    let grid = [header.map(String::from).to_vec()].into_iter().chain(declarations);
    let mut files = vec![file("Fields", grid.collect(), false, dice)];
    for Table { title, is_numbered, fields, rows } in tables {
        let line = |name: &str, parent: &str, cells: Vec<String>| {
            let name = (!is_numbered).then(|| name.to_owned());
            Vec::from_iter(name.into_iter().chain([parent.to_owned()]).chain(cells))
        };
        let headers = fields.iter().map(|it| match it.unit {
            "m" => format!("{} (m)", it.name),
            _ => it.name.to_owned(),
        });
        let mut grid = vec![line("Name", "Inherits", headers.collect())];
        grid.extend(rows.iter().map(|row| {
            line(row.name, row.parent, row.cells.iter().map(|(_, text)| text.clone()).collect())
        }));
        files.push(file(title, grid, *is_numbered, dice));
    }
    dice.shuffle(&mut files);
    files
}

fn file(title: &str, mut grid: Vec<Vec<String>>, keeps_order: bool, dice: &mut Dice) -> Input {
    let mut columns = Vec::from_iter(0..grid[0].len());
    dice.shuffle(&mut columns);
    if !keeps_order {
        dice.shuffle(&mut grid[1..]);
    }
    let line = |cells: &Vec<String>| {
        let quoted = columns.iter().map(|&at| format!("\"{}\"", cells[at].replace('"', "\"\"")));
        Vec::from_iter(quoted).join(",") + "\n"
    };
    let text = String::from_iter(grid.iter().map(line));
    // It shows if a test fails.
    println!("{title}.csv\n{text}");
    Input::new(format!("{title}.csv"), text)
}
