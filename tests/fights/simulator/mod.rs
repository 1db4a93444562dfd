//! The simulator, against hand arithmetic.

mod balance;
mod endings;
mod intervals;
mod mechanisms;
mod moving;
mod recordings;
mod scenes;
mod steps;

use enfilade_bake::{Input, Options, bake};
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, Runs, Simulation, Statistics};

/// The marksman never misses: 10 damage at 0.75 s and each 0.1 s to 1.15, and so every 2.4 s.
const ARCHETYPES: &str = "\
Name|Inherits|Weapon|MaxBulletsPerFireTask|MaxFireDistance|MinTimeBetweenBursts|EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag|TicketCost|Attacks|Health|MoveSpeed|OffScreenWindup
rifleman||rifle|9|20|2|0.75|0.33|0.5|0.075|||100
marksman|rifleman|laser|5|100|||1||0|0||60
lurker|marksman|||||||||||||1
archer|marksman|bow|1
charger|||0|||0|||||bite|100|6
thrower|||0|||0|||||grenade|100";
const WEAPONS: &str = "\
Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage
rifle|1|300|600|30|2|8
laser|0|hitscan|600|1000|2|10
bow|0|20|600|1000|2|10";
const ATTACKS: &str = "\
Name|TicketPool|TicketCost|MaxDistance|Windup|Duration|Cooldown|Damage|BlastRadius|Committed
bite|fire|0|2|0.3|1|1|20||
grenade|fire|0|30|1|2|3|30|3|yes";
const FIELDS: &str = "Name|Type|Unit|Default\nhealth|integer||100\nmove_speed|number|m/s|4";

fn tables_with(from: &str, to: &str) -> Tables {
    let sheets = [
        ("archetypes", ARCHETYPES),
        ("weapons", WEAPONS),
        ("attacks", ATTACKS),
        ("fields", FIELDS),
    ];
    baked(&sheets, from, to)
}

fn baked(sheets: &[(&str, &str)], from: &str, to: &str) -> Tables {
    let inputs = sheets.iter().map(|&(name, text)| Input::new(name, text.replace(from, to)));
    let outcome = bake(&Vec::from_iter(inputs), &Options::default());
    outcome.baked.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).tables
}

fn tables() -> Tables {
    tables_with("", "")
}

fn encounter(tables: &Tables, groups: &[(&str, u32, f32)]) -> Encounter {
    groups.iter().fold(Encounter::new("test"), |encounter, &(name, count, distance)| {
        encounter.with(tables.archetypes().find(name).unwrap(), count, Some(distance))
    })
}

/// A sphere is hit by its area from every side, which keeps the arithmetic short.
fn against_a_ball(mut encounter: Encounter) -> Encounter {
    encounter.player.height = None;
    encounter
}

/// More health than any of these fights takes.
const IMMORTAL: f32 = 1e6;

fn runs(count: u32, seconds: f64) -> Runs {
    let mut runs = Runs::default();
    (runs.count, runs.seconds) = (count, seconds);
    runs
}

fn simulation(
    groups: &[(&str, u32, f32)],
    runs: Runs,
    edit: impl FnOnce(&mut Encounter),
) -> Simulation {
    let tables = tables();
    let mut encounter = encounter(&tables, groups);
    edit(&mut encounter);
    Simulation::new(&tables, &encounter, runs).unwrap()
}

fn figures(
    groups: &[(&str, u32, f32)],
    runs: Runs,
    edit: impl FnOnce(&mut Encounter),
) -> Statistics {
    simulation(groups, runs, edit).statistics(|| {})
}
