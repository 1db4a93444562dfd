//! A sheet whose rows are each an enemy and the gun that it carries.

use enfilade_bake::Outcome;

use crate::support::*;

const ARMED: &str = "sheets.Units.table = [\"archetypes\", \"weapons\"]\n";
/// The columns I to Q.
const MORE: &str =
    "|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage|Inherits|Weapon|Attacks";
const GUN: &str = "|1|300|600|30|2|8";

/// The rifleman with his gun, and more rows under him.
fn units(rows: &str) -> String {
    enemies(MORE, &format!("{GUN}\n{rows}"))
}

/// A row that has only some cells, each under its header.
fn row(name: &str, cells: &[(&str, &str)]) -> String {
    let headers = format!("{HEADER}{MORE}");
    let cell = |header| cells.iter().find(|it| it.0 == header).map_or("", |it| it.1);
    format!("{name}|{}\n", Vec::from_iter(headers.split('|').skip(1).map(cell)).join("|"))
}

fn armed(settings: &str, grid: &str, others: &[(&str, &str)]) -> Outcome {
    let all = [("Units", grid), ("Attacks", ATTACKS)].into_iter().chain(others.iter().copied());
    let workbook = book(all.map(|(name, grid)| worksheet(name, grid)));
    with_settings(&format!("{ARMED}{settings}"), &[workbook])
}

/// Each enemy with its weapon's name and damage, then the names of all weapons.
fn arms(outcome: Outcome) -> String {
    assert_eq!(problems(&outcome), [""; 0]);
    let tables = baked(outcome).tables;
    let (enemies, weapons) = (tables.archetypes(), tables.weapons());
    let carried = enemies.iter().map(|(id, it)| match it.weapon {
        Some(gun) => format!(
            "{}:{}:{}",
            enemies.name(id),
            weapons.name(gun),
            weapons.get(gun).unwrap().damage
        ),
        None => enemies.name(id).into(),
    });
    let all = Vec::from_iter(weapons.iter().map(|(id, _)| weapons.name(id)));
    format!("{} / {}", Vec::from_iter(carried).join(" "), all.join(" "))
}

#[test]
fn it_bakes_as_the_two_sheets_would() {
    let apart = sheets(&[
        ("Archetypes", &enemies("|Weapon", "|rifleman")),
        ("Weapons", &WEAPONS.replace("assault_rifle", "rifleman")),
        ("Attacks", ATTACKS),
    ]);
    let apart = baked(apart).bytes;
    let units_row =
        units("").replace("\nrifleman", "\n||m||||||deg|m/s|s\nrifleman").replace("600", "0.1");
    for grid in [units(""), transposed(&units("")), units_row] {
        let outcome = armed("", &grid, &[]);
        assert_eq!(problems(&outcome), [""; 0], "{grid}");
        assert_eq!(baked(outcome).bytes, apart, "{grid}");
    }
    let renamed = "sheets.Units.columns.Cone = \"spread\"\nsheets.Units.defaults = { damage = 8, accuracy = 0.33 }";
    let grid = units("").replace("Spread", "Cone").replace("|8", "|").replace("0.33", "");
    assert_eq!(baked(armed(renamed, &grid, &[])).bytes, apart);
}

#[test]
fn a_gun_is_inherited_with_its_enemy() {
    let rows = row("_heavy", &[("Inherits", "rifleman"), ("Damage", "20")])
        + &row("brute", &[("Inherits", "_heavy")])
        + &row("elite", &[("Inherits", "rifleman"), ("Damage", "12"), ("Weapon", "elite")]);
    let plain = [("Archetypes", "Name|Inherits\nrecruit|elite")];
    assert_eq!(
        arms(armed("", &units(&rows), &plain)),
        "brute:brute:20 elite:elite:12 recruit:elite:12 rifleman:rifleman:8 / brute elite rifleman"
    );
    let of_template = [("Archetypes", "Name|Inherits\nrecruit|_heavy")];
    assert_says(
        armed("", &units(&rows), &of_template),
        "unknown-reference Archetypes!A2",
        "\"_heavy\"",
    );
}

#[test]
fn an_enemy_with_no_bullets_has_no_gun() {
    let bites =
        [("MaxBulletsPerFireTask", "0"), ("EnemyRecognitionTime", "1"), ("Attacks", "bite")];
    let rows = row("dog", &bites)
        + &row("hound", &[("Inherits", "dog"), ("Damage", "5")])
        + &row("brawler", &[("Inherits", "rifleman"), bites[0], bites[2]]);
    let outcome = armed("", &units(&rows), &[]);
    assert_eq!(outcome.summary.skipped, ["the gun of hound, which has 0 bullets"]);
    assert_eq!(arms(outcome), "brawler dog hound rifleman:rifleman:8 / rifleman");

    let thief = rows + &row("thief", &[("Inherits", "rifleman"), ("Weapon", "dog")]);
    assert_says(
        armed("", &units(&thief), &[]),
        "unknown-reference Units!P6",
        "is the gun of \"dog\"",
    );
}

