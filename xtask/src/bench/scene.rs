//! The game's side of the benchmarks of a frame: enemies that walk, lose sight, die and come back,
//! round moving targets. It takes no notice of what they are told, so every side meets the same
//! fight.

use std::f32::consts::TAU;
use std::time::Duration;

use enfilade_bake::{Input, Options, bake};
use enfilade_runtime::Random;

use crate::Result;

pub(super) type Point = [f32; 3];

pub(super) const FRAME: Duration = Duration::from_micros(16_667);

/// The archetypes, which a `kind` indexes.
pub(super) const KINDS: [&str; 2] = ["rifleman", "sniper"];

/// How far from the middle each kind roams, in metres. Both stray out of their fire distances.
const ROAMS: [(f32, f32); 2] = [(5.0, 25.0), (20.0, 50.0)];
const WALKING_SPEED: f32 = 2.0;
const TARGET_SPEED: f32 = 4.0;

// The mean seconds between an enemy's changes.
const LIFE: f32 = 30.0;
const IN_SIGHT: f32 = 6.0;
const OUT_OF_SIGHT: f32 = 2.0;
const ON_SCREEN: f32 = 2.0;
const OFF_SCREEN: f32 = 4.0;
const ON_ONE_TARGET: f32 = 20.0;

const ARCHETYPES: &str = "\
Name,Weapon,MaxBulletsPerFireTask,MaxFireDistance,MinFireDistance,MinTimeBetweenBursts,\
EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag,AimLead,FallbackTasks
rifleman,assault_rifle,9,20,0,2,0.75,0.33,0.5,0.075,0,\"reposition:3, take_cover:2, taunt:1\"
sniper,marksman_rifle,1,80,25,4,1.5,0.9,0.8,0.15,0.9,\"reposition:1, take_cover:3\"";

const WEAPONS: &str = "\
Name,Spread,MuzzleVelocity,FireRate,MagazineSize,ReloadTime,Damage
assault_rifle,1,300,600,30,2,8
marksman_rifle,0.2,hitscan,40,5,3,45";

/// Cells to add to each line of those two tables, and two more tables.
const MORE_OF_ARCHETYPES: [&str; 3] = [",Attacks,Modifiers", ",grenade,", ",sidearm,elite"];
const MORE_OF_WEAPONS: [&str; 3] = [",SpreadShape,VerticalSpread", ",centred,0.5", ",even,0"];
const ATTACKS: &str = "\
Name,TicketPool,MaxDistance,Windup,Duration,Cooldown,Damage,BlastRadius,Fuse,Weapon,Bullets
grenade,fire,15,0.5,1,10,40,3,3.5,,
sidearm,fire,25,0.5,1,2,,,,assault_rifle,3";
const MODIFIERS: &str = "Name,Duration,AccuracyScale\nelite,,1.1\nflinch,0.5,0.5";

#[derive(Clone, Copy)]
pub(super) struct Setup {
    pub enemies: usize,
    pub targets: usize,
    pub has_pool_per_target: bool,
    /// Modifiers, patterns, a second gun, fuses and held fire.
    pub has_levers: bool,
    /// The rest of a game pushes the enemies out of the core's caches between frames.
    pub has_other_work: bool,
}

impl Setup {
    /// Four targets that share a pool.
    pub(super) fn of(enemies: usize) -> Self {
        Self {
            enemies,
            targets: 4,
            has_pool_per_target: false,
            has_levers: false,
            has_other_work: false,
        }
    }

    /// Tables of its own, so that tuning the starter does not move the figures.
    pub(super) fn baked(self) -> Result<Vec<u8>> {
        let tickets = format!("Name,Tickets,PerTarget\nfire,2,{}", self.has_pool_per_target);
        let widened = |table: &str, more: [&str; 3]| {
            let more = if self.has_levers { more } else { [""; 3] };
            String::from_iter(table.lines().zip(more).flat_map(|(line, more)| [line, more, "\n"]))
        };
        let mut inputs = vec![
            Input::new("Archetypes.csv", widened(ARCHETYPES, MORE_OF_ARCHETYPES)),
            Input::new("Weapons.csv", widened(WEAPONS, MORE_OF_WEAPONS)),
            Input::new("Tickets.csv", tickets),
        ];
        if self.has_levers {
            inputs.extend([
                Input::new("Attacks.csv", ATTACKS),
                Input::new("Modifiers.csv", MODIFIERS),
            ]);
        }
        Ok(bake(&inputs, &Options::default()).baked.ok_or("the scene does not bake")?.bytes)
    }
}

