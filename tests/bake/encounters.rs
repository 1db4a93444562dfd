//! The scene and the bounds of Encounters.

use enfilade_bake::{Baked, Outcome, Severity};
use enfilade_sim::{EnemyMovement, Group, Movement, kind_name};
use enfilade_tools::balance::FightInputs;

use crate::support::*;

const FIELDS: &str = "Name|Type|Unit|Default\nhealth|integer||100\nmove_speed|number|km/h|18";

fn encounters(grid: &str) -> Outcome {
    let archetypes = enemies("|Weapon", &format!("|assault_rifle\n{SNIPER}"));
    sheets(&[("Archetypes", &archetypes), ("Weapons", WEAPONS), ("Encounters", grid)])
}

fn groups(baked: &Baked) -> Vec<(&str, u32, Option<f32>)> {
    let groups = baked.encounters[0].groups.iter();
    groups.map(|it| (baked.tables.archetypes().name(it.archetype), it.count, it.distance)).collect()
}

#[test]
fn every_column_reaches_the_scene_and_every_row_takes_from_the_default() {
    let grid = "Name|Inherits|Enemies|Distance|Arc|EnemyMovement|PlayerMovement|PlayerHeight|\
                PlayerRegenDelay|PlayerRegenRate|PlayerExposedTime|PlayerCoverTime|PlayerDamagePerSecond\n\
                _default|||15|40°|advised|weave|180 cm|500 ms|10 hp/s|4|3|600/min\n\
                heir|_default|rifleman\n\
                plain||rifleman";
    let baked = baked(sheets(&[
        ("Archetypes", &enemies("", "")),
        ("Fields", FIELDS),
        ("Encounters", grid),
    ]));
    let [heir, plain] = &baked.encounters[..] else { panic!("a template is no encounter") };
    let it = heir.player;
    assert_eq!((heir.arc, heir.enemy_movement), (40.0, EnemyMovement::Advised));
    assert_eq!((it.movement, it.height), (Movement::Weave, Some(1.8)));
    assert_eq!([it.regen_delay, it.regen_rate, it.damage_per_second], [0.5, 10.0, 10.0]);
    assert_eq!([it.exposed_time, it.cover_time], [Some(4.0), Some(3.0)]);
    assert_eq!((plain.arc, plain.player, &plain.groups), (heir.arc, heir.player, &heir.groups));
    assert_eq!([heir.move_speed_unit, plain.move_speed_unit], [Some(1.0 / 3.6); 2]);
    assert_eq!(&baked.scene("heir", &[Group::one(heir.groups[0].archetype)]), heir);
}

#[test]
fn the_default_row_gives_only_what_nothing_else_does() {
    let grid = "Name|Inherits|Enemies|PlayerHealth|PlayerSpeed|Arc|PlayerHeight\n\
                early||rifleman\n_base|||11|1\n_default|_base||22||33\n_fast||||9||none\n\
                runner|_fast|rifleman\nsibling|_base|rifleman\nown||rifleman|44";
    let scenes = |settings| {
        let sheets = [worksheet("Archetypes", &enemies("", "")), worksheet("Encounters", grid)];
        let all = baked(with_settings(settings, &[book(sheets)])).encounters;
        Vec::from_iter(
            all.iter().map(|it| (it.player.health, it.player.speed, it.arc, it.player.height)),
        )
    };
    let tall = Some(1.8);
    let expected = [
        (22.0, 1.0, 33.0, tall),
        (22.0, 9.0, 33.0, None),
        (11.0, 1.0, 33.0, tall),
        (44.0, 1.0, 33.0, tall),
    ];
    assert_eq!(scenes(""), expected);
    assert_eq!(scenes("[sheets.Encounters]\ndefaults = { arc = 5 }")[0].2, 5.0);
    let dash = encounters("Name|Enemies|PlayerHeight\n_default||1.5\nduel|rifleman|-");
    assert_says(dash, "invalid-value Encounters!C3", "the same as _default");
}

#[test]
fn where_nothing_is_set_he_is_a_person_with_enemies_in_front_and_the_old_scene_can_be_had() {
    let scene = |rows: &str| {
        let grid = format!("Name|Enemies|Arc|PlayerHeight|PlayerReactionTime|PlayerRadius\n{rows}");
        let it = baked(encounters(&grid)).encounters.remove(0);
        (it.arc, it.player.upright_height(), it.player.reaction_time)
    };
    assert_eq!(scene("duel|rifleman"), (60.0, Some(1.8), Some(0.25)));
    assert_eq!(scene("duel|rifleman\n_default||360|none|none"), (360.0, None, None));
    assert_eq!(scene("tank|rifleman||||1.5").1, None);
}

