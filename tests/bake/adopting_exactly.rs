//! Whatever a team's table holds, its draft gives back every cell, or says what it leaves out.

use enfilade_bake::Input;
use enfilade_sheet::column_letters;
use serde_json::Value;

use crate::adopting::{as_json, checked, workbook};
use crate::support::problems;

/// Texts that belong in one column, and that a careless reading would change.
const KINDS: &[&[&str]] = &[
    &["1", "20", "-3", "0", "76561197960265729"],
    &["0042", "42", "007", "1104"],
    &["1E0005", "1E5", "12", "2E3"],
    &["5M", "15M", "900", "2k", "5m"],
    &["1.1", "1.10", "1.9", "2"],
    &["1.50", "2.25", "199999.99", "0.10"],
    &["4,8", "12,20", "5", "1,2"],
    &["101,102", "103,104,105", "7"],
    &["1;2;3", "4;5", "6", "1,2;3,4", "01;2"],
    &["123456789012345678901234", "0.12345678901234567891", "9007199254740993"],
    &["fire", "Fire", "ice", "FIRE"],
    &["fire,ice", "ice", "fire,fire", "ice,rock,fire"],
    &["Hello, you", "Well, well", "a: b"],
    &["coin:5,herb:1", "coin:2", "herb:01", "coin:1,coin:2"],
    &["2025-03-01", "2025-12-31", "01/02/2025", "1.2.2025"],
    &["true", "false", "null"],
    &["3", "4", "5", "N/A", "null", "-1"],
    &["+5", "5", "-0", "1/2", "1-3", "1 000"],
    &["#ff0000", "#00ff00", "_x", "=A1"],
];

struct Random(u64);

impl Random {
    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % count
    }
}

/// A header and its cells.
struct Column {
    header: String,
    cells: Vec<&'static str>,
}

fn random_column(random: &mut Random, at: usize, rows: usize) -> Column {
    let header = match random.below(12) {
        0 => String::new(),
        1 => "twin".into(),
        _ => format!("stat_{}", column_letters(at as u32).to_lowercase()),
    };
    // The first few of a kind are often sound, and a long column may start late.
    let kind = KINDS[random.below(KINDS.len())];
    let (kind, start) = (&kind[..=random.below(kind.len())], random.below(2) * (rows / 205 * 205));
    let cell = |row| match random.below(8) {
        0 => "",
        _ if row < start => "",
        _ => kind[random.below(kind.len())],
    };
    Column { header, cells: (0..rows).map(cell).collect() }
}

fn saved(lines: &[Vec<String>], format: usize) -> Input {
    let joined = |separator: &str, cell: fn(&String) -> String| {
        let line = |line: &Vec<String>| Vec::from_iter(line.iter().map(cell)).join(separator);
        Vec::from_iter(lines.iter().map(line)).join("\n")
    };
    match [",", "\t"].get(format) {
        Some(separator) => Input::new("Things.csv", joined(separator, |it| format!("\"{it}\""))),
        None => workbook(&[("Things", &joined("|", |it| format!("'{it}")))]),
    }
}

/// Whether a value, written as its cell writes it, is that cell.
fn is_written_back(value: &Value, cell: &str) -> bool {
    let items = || Vec::from_iter(cell.split([',', ';']));
    match value {
        Value::Null => cell.is_empty(),
        Value::Bool(flag) => flag.to_string() == cell,
        Value::String(text) => text == cell || *text == format!("{cell}T00:00:00"),
        Value::Number(number) => {
            let decimals = cell.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            number.to_string() == cell
                || decimals > 0 && format!("{:.decimals$}", number.as_f64().unwrap()) == cell
        }
        Value::Array(list) if list.is_empty() => cell.is_empty(),
        Value::Array(list) => {
            list.len() == items().len()
                && !(cell.contains(',') && cell.contains(';'))
                && list.iter().zip(items()).all(|(value, item)| is_written_back(value, item))
        }
        Value::Object(map) if map.is_empty() => cell.is_empty(),
        Value::Object(map) => {
            let is_entry = |(key, item)| map.get(key).is_some_and(|it| is_written_back(it, item));
            map.len() == items().len()
                && items().iter().all(|item| item.split_once(':').is_some_and(is_entry))
        }
    }
}

#[test]
fn every_cell_comes_back_or_is_remarked() {
    let (mut compared, mut typed, mut remarked) = (0, 0, 0);
    for seed in 0..120 {
        let mut random = Random(seed);
        let rows = if seed % 60 == 0 { 210 } else { 2 + random.below(8) };
        let columns = 1 + random.below(5);
        let columns = Vec::from_iter((0..columns).map(|at| random_column(&mut random, at, rows)));
        let headers = columns.iter().map(|column| column.header.clone());
        let mut lines = vec![Vec::from_iter(["id".into(), "hp".into()].into_iter().chain(headers))];
        for row in 0..rows {
            let cells = columns.iter().map(|column| column.cells[row].into());
            lines.push([format!("row_{row}"), row.to_string()].into_iter().chain(cells).collect());
        }
        let (adoption, outcome) = checked(vec![saved(&lines, random.below(3))]);
        let context = format!("seed {seed}: {:?}\n{:?}\n{lines:?}", problems(&outcome), adoption);
        assert!(outcome.baked.is_some(), "{context}");
        let table = &as_json(outcome)["custom"]["things"];
        assert_eq!(table.as_object().unwrap().len(), rows, "{context}");

        for (at, Column { header, cells }) in (2..).zip(&columns) {
            let values = (0..rows).map(|row| table[format!("row_{row}")].get(header));
            let Some(values) = values.collect::<Option<Vec<_>>>() else {
                let letters = column_letters(at);
                let names_it = |remark: &String| {
                    let area = remark.split(' ').find(|word| {
                        word.contains(char::is_numeric) && word.contains(char::is_uppercase)
                    });
                    let ends = area.map(|area| Vec::from_iter(area.matches(char::is_uppercase)));
                    remark.contains(&format!("column {letters} is not baked"))
                        || ends.is_some_and(|ends| {
                            (ends[0]..=ends[ends.len() - 1]).contains(&&*letters)
                        })
                };
                let is_empty = cells.iter().all(|cell| cell.is_empty());
                assert!(is_empty || adoption.remarks.iter().any(names_it), "{letters}, {context}");
                remarked += 1;
                continue;
            };
            for (value, cell) in values.iter().zip(cells) {
                assert!(is_written_back(value, cell), "{cell} became {value}, {context}");
                let mut same = values.iter().zip(cells).filter(|(other, _)| *other == value);
                assert!(same.all(|(_, other)| other == cell), "{value} is two cells, {context}");
                compared += 1;
                typed += usize::from(!value.is_string() && !value.is_null());
            }
        }
    }
    // Keeping everything as text, or leaving everything out, would also lose nothing.
    assert!(typed > compared / 10 && compared > 20 * remarked, "{typed} {compared} {remarked}");
}
