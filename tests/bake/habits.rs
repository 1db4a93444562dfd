//! Any valid tables, written with a random mix of designers' habits, bake to the same bytes.

use enfilade_bake::schema::header_of;
use enfilade_bake::{Input, Table, bake};
use enfilade_runtime::tables::{Field, Kind, TableKind, Value};
use rust_xlsxwriter::{Format, Worksheet};

use crate::model::{self, Dice, Row};
use crate::support::{any_values, baked, book};

#[derive(Clone, Default)]
enum Cell {
    #[default]
    Blank,
    Text(String),
    /// A number, and its number format.
    Number(f64, String),
}

fn text(text: impl Into<String>) -> Cell {
    Cell::Text(text.into())
}

/// Units that a field may be written in, and how many of each make one of its own.
fn units(field: &Field<'static>) -> Vec<(&'static str, f64)> {
    let others: &[_] = match field.unit {
        "m" => &[("cm", 100.0), ("uu", 100.0), ("ft", 1.0 / 0.3048)],
        "s" => &[("ms", 1000.0), ("sec", 1.0)],
        "ratio" => &[("%", 100.0), ("x", 1.0)],
        "deg" => &[("°", 1.0), ("mrad", 1000f64.to_radians())],
        "m/s" => &[("km/h", 3.6), ("cm/s", 100.0)],
        "rpm" => &[("/s", 1.0 / 60.0)],
        _ => &[],
    };
    [&[(field.unit, 1.0)], others].concat()
}

/// One sheet's habits.
struct Writer<'a> {
    dice: &'a mut Dice,
    is_csv: bool,
    decimal_comma: bool,
    has_units_row: bool,
}

