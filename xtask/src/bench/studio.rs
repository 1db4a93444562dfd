//! A studio's project: 300 archetypes, 100 weapons, 100 encounters, and 20 tables of its own with 500
//! rows each, which refer to each other.

use enfilade_runtime::Random;

use super::sheets::TextSheet;

const OWN_TABLES: u32 = 20;

/// Its sheets, with `scale` times as many rows.
pub(super) fn sheets(scale: u32) -> Vec<TextSheet> {
    let (enemies, guns, own_rows) = (300 * scale, 100 * scale, 500 * scale);
    let (mut random, mut sheets) = (Random::new(1), Vec::new());
    let mut add = |name: &str, header: &str, rows: u32, row: &dyn Fn(u32, [u32; 6]) -> String| {
        let mut draws = || [(); 6].map(|()| (random.fraction() * own_rows as f32) as u32);
        sheets.push(TextSheet::new(name, header, (0..rows).map(|at| row(at, draws()))));
    };

    let header = "Name,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
                  EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,Health";
    add("Archetypes", header, enemies, &|at, [a, b, c, d, e, _]| {
        let (gun, bullets, range, accuracy) = (a % guns, 1 + b % 20, 20 + c % 60, 10 + d % 90);
        format!("enemy_{at},gun_{gun},{bullets},{range},2,0.75,0.{accuracy},0.5,0.075,{}", 50 + e)
    });
    let header = "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage";
    add("Weapons", header, guns, &|at, [a, b, c, ..]| {
        format!("gun_{at},1.{},{},{},30,2,8", a % 10, 200 + b % 500, 100 + c % 500)
    });
    add("Encounters", "Name,Enemies", 100 * scale, &|at, [_, b, ..]| {
        format!("fight_{at},enemy_{}:{}", 3 * at, 1 + b % 5)
    });

    let mut fields = vec!["health,Archetypes,integer,,,".to_owned()];
    for table in 0..OWN_TABLES {
        let next = (table + 1) % OWN_TABLES;
        let declared = [
            ("price", "number,,,".into()),
            ("weight", "number,,,".into()),
            ("level", "integer,,,".into()),
            ("stock", "integer,,,yes".into()),
            ("rare", "yes/no,,,".into()),
            ("label", "text,,,".into()),
            ("slot", "choice,,head|hand|foot,".into()),
            ("upgrade", format!("reference,Goods{next},,")),
            ("sellers", "references,Archetypes,,".into()),
        ];
        fields.extend(declared.map(|(name, rest)| format!("{name},Goods{table},{rest}")));
        let header = "Name,Price,Weight,Level,Stock,Rare,Label,Slot,Upgrade,Sellers";
        add(&format!("Goods{table}"), header, own_rows, &|at, [a, b, c, d, e, f]| {
            let stock = if d % 2 == 0 { d.to_string() } else { String::new() };
            let (rare, slot) = (c % 9 == 0, ["head", "hand", "foot"][c as usize % 3]);
            let sellers = format!("enemy_{}|enemy_{}", f % 150, 150 + a % 150);
            let label = format!("Item {at} of shelf {table}");
            format!(
                "item_{at},{a}.{},{b}.5,{c},{stock},{rare},{label},{slot},item_{e},{sellers}",
                f % 100
            )
        });
    }
    sheets.push(TextSheet::new("Fields", "Name,Table,Type,Refers to,Choices,Optional", fields));
    sheets
}

#[test]
fn it_bakes_alike_and_without_a_problem_in_each_format() {
    let scratch = tempfile::tempdir().unwrap();
    let [first, others @ ..] = super::sheets::Format::ALL.map(|format| {
        let path = format.write(&sheets(1), &scratch.path().join("studio")).unwrap();
        let inputs = enfilade_bake::files::Project::open(&[path]).unwrap().read().unwrap();
        let outcome = enfilade_bake::bake(&inputs, &Default::default());
        assert!(outcome.diagnostics.is_empty(), "{:#?}", outcome.diagnostics);
        outcome.baked.unwrap()
    });
    assert_eq!(first.tables.own("goods19").unwrap().len(), 500);
    assert!(others.iter().all(|other| other.bytes == first.bytes));
}
