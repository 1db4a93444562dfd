//! Nothing changes on the way: a baked value, written back in its cell's unit, is what the cell holds.
//!
//! What is expected is worked out on the digits as text, so no arithmetic is shared with the bake.

use enfilade_bake::{ExportFormat, Input, Outcome};
use enfilade_export::export;
use enfilade_runtime::tables::Value;
use rust_xlsxwriter::{Format, Worksheet};

use crate::model::Dice;
use crate::parts::{ods_row, zipped};
use crate::support::*;

const ITEMS: [&str; 5] = ["number", "integer", "yes/no", "text", "date"];
const TEXTS: [&str; 12] = [
    "0042",
    "1E0005",
    "5M",
    "1.10",
    "a, b; c",
    "say \"hi\"",
    "x|y",
    "戦利品",
    "a  b",
    "12345678901234567890",
    "C:\\new",
    "3:2",
];

#[derive(Clone, Copy, PartialEq)]
enum File {
    Xlsx,
    Ods,
    Csv,
    /// With decimal commas.
    German,
}

/// A cell: its text, and its number if it may be stored as one.
#[derive(Clone)]
struct Typed(String, Option<f64>);

struct Writer<'a> {
    dice: &'a mut Dice,
    file: File,
}

impl Writer<'_> {
    fn digits(&mut self, most: usize) -> String {
        let sign = self.dice.pick(&["", "", "-"]);
        let first = 1 + self.dice.below(9);
        let rest =
            String::from_iter((0..self.dice.below(most)).map(|_| self.dice.below(10).to_string()));
        format!("{sign}{first}{rest}")
    }

    /// What is typed, and the value as `shown` gives it. A number is in cm, under a field in m.
    fn item(&mut self, item: &str) -> (Typed, String) {
        match item {
            "number" => {
                let (digits, decimals) = (self.digits(15), self.dice.pick(&[0, 1, 2, 4, 9]));
                let number = |shift: usize| {
                    format!("{digits}e-{}", decimals + shift).parse::<f64>().unwrap()
                };
                // Three decimals would be rightly refused as perhaps thousands.
                let text = format!("{:.decimals$}", number(0));
                let text = if self.file == File::German { text.replace('.', ",") } else { text };
                (Typed(text, Some(number(0))), number(2).to_string())
            }
            "integer" => {
                let digits = self.digits(18);
                (Typed(digits.clone(), digits.parse().ok().filter(|_| digits.len() <= 15)), digits)
            }
            "yes/no" => {
                let (text, flag) =
                    self.dice.pick(&[("yes", true), ("TRUE", true), ("no", false), ("0", false)]);
                (Typed(text.into(), None), flag.to_string())
            }
            "date" => {
                let [year, month, day, hour] =
                    [8000, 12, 28, 24].map(|limit| self.dice.below(limit));
                let iso =
                    format!("{}-{:02}-{:02}T{hour:02}:07:59", 1900 + year, month + 1, day + 1);
                (Typed(iso.replace('T', self.dice.pick(&["T", " "])), None), iso)
            }
            _ => {
                let text = self.dice.pick(&TEXTS);
                (Typed(text.into(), None), text.into())
            }
        }
    }

    fn cell(&mut self, declared: &str) -> (Typed, String) {
        let item = declared.rsplit(' ').next().unwrap();
        if item == declared {
            return self.item(item);
        }
        let (mut texts, mut values) = (Vec::new(), Vec::new());
        for key in 0..2 + self.dice.below(3) {
            let (Typed(mut text, _), mut value) = self.item(item);
            if item == "text" {
                text = format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
            }
            if declared.starts_with("map") {
                (text, value) = (
                    format!("{key}{}{text}", self.dice.pick(&[":", " = "])),
                    format!("{key}:{value}"),
                );
            }
            texts.push(text);
            values.push(value);
        }
        (Typed(texts.join(self.dice.pick(&[", ", "; ", "|"])), None), values.join(" & "))
    }

    fn input(&mut self, grid: &[Vec<Typed>]) -> Input {
        let separator = if self.file == File::German { ";" } else { self.dice.pick(&[",", "\t"]) };
        let (mut sheet, mut ods, mut csv) = (Worksheet::new(), String::new(), String::new());
        for (row, line) in (0..).zip(grid) {
            let (mut in_ods, mut in_csv) = (Vec::new(), Vec::new());
            for (column, Typed(text, number)) in (0..).zip(line) {
                in_csv.push(format!("\"{}\"", text.replace('"', "\"\"")));
                if let Some(number) = number.filter(|_| !self.dice.one_in(4)) {
                    // What a format rounds away is still in the cell.
                    let format =
                        Format::new().set_num_format(self.dice.pick(&["General", "0.0", "#,##0"]));
                    sheet.write_with_format(row, column, number, &format).unwrap();
                    in_ods.push(format!("<table:table-cell office:value-type=\"float\" office:value=\"{number}\"><text:p>{text}</text:p></table:table-cell>"));
                } else {
                    sheet.write(row, column, text).unwrap();
                    in_ods.push(text.replace("  ", "<text:s text:c=\"2\"/>"));
                }
            }
            ods += &ods_row(in_ods.iter().map(String::as_str));
            csv += &(in_csv.join(separator) + "\r\n");
        }
        sheet.set_name("Stats").unwrap();
        let ods = format!("<d><table:table table:name=\"Stats\">{ods}</table:table></d>");
        match self.file {
            File::Xlsx => book([sheet]),
            File::Ods => Input::new("stats.ods", zipped(&[("content.xml", ods.as_bytes())])),
            File::Csv | File::German => Input::new("Stats.csv", csv),
        }
    }
}