pub(super) struct Walker {
    pub kind: usize,
    pub muzzle: Point,
    pub target: usize,
    pub sees_target: bool,
    pub on_screen: bool,
    goal: Point,
}

impl Walker {
    fn new(kind: usize, targets: usize, random: &mut Random) -> Self {
        Self {
            kind,
            muzzle: somewhere(kind, random),
            target: below(targets, random),
            sees_target: random.fraction() < IN_SIGHT / (IN_SIGHT + OUT_OF_SIGHT),
            on_screen: random.fraction() < ON_SCREEN / (ON_SCREEN + OFF_SCREEN),
            goal: somewhere(kind, random),
        }
    }

    fn walk(&mut self, targets: usize, random: &mut Random) {
        let [x, y] = [0, 1].map(|axis| self.goal[axis] - self.muzzle[axis]);
        let (left, stride) = ((x * x + y * y).sqrt(), WALKING_SPEED * FRAME.as_secs_f32());
        if left < stride {
            self.goal = somewhere(self.kind, random);
        } else {
            self.muzzle[0] += x * stride / left;
            self.muzzle[1] += y * stride / left;
        }
        self.sees_target ^= happens(if self.sees_target { IN_SIGHT } else { OUT_OF_SIGHT }, random);
        self.on_screen ^= happens(if self.on_screen { ON_SCREEN } else { OFF_SCREEN }, random);
        if happens(ON_ONE_TARGET, random) {
            self.target = below(targets, random);
        }
    }
}

pub(super) struct Scene {
    pub targets: Vec<Point>,
    pub walkers: Vec<Walker>,
    /// The order in which the walkers are observed in this frame.
    pub order: Vec<usize>,
    /// Those who die at the end of this frame. Each comes back elsewhere, as a new enemy.
    pub dying: Vec<usize>,
    time: f32,
    random: Random,
}

impl Scene {
    /// One enemy in five is a sniper.
    pub(super) fn new(Setup { enemies, targets, .. }: Setup) -> Self {
        let mut random = Random::new(1);
        let walker = |number| Walker::new(usize::from(number % 5 == 4), targets, &mut random);
        Self {
            targets: (0..targets).map(|number| orbit(number, 0.0)).collect(),
            walkers: (0..enemies).map(walker).collect(),
            order: (0..enemies).collect(),
            dying: Vec::with_capacity(enemies),
            time: 0.0,
            random,
        }
    }

    pub(super) fn advance(&mut self) {
        let (targets, random) = (self.targets.len(), &mut self.random);
        self.time += FRAME.as_secs_f32();
        for (number, target) in self.targets.iter_mut().enumerate() {
            *target = orbit(number, self.time);
        }
        for dead in self.dying.drain(..) {
            self.walkers[dead] = Walker::new(self.walkers[dead].kind, targets, random);
        }
        for (number, walker) in self.walkers.iter_mut().enumerate() {
            walker.walk(targets, random);
            if happens(LIFE, random) {
                self.dying.push(number);
            }
        }
        for last in 1..self.order.len() {
            self.order.swap(last, below(last + 1, random));
        }
    }
}

/// The targets circle the middle, 3 to 6 m from it.
fn orbit(number: usize, time: f32) -> Point {
    let radius = 3.0 + (number % 4) as f32;
    polar(radius, number as f32 + time * TARGET_SPEED / radius)
}

fn somewhere(kind: usize, random: &mut Random) -> Point {
    let (near, far) = ROAMS[kind];
    polar(near + (far - near) * random.fraction(), TAU * random.fraction())
}

fn polar(radius: f32, bearing: f32) -> Point {
    [radius * bearing.cos(), radius * bearing.sin(), 1.5]
}

/// Whether something that happens once in so many seconds does so in this frame.
fn happens(seconds: f32, random: &mut Random) -> bool {
    random.fraction() * seconds < FRAME.as_secs_f32()
}

fn below(count: usize, random: &mut Random) -> usize {
    (f64::from(random.fraction()) * count as f64) as usize
}
