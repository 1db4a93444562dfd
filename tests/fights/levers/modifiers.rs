//! Scales over one enemy.

use enfilade_bake::{Input, Options, bake};
use enfilade_runtime::tables::Value;
use enfilade_runtime::{Director, Error, EventKind, Settings};

use crate::scene::*;

fn ran_out(kind: &EventKind) -> bool {
    matches!(kind, EventKind::ModifierEnded(_))
}

fn damages(scene: &Scene) -> Vec<f32> {
    scene.shots().iter().map(|shot| shot.damage).collect()
}

#[test]
fn its_own_the_added_and_the_difficultys_all_multiply_and_each_counts_once() {
    for (ignores, damage) in [("no", 6.6), ("yes", 13.2)] {
        let cell = format!("rifleman.ignores_difficulty={ignores}");
        let mut scene = Scene::set(&["rifleman.modifiers=elite", &cell], &[("rifleman", 20.0)]);
        scene.set_difficulty("easy");
        ["elite", "ruthless", "ruthless"].into_iter().for_each(|name| scene.add_modifier(0, name));
        assert_eq!(damages(scene.run(1.6))[0], damage);
    }
}

#[test]
fn one_that_comes_and_goes_within_a_burst_changes_its_shots_and_not_their_times() {
    let mut scene = Scene::set(&["modifiers.flinch.damage_scale=0.5"], &[("rifleman", 20.0)]);
    let plain = scene.clone().run(2.0).times(0, shot);
    scene.run(0.95).add_modifier(0, "flinch");
    assert_eq!(damages(scene.run(2.0)), [8.0, 8.0, 4.0, 4.0, 4.0, 8.0, 8.0, 8.0, 8.0]);
    assert_eq!((scene.times(0, shot), scene.times(0, ran_out)), (plain, vec![1.25]));
}

#[test]
fn one_that_slows_recognition_delays_only_a_recognition_that_is_under_way() {
    for (added_at, firsts) in [(0.5, [7.5, 10.3]), (2.0, [0.75, 3.55])] {
        let cells =
            ["modifiers.elite.recognition_time_scale=10", "modifiers.elite.burst_gap_scale=1"];
        let mut scene = Scene::set(&cells, &[("rifleman", 20.0)]);
        scene.run(added_at).add_modifier(0, "elite");
        let save = scene.run(2.5).director.save();
        scene.director = Director::restore(&save, scene.director.tables()).unwrap();
        assert_eq!(scene.run(12.0).times(0, first_shot)[..2], firsts);

        scene.seen[0].sees_target = false;
        scene.run(20.0).seen[0].sees_target = true;
        assert_eq!(scene.run(28.0).times(0, first_shot).last(), Some(&27.5));
    }
}

#[test]
fn adding_it_again_restarts_it_and_one_with_no_duration_stays_until_it_is_removed() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    ["elite", "flinch"].into_iter().for_each(|name| scene.add_modifier(0, name));
    scene.run(0.2).add_modifier(0, "flinch");
    assert_eq!(scene.run(4.0).times(0, ran_out), [0.5]);
    let elite = scene.director.tables().modifiers().find("elite").unwrap();
    assert!(scene.director.scaled(scene.id(0)).unwrap().modifiers().eq([elite]));
    scene.director.remove_modifier(scene.id(0), elite).unwrap();
    // An elite's pause is 1 s, and anyone else's 2.
    assert_eq!(scene.run(6.0).times(0, first_shot), [0.75, 2.55, 5.35]);
}