impl Writer<'_> {
    fn spell(&mut self, name: &str) -> String {
        match self.dice.below(4) {
            0 => name.into(),
            1 => header_of(name),
            2 => name.replace('_', " ").to_uppercase(),
            _ => format!(" {} ", name.replace('_', "-")),
        }
    }

    fn digits(&self, number: f64) -> String {
        // Three decimals after a separator would be rightly refused as perhaps thousands.
        let digits = number.to_string();
        let digits = if digits.split('.').nth(1).is_some_and(|it| it.len() == 3) {
            digits + "0"
        } else {
            digits
        };
        if self.decimal_comma { digits.replace('.', ",") } else { digits }
    }

    /// A field's header, its cell in the row of units, and its values.
    fn column(&mut self, field: &Field<'static>, values: Vec<&Value<'_>>) -> Vec<Cell> {
        let (unit, scale) = self.dice.pick(&units(field));
        let name = self.spell(field.name);
        let mut cells = match (unit, self.has_units_row, self.dice.one_in(2)) {
            ("", ..) => vec![text(name), text("-")],
            (_, true, _) => vec![text(name), text(unit)],
            (_, _, true) => vec![text(format!("{name} ({unit})")), Cell::Blank],
            _ => vec![text(format!("{name}[{unit}]")), Cell::Blank],
        };
        cells.truncate(1 + usize::from(self.has_units_row));
        for value in values {
            let (own, own_scale) = self.dice.pick(&units(field));
            let typed = model::typed(value, field);
            let is_default = enfilade_bake::words::default(field)
                .is_some_and(|it| it.split(' ').next() == Some(&typed));
            cells.push(
                match (
                    typed.parse::<f64>().ok().filter(|_| field.kind == Kind::NUMBER),
                    self.dice.below(5),
                ) {
                    (_, 0) if is_default => Cell::Blank,
                    (Some(number), 1) => text(format!("{} {own}", self.digits(number * own_scale))),
                    (Some(number), 2) if !self.is_csv && !own.is_empty() => {
                        Cell::Number(number * own_scale, format!("0.0 \"{own}\""))
                    }
                    (Some(number), 3) if !self.is_csv && field.unit == "ratio" => {
                        Cell::Number(number, "0%".into())
                    }
                    // Under (%), a plain 0.5 is rightly refused as perhaps 50%.
                    (Some(number), _) if unit == "%" && number < 0.01 => {
                        text(format!("{} x", self.digits(number)))
                    }
                    (Some(number), _) => Cell::Number(number * scale, "General".into()),
                    (None, 1) if field.kind.is_reference() => text(typed.to_uppercase()),
                    (None, 2) if field.kind == Kind::FLAG => {
                        text(if typed == "true" { "x" } else { "No" })
                    }
                    (None, _) => text(typed),
                },
            );
        }
        cells
    }

    fn grid(&mut self, kind: TableKind, rows: &[Row]) -> Vec<Vec<Cell>> {
        let heading = 1 + usize::from(self.has_units_row);
        let labelled = |header: &str, cell: &dyn Fn(&Row) -> Cell| {
            Vec::from_iter(
                [text(header), Cell::Blank].into_iter().take(heading).chain(rows.iter().map(cell)),
            )
        };
        let mut columns =
            vec![labelled(self.dice.pick(&["Name", "ID", "RowName"]), &|row| text(row.name))];
        for (at, field) in kind.fields().iter().enumerate() {
            columns.push(self.column(field, rows.iter().map(|row| &row.values[at]).collect()));
        }
        columns.push(labelled(self.dice.pick(&["Notes", "# dps", "Icon"]), &|_| text("#DIV/0!")));
        self.dice.shuffle(&mut columns);
        let key = columns.iter().position(
            |it| matches!(&it[0], Cell::Text(text) if ["Name", "ID", "RowName"].contains(&&**text)),
        );

        let mut lines = transpose(&columns);
        self.dice.shuffle(&mut lines[heading..]);
        for _ in 0..self.dice.below(4) {
            let mut line = vec![Cell::Blank; columns.len()];
            match self.dice.below(4) {
                0 => line.clone_from(&lines[0]),
                1 if !matches!(kind, TableKind::Difficulties | TableKind::Modifiers) => {
                    line[key.unwrap()] = text("Section")
                }
                2 => line = vec![text("#off"); columns.len()],
                _ => {}
            }
            lines.insert(heading + self.dice.below(lines.len() - heading + 1), line);
        }
        if self.dice.one_in(3) {
            lines = transpose(&lines);
        }
        let indent = vec![Cell::Blank; self.dice.below(3)];
        let title = [vec![text("Tuning, pass 4")], Vec::new()].into_iter().take(self.dice.below(3));
        title.chain(lines.into_iter().map(|line| [indent.clone(), line].concat())).collect()
    }

    fn csv(&mut self, grid: &[Vec<Cell>]) -> Vec<u8> {
        let (separator, ending) =
            (self.dice.pick(&[",", ";", "\t"]), self.dice.pick(&["\n", "\r\n"]));
        let cell = |cell: &Cell| {
            let text = match cell {
                Cell::Blank => String::new(),
                Cell::Text(text) => text.clone(),
                Cell::Number(number, _) => self.digits(*number),
            };
            if text.contains(separator) { format!("\"{text}\"") } else { text }
        };
        let csv = String::from_iter(
            grid.iter().map(|line| Vec::from_iter(line.iter().map(cell)).join(separator) + ending),
        );
        match self.dice.below(3) {
            0 => csv.into_bytes(),
            1 => format!("\u{feff}{csv}").into_bytes(),
            _ => format!("\u{feff}{csv}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        }
    }
}

fn transpose(lines: &[Vec<Cell>]) -> Vec<Vec<Cell>> {
    (0..lines[0].len()).map(|at| lines.iter().map(|line| line[at].clone()).collect()).collect()
}

fn worksheet(name: &str, grid: &[Vec<Cell>]) -> Worksheet {
    let mut sheet = Worksheet::new();
    sheet.set_name(name).unwrap();
    for (row, line) in (0..).zip(grid) {
        for (column, cell) in (0..).zip(line) {
            match cell {
                Cell::Blank => continue,
                Cell::Text(text) => sheet.write(row, column, text),
                Cell::Number(number, format) => sheet.write_with_format(
                    row,
                    column,
                    *number,
                    &Format::new().set_num_format(format),
                ),
            }
            .unwrap();
        }
    }
    sheet
}

#[test]
fn habits_change_no_byte() {
    for seed in 0..120 {
        let dice = &mut Dice::new(seed);
        let tables = model::tables(dice);
        let (mut inputs, mut sheets) = (Vec::new(), Vec::new());
        for (&kind, rows) in TableKind::ALL.iter().zip(&tables) {
            let name = if dice.one_in(2) || kind == TableKind::Modifiers {
                Table::from(kind).title().into()
            } else {
                format!("Sheet{}", kind as usize)
            };
            let (is_csv, decimal_comma, has_units_row) =
                (dice.one_in(2), dice.one_in(3), dice.one_in(3));
            let mut writer = Writer { dice, is_csv, decimal_comma, has_units_row };
            let grid = writer.grid(kind, rows);
            if is_csv {
                inputs.push(Input::new(format!("{name}.csv"), writer.csv(&grid)));
            } else {
                sheets.push(worksheet(&name, &grid));
            }
        }
        inputs.push(book(sheets));
        println!("seed {seed}");
        let [messy, tidy] =
            [inputs, model::tidy(&tables)].map(|it| baked(bake(&it, &any_values())).bytes);
        assert!(messy == tidy);
    }
}
