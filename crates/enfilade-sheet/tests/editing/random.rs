//! Seeded files and edits. Each must read back as the old file with only those cells changed.

use std::collections::BTreeMap;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, WINDOWS_1252};
use enfilade_sheet::{Entry, Position, SheetEdits, Stored, edit, read};
use rand::rngs::Xoshiro256PlusPlus as Random;
use rand::{RngExt, SeedableRng};
use rust_xlsxwriter::{Chart, ChartType, Format, Formula, Note, Table, Workbook, XlsxError};

use crate::{All, of_sheet, parts};

const TEXTS: [&str; 9] =
    ["grunt", "é", "a,b", "a;b", "5\" gun", "two\nlines", "=1+1", "<&>", "_x000D_"];

fn pick<T: Copy>(random: &mut Random, all: &[T]) -> T {
    all[random.random_range(0..all.len())]
}

fn value(random: &mut Random) -> Stored {
    match random.random_range(0..6) {
        0 => Stored::Blank,
        1 => Stored::Flag(random.random()),
        2 | 3 => Stored::Number(f64::from(random.random_range(-999..999)) / 7.0),
        _ => Stored::Text(pick(random, &TEXTS).into()),
    }
}

/// Anywhere under the header, in and round a table of 8 lines and 4 columns.
fn values(random: &mut Random) -> BTreeMap<Position, Stored> {
    let cell = |_| ((random.random_range(1..12), random.random_range(0..6)).into(), value(random));
    (0..6).map(cell).collect()
}

fn cells(file: &[u8], encoding: Option<&'static Encoding>) -> BTreeMap<Position, String> {
    let sheets = read("a.csv", file, &mut All(encoding)).unwrap();
    let cells = sheets[0].grid.lines().flat_map(|line| line.cells());
    cells.map(|cell| (cell.position, cell.shown().into())).collect()
}

/// Makes the edit, checks how it reads back, and gives the new file.
fn check(
    old: &[u8],
    encoding: Option<&'static Encoding>,
    values: &BTreeMap<Position, Stored>,
    removed: Option<u32>,
) -> Vec<u8> {
    let entries = values.iter().map(|(&at, value)| (at, Entry::Value(value.clone())));
    let edits =
        SheetEdits { cells: entries.collect(), removed_lines: removed.into_iter().collect() };
    let new = edit("a.csv", old, &of_sheet(edits), &mut All(encoding)).unwrap();

    let mut expected = cells(old, encoding);
    expected.extend(values.iter().map(|(&at, value)| (at, value.to_string())));
    expected.retain(|at, text| !text.is_empty() && Some(at.line) != removed);
    let moved =
        |at: Position| (at.line - u32::from(removed.is_some_and(|it| it < at.line)), at.column);
    let expected = expected.into_iter().map(|(at, text)| (moved(at).into(), text));
    assert_eq!(cells(&new, encoding), expected.collect());
    new
}

fn workbook(random: &mut Random) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name("S")?;
    let formats =
        [Format::new(), Format::new().set_bold(), Format::new().set_font_color("#FF0000")];
    for (line, column) in (1..8).flat_map(|line| (0..4).map(move |column| (line, column))) {
        let format = &formats[random.random_range(0..3)];
        let formula = Formula::new("T!A1+1").set_result("8");
        match value(random) {
            Stored::Number(number) => sheet.write_with_format(line, column, number, format)?,
            Stored::Text(text) => sheet.write_with_format(line, column, text, format)?,
            Stored::Flag(_) => sheet.write_formula_with_format(line, column, formula, format)?,
            _ => sheet.write_blank(line, column, format)?,
        };
    }
    let mut chart = Chart::new(ChartType::Line);
    chart.add_series().set_values("S!$B$2:$B$8");
    sheet.insert_chart(0, 7, &chart)?.insert_note(2, 1, &Note::new("Too strong?"))?;
    sheet.set_column_format(random.random_range(0..6), &formats[1])?;
    sheet.set_row_format(random.random_range(1..12), &formats[2])?;
    if random.random() {
        sheet.add_table(0, 0, 7, 3, &Table::new())?;
    }
    workbook.add_worksheet().set_name("T")?.write(0, 0, 7)?;
    workbook.save_to_buffer()
}

