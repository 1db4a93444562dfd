//! Large workbooks of 14 columns to bake.

use enfilade_runtime::Random;
use rust_xlsxwriter::{Format, Formula, Workbook, Worksheet, XlsxError};

const WEAPONS: usize = 20;
const OWN: &str = "Spawns";

/// Each numeric column, with the range that its values are drawn from and their decimals.
const NUMBERS: [(&str, f32, f32, i32); 12] = [
    ("MaxBulletsPerFireTask", 1.0, 30.0, 0),
    ("MaxFireDistance", 10.0, 120.0, 1),
    ("MinFireDistance", 0.0, 9.0, 1),
    ("MinTimeBetweenBursts", 0.5, 6.0, 2),
    ("EnemyRecognitionTime", 0.1, 2.0, 2),
    ("Accuracy", 0.05, 1.0, 2),
    ("MuzzleVelocityMultiplier", 0.2, 1.5, 2),
    ("AimTrackingLag", 0.0, 0.4, 3),
    ("AimLead", 0.0, 1.0, 2),
    ("SightGrace", 0.0, 1.0, 2),
    ("MaxBulletSpread", 0.0, 1.0, 2),
    ("TicketPriority", 0.5, 3.0, 1),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Style {
    Clean,
    /// Every number is a formula with a number format, and some cells are merged.
    Fancy,
    /// Every row inherits from a misspelled name, each another: the worst case for suggestions.
    Wrong,
    /// The rows are those of a table that Fields declares.
    Own,
}

pub(super) fn workbook(rows: u32, style: Style) -> Result<Vec<u8>, XlsxError> {
    unsaved(rows, style)?.save_to_buffer()
}

pub(super) fn unsaved(rows: u32, style: Style) -> Result<Workbook, XlsxError> {
    let (mut workbook, mut random) = (Workbook::new(), Random::new(1));
    let title = if style == Style::Own { OWN } else { "Archetypes" };
    let sheet = workbook.add_worksheet().set_name(title)?;
    sheet
        .write_row(0, 0, ["Name", if style == Style::Wrong { "Inherits" } else { "Weapon" }])?
        .write_row(0, 2, NUMBERS.map(|it| it.0))?;
    let format = |header: &str| {
        Format::new().set_num_format(if header.ends_with("Distance") {
            "0.0 \"m\""
        } else {
            "0.00"
        })
    };
    let formats = NUMBERS.map(|it| format(it.0));
    if style == Style::Fancy {
        sheet.merge_range(0, 15, 0, 16, "# scratch", &Format::new())?;
    }
    for row in 1..=rows {
        // Stepping by a prime leaves the names out of order.
        sheet.write(row, 0, format!("enemy_{:06}", row * 7919 % rows))?;
        let reference = if style == Style::Wrong {
            format!("enmy_{row:06}")
        } else {
            format!("gun_{}", row as usize % WEAPONS)
        };
        sheet.write(row, 1, reference)?;
        for (column, (_, low, high, decimals)) in (2..).zip(NUMBERS) {
            let scale = 10f64.powi(decimals);
            let number =
                (f64::from(low + (high - low) * random.fraction()) * scale).round() / scale;
            if style == Style::Fancy {
                // A saved 0 from a script would rightly be taken for a placeholder.
                let number = number.max(scale.recip());
                let formula = Formula::new(format!("={number}*1")).set_result(number.to_string());
                sheet.write_with_format(row, column, formula, &formats[usize::from(column) - 2])?;
            } else {
                sheet.write(row, column, number)?;
            }
        }
    }

    let sheet = workbook.add_worksheet().set_name("Weapons")?;
    let headers =
        ["Name", "Spread", "MuzzleVelocity", "FireRate", "MagazineSize", "ReloadTime", "Damage"];
    sheet.write_row(0, 0, headers)?;
    for (row, gun) in (1..).zip(0..WEAPONS) {
        sheet.write(row, 0, format!("gun_{gun}"))?.write_row(row, 1, [1, 300, 600, 30, 2, 8])?;
    }
    if style == Style::Own {
        workbook.push_worksheet(declarations()?);
    }
    Ok(workbook)
}

fn declarations() -> Result<Worksheet, XlsxError> {
    let mut sheet = Worksheet::new();
    sheet.set_name("Fields")?;
    sheet.write_row(0, 0, ["Name", "Table", "Type", "Refers to", "Min", "Max"])?;
    sheet.write_row(1, 0, ["Weapon", OWN, "reference", "Weapons"])?;
    for (row, (name, low, high, decimals)) in (2..).zip(NUMBERS) {
        sheet.write_row(row, 0, [name, OWN, if decimals == 0 { "integer" } else { "number" }])?;
        sheet.write_row(row, 4, [low.floor(), high.ceil()])?;
    }
    Ok(sheet)
}

#[test]
fn the_own_table_bakes_whole_and_without_a_problem() {
    let input = enfilade_bake::Input::new("own.xlsx", workbook(100, Style::Own).unwrap());
    let outcome = enfilade_bake::bake(&[input], &Default::default());
    assert!(outcome.diagnostics.is_empty(), "{:#?}", outcome.diagnostics);
    let tables = outcome.baked.unwrap().tables;
    let view = tables.find_view(OWN).unwrap();
    assert_eq!((view.names().len(), view.fields().count()), (100, 13));
}
