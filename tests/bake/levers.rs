//! The fields that make a fight fair: values that cannot work, and values that do nothing.

use enfilade_bake::Outcome;
use rust_xlsxwriter::Format;

use crate::support::*;

fn beside(name: &str, grid: &str) -> Outcome {
    sheets(&[("Archetypes", &enemies("", "")), (name, grid)])
}

#[test]
fn a_min_above_its_max_is_an_error() {
    let fewest = |text| archetypes(&enemies("|MinBulletsPerFireTask", text));
    let longest = |text| archetypes(&enemies("|MaxTimeBetweenBursts", text));
    assert_says(fewest("|10"), "conflicting-values Archetypes!I2", "at most its max_bullets");
    assert_says(longest("|1"), "conflicting-values Archetypes!D2", "at most its max_time");
    assert_eq!([fewest("|9"), longest("|2")].map(|it| problems(&it).len()), [0, 0]);
}

#[test]
fn a_range_in_one_cell_points_to_the_two_columns() {
    let changed = |from, to| archetypes(&enemies("", "").replace(from, to));
    let bullets = "under MinBulletsPerFireTask, and the most under MaxBulletsPerFireTask";
    let date = edited(|sheet| {
        sheet.write_with_format(1, 1, 46_090, &Format::new().set_num_format("d-mmm")).unwrap();
    });
    assert_says(date, "date-value Archetypes!B2", bullets);
    assert_says(changed("|9|", "|3-9|"), "invalid-value Archetypes!B2", bullets);
    assert_says(changed("|9|", "|09-Mar|"), "date-value Archetypes!B2", bullets);
    assert_says(changed("|9|", "|46090|"), "out-of-range Archetypes!B2", bullets);
    for text in ["|1.5-3|", "|1,5 – 3 s|", "|1.5s to 3s|"] {
        assert_says(changed("|2|", text), "invalid-value Archetypes!D2", "MaxTimeBetweenBursts");
    }
}

#[test]
fn none_clears_an_inherited_number_and_a_dash_is_unclear() {
    let heir = |cell: &str| {
        archetypes(&enemies(
            "|Inherits|RetargetTime",
            &format!("||0.3\nheir||||||||rifleman|{cell}"),
        ))
    };
    let time = |cell| baked(heir(cell)).tables.archetypes().by_name("heir").unwrap().retarget_time;
    assert_eq!(["", "none", "0"].map(time), [Some(0.3), None, Some(0.0)]);
    assert_says(heir("-"), "invalid-value Archetypes!J3", "none or the same");
}

#[test]
fn a_value_that_does_nothing_gets_a_warning() {
    let own = |headers, cells| archetypes(&enemies(headers, cells));
    let laser = WEAPONS.replace("|1|", "|0|");
    let pinpoint =
        enemies("|SpreadByDistance|Weapon", "|4 m: 2|assault_rifle").replace("0.33", "1");
    for (outcome, cell, words) in [
        (own("|UnsettledSpread", "|4x"), "Archetypes!I2", "aim_settle_time is 0"),
        (own("|AimSettleTime|UnsettledSpread", "|2|1"), "Archetypes!I2", "unsettled_spread is 1"),
        (sheets(&[("Archetypes", &pinpoint), ("Weapons", &laser)]), "Archetypes!I2", "no spread"),
        (beside("Tickets", "Name|Tickets|MercyTime\nfire|2|3"), "Tickets!C2", "mercy_damage is 0"),
        (beside("Tickets", "Name|Tickets|MercyDamage\nmelee|2|30"), "Tickets!C2", "no gun takes"),
        (beside("Difficulties", "Name|WindupScale\neasy|2"), "Difficulties!B2", "has a windup"),
        (beside("Difficulties", "Name|MercyDamageScale\neasy|2"), "Difficulties!B2", "no pool"),
    ] {
        assert!(outcome.baked.is_some());
        assert_says(outcome, &format!("no-effect {cell}"), words);
    }
    assert_eq!(problems(&own("|UnsettledSpread", "|3")), [""; 0]);
}

#[test]
fn a_guns_value_is_idle_only_if_no_heir_has_a_gun() {
    let roster = |rifleman_parent: &str| {
        let rows = format!("|{rifleman_parent}\n_all||||||||||0.5\ndog|0|||1||||_all|bite");
        sheets(&[
            ("Archetypes", &enemies("|Inherits|Attacks|BurstWindup", &rows)),
            ("Attacks", ATTACKS),
        ])
    };
    assert_eq!(problems(&roster("_all")), [""; 0]);
    assert_says(roster(""), "no-effect Archetypes!K3", "dog's burst_windup has no effect");
}