/// A sheet's XML without these cells, and without the tags that only say where cells are.
fn all_but(xml: &str, cells: &BTreeMap<Position, Stored>) -> String {
    let mut is_edited = false;
    let tags = xml.split_inclusive('>').filter(|tag| {
        is_edited |= cells.keys().any(|at| tag.starts_with(&format!("<c r=\"{at}\"")));
        let goes =
            is_edited || ["<row", "</row", "<dimension"].iter().any(|it| tag.starts_with(it));
        is_edited &= !(tag.ends_with("</c>") || tag.ends_with("/>"));
        !goes
    });
    tags.collect()
}

#[test]
fn an_edit_changes_nothing_else_in_a_workbook() {
    for seed in 0..20 {
        let random = &mut Random::seed_from_u64(seed);
        let (old, values) = (workbook(random).unwrap(), values(random));
        let (old, new) = (parts(&old), parts(&check(&old, None, &values, None)));
        assert!(old.iter().map(|it| &it.0).eq(new.iter().map(|it| &it.0)));
        for ((name, old), (_, mut new)) in old.into_iter().zip(new) {
            if name.ends_with("sheet1.xml") {
                assert_eq!(all_but(&old, &values), all_but(&new, &values), "seed {seed}");
                continue;
            }
            if name.ends_with("table1.xml") {
                new = (9..=12).fold(new, |it, row| it.replace(&format!("A1:D{row}"), "A1:D8"));
            }
            assert_eq!(old, new, "{name}, seed {seed}");
        }
    }
}

fn encode(text: &str, encoding: &'static Encoding, has_mark: bool) -> Vec<u8> {
    let text = if has_mark { format!("\u{feff}{text}") } else { text.into() };
    if encoding == UTF_16BE {
        return text.encode_utf16().flat_map(u16::to_be_bytes).collect();
    }
    encoding.encode(&text).0.into()
}

#[test]
fn an_edit_changes_nothing_else_in_any_dialect_of_csv() {
    for seed in 0..500 {
        let random = &mut Random::seed_from_u64(seed);
        let (separator, end) =
            (pick(random, &[",", ";", "\t", "|"]), pick(random, &["\n", "\r\n", "\r"]));
        let (encoding, has_mark) =
            pick(random, &[(UTF_8, false), (UTF_8, true), (UTF_16BE, true), (WINDOWS_1252, false)]);
        let (quotes_all, padding) = (random.random_bool(0.3), pick(random, &["", " "]));
        let spell = |text: String| match quotes_all || text.contains([',', ';', '"', '\n']) {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => format!("{text}{padding}"),
        };
        // The header is as wide as any edit, so that no other line has a reason to change.
        let widths = Vec::from_iter((0..8).map(|line| match line {
            0 | 1 | 7 => 6,
            _ => pick(random, &[0, 4, 6, 6]),
        }));
        let lines = Vec::from_iter(widths.into_iter().map(|width| {
            Vec::from_iter((0..width).map(|_| spell(value(random).to_string()))).join(separator)
        }));
        let declared =
            if random.random() { format!("sep={separator}{end}") } else { String::new() };
        let last_end = pick(random, &["", end]);
        let old = encode(&(declared + &lines.join(end) + last_end), encoding, has_mark);

        let (values, removed) = (values(random), pick(random, &[None, Some(3), Some(7)]));
        let new = check(&old, (!has_mark).then_some(encoding), &values, removed);
        let new = encoding.decode(&new).0;
        let mut rest = &*new;
        for (number, line) in (0..).zip(&lines) {
            if Some(number) != removed && values.keys().all(|at| at.line != number) {
                rest = rest.split_once(line).unwrap_or_else(|| panic!("seed {seed}")).1;
            }
        }
    }
}
