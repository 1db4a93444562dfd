//! `inherits` and templates.

use enfilade_bake::Input;

use crate::support::*;

fn family(variants: &str) -> enfilade_bake::Outcome {
    sheets(&[
        ("Bosses", &format!("Name|Inherits|Accuracy|Weapon|MaxFireDistance\n{variants}")),
        ("Archetypes", &enemies("|Weapon|MinFireDistance", "|assault_rifle|5")),
        ("Weapons", WEAPONS),
    ])
}

#[test]
fn blanks_come_from_the_nearest_ancestor() {
    let tables = baked(family("elite|Veteran|-|none\nveteran|_keen\n_keen|rifleman|0.5")).tables;
    let [elite, veteran] =
        ["elite", "veteran"].map(|name| tables.archetypes().by_name(name).unwrap());
    assert_eq!(
        (elite.accuracy, elite.max_fire_distance, elite.weapon),
        (Some(0.5), Some(20.0), None)
    );
    assert_eq!(veteran.weapon, tables.weapons().find("assault_rifle"));
    assert_eq!(tables.archetypes().len(), 3);
}

#[test]
fn a_problem_is_reported_once_where_it_was_typed() {
    assert_eq!(problems(&family("a|_t\nb|a\n_t|rifleman|50")), ["out-of-range Bosses!C4"]);
    assert_eq!(problems(&family("a|rifleman|||4\nb|a")), ["conflicting-values Bosses!E2"]);
    assert_eq!(problems(&family("a|b\nb|c\nc|b")), ["inheritance-cycle Bosses!B3"]);
    let blank = enemies("|Inherits", "\nchild||||||||rifleman").replace("0.33", "");
    assert_eq!(problems(&archetypes(&blank)), ["missing-value Archetypes!F2"]);
}

#[test]
fn a_dash_over_an_inherited_reference_is_refused() {
    assert_eq!(problems(&family("a|rifleman||-")), ["invalid-value Bosses!D2"]);
}

#[test]
fn a_template_cannot_be_carried() {
    let weapons = WEAPONS.replace("assault_rifle", "_gun");
    let outcome = sheets(&[("Archetypes", &enemies("|Weapon", "|_gun")), ("Weapons", &weapons)]);
    assert_eq!(problems(&outcome), ["unknown-reference Archetypes!I2"]);
}

#[test]
fn a_long_chain_needs_no_stack() {
    let chain = String::from_iter((0..20_000).map(|n| format!("\ne{n}||||||||e{}", n + 1)));
    let csv = enemies("|Inherits", &format!("|{chain}\ne20000||||||||rifleman"));
    let tables = baked(run(Input::new("enemies.csv", csv))).tables;
    assert_eq!(tables.archetypes().by_name("e0").unwrap().accuracy, Some(0.33));
}
