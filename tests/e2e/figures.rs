//! What a designer is told of a fight, by each command that plays one.

use serde_json::{Value, json};

use crate::folder::Folder;

/// The guard never misses: five shots of 10 from 0.75 s, and again every 2.4 s.
const ARCHETYPES: &str = "\
Name,Inherits,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,\
Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,WarningShots,Health,MoveSpeed,Attacks
guard,,laser,5,50,2,0.75,1,1,0,,60,,
boss,guard,,,,,,,,,,600,,
sniper,guard,,1,,,,,,,1,,,
zombie,,,0,,,0,,,,,,1.1,bite
";

fn project(encounters: &str) -> Folder {
    let folder = Folder::new();
    for (name, text) in [
        ("enfilade.toml", "inputs = [\"data\"]"),
        ("data/archetypes.csv", ARCHETYPES),
        ("data/encounters.csv", encounters),
        ("data/tickets.csv", "Name,Tickets,MercyDamage\nfire,2,0"),
        (
            "data/attacks.csv",
            "Name,TicketPool,MaxDistance,Windup,Duration,Cooldown,Damage\nbite,fire,2,0.5,1,1,20",
        ),
        ("data/fields.csv", "Name,Type,Unit,Default\nhealth,number,,100\nmove_speed,number,m/s,6"),
        (
            "data/weapons.csv",
            "Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage\nlaser,0,hitscan,600,1000,2,10",
        ),
    ] {
        folder.write(name, text);
    }
    folder
}

fn first(folder: &Folder, arguments: &str) -> Value {
    folder.ok(&format!("sim {arguments} --format json")).json()["encounters"][0].take()
}

#[track_caller]
fn assert_has(said: &str, words: &str) {
    assert!(said.contains(words), "{said}");
}

#[test]
fn the_starters_assault_has_one_damage_a_second_and_shows_each_of_its_guns() {
    let folder = Folder::starter();
    let assault = |flags: &str| first(&folder, &format!("--encounter assault --runs 100{flags}"));
    let [usual, longer] = ["", " --seconds 120"].map(assault);
    assert_eq!(usual["damage_per_second"], longer["damage_per_second"]);
    assert!((0.6..0.95).contains(&usual["survival"].as_f64().unwrap()), "{usual}");
    for gun in ["assault_rifle", "pump_shotgun", "machine_gun", "marksman_rifle"] {
        let disarmed = assault(&format!(" --set {gun}.damage=0"));
        let [low, high] = [(&usual, 0), (&disarmed, 1)]
            .map(|(it, end)| it["intervals"]["damage_taken"][end].as_f64().unwrap());
        assert!(high < low, "without the {gun}, up to {high} against {low}");
    }
}

#[test]
fn a_bound_on_peak_damage_is_not_broken_after_his_death() {
    // The zombie would bite in the same second as a later burst.
    let folder = project(
        "Name,Enemies,EnemyMovement,PlayerHealth,MaxPeakDamage\nshort,\"guard@9m, zombie@9m\",advised,50,50",
    );
    assert_has(&folder.run("check").err, "warning[idle-enemy]");
    folder.ok("check");
    assert_has(&folder.fails("sim --player-health 1000 --max-peak-damage 50", 1, "").out, "broken");
}

#[test]
fn a_boss_who_outlasts_the_minute_breaks_min_survival_and_sim_agrees() {
    let folder = project(
        "Name,Enemies,PlayerHealth,PlayerDamagePerSecond,MinSurvival\nduel,boss@9m,2000,5,70%",
    );
    folder.fails("check", 1, "the player survives 0% of fights");
    assert_eq!(first(&folder, "--runs 2")["survival"], 0.0);
    let cut = first(&folder, "--runs 2 --seconds 60");
    assert_eq!([&cut["survival"], &cut["undecided"], &cut["duration"]], [0.0, 1.0, 60.0]);
    let said = folder.ok("sim --runs 2 --seconds 60").out;
    assert_has(&said, "100% of the fights are still going after 60 s");
    assert_has(&folder.ok("sim --runs 2 --set boss.health=60 --details").out, "usually never");
}

#[test]
fn open_runs_are_reported_whether_or_not_they_break_a_bound() {
    let stalemate = |bound: &str| {
        project(&format!(
            "Name,Enemies,PlayerHealth,PlayerDamagePerSecond,{bound}\nduel,boss@9m,1000000,0.5,50%"
        ))
    };
    let open = "100% of the fights are still going after 600 s";
    stalemate("MinSurvival").fails("check", 1, open);
    let said = stalemate("MaxSurvival").ok("check").err;
    assert!(said.contains("warning[undecided-fight]") && said.contains(open), "{said}");
}

