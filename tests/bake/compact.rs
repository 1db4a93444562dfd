//! Each column is stored in few bits, and gives back exactly what was typed.

use enfilade_bake::{Baked, Input, Options, bake};

use crate::model::Dice;
use crate::support::baked;

/// An own table of numbered rows, with a field of a type and these cells.
fn column(field_type: &str, cells: &[String]) -> Baked {
    let fields =
        format!("Name,Table,Type,Optional\nmark,Loot,integer,\nworth,Loot,{field_type},yes");
    let rows = String::from_iter(cells.iter().map(|cell| format!("\n1,\"{cell}\"")));
    let files =
        [Input::new("fields.csv", fields), Input::new("loot.csv", format!("Mark,Worth{rows}"))];
    baked(bake(&files, &Options::default()))
}

#[test]
fn numbers_of_any_size_and_precision_read_back() {
    for seed in 0..60 {
        let mut dice = Dice::new(seed);
        let (length, places) = (1 + dice.below(15), dice.below(30));
        let mut digits = |length: usize| {
            let sign = if dice.one_in(4) { "-" } else { "" };
            let digits = (0..length).map(|_| (1 + dice.below(9)).to_string());
            sign.to_owned() + &String::from_iter(digits)
        };
        let numbers = Vec::from_iter((0..20).map(|_| format!("{}e-{places}", digits(length))));
        let integers = Vec::from_iter((0..20).map(|_| digits(length + 3)));

        let tables = column("number", &numbers).tables;
        let loot = tables.own("loot").unwrap();
        for ((row, _), typed) in loot.iter().zip(&numbers) {
            assert_eq!(loot.custom(row, loot.key::<f64>("worth").unwrap()), typed.parse().ok());
        }
        let tables = column("integer", &integers).tables;
        let loot = tables.own("loot").unwrap();
        for ((row, _), typed) in loot.iter().zip(&integers) {
            assert_eq!(loot.custom(row, loot.key::<i64>("worth").unwrap()), typed.parse().ok());
        }
    }
}

/// The bits that each of 800 more rows takes, apart from its name.
fn bits_a_row(field_type: &str, cells: &[&str]) -> usize {
    let size = |rows: usize| {
        let cells = Vec::from_iter(cells.iter().cycle().take(rows).map(|&cell| cell.to_owned()));
        let names: usize = (1..=rows).map(|row| 1 + row.to_string().len()).sum();
        column(field_type, &cells).bytes.len() - names
    };
    (size(808) - size(8)).div_ceil(100)
}

#[test]
fn a_column_takes_the_bits_that_its_range_needs() {
    for field_type in ["number", "integer", "text", "date", "list of text", "map of text to date"] {
        assert_eq!(bits_a_row(field_type, &[""]), 0, "{field_type}");
    }
    assert_eq!(bits_a_row("number", &["199999.99"]), 0);
    assert_eq!(bits_a_row("number", &["199999.99", ""]), 1);
    assert_eq!(bits_a_row("yes/no", &["yes", "no"]), 1);
    assert_eq!(bits_a_row("number", &["0.05", "1"]), 7);
    assert_eq!(bits_a_row("integer", &["5000000000", "5000000003"]), 2);
    assert_eq!(bits_a_row("list of text", &["a, b", "c", "d, e"]), 2);
}
