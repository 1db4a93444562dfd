//! The recipes of the designer's guide that need a game round them, each added to the starter.

use std::time::Duration;

use enfilade_runtime::tables::Value;
use enfilade_runtime::{
    Advice, Director, EnemyId, Event, EventKind, Observation, Settings, Shot, Tables, TargetId,
};

use crate::folder::Folder;

const PLAYER: [f32; 3] = [0.0; 3];

/// The starter's rows and these, with one player.
fn game(sheets: &[(&str, &str)], difficulty: &str) -> (Director, TargetId) {
    let folder = Folder::starter();
    for (name, rows) in sheets {
        folder.write(&format!("data/{name}.csv"), rows);
    }
    folder.ok("bake data -o game.enf --deny-warnings");
    let tables = Tables::load(&folder.read("game.enf")).unwrap();
    let settings = Settings::new(1).with_difficulty(tables.difficulties().find(difficulty));
    let mut director = Director::new(&tables, settings).unwrap();
    let player = director.add_target(PLAYER).unwrap();
    (director, player)
}

fn spawn(director: &mut Director, name: &str, distance: f32, target: TargetId) -> Observation {
    let enemy = director.spawn(director.tables().archetypes().find(name).unwrap()).unwrap();
    let seen = Observation::new(enemy, [distance, 0.0, 0.0], Some(target)).with_on_screen(true);
    director.observe(seen).unwrap();
    seen
}

fn play(director: &mut Director, seconds: u64) -> Vec<Event> {
    director.step(Duration::from_secs(seconds)).to_vec()
}

fn shots(events: &[Event], enemy: EnemyId) -> Vec<Shot> {
    let own = events.iter().filter(|it| it.enemy == enemy);
    own.filter_map(|it| if let EventKind::Shot(shot) = it.kind { Some(shot) } else { None })
        .collect()
}

fn has_waited(events: &[Event], enemy: EnemyId) -> bool {
    events.iter().any(|it| {
        it.enemy == enemy
            && matches!(it.kind, EventKind::TicketGranted { waited, .. } if waited.as_millis() > 500)
    })
}

#[test]
fn a_suppressor_fires_at_cover_for_a_while() {
    let (mut director, player) = game(&[], "normal");
    let mut gunner = spawn(&mut director, "machine_gunner", 20.0, player);
    play(&mut director, 2);
    gunner.sees_target = false;
    director.observe(gunner).unwrap();
    play(&mut director, 1);
    director.move_target(player, [0.0, 9.0, 0.0]).unwrap();
    let fired = shots(&play(&mut director, 5), gunner.enemy);
    assert!(fired.len() > 5 && fired.iter().all(|it| it.aim == PLAYER));
    assert!(shots(&play(&mut director, 20), gunner.enemy).is_empty());
}

#[test]
fn a_turret_fires_whoever_has_the_tickets() {
    let turret = "Name,Inherits,TicketCost,FallbackTasks,AimLead,AimTrackingLag,Attacks\n\
        turret,machine_gunner,0,none,0,0.4,none";
    let (mut director, player) = game(&[("archetypes", turret)], "easy");
    let turret = spawn(&mut director, "turret", 30.0, player).enemy;
    let crowd = [(); 6].map(|()| spawn(&mut director, "rifleman", 5.0, player).enemy);
    let events = play(&mut director, 30);
    assert!(crowd.iter().any(|&it| has_waited(&events, it)) && !has_waited(&events, turret));
    assert!(shots(&events, turret).len() > 60);
}

#[test]
fn a_boss_changes_phase_without_recognising_anew() {
    let phases =
        "Name,Inherits,TicketCost,Attacks\nboss,machine_gunner,0,\nboss_enraged,boss,,frag_grenade";
    let (mut director, player) = game(&[("archetypes", phases)], "normal");
    let boss = spawn(&mut director, "boss", 15.0, player).enemy;
    let attacks =
        |events: &[Event]| events.iter().any(|it| matches!(it.kind, EventKind::AttackStarted(_)));
    assert!(!attacks(&play(&mut director, 10)));
    let enraged = director.tables().archetypes().find("boss_enraged").unwrap();
    director.set_archetype(boss, enraged).unwrap();
    let events = play(&mut director, 20);
    let fired = shots(&events, boss);
    assert!(attacks(&events) && !fired.is_empty() && fired.iter().all(|it| !it.miss));
}

#[test]
fn an_ally_fights_the_same_on_every_difficulty() {
    let sheets = [
        ("archetypes", "Name,Inherits,IgnoresDifficulty,TicketPool\nally,rifleman,yes,allies"),
        ("tickets", "Name,Tickets\nallies,4"),
    ];
    let [easy, hard] = ["easy", "hard"].map(|difficulty| {
        let (mut director, foe) = game(&sheets, difficulty);
        let allies = [(); 3].map(|()| spawn(&mut director, "ally", 10.0, foe).enemy);
        let events = play(&mut director, 20);
        allies.map(|it| shots(&events, it))
    });
    assert!(easy == hard && easy.iter().all(|it| it.len() > 30));
}