#[test]
fn a_test_with_the_reference_rifle_fails_check_unless_it_is_allowed() {
    let folder = project("Name,Enemies,MinTimeToKill\nduel,guard@9m,1");
    folder.write("data/archetypes.csv", ARCHETYPES.replace("laser", ""));
    let said = folder.fails("check", 1, "error[reference-rifle]").err;
    assert_has(&said, "guard, who has no weapon");
    assert_has(&folder.ok("bake").err, "warning[reference-rifle]");
    assert_has(&folder.ok("solve --vary guard.accuracy").err, "reference rifle");
    folder.write("enfilade.toml", "inputs = [\"data\"]\nallow = [\"reference-rifle\"]");
    folder.ok("check --deny-warnings");

    // Neither a fight without bounds nor an enemy without a gun is such a test.
    folder.write("enfilade.toml", "inputs = [\"data\"]");
    folder.write(
        "data/encounters.csv",
        "Name,Enemies,MinTimeToKill\nduel,guard@9m,\nbite,zombie@1m,1",
    );
    folder.ok("check --deny-warnings");
}

#[test]
fn a_blank_inherits_cell_plays_the_default_scene_and_any_template_can_be_named() {
    let folder = project(
        "Name,Enemies,PlayerHealth,Distance,PlayerDamagePerSecond\n\
         _default,,30,,\n_fighting,,,12,100\nduel,guard,,,",
    );
    assert_eq!(first(&folder, "--runs 1")["time_to_kill"]["median"], 0.95);
    let said = folder.ok("sim --runs 1 --enemy guard --inherits _fighting --details").out;
    assert_has(&said, "30 health");
    assert_has(&said, "1.8 m tall and 0.6 m wide; deals 100 a second");
    assert_has(&said, "start across 60°");
    assert_has(&said, " 12 m ");
    folder.fails("sim --inherits _fightin", 2, "did you mean _fighting?");
    assert_has(&folder.ok("explain duel").out, "_default");
}

#[test]
fn mercy_is_named_where_more_damage_lets_him_live_longer() {
    let folder = project("Name,Enemies,PlayerHealth,MaxTimeToKill\nduel,guard@9m,200,5");
    let before = first(&folder, "--runs 1");
    assert_eq!((&before["hit_rate"], &before["decided_by"]), (&json!(1.0), &json!([])));

    let old = project("Name,Enemies,PlayerHealth,MaxTimeToKill\nduel,guard@9m,200,5");
    folder.write("data/tickets.csv", "Name,Tickets,MercyDamage\nfire,2,20");
    let after = first(&folder, "--runs 1");
    assert_eq!((&after["hit_rate"], &after["decided_by"]), (&json!(1.0), &json!(["mercy"])));
    // Two shots of each burst hit, and he dies in the tenth.
    let misses = json!({"warning_shots": 0.0, "mercy": 27.0, "fallback_fire": 0.0});
    assert_eq!(after["deliberate_misses"], misses);

    let reason = "mercy makes 57% of the shots miss";
    assert_has(&folder.ok("sim --runs 1").out, reason);
    let grid = folder.ok("sim --runs 1 --set laser.damage=10,19").out;
    assert!(grid.contains("missed from mercy") && grid.contains("  57%\n"), "{grid}");
    folder.fails("check", 1, reason);
    let diff = folder.ok(&format!("diff {} data", old.path("data").display())).out;
    assert_eq!(diff.matches("mercy makes many shots miss").count(), 1, "{diff}");
    folder.ok("report -o report.html");
    assert_has(&String::from_utf8(folder.read("report.html")).unwrap(), reason);
}

#[test]
fn a_sniper_who_only_ever_warns_is_idle() {
    // He is never in the open long enough for a second shot.
    let folder = project(
        "Name,Enemies,PlayerExposedTime,PlayerCoverTime,MinSurvival\nduel,sniper@9m,1.5,3,50%",
    );
    let result = first(&folder, "--runs 5");
    assert!(result["enemies"][0]["shots"].as_f64().unwrap() > 10.0);
    assert_eq!(result["enemies"][0]["idle"], true);
    assert_eq!(result["decided_by"], json!(["warning_shots"]));
    let said = folder.ok("sim --runs 5").out;
    assert_has(&said, "100% of the shots are warning shots");
    assert!(
        said.contains("sniper at 9 m: none of its shots can hurt")
            && !said.contains("shots that hit"),
        "{said}"
    );
    assert_has(&folder.ok("check").err, "warning[idle-enemy]");
}

