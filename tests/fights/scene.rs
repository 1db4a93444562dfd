//! A fight round one player, and the tables to fight it with.

use std::time::Duration;

use enfilade_bake::{Input, Options, bake};
use enfilade_runtime::{
    Director, EnemyId, Event, EventKind, Observation, Reason, Settings, Shot, Tables, TargetId,
};

const ARCHETYPES: &str = "\
Name|Inherits|Weapon|MaxBulletsPerFireTask|MaxFireDistance|MinFireDistance|MinTimeBetweenBursts|EnemyRecognitionTime|Accuracy|MuzzleVelocityMultiplier|AimTrackingLag|TicketCost|TicketPool|Attacks|FallbackTasks
rifleman||rifle|9|20||2|0.75|0.33|0.5|0.075
sniper|rifleman|bolt|1|80|15
shotgunner|rifleman|pump|2
heavy|rifleman||||||||||2
boss|rifleman||||||||||0
duellist|rifleman|||||||||||duel
grenadier|rifleman||||||||||||grenade|taunt:1, hide:3, never:0
unarmed|rifleman|none
dog|||0||||0.25||||||bite";
const WEAPONS: &str = "\
Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage|Pellets|RecoilPerShot|MaxRecoil|RecoilRecovery
rifle|1|300|600|30|2|8
bolt|0.2|hitscan|40|5|3|45
pump|4|200|70|6|3.5|5|8|1.5|2|0.5";
const TICKETS: &str = "Name|Tickets|Cooldown|PerTarget\nfire|2\ngrenade|1|8\nmelee|1\nduel|1||yes";
const ATTACKS: &str = "\
Name|TicketPool|MinDistance|MaxDistance|Windup|Duration|Cooldown|Damage
grenade|grenade|8|25|0.8|1.4|12|30
bite|melee|0|2|0.3|0.9|2|20";
const DIFFICULTIES: &str = "\
Name|RecognitionTimeScale|DamageScale|AccuracyScale|Tickets
easy|2|0.5||grenade:0
hard|0.6||100|fire:4
truce||||fire:0";

/// The tables above, with some of their text replaced.
pub(crate) fn tables_with(edits: &[(&str, &str)]) -> Tables {
    let sheets = [
        ("archetypes", ARCHETYPES),
        ("weapons", WEAPONS),
        ("tickets", TICKETS),
        ("attacks", ATTACKS),
        ("difficulties", DIFFICULTIES),
    ];
    let inputs = sheets.map(|(name, text)| {
        Input::new(
            name,
            edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)),
        )
    });
    let outcome = bake(&inputs, &Options::default());
    outcome.baked.unwrap_or_else(|| panic!("{:#?}", outcome.diagnostics)).tables
}

pub(crate) fn tables() -> Tables {
    tables_with(&[])
}

#[derive(Clone)]
pub(crate) struct Scene {
    pub director: Director,
    pub player: TargetId,
    pub seen: Vec<Observation>,
    pub events: Vec<Event>,
}

impl Scene {
    /// Enemies at these distances from a player at the origin, all seeing him.
    pub(crate) fn of(enemies: &[(&str, f32)]) -> Self {
        Self::with(&tables(), Settings::new(1), enemies)
    }

    pub(crate) fn with(tables: &Tables, settings: Settings, enemies: &[(&str, f32)]) -> Self {
        let mut director = Director::new(tables, settings).unwrap();
        let player = director.add_target([0.0; 3]).unwrap();
        let seen = enemies.iter().map(|&(name, distance)| {
            let enemy = director.spawn(tables.archetypes().find(name).unwrap()).unwrap();
            Observation::new(enemy, [distance, 0.0, 0.0], Some(player))
        });
        Self { seen: seen.collect(), director, player, events: Vec::new() }
    }

    pub(crate) fn id(&self, enemy: usize) -> EnemyId {
        self.seen[enemy].enemy
    }

    pub(crate) fn set_difficulty(&mut self, name: &str) {
        self.director.set_difficulty(self.director.tables().difficulties().find(name)).unwrap();
    }

    /// Runs up to a time in seconds, in frames of these microseconds in turn.
    pub(crate) fn run_in(&mut self, frames: &[u64], until: f64) -> &mut Self {
        let end = Duration::from_micros((until * 1e6).round() as u64);
        for &frame in frames.iter().cycle() {
            let left = end.saturating_sub(self.director.now());
            if left.is_zero() {
                break;
            }
            self.director.observe_all(&self.seen).unwrap();
            self.events
                .extend_from_slice(self.director.step(Duration::from_micros(frame).min(left)));
        }
        self
    }

    pub(crate) fn run(&mut self, until: f64) -> &mut Self {
        self.run_in(&[16_667], until)
    }

    /// The seconds at which an enemy had such events.
    pub(crate) fn times(&self, enemy: usize, wanted: fn(&EventKind) -> bool) -> Vec<f64> {
        let own = self.events.iter().filter(|it| it.enemy.index() == enemy && wanted(&it.kind));
        own.map(|event| event.time.as_micros() as f64 / 1e6).collect()
    }

    pub(crate) fn shots(&self) -> Vec<Shot> {
        let shot =
            |event: &Event| if let EventKind::Shot(shot) = event.kind { Some(shot) } else { None };
        self.events.iter().filter_map(shot).collect()
    }

    pub(crate) fn reason(&self, enemy: usize) -> Option<Reason> {
        self.director.status(self.id(enemy)).unwrap().reason
    }
}

pub(crate) fn granted(kind: &EventKind) -> bool {
    matches!(kind, EventKind::TicketGranted { .. })
}

pub(crate) fn released(kind: &EventKind) -> bool {
    matches!(kind, EventKind::TicketReleased(_))
}

pub(crate) fn shot(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Shot(shot) if shot.pellet == 0)
}

pub(crate) fn first_shot(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Shot(shot) if shot.bullet == 0 && shot.pellet == 0)
}

pub(crate) fn fallback(kind: &EventKind) -> bool {
    matches!(kind, EventKind::Fallback(_))
}
