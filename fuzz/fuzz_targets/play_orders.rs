//! Messages from the page of `play`, one to a line.

#![no_main]

use enfilade_bake::{Input, Options};
use enfilade_tools::what_if::OpenProject;
use enfilade_web::play::{LiveFight, Order, Tuning};

const TABLES: [&str; 6] =
    ["archetypes", "weapons", "attacks", "difficulties", "fields", "encounters"];
const PROJECT: &str = "\
Name,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,Accuracy,\
MuzzleVelocityMultiplier,AimTrackingLag,BurstWindup,Attacks
rifleman,rifle,9,20,0.2,0.1,0.33,0.5,0.075,0.1,grenade

Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage
rifle,1,300,600,30,2,8

Name,TicketPool,MaxDistance,Windup,Duration,Cooldown,Damage,BlastRadius
grenade,fire,12,0.2,0.3,1,40,3

Name,DamageScale
hard,2

Name,Type,Default
health,number,20
move_speed,number,4

Name,Enemies
pair,rifleman:2@10m
solo,rifleman";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let orders = Vec::from_iter(text.lines().filter_map(|line| Order::read(line).ok()).take(12));
    if orders.is_empty() {
        return;
    }
    let files = TABLES.iter().zip(PROJECT.split("\n\n"));
    let inputs = Vec::from_iter(files.map(|(name, rows)| Input::new(*name, rows)));
    let open_project = OpenProject::open(&inputs, &Options::default());
    let mut tuning =
        Tuning::new(open_project.expect("it bakes"), None, 1).expect("it can be played");
    let mut fight = LiveFight::new(tuning.stage().clone());
    for order in orders {
        match order {
            Order::Join => assert!(tuning.setup().contains("Archetypes.rifleman.max_bullets")),
            Order::Step { frames, input } => {
                assert!(fight.step(frames, input).contains("rifleman"))
            }
            Order::Restart { is_simulated } => fight.restart(is_simulated),
            Order::Tune { .. } => tuning.tune(vec![order]),
        }
        fight.follow(tuning.stage());
    }
});
