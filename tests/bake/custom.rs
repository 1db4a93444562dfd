//! The team's own fields.

use enfilade_bake::Outcome;
use enfilade_runtime::tables::Value;

use crate::support::*;

fn with(fields: &str, headers: &str, cells: &str) -> Outcome {
    let fields = format!("Name|Type|Unit|Min|Max|Default|Choices|Table\n{fields}");
    sheets(&[("Archetypes", &enemies(headers, cells)), ("Weapons", WEAPONS), ("Fields", &fields)])
}

#[test]
fn each_type_is_read_inherited_and_baked() {
    let fields = "health|integer||-5|5000\nreach|number|cm||2 m|50\nflies|yes/no||||no\nfaction|choice||||raiders|raiders, Army\n\
                  bark|text||||\"\"\nmass|number|kg|||3||weapon\nhealth|number||||1.5||Weapons";
    let cells = "|-5|1.5 m|x|army|Halt, <you>\nheir|||||||||||||rifleman";
    let tables = baked(with(fields, "|Health|Reach|Flies|Faction|Bark|Inherits", cells)).tables;
    let (archetypes, weapons) = (tables.archetypes(), tables.weapons());
    let (heir, rifle) = (archetypes.find("heir").unwrap(), weapons.id_at(0).unwrap());
    assert_eq!(archetypes.custom(heir, archetypes.key::<i32>("Health").unwrap()), Some(-5));
    assert_eq!(archetypes.custom(heir, archetypes.key::<f32>("reach").unwrap()), Some(150.0));
    assert_eq!(archetypes.custom(heir, archetypes.key::<bool>("flies").unwrap()), Some(true));
    assert_eq!(archetypes.custom(heir, archetypes.key::<str>("faction").unwrap()), Some("Army"));
    assert_eq!(archetypes.custom_by_name(heir, "bark"), Some(Value::Text("Halt, <you>")));
    assert_eq!(
        ["mass", "health"].map(|it| weapons.custom_by_name(rifle, it)),
        [3.0, 1.5].map(Value::Number).map(Some)
    );
    assert!(archetypes.key::<f32>("health").is_none() && archetypes.key::<f32>("mass").is_none());
}

#[test]
fn their_cells_are_checked_like_any_others() {
    for (field, header, cell, expected) in [
        ("health|integer||1|5000", "Health", "0", "out-of-range Archetypes!I2"),
        ("health|integer", "Health", "3e19", "out-of-range Archetypes!I2"),
        ("health|number", "Health", "1e309", "invalid-value Archetypes!I2"),
        ("health|integer", "Health", "", "missing-value Archetypes!I2"),
        ("health|integer", "Helth", "1", "misspelled-column Archetypes!I1"),
        ("health|integer", "#", "", "missing-column"),
        ("mass|number|kg", "Mass (kg)", "3 s", "wrong-unit Archetypes!I2"),
        ("side|choice|||||a, b", "Side", "c", "invalid-value Archetypes!I2"),
    ] {
        assert_eq!(
            problems(&with(field, &format!("|{header}"), &format!("|{cell}"))),
            [expected],
            "{field}"
        );
    }
}

#[test]
fn a_wrong_declaration_is_one_problem() {
    for (field, expected) in [
        ("health|intger", "invalid-value Fields!B2"),
        ("health||m", "missing-value Fields!B2"),
        ("health|integer||9|1", "conflicting-values Fields!D2"),
        ("health|integer||1|9|10", "out-of-range Fields!F2"),
        ("health|number|s|3 m", "wrong-unit Fields!D2"),
        ("health|text||1", "conflicting-values Fields!D2"),
        ("health|choice", "missing-value Fields!G2"),
        ("health|integer\nHealth|number", "duplicate-name Fields!A3"),
        ("health|integer\naccuracy|number", "invalid-name Fields!A3"),
    ] {
        assert_eq!(problems(&with(field, "|Health", "|50")), [expected], "{field}");
    }
}

#[test]
fn a_declared_field_wins_over_an_optional_built_in_one() {
    let tables = baked(with("aim_lead|number", "|AimLead", "|40")).tables;
    let id = tables.archetypes().id_at(0).unwrap();
    assert_eq!(tables.archetypes().custom_by_name(id, "aim_lead"), Some(Value::Number(40.0)));
    assert_eq!(tables.archetypes().get(id).unwrap().aim_lead, 0.0);
}