#[test]
fn in_co_op_each_player_has_his_own_tickets_and_mercy() {
    let sheets = [
        ("archetypes", "Name,Inherits,TicketPool,WarningShots\nraider,rifleman,co_op,0"),
        ("tickets", "Name,Tickets,PerTarget,MercyDamage,MercyTime\nco_op,1,yes,30,5"),
    ];
    let (mut director, hurt) = game(&sheets, "normal");
    let unhurt = director.add_target([0.0, 3.0, 0.0]).unwrap();
    let raiders = [hurt, unhurt].map(|it| spawn(&mut director, "raider", 10.0, it).enemy);
    director.report_damage(hurt, 30.0).unwrap();
    let events = play(&mut director, 2);
    let hurting = |enemy| shots(&events, enemy).iter().filter(|it| !it.miss).count();
    assert_eq!(raiders.map(|it| (shots(&events, it).len(), hurting(it))), [(9, 0), (9, 9)]);
}

/// Plays on to the first step that has such an event.
fn play_until(director: &mut Director, is_it: impl Fn(&EventKind) -> bool) {
    let mut steps = (0..3000).map(|_| director.step(Duration::from_millis(10)).to_vec());
    assert!(steps.any(|events| events.iter().any(|it| is_it(&it.kind))));
}

#[test]
fn an_elite_is_tougher_and_a_flinch_wears_off() {
    let sheets = [("archetypes", "Name,Inherits,Modifiers,WarningShots\nguard,rifleman,elite,0")];
    let (mut director, player) = game(&sheets, "normal");
    let guard = spawn(&mut director, "guard", 20.0, player).enemy;
    assert_eq!(director.scaled(guard).unwrap().custom_by_name("health"), Some(Value::Integer(150)));
    let flinching = director.tables().modifiers().find("flinching").unwrap();
    play_until(&mut director, |it| matches!(it, EventKind::Shot(shot) if shot.damage == 10.0));
    director.add_modifier(guard, flinching).unwrap();
    assert_eq!(director.scaled(guard).unwrap().scales().bullet_spread_scale, 3.0);
    let events = play(&mut director, 1);
    assert!(events.iter().any(|it| it.kind == EventKind::ModifierEnded(flinching)));
    assert_eq!(shots(&events, guard).len(), 8, "the burst goes on");
    assert_eq!(director.scaled(guard).unwrap().scales().bullet_spread_scale, 1.0);
}

#[test]
fn a_doom_style_gun_fires_level_and_mostly_near_its_aim() {
    let sheets = [
        ("archetypes", "Name,Inherits,Weapon,Accuracy\nzombieman,rifleman,old_rifle,1"),
        (
            "weapons",
            "Name,Inherits,Spread,SpreadShape,VerticalSpread\nold_rifle,assault_rifle,22.4,centred,0",
        ),
    ];
    let (mut director, player) = game(&sheets, "normal");
    let zombieman = spawn(&mut director, "zombieman", 20.0, player).enemy;
    let fired = shots(&play(&mut director, 600), zombieman);
    assert!(fired.len() > 1000 && fired.iter().all(|it| it.direction[1].abs() < 1e-6));
    // An even spread has 61% in the middle half of its width.
    let half = 22.4f32.to_radians().tan() / 2.0;
    let inner = fired.iter().filter(|it| (it.direction[2] / it.direction[0]).abs() < half);
    assert!(inner.count() as f64 > 0.72 * fired.len() as f64);
}

#[test]
fn a_sniper_draws_his_pistol_up_close_and_still_backs_off() {
    let (mut director, player) = game(&[], "normal");
    let [near, between, far] =
        [5.0, 10.0, 40.0].map(|metres| spawn(&mut director, "sniper", metres, player).enemy);
    let events = play(&mut director, 5);
    let weapons = |enemy| {
        let ids = shots(&events, enemy).into_iter().map(|it| it.weapon.unwrap());
        Vec::from_iter(ids.map(|id| director.tables().weapons().name(id)))
    };
    assert_eq!([near, between, far].map(weapons), [&["pistol"; 3][..], &[], &["marksman_rifle"]]);
    assert_eq!([near, between].map(|it| director.status(it).unwrap().advice), [Advice::Retreat; 2]);
}

#[test]
fn a_grenade_lands_where_he_stood_though_its_thrower_is_dead() {
    let (mut director, player) = game(&[], "normal");
    let veteran = spawn(&mut director, "veteran", 20.0, player).enemy;
    play_until(&mut director, |it| matches!(it, EventKind::AttackThrown { .. }));
    director.despawn(veteran).unwrap();
    director.move_target(player, [0.0, 0.0, 9.0]).unwrap();
    let has_landed = |events: Vec<Event>| {
        events.iter().any(|it| matches!(it.kind, EventKind::AttackLanded { point: PLAYER, .. }))
    };
    assert_eq!([1, 1].map(|seconds| has_landed(play(&mut director, seconds))), [false, true]);
}

#[test]
fn a_gunner_waits_for_a_friend_to_pass_and_goes_on_with_his_burst() {
    let (mut director, player) = game(&[], "normal");
    let gunner = spawn(&mut director, "machine_gunner", 20.0, player);
    play_until(&mut director, |it| matches!(it, EventKind::Shot(shot) if shot.bullet == 3));
    director.observe(gunner.with_hold_fire(true)).unwrap();
    assert!(play(&mut director, 2).is_empty());
    director.observe(gunner).unwrap();
    assert_eq!(shots(&play(&mut director, 1), gunner.enemy)[0].bullet, 4);
}
