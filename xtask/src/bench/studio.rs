//! A studio's project: 300 archetypes, 100 weapons, 100 encounters, and 20 tables of its own with 500
//! rows each, which refer to each other.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use enfilade_runtime::Random;

use crate::Result;

const OWN_TABLES: u32 = 20;
const OWN_ROWS: u32 = 500;

/// Writes it as a folder of CSV files.
pub(super) fn write(folder: &Path) -> Result {
    fs::create_dir_all(folder)?;
    let mut random = Random::new(1);
    let mut below = |count: u32| (random.fraction() * count as f32) as u32;
    let mut sheet = |name: &str, header: &str, rows: u32, row: &dyn Fn(u32, [u32; 6]) -> String| {
        let rows = (0..rows).map(|at| row(at, [(); 6].map(|()| below(OWN_ROWS))) + "\n");
        fs::write(
            folder.join(format!("{name}.csv")),
            format!("{header}\n{}", String::from_iter(rows)),
        )
    };

    let header = "Name,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
                  EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Health";
    sheet("archetypes", header, 300, &|at, [a, b, c, d, e, _]| {
        let (gun, bullets, range, accuracy) = (a % 100, 1 + b % 20, 20 + c % 60, 10 + d % 90);
        format!("enemy_{at},gun_{gun},{bullets},{range},2,0.75,0.{accuracy},0.5,0.075,{}", 50 + e)
    })?;
    let header = "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage";
    sheet("weapons", header, 100, &|at, [a, b, c, ..]| {
        format!("gun_{at},1.{},{},{},30,2,8", a % 10, 200 + b, 100 + c)
    })?;
    sheet("encounters", "Name,Enemies", 100, &|at, [a, b, ..]| {
        format!("fight_{at},enemy_{}:{}", a % 300, 1 + b % 5)
    })?;

    let mut fields =
        String::from("Name,Table,Type,Refers to,Choices,Optional\nhealth,Archetypes,integer,,,\n");
    for table in 0..OWN_TABLES {
        let next = (table + 1) % OWN_TABLES;
        for (name, kind, rest) in [
            ("price", "number", ",,".into()),
            ("weight", "number", ",,".into()),
            ("level", "integer", ",,".into()),
            ("stock", "integer", ",,yes".into()),
            ("rare", "yes/no", ",,".into()),
            ("label", "text", ",,".into()),
            ("slot", "choice", ",head|hand|foot,".into()),
            ("upgrade", "reference", format!("Goods{next},,")),
            ("sellers", "references", "Archetypes,,".into()),
        ] {
            writeln!(fields, "{name},Goods{table},{kind},{rest}")?;
        }
        let header = "Name,Price,Weight,Level,Stock,Rare,Label,Slot,Upgrade,Sellers";
        sheet(&format!("Goods{table}"), header, OWN_ROWS, &|at, [a, b, c, d, e, f]| {
            let stock = if d % 2 == 0 { d.to_string() } else { String::new() };
            let (rare, slot) = (c % 9 == 0, ["head", "hand", "foot"][c as usize % 3]);
            let sellers = format!("enemy_{}|enemy_{}", f % 150, 150 + a % 150);
            format!(
                "item_{at},{a}.{},{b}.5,{c},{stock},{rare},Item {at} of shelf {table},{slot},item_{e},{sellers}",
                f % 100
            )
        })?;
    }
    Ok(fs::write(folder.join("fields.csv"), fields)?)
}

#[test]
fn it_bakes_without_a_problem() {
    let scratch = tempfile::tempdir().unwrap();
    write(scratch.path()).unwrap();
    let inputs =
        enfilade_bake::files::Project::open(&[scratch.path().into()]).unwrap().read().unwrap();
    let outcome = enfilade_bake::bake(&inputs, &Default::default());
    assert!(outcome.diagnostics.is_empty(), "{:#?}", outcome.diagnostics);
    assert_eq!(outcome.baked.unwrap().tables.own("goods19").unwrap().len(), 500);
}
