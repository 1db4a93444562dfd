//! Attacks that fire a weapon or have a fuse, and the shape of a weapon's spread.

use enfilade_bake::Outcome;
use enfilade_runtime::SpreadShape;

use crate::support::*;

const NONE: [&str; 0] = [];

fn project(archetypes: &str, headers: &str, cells: &str) -> Outcome {
    let attacks = format!(
        "Name|TicketPool|MaxDistance|Duration|Cooldown|{headers}\nvolley|fire|9|1|1|{cells}"
    );
    sheets(&[("Archetypes", archetypes), ("Weapons", WEAPONS), ("Attacks", &attacks)])
}

fn attack(headers: &str, cells: &str) -> Outcome {
    project(&enemies("|Attacks", "|volley"), headers, cells)
}

/// A turret with no gun of its own, whose attack fires one.
fn turret(headers: &str, cells: &str) -> Outcome {
    let grid = format!("{HEADER}|Attacks{headers}\nturret|0|||1|{cells}");
    project(&grid, "Weapon", "assault_rifle")
}

#[test]
fn an_attack_fires_or_is_thrown() {
    let fires = attack("Weapon|Bullets", "assault rifle|30");
    assert_eq!(problems(&fires), NONE);
    let tables = baked(fires).tables;
    let volley = tables.attacks().by_name("volley").unwrap();
    assert_eq!((volley.weapon, volley.bullets), (tables.weapons().find("assault_rifle"), 30));
    let thrown = attack("Fuse|Damage", "2500 ms|40");
    assert_eq!(problems(&thrown), NONE);
    assert_eq!(baked(thrown).tables.attacks().by_name("volley").unwrap().fuse, 2.5);
}

#[test]
fn a_cell_of_the_other_kind_of_attack_is_an_error() {
    assert_says(attack("Bullets", "3"), "conflicting-values Attacks!F2", "has no weapon");
    for header in ["Damage", "BlastRadius (m)", "Fuse"] {
        let outcome = attack(&format!("Weapon|{header}"), "assault_rifle|3");
        assert_says(outcome, "conflicting-values Attacks!G2", "fires assault_rifle");
    }
    assert_eq!(problems(&attack("Weapon|Damage|Fuse", "assault_rifle|0|0")), NONE);
    assert_eq!(problems(&attack("Weapon|Bullets", "rifel|3")), ["unknown-reference Attacks!F2"]);
    let heir = attack("Damage|Inherits|Weapon", "5\nburst||||||volley|assault_rifle");
    assert_says(heir, "conflicting-values Attacks!F2", "type 0 in the row of burst");
}

#[test]
fn a_burst_that_is_longer_than_its_magazine_is_warned_of() {
    let outcome = attack("Weapon|Bullets", "assault_rifle|31");
    assert_says(outcome, "burst-exceeds-magazine Attacks!G2", "holds 30");
}

#[test]
fn an_enemy_without_a_gun_needs_aim_for_the_weapon_of_an_attack() {
    let missing = ["F2", "G2", "H2"].map(|cell| format!("missing-value Archetypes!{cell}"));
    assert_eq!(problems(&turret("", "|||volley")), missing);
    assert_says(turret("", "0.5|1||volley"), "missing-value Archetypes!H2", "weapon of volley");
    let outcome = turret("|WarningShots|AimSettleTime", "0.5|0.8|0.1|volley|2|3");
    assert_eq!(problems(&outcome), NONE);
    let tables = baked(outcome).tables;
    let row = tables.archetypes().by_name("turret").unwrap();
    let aim = [row.accuracy, row.muzzle_velocity_multiplier, row.aim_tracking_lag];
    assert_eq!((aim, row.warning_shots), ([0.5, 0.8, 0.1].map(Some), 2));
}

#[test]
fn advice_counts_the_weapons_of_attacks() {
    assert_says(turret("|BurstWindup", "0.5|1|0.1|volley|1"), "no-effect Archetypes!J2", "no gun");
    assert_eq!(problems(&turret("", "0.5|1|0.75|volley")), ["long-tracking-lag Archetypes!H2"]);

    let with = |second: &str| {
        let attacks = "Name|TicketPool|MaxDistance|Duration|Cooldown|Weapon\nvolley|heavy|9|1|1|";
        problems(&sheets(&[
            ("Archetypes", &enemies("|Weapon|Attacks", "|laser|volley")),
            ("Weapons", &format!("{WEAPONS}\nlaser|0|300|600|30|2|8")),
            ("Attacks", &format!("{attacks}{second}")),
            ("Tickets", "Name|Tickets|MercyDamage\nheavy|1|40"),
        ]))
    };
    assert_eq!(with("assault_rifle"), NONE);
    assert_eq!(with("laser"), ["accuracy-has-no-effect Archetypes!F2"]);
    assert_eq!(with(""), ["accuracy-has-no-effect Archetypes!F2", "no-effect Tickets!C2"]);
}

#[test]
fn a_spread_has_a_shape_in_either_spelling() {
    let shaped = |text: &str| {
        let weapons = WEAPONS.replace('\n', "|SpreadShape|VerticalSpread\n") + "|" + text + "|25%";
        sheets(&[("Archetypes", &enemies("", "")), ("Weapons", &weapons)])
    };
    for (text, shape) in [
        ("", SpreadShape::Even),
        ("EVEN", SpreadShape::Even),
        ("centred", SpreadShape::Centred),
        ("Centered", SpreadShape::Centred),
    ] {
        let tables = baked(shaped(text)).tables;
        let rifle = tables.weapons().by_name("assault_rifle").unwrap();
        assert_eq!((rifle.spread_shape, rifle.vertical_spread), (shape, 0.25), "{text}");
    }
    assert_says(shaped("centre"), "invalid-value Weapons!H2", "did you mean centred?");
}

#[test]
fn the_teams_own_fields_of_these_names_win() {
    let fields = "Name|Table|Type\nmodifiers|Archetypes|text\nspread_shape|Weapons|text\n\
                  weapon|Attacks|text\nbullets|Attacks|integer\nfuse|Attacks|text";
    let attacks = ATTACKS.replace('\n', "|Damage|Weapon|Bullets|Fuse\n") + "|5|teeth|0|short";
    let outcome = sheets(&[
        ("Archetypes", &enemies("|Modifiers|Attacks", "|+5% speed|bite")),
        ("Weapons", &(WEAPONS.replace('\n', "|SpreadShape\n") + "|oval")),
        ("Attacks", &attacks),
        ("Fields", fields),
    ]);
    assert_eq!(problems(&outcome), NONE);
    let dump = crate::adopting::as_json(outcome);
    let (rifleman, bite) = (&dump["archetypes"]["rifleman"], &dump["attacks"]["bite"]);
    assert_eq!(rifleman["custom"]["modifiers"], "+5% speed");
    assert_eq!(dump["weapons"]["assault_rifle"]["custom"]["spread_shape"], "oval");
    assert_eq!(
        bite["custom"],
        serde_json::json!({"weapon": "teeth", "bullets": 0, "fuse": "short"})
    );
    assert!(bite["weapon"].is_null() && bite["bullets"] == 1 && bite["fuse"] == 0);
}