#[test]
fn a_row_that_names_a_weapon_carries_it_or_its_own_variant_of_it() {
    let parent = ("Inherits", "rifleman");
    let rows = row("marine", &[parent, ("Weapon", "marine")])
        + &row("cadet", &[("Inherits", "marine")])
        + &row("sergeant", &[("Inherits", "cadet"), ("Spread", "0.5")])
        + &row("twin", &[parent, ("Weapon", "rifleman")])
        + &row("guard", &[parent, ("Weapon", "marine"), ("Spread", "2")])
        + &row("looter", &[parent, ("Weapon", "none")]);
    let weapons = WEAPONS.replace("assault_rifle", "marine").replace("|8", "|9");
    assert_eq!(
        arms(armed("", &units(&rows), &[("Weapons", &weapons)])),
        "cadet:marine:9 guard:guard:9 looter marine:marine:9 rifleman:rifleman:8 sergeant:sergeant:9 \
         twin:rifleman:8 / guard marine rifleman sergeant"
    );
}

#[test]
fn own_fields_go_to_each_table_that_declares_them() {
    let fields = "Name|Table|Type\nhealth|Archetypes|integer\nweight|Weapons|number\n\
                  price|Archetypes|integer\nprice|Weapons|integer";
    let grid = enemies(&format!("{MORE}|Health|Weight|Price"), &format!("{GUN}||||100|3.5|40"));
    let mut json = Vec::new();
    enfilade_export::dump(&baked(armed("", &grid, &[("Fields", fields)])).tables, &mut json)
        .unwrap();
    let json: serde_json::Value = serde_json::from_slice(&json).unwrap();
    assert_eq!(
        ["archetypes", "weapons"].map(|table| json[table]["rifleman"]["custom"].clone()),
        [
            serde_json::json!({"health": 100, "price": 40}),
            serde_json::json!({"weight": 3.5, "price": 40})
        ]
    );
}

#[test]
fn one_mistake_is_one_problem() {
    let parent = ("Inherits", "rifleman");
    let sound = units(&(row("elite", &[parent]) + &row("boss", &[("Inherits", "elite")])));
    let with = |cells: &[(&str, &str)]| {
        units(&(row("elite", cells) + &row("boss", &[("Inherits", "elite")])))
    };
    for (grid, problem, words) in [
        (sound.replace("|300|", "|fast|"), "invalid-value Units!J2", "rifleman's muzzle_velocity"),
        (sound.replace("|30|", "||"), "missing-value Units!L2", "magazine_size is blank"),
        (sound.replace("|9|", "|nine|"), "invalid-value Units!B2", "not a number"),
        (sound.replace(GUN, "||||||"), "missing-value Units!P2", "all the cells of its gun"),
        (sound.replace("Spread", "Spred"), "misspelled-column Units!I1", "spread"),
        (sound.replace("Damage", "#Damage"), "missing-column", "no column for damage"),
        (sound.replace("Attacks", "Colour"), "unknown-column Units!Q1", "Archetypes or Weapons"),
        (sound.replace("boss|", "elite|"), "duplicate-name Units!A4", "same name"),
        (sound.replace("boss|", "|"), "missing-name Units!A4", "blank"),
        (with(&[("Inherits", "riflman")]), "unknown-reference Units!O3", "did you mean rifleman?"),
        (with(&[("Inherits", "boss")]), "inheritance-cycle Units!O3", "through boss"),
        (with(&[parent, ("Weapon", "ak"), ("Damage", "3")]), "unknown-reference Units!P3", "ak"),
        (
            with(&[parent, ("Weapon", "none"), ("Damage", "3")]),
            "conflicting-values Units!P3",
            "none",
        ),
    ] {
        assert_says(armed("", &grid, &[]), problem, words);
    }
    let unknown = armed("sheets.Units.defaults.pelets = 2", &sound, &[]);
    assert_says(unknown, "invalid-settings line 2", "did you mean pellets?");
    let other_pair = with_settings(&ARMED.replace("weapons", "attacks"), &[]);
    assert_says(other_pair, "invalid-settings line 1", "one table");
}
