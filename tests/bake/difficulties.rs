//! Difficulties that inherit, and that put one enemy in the place of another.

use enfilade_bake::Outcome;
use enfilade_runtime::tables::{TableKind, Value};

use crate::support::*;

fn with_roster(difficulties: &str) -> Outcome {
    let rows = "||assault_rifle\n\
                veteran|5|||||||rifleman\n\
                elite|3|||||||veteran\n\
                ally||||||||rifleman|||yes\n\
                recruit||||||||rifleman|none\n\
                dog|0|||1||||||bite\n\
                _spare||||||||rifleman";
    sheets(&[
        ("Archetypes", &enemies("|Inherits|Weapon|Attacks|IgnoresDifficulty", rows)),
        ("Weapons", WEAPONS),
        ("Attacks", &ATTACKS.replace("fire", "melee")),
        ("Tickets", "Name|Tickets\nmelee|1"),
        ("Difficulties", difficulties),
    ])
}

fn substituting(text: &str) -> Outcome {
    with_roster(&format!("Name|Substitutes\nhard|{text}"))
}

#[test]
fn a_difficulty_inherits_like_any_row() {
    let outcome = with_roster(
        "Name|Inherits|DamageScale|Substitutes\n_tough||2|rifleman:veteran\nhard|_tough\nfair|hard||none",
    );
    assert_eq!(problems(&outcome), [""; 0]);
    let tables = baked(outcome).tables;
    let rows = tables.difficulties().iter().map(|(_, it)| (it.damage_scale, it.substitutes.len()));
    assert_eq!(Vec::from_iter(rows), [(2.0, 0), (2.0, 1)]);
}

#[test]
fn every_spelling_gives_the_same_pairs() {
    for text in [
        "rifleman:veteran, veteran:elite",
        "Veteran : Elite;\u{a0}Rifleman : Veteran",
        "rifleman -> veteran, veteran → elite",
        "{\"rifleman\": \"veteran\", \"veteran\": \"elite\"}",
        "((\"rifleman\", \"veteran\"),(\"veteran\", \"elite\"))",
    ] {
        let tables = baked(substituting(text)).tables;
        let view = tables.view(TableKind::Difficulties);
        let pair = |one, other| (Value::Text(one), Value::Text(other));
        let pairs = Value::Map(vec![pair("rifleman", "veteran"), pair("veteran", "elite")]);
        assert_eq!(view.value(0, view.find_field("substitutes").unwrap()), Some(pairs), "{text}");
    }
}

#[test]
fn a_substitute_that_cannot_work_is_named() {
    for (text, code, words) in [
        ("rifleman:rifleman", "conflicting-values", "replaces rifleman with itself"),
        ("rifleman:veteran, veteran:elite, elite:veteran", "conflicting-values", "itself, through"),
        ("rifleman:recruit", "conflicting-values", "bullets but no weapon"),
        ("dog:veteran, veteran:recruit", "conflicting-values", "bullets but no weapon"),
        ("rifleman:veteran, Rifleman:elite", "invalid-value", "twice"),
        ("veteran", "invalid-value", "not a pair"),
        ("rifleman:none", "invalid-value", "leave the pair out"),
        ("rifleman:vetran", "unknown-reference", "did you mean veteran?"),
        ("rifleman:_spare", "unknown-reference", "template"),
        ("ally:recruit", "no-effect", "ignores_difficulty"),
    ] {
        assert_says(substituting(text), &format!("{code} Difficulties!B2"), words);
    }
    assert_eq!(problems(&substituting("recruit:rifleman, rifleman:dog")), [""; 0]);
}

#[test]
fn an_enemy_left_with_nothing_to_do_gets_a_warning() {
    let easy = |cells: &str| with_roster(&format!("Name|Tickets|Substitutes\neasy|{cells}"));
    assert_says(easy("melee:0"), "idle-enemy Difficulties!B2", "leaves dog with no way to attack");
    for sound in ["melee:0|dog:rifleman", "melee:0, fire:0", "melee:1"] {
        assert_eq!(problems(&easy(sound)), [""; 0], "{sound}");
    }
}