#[test]
fn a_zombie_cannot_keep_up_with_a_player_who_runs() {
    let folder = project("Name,Enemies,PlayerMovement,PlayerSpeed\nchase,zombie@1.5m,weave,4.8");
    let taken =
        |flags: &str| first(&folder, &format!("--runs 20{flags}"))["damage_per_second"].as_f64();
    assert!(taken("").unwrap() < taken(" --set zombie.move_speed=5").unwrap() / 2.0);
}

#[test]
fn the_new_bounds_are_checked_solved_for_and_diffed() {
    let rows = |bounds: &str| {
        format!(
            "Name,Enemies,PlayerDamagePerSecond,MaxDamageTaken,MinTimeToClear\nduel,guard@9m,{bounds}"
        )
    };
    let folder = project(&rows("30,40,2.5"));
    let said = folder.fails("check", 1, "takes 50 damage").err;
    assert_has(&said, "wins after 2 s");
    let before = project(&rows("30,40,2.5"));
    folder.ok("solve --vary laser.damage --vary guard.health --write");
    folder.ok("check --deny-warnings");

    let diff =
        folder.ok(&format!("diff data {} --format json", before.path("data").display())).json();
    assert_eq!(diff["broken_bounds"].as_array().unwrap().len(), 2, "{diff}");
    let changed = diff["effects"][0]["changed"].to_string();
    assert!(changed.contains("damage_taken") && changed.contains("time_to_clear"), "{changed}");

    project(&rows("0,40,2.5")).fails("check", 1, "its player does not shoot");
    folder.fails("sim --enemy guard --max-time-to-clear 9", 2, "player_damage_per_second");
}

#[test]
fn ranges_and_rare_figures_wait_for_details() {
    let folder = Folder::with(crate::folder::ENEMIES);
    folder.write("encounters.csv", "Name,Enemies,MinTimeToKill\nduel,rifleman@15m,1");
    folder.write("enfilade.toml", "inputs = [\"enemies.csv\", \"encounters.csv\"]");
    folder.write("sharp.csv", crate::folder::ENEMIES.replace("0.33", "0.9"));
    for command in [
        "sim --runs 20",
        "sim --runs 20 --set rifleman.accuracy=0.4,0.5",
        "solve --vary rifleman.accuracy",
        "diff enemies.csv sharp.csv",
    ] {
        let plain = folder.ok(command).out;
        assert_has(&plain, "player dies after");
        assert!(!["likely", "tenth", "ticket"].iter().any(|it| plain.contains(it)), "{plain}");
        assert_has(&folder.ok(&format!("{command} --details")).out, "(likely ");
    }
    let details = folder.ok("sim --runs 20 --details").out;
    assert_has(&details, "the quickest tenth");
    assert_eq!(details.matches("holds a ticket").count(), 1, "{details}");
}

#[test]
fn a_note_is_said_once_with_the_rows_that_it_is_about() {
    let folder = project(
        "Name,Enemies,PlayerMovement\none,guard:3@9m,strafe\ntwo,\"guard@9m, boss@9m\",strafe",
    );
    let said = folder.ok("sim --runs 2").out;
    assert_eq!(said.matches("aim_lead").count(), 1, "{said}");
    assert_has(&said, "Note on guard and boss: with no aim_lead");
}

#[test]
fn no_command_prints_the_dust_of_a_float() {
    let old = project("Name,Enemies\nduel,guard@9m");
    let folder = project("Name,Enemies,PlayerHealth\nduel,guard@10.123456789m,33.33333333");
    let lagging = ARCHETYPES.replace("0.75,1,1,0,,60", "0.75,0.33,1,0.3000300030003,,60");
    folder.write("data/archetypes.csv", lagging);
    folder.write("data/difficulties.csv", "Name,AccuracyScale\nhard,1.3333333333");
    let diff = format!("diff {} data", old.path("data").display());
    for (command, number) in [
        ("sim --runs 2 --details", "33.3333 health"),
        ("explain guard --difficulty hard", "0.33 × 1.33333 "),
        (&diff, "0 s → 0.30003 s"),
    ] {
        let said = folder.ok(command).out;
        assert_has(&said, number);
        assert!(!said.contains("33333333") && !said.contains("0.300030"), "{said}");
    }
}
