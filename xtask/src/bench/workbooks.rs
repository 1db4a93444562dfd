//! Large workbooks of 14 columns to bake.

use enfilade_runtime::Random;
use rust_xlsxwriter::{Workbook, XlsxError};

const WEAPONS: usize = 20;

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

pub(super) fn workbook(rows: u32) -> Result<Vec<u8>, XlsxError> {
    let (mut workbook, mut random) = (Workbook::new(), Random::new(1));
    let sheet = workbook.add_worksheet().set_name("Archetypes")?;
    sheet.write_row(0, 0, ["Name", "Weapon"])?.write_row(0, 2, NUMBERS.map(|it| it.0))?;
    for row in 1..=rows {
        // Stepping by a prime leaves the names out of order.
        sheet.write(row, 0, format!("enemy_{:06}", row * 7919 % rows))?;
        sheet.write(row, 1, format!("gun_{}", row as usize % WEAPONS))?;
        for (column, (_, low, high, decimals)) in (2..).zip(NUMBERS) {
            let scale = 10f64.powi(decimals);
            let number =
                (f64::from(low + (high - low) * random.fraction()) * scale).round() / scale;
            sheet.write(row, column, number)?;
        }
    }

    let sheet = workbook.add_worksheet().set_name("Weapons")?;
    let headers =
        ["Name", "Spread", "MuzzleVelocity", "FireRate", "MagazineSize", "ReloadTime", "Damage"];
    sheet.write_row(0, 0, headers)?;
    for (row, gun) in (1..).zip(0..WEAPONS) {
        sheet.write(row, 0, format!("gun_{gun}"))?.write_row(row, 1, [1, 300, 600, 30, 2, 8])?;
    }
    workbook.save_to_buffer()
}
