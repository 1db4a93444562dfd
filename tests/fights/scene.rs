//! A fight round one player, and the tables to fight it with.

use std::time::Duration;

use enfilade_bake::{Code, Input, Options, bake};
use enfilade_runtime::{
    Director, EnemyId, Event, EventKind, Interruption, Observation, Reason, Settings, Shot, Tables,
    TargetId,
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
dog|||0||||0.25||||||bite
officer|rifleman||||||||||||sidearm";
const WEAPONS: &str = "\
Name|Spread|MuzzleVelocity|FireRate|MagazineSize|ReloadTime|Damage|Pellets|RecoilPerShot|MaxRecoil|RecoilRecovery
rifle|1|300|600|30|2|8
bolt|0.2|hitscan|40|5|3|45
pump|4|200|70|6|3.5|5|8|1.5|2|0.5
pistol|2|250|300|5|4|6";
const TICKETS: &str = "Name|Tickets|Cooldown|PerTarget\nfire|2\ngrenade|1|8\nmelee|1\nduel|1||yes";
const ATTACKS: &str = "\
Name|TicketPool|MinDistance|MaxDistance|Windup|Duration|Cooldown|Damage
grenade|grenade|8|25|0.8|1.4|12|30
bite|melee|0|2|0.3|0.9|2|20
sidearm|duel|0|12|0.4|1|1";
const DIFFICULTIES: &str = "\
Name|RecognitionTimeScale|DamageScale|AccuracyScale|Tickets
easy|2|0.5||grenade:0
hard|0.6||100|fire:4
truce||||fire:0";
const MODIFIERS: &str = "\
Name|Duration|DamageScale|BulletSpreadScale|BurstGapScale|WindupScale|MercyDamageScale
elite||1.5|0.5|0.5
flinch|0.3||3||2
ruthless|2|1.1||||2";

/// The tables above, with some of their text replaced.
pub(crate) fn tables_with(edits: &[(&str, &str)]) -> Tables {
    baked(|_, text| edits.iter().fold(text.to_owned(), |text, (from, to)| text.replace(from, to)))
}

/// The tables above with some cells set, such as `tickets.fire.mercy_damage=20`. The table is
/// Archetypes if none is given.
pub(crate) fn tables_set(cells: &[&str]) -> Tables {
    baked(|name, text| {
        let mut rows = Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split('|'))));
        for (place, value) in cells.iter().map(|cell| cell.split_once('=').unwrap()) {
            let mut parts = place.rsplit('.');
            let (field, row) = (parts.next().unwrap(), parts.next().unwrap());
            if parts.next().unwrap_or("archetypes") == name {
                let is_it = |header: &&str| enfilade_runtime::name::matches(header, field);
                let column = rows[0].iter().position(is_it).unwrap_or(rows[0].len());
                let width = rows[0].len().max(column + 1);
                rows.iter_mut().for_each(|cells| cells.resize(width, ""));
                rows[0][column] = field;
                rows.iter_mut().find(|cells| cells[0] == row).unwrap()[column] = value;
            }
        }
        rows.iter().map(|cells| cells.join("|") + "\n").collect()
    })
}

fn baked(edit: impl Fn(&str, &str) -> String) -> Tables {
    let sheets = [
        ("archetypes", ARCHETYPES),
        ("weapons", WEAPONS),
        ("tickets", TICKETS),
        ("attacks", ATTACKS),
        ("difficulties", DIFFICULTIES),
        ("modifiers", MODIFIERS),
    ];
    let inputs = sheets.map(|(name, text)| Input::new(name, edit(name, text)));
    // The tables are terse, and some of their numbers extreme, on purpose.
    let mut options = Options::default();
    options.settings.allow = vec![Code::ShortLine, Code::UnlikelyValue];
    let outcome = bake(&inputs, &options);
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

    /// The same, with some [cells set](tables_set).
    pub(crate) fn set(cells: &[&str], enemies: &[(&str, f32)]) -> Self {
        Self::with(&tables_set(cells), Settings::new(1), enemies)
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

    pub(crate) fn add_modifier(&mut self, enemy: usize, name: &str) {
        let modifier = self.director.tables().modifiers().find(name).unwrap();
        self.director.add_modifier(self.id(enemy), modifier).unwrap();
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
        let own =
            self.events.iter().filter(|event| event.enemy.index() == enemy && wanted(&event.kind));
        own.map(|event| event.time.as_micros() as f64 / 1e6).collect()
    }

    pub(crate) fn shots(&self) -> Vec<Shot> {
        let shot =
            |event: &Event| if let EventKind::Shot(shot) = event.kind { Some(shot) } else { None };
        self.events.iter().filter_map(shot).collect()
    }

    /// Why each turn that was cut short was.
    pub(crate) fn cuts(&self) -> Vec<Interruption> {
        let ends =
            self.events.iter().filter(|event| !matches!(event.kind, EventKind::AttackEnded(_)));
        ends.filter_map(|event| event.cut_short).collect()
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

pub(crate) fn windup(kind: &EventKind) -> bool {
    matches!(kind, EventKind::WindupStarted(_))
}

pub(crate) fn landed(kind: &EventKind) -> bool {
    matches!(kind, EventKind::AttackLanded { .. })
}

/// Every lever, on one enemy or another.
pub(crate) const LEVERS: [&str; 30] = [
    "rifleman.min_bullets_per_fire_task=1",
    "rifleman.max_time_between_bursts=3",
    "rifleman.burst_windup=0.3",
    "rifleman.off_screen_windup=0.2",
    "rifleman.warning_shots=2",
    "rifleman.aim_settle_time=3",
    "rifleman.unsettled_spread=4",
    "rifleman.spread_by_distance=4 m: 2, 20 m: 1",
    "rifleman.suppress_time=1.5",
    "rifleman.fallback_fire=0.6",
    "rifleman.retarget_time=0.2",
    "shotgunner.fallback_fire=1",
    "shotgunner.fallback_interval=0.1",
    "boss.ignores_difficulty=yes",
    "tickets.fire.mercy_damage=30",
    "tickets.fire.mercy_time=1.5",
    "attacks.grenade.committed=yes",
    "attacks.grenade.blast_radius=4",
    "difficulties.easy.windup_scale=2",
    "difficulties.easy.mercy_damage_scale=0.5",
    "difficulties.hard.substitutes=shotgunner:grenadier",
    "weapons.rifle.muzzle_velocity=hitscan",
    "weapons.rifle.recoil_per_shot=0.1",
    "weapons.pump.spread_shape=centred",
    "weapons.pump.vertical_spread=0.5",
    "heavy.modifiers=elite",
    "attacks.grenade.fuse=2.5",
    "attacks.sidearm.weapon=pistol",
    "attacks.sidearm.bullets=3",
    "tickets.fire.max_hold_time=1.2",
];