#[test]
fn enemies_take_distances_however_they_are_written() {
    for text in [
        "rifleman:3@7.5m, sniper@70m, rifleman",
        "rifleman : 3 @ 750 cm; sniper @ 70; rifleman:1",
        "rifleman@7,5m:3, sniper:1＠70 m, rifleman@12",
        "rifleman:3@7,5 m,sniper@70m,rifleman",
    ] {
        let baked = baked(encounters(&format!("Name|Enemies|Distance\nambush|{text}|12")));
        let expected =
            [("rifleman", 3, Some(7.5)), ("sniper", 1, Some(70.0)), ("rifleman", 1, Some(12.0))];
        assert_eq!(groups(&baked), expected, "{text}");
    }
}

#[test]
fn a_plain_distance_is_in_the_projects_unit_and_a_name_may_hold_an_at() {
    let archetypes =
        worksheet("Archetypes", &enemies("", "").replace("rifleman|9|20", "a@b|9|20 m"));
    let input = book([archetypes, worksheet("Encounters", "Name|Enemies\nduel|a@b:2, a@b@900")]);
    let baked = baked(with_settings("length_unit = \"cm\"", &[input]));
    assert_eq!(groups(&baked), [("a@b", 2, None), ("a@b", 1, Some(9.0))]);
}

#[test]
fn a_wrong_cell_is_named() {
    for (headers, cells, problem, words) in [
        ("", "rifleman@far", "invalid-value Encounters!B2", "not a distance"),
        ("", "rifleman@20 s", "wrong-unit Encounters!B2", "a time"),
        ("", "rifleman@-2m", "out-of-range Encounters!B2", "above 0"),
        ("", "rifleman@9m, rifleman:2@900cm", "invalid-value Encounters!B2", "twice"),
        ("", "rifleman:0@9m, rifleman@12m", "out-of-range Encounters!B2", "amount 0"),
        (
            "|MinSurvival|MaxSurvival",
            "rifleman|90%|0.5",
            "conflicting-values Encounters!C2",
            "at most",
        ),
        ("|PlayerCoverTime", "rifleman|3", "conflicting-values Encounters!C2", "PlayerExposedTime"),
        ("|PlayerHeight", "rifleman|0.5", "conflicting-values Encounters!C2", "0.6 m wide"),
        ("|EnemyMovement", "rifleman|advised", "missing-value Encounters!C2", "name move_speed"),
        (
            "|PlayerDamagePerSecond|MinSurvival",
            "rifleman|30|1",
            "missing-value Encounters!C2",
            "name health",
        ),
    ] {
        assert_says(encounters(&format!("Name|Enemies{headers}\nambush|{cells}")), problem, words);
    }
    let alone = encounters("Name|Enemies|EnemyMovement\n_default||advised");
    assert_says(alone, "missing-value Encounters!C2", "Fields sheet");
}

#[test]
fn each_encounter_that_breaks_an_inherited_bound_is_named_with_its_interval() {
    let outcome = encounters(
        "Name|Inherits|Enemies|MinSurvival|MaxPeakDamage\n_safe|||90%|8\n\
         a|_safe|rifleman:3@10m\nb|_safe|rifleman:4@10m",
    );
    let cells = ["D2", "D2", "E2", "E2"].map(|cell| format!("balance Encounters!{cell}"));
    assert_eq!(problems(&outcome), cells);
    assert_eq!(
        outcome.diagnostics[1].message,
        "b's min_survival is 90%, but the player survives 60 s in 0% of fights (over 200 fights)"
    );
    assert!(outcome.diagnostics.iter().all(|it| it.severity == Severity::Warning));
}

#[test]
fn a_test_whose_enemy_is_out_of_range_does_not_pass_in_silence() {
    let outcome = encounters("Name|Enemies|MinTimeToKill\nsafe|rifleman@20m, rifleman@50m|5");
    assert_says(outcome, "idle-enemy Encounters!B2", "has rifleman at 50 m, who never attacks");
}

#[test]
fn only_a_change_to_a_row_in_the_fight_reaches_it() {
    let reach = |from: &str, to: &str| {
        let archetypes = enemies("|Weapon", &format!("|assault_rifle\n{SNIPER}\n#added"));
        let grids = [
            ("Archetypes", archetypes.as_str()),
            ("Weapons", WEAPONS),
            ("Tickets", "Name|Tickets\nfire|4\nmelee|5"),
            ("Difficulties", "Name|DamageScale\neasy|0.6\nhard|1.7"),
            ("Encounters", "Name|Enemies|Difficulty\nduel|rifleman@11m|hard"),
        ];
        let baked =
            baked(run(book(grids.map(|(name, it)| worksheet(name, &it.replace(from, to))))));
        FightInputs::of(&baked.encounters[0], &baked.tables)
    };
    let (before, first) = (reach("", ""), SNIPER.replace("sniper", "archer"));
    for (from, to) in [("|80|", "|70|"), ("melee|5", "melee|1"), ("0.6", "0.7"), ("#added", &first)]
    {
        assert_eq!(reach(from, to), before, "{from}");
    }
    for (from, to) in
        [("0.33", "0.4"), ("600", "500"), ("fire|4", "fire|1"), ("1.7", "2"), ("11m", "9m")]
    {
        assert_ne!(reach(from, to), before, "{from}");
    }
}