#[test]
fn they_follow_an_enemy_through_saves_swaps_and_phases_but_not_into_his_slot() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    let (id, heavy) = (scene.id(0), tables().archetypes().find("heavy").unwrap());
    scene.run(0.5).add_modifier(0, "ruthless");
    let renumbered = tables_with(&[("\nelite", "\nangry\nelite")]);
    scene.director = Director::restore(&scene.director.save(), &renumbered).unwrap();
    scene.director.set_archetype(id, heavy).unwrap();
    assert_eq!((damages(scene.run(3.0))[0], scene.times(0, ran_out)), (8.8, vec![2.5]));

    scene.add_modifier(0, "elite");
    let without = tables_with(&[("elite", "veteran")]);
    assert_eq!(scene.director.set_tables(&without), Err(Error::MissingRow("elite".into())));
    scene.director.despawn(id).unwrap();
    let heir = scene.director.spawn(heavy).unwrap();
    assert_eq!(scene.director.scaled(heir).unwrap().modifiers().count(), 0);
    assert_eq!(scene.director.validate(), Ok(()));
}

#[test]
fn a_ninth_is_refused_and_changes_nothing() {
    let rows = String::from_iter((0..9).map(|at| format!("\nm{at}||2")));
    let tables = tables_with(&[("\nelite", &format!("{rows}\nelite"))]);
    let mut scene = Scene::with(&tables, Settings::new(1), &[("rifleman", 20.0)]);
    (0..8).chain([3]).for_each(|at| scene.add_modifier(0, &format!("m{at}")));
    let ninth = tables.modifiers().find("m8").unwrap();
    assert!(scene.director.add_modifier(scene.id(0), ninth).is_err());
    assert_eq!(damages(scene.run(1.0))[0], 8.0 * 256.0);
}

#[test]
fn mercy_is_scaled_for_one_enemys_shots() {
    let cells = ["tickets.fire.mercy_damage=30", "modifiers.elite.mercy_damage_scale=0.5"];
    for (damage, misses) in
        [(14.0, [0, 0, 0]), (15.0, [1, 0, 0]), (30.0, [1, 1, 0]), (60.0, [1; 3])]
    {
        let mut scene = Scene::set(&cells, &[("boss", 20.0); 3]);
        scene.add_modifier(0, "elite");
        scene.add_modifier(2, "ruthless");
        let player = scene.player;
        // Together they count for a whole `mercy_time` after the second, though the first is older.
        for time in [0.1, 0.7] {
            scene.run(time).director.report_damage(player, damage / 2.0).unwrap();
        }
        scene.run(1.2).director.report_damage(player, 0.1).unwrap();
        let miss = |kind: &EventKind| matches!(kind, EventKind::Shot(shot) if shot.miss);
        assert_eq!(
            [0, 1, 2].map(|enemy| scene.run(2.0).times(enemy, miss).len()),
            misses.map(|it| 9 * it)
        );
    }
}

#[test]
fn the_teams_own_fields_are_read_as_scaled() {
    let sheets = [
        ("fields", "Name,Type\nhealth,integer\nspeed,number\ncall,text"),
        (
            "archetypes",
            "Name,MaxBulletsPerFireTask,EnemyRecognitionTime,Attacks,Modifiers,Health,Speed,Call\ndog,0,0,bite,big,15,100,woof",
        ),
        ("attacks", "Name,TicketPool,MaxDistance,Duration,Cooldown\nbite,fire,2,1,1"),
        ("difficulties", "Name,HealthScale\nhard,2"),
        ("modifiers", "Name,HealthScale,SpeedScale\nbig,1.1,1.1\nlame,,0.5"),
    ];
    let outcome = bake(&sheets.map(|(name, text)| Input::new(name, text)), &Options::default());
    let tables = outcome.baked.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).tables;
    let mut scene = Scene::with(&tables, Settings::new(1), &[("dog", 1.0)]);
    let scaled = scene.director.scaled(scene.id(0)).unwrap();
    let values = ["health", "speed", "call"].map(|field| scaled.custom_by_name(field).unwrap());
    assert_eq!(values, [Value::Integer(17), Value::Number(110.0), Value::Text("woof")]);

    scene.set_difficulty("hard");
    scene.add_modifier(0, "lame");
    let (scaled, rows) = (scene.director.scaled(scene.id(0)).unwrap(), tables.archetypes());
    assert_eq!(scaled.number(rows.key::<i32>("health").unwrap()), Some(33.0));
    assert_eq!(scaled.number(rows.key::<f32>("speed").unwrap()), Some(55.0));
}
