//! `explain NAME`.

use crate::folder::{ENEMIES, Folder};

/// A field's line, with single spaces.
pub(crate) fn line(folder: &Folder, arguments: &str, field: &str) -> String {
    let out = folder.ok(arguments).out;
    let line =
        out.lines().find(|line| line.trim_start().starts_with(&format!("{field} "))).unwrap();
    Vec::from_iter(line.split_whitespace().skip(1)).join(" ")
}

#[test]
fn each_value_has_its_cell_its_ancestor_or_its_default() {
    let folder =
        Folder::with(&ENEMIES.replace("Distance", "Distance (cm)").replace(",20,", ",2000,"));
    folder.write("bosses.csv", "Name,Inherits,Accuracy\nwarlord,rifleman,80%");
    folder.write("difficulties.csv", "Name,AccuracyScale,BurstGapScale,Tickets\nhard,2,0.7,fire:5");
    folder.write("enfilade.toml", "inputs = \".\"\nsheets.bosses.defaults = { aim_lead = 0.5 }");
    let of_warlord = |field| line(&folder, "explain Warlord --difficulty hard", field);
    assert_eq!(
        of_warlord("max_fire_distance"),
        "20 m enemies!C2 (2000 cm), inherited from rifleman"
    );
    assert_eq!(
        of_warlord("accuracy"),
        "1 bosses!C2 (80%) 0.8 × 2 (accuracy_scale), clamped to its range"
    );
    assert_eq!(
        of_warlord("min_time_between_bursts"),
        "1.4 s enemies!D2, inherited from rifleman 2 s × 0.7 (burst_gap_scale)"
    );
    assert_eq!(of_warlord("aim_lead"), "0.5 enfilade.toml, line 2");
    assert_eq!(of_warlord("sight_grace"), "0.25 s default");
    assert_eq!(line(&folder, "explain fire --difficulty hard", "tickets"), "5 default 2 replaced");

    folder.ok("bake -o out.enf");
    assert_eq!(line(&folder, "explain warlord out.enf", "accuracy"), "0.8 the baked file");
    folder.fails("explain warlrod", 2, "did you mean warlord?");
}

#[test]
fn a_difficulty_shows_who_stands_in_and_who_ignores_it() {
    let folder = Folder::with(ENEMIES);
    folder.write(
        "more.csv",
        "Name,Inherits,BurstWindup,IgnoresDifficulty\nveteran,rifleman,0.5,\nally,veteran,,yes",
    );
    folder.write("tickets.csv", "Name,Tickets,MercyDamage\nfire,2,40");
    folder.write(
        "difficulties.csv",
        "Name,WindupScale,MercyDamageScale,Substitutes\nhard,0.5,2,rifleman:veteran",
    );
    let on_hard =
        |name, field| line(&folder, &format!("explain {name} . --difficulty hard"), field);
    assert_eq!(on_hard("rifleman", "burst_windup"), "0.25 s more!C2 0.5 s × 0.5 (windup_scale)");
    assert_eq!(on_hard("ally", "burst_windup"), "0.5 s more!C2, inherited from veteran");
    assert_eq!(on_hard("fire", "mercy_damage"), "80 tickets!C2 40 × 2 (mercy_damage_scale)");
    assert!(folder.ok("explain rifleman .").out.contains("On hard, veteran fights in place of"));

    folder.write("fields.csv", "Name,Type,Default\nburst_windup,number,0");
    assert_eq!(on_hard("veteran", "burst_windup"), "0.5 more!C2");
}

#[test]
fn a_declared_field_is_explained_once_for_each_table_that_has_it() {
    let folder = Folder::with(ENEMIES);
    folder.write("loot.csv", "Name,Chance\nammo,60");
    folder.write(
        "fields.csv",
        "Table,Name,Type,Default\nloot,chance,number,1\narchetypes,chance,number,2",
    );
    folder.write("enfilade.toml", "inputs = \".\"");
    let out = folder.ok("explain chance").out;
    let headings = Vec::from_iter(out.lines().filter(|line| line.starts_with("chance:")));
    assert_eq!(headings.len(), 2, "{out}");
    assert!(headings[0].ends_with('3') && headings[1].ends_with('2'), "{out}");
}