fn shown(value: &Value<'_>) -> String {
    match value {
        Value::Nothing => "null".into(),
        Value::Number(number) => number.to_string(),
        Value::Integer(number) => number.to_string(),
        Value::Flag(flag) => flag.to_string(),
        Value::Text(text) => text.to_string(),
        Value::Date(date) => date.to_string(),
        Value::List(items) => Vec::from_iter(items.iter().map(shown)).join(" & "),
        Value::Map(entries) => {
            Vec::from_iter(entries.iter().map(|(key, it)| format!("{}:{}", shown(key), shown(it))))
                .join(" & ")
        }
    }
}

#[track_caller]
fn assert_holds(outcome: Outcome, expected: &[(String, String, String)]) -> enfilade_bake::Baked {
    let baked = baked(outcome);
    let view = baked.tables.find_view("Stats").unwrap();
    for (row, field, expected) in expected {
        let value = view.value(view.find(row).unwrap(), view.find_field(field).unwrap());
        assert_eq!(shown(&value.unwrap()), *expected, "{row}.{field}");
    }
    baked
}

#[test]
fn every_value_is_what_its_cell_holds_and_so_is_its_export() {
    for seed in 0..80 {
        println!("seed {seed}");
        let dice = &mut Dice::new(seed);
        let file = dice.pick(&[File::Xlsx, File::Ods, File::Csv, File::German]);
        let mut writer = Writer { dice, file };
        let text = |text: &str| Typed(text.into(), None);
        let rows = Vec::from_iter((0..2 + writer.dice.below(6)).map(|row| format!("r{row}")));
        let mut fields = String::from("Name,Table,Type,Unit\nanchor,Stats,number,\n");
        // One number shows a CSV file's decimal mark.
        let half = text(if file == File::German { "0,5" } else { "0.5" });
        let mut columns =
            vec![Vec::from_iter([text("Anchor")].into_iter().chain(vec![half; rows.len()]))];
        let mut expected = Vec::new();
        for field in ["alpha", "bravo", "charlie", "foxtrot", "kilo"] {
            let item = writer.dice.pick(&ITEMS);
            let declared =
                format!("{}{item}", writer.dice.pick(&["", "", "list of ", "map of integer to "]));
            let (unit, header) = if item == "number" { ("m", " (cm)") } else { ("", "") };
            fields += &format!("{field},Stats,{declared},{unit}\n");
            let mut column = vec![text(&format!("{field}{header}"))];
            for row in &rows {
                let (typed, value) = writer.cell(&declared);
                column.push(typed);
                expected.push((row.clone(), field.to_owned(), value));
            }
            columns.push(column);
        }
        columns.push(Vec::from_iter(
            ["Name"].into_iter().chain(rows.iter().map(String::as_str)).map(text),
        ));
        writer.dice.shuffle(&mut columns);
        let lines = (0..=rows.len())
            .map(|line| columns.iter().map(|column| column[line].clone()).collect());
        let mut grid: Vec<Vec<Typed>> =
            if writer.dice.one_in(3) { columns.clone() } else { lines.collect() };
        if writer.dice.one_in(3) {
            let mut title = vec![text(""); grid[0].len()];
            title[0] = text("Tuning, pass 4");
            grid.insert(0, title);
        }

        let inputs = [Input::new("Fields.csv", fields), writer.input(&grid)];
        let baked = assert_holds(with_settings("", &inputs), &expected);
        let files = export(&baked, ExportFormat::UnrealCsv).unwrap().into_iter();
        let files = Vec::from_iter(files.map(|file| Input::new(file.name, file.text)));
        assert_holds(with_settings("length_unit = \"cm\"", &files), &expected);
    }
}