const MODIFIERS: &str = "Name|DamageScale\nelite|2\nwounded|0.5\n_base|3\n\
    m1|2\nm2|2\nm3|2\nm4|2\nm5|2\nm6|2\nm7|2\nm8|2";

fn with_modifiers(cell: &str) -> Outcome {
    let others = ["rifleman+wounded", "a@b"]
        .map(|name| SNIPER.replace("sniper", name) + "|assault_rifle")
        .join("\n");
    sheets(&[
        ("Archetypes", &enemies("|Weapon", &format!("|assault_rifle\n{others}"))),
        ("Weapons", WEAPONS),
        ("Modifiers", MODIFIERS),
        ("Encounters", &format!("Name|Enemies|MaxPeakDamage\nambush|{cell}|1000000")),
    ])
}

#[test]
fn enemies_take_modifiers_unless_an_archetype_has_the_whole_name() {
    let cell = "Rifleman + Elite:2@20m, rifleman@20m, rifleman+wounded, rifleman+wounded+elite, \
                a@b＋elite+wounded@30m, a@b+m1+m2+m3+m4+m5+m6+m7+m8";
    let baked = baked(with_modifiers(cell));
    let kinds = baked.encounters[0].groups.iter().map(|it| {
        (kind_name(it.archetype, &it.modifiers, &baked.tables), it.modifiers.len(), it.count)
    });
    let expected = [
        ("rifleman+elite", 1, 2),
        ("rifleman", 0, 1),
        ("rifleman+wounded", 0, 1),
        ("rifleman+wounded+elite", 1, 1),
        ("a@b+elite+wounded", 2, 1),
        ("a@b+m1+m2+m3+m4+m5+m6+m7+m8", 8, 1),
    ];
    assert_eq!(Vec::from_iter(kinds), expected.map(|it| (it.0.into(), it.1, it.2)));
}

#[test]
fn a_wrong_modifier_is_named_on_its_cell() {
    for (cell, code, words) in [
        ("rifleman+elit:2@9m", "unknown-reference", "did you mean elite?"),
        ("riflman+elite", "unknown-reference", "did you mean rifleman?"),
        ("rifleman+elite x3", "unknown-reference", "name:3"),
        ("a@b+rifleman@9m", "unknown-reference", "put a comma"),
        ("rifleman+_base", "unknown-reference", "template"),
        ("rifleman+:2", "invalid-value", "no modifier after it"),
        ("rifleman+elite+Elite", "invalid-value", "one modifier twice"),
        ("rifleman+m1+m2, rifleman+m2+m1", "invalid-value", "twice"),
        ("rifleman+elite+m1+m2+m3+m4+m5+m6+m7+m8", "invalid-value", "more than 8 modifiers"),
    ] {
        assert_says(with_modifiers(cell), &format!("{code} Encounters!B2"), words);
    }
    let idle = with_modifiers("rifleman, rifleman+elite@50m");
    assert_says(idle, "idle-enemy Encounters!B2", "has rifleman+elite at 50 m");
}

#[test]
fn a_change_to_a_modifier_or_a_second_gun_reaches_the_fights_that_have_it() {
    let reach = |from: &str, to: &str| {
        let archetypes = enemies("|Modifiers|Attacks", "|wounded|draw");
        let grids = [
            ("Archetypes", archetypes.as_str()),
            ("Weapons", WEAPONS),
            (
                "Attacks",
                "Name|TicketPool|MaxDistance|Windup|Duration|Cooldown|Weapon\ndraw|fire|5|1|2|3|assault_rifle",
            ),
            ("Modifiers", "Name|DamageScale|HealthScale\nelite|2|1.25\nwounded|0.45|\nangry|7|"),
            ("Fields", FIELDS),
            ("Encounters", "Name|Enemies\nduel|rifleman+elite"),
        ];
        let baked =
            baked(run(book(grids.map(|(name, it)| worksheet(name, &it.replace(from, to))))));
        FightInputs::of(&baked.encounters[0], &baked.tables)
    };
    let before = reach("", "");
    assert_eq!(
        [reach("angry|7", "angry|8"), reach("angry", "zealous")],
        [(); 2].map(|()| before.clone())
    );
    for (from, to) in
        [("elite|2", "elite|3"), ("1.25", "2"), ("0.45", "0.4"), ("600", "500"), ("+elite", "")]
    {
        assert_ne!(reach(from, to), before, "{from}");
    }
}
