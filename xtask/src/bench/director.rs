//! A frame of the director, against countdown timers; its memory; and what many targets cost it.

use enfilade_runtime::tables::{ArchetypeId, ModifierId};
use enfilade_runtime::{Director, EnemyId, EventKind, Observation, Settings, Tables, TargetId};

use super::contest::{Contestant, FRAMES, Game, contest};
use super::countdown::Countdown;
use super::scene::{FRAME, KINDS, Point, Setup, Walker};
use super::{Goal, cost, figure, speed};
use crate::Result;

const HORDE: usize = 10_000;

pub(super) fn run() -> Result {
    let in_game = Setup { has_other_work: true, ..Setup::of(200) };
    for setup in [in_game, Setup::of(20), Setup::of(200), Setup::of(HORDE)] {
        let [ours, baseline] = contest::<Directed, Countdown>(setup, setup)?;
        ours.check_shots(&baseline)?;
        let caches = if setup.has_other_work { "cold" } else { "warm" };
        let work = format!("mean frame of {} enemies, {caches} caches", setup.enemies);
        speed(&work, (ours.mean, baseline.mean), Goal::AtLeast(1.0));
    }
    let each = bytes(Setup::of(HORDE))? / HORDE as f64;
    figure("memory", each, "bytes an enemy", Goal::AtMost(384.0), "");

    let round = |targets| Setup { targets, has_pool_per_target: true, ..Setup::of(HORDE) };
    let [many, one] = contest::<Directed, Directed>(round(64), round(1))?;
    cost("64 targets with a pool each, against one", (many.mean, one.mean), Goal::AtMost(2.0));

    let plain = Setup::of(200);
    let [all, none] = contest::<Directed, Directed>(Setup { has_levers: true, ..plain }, plain)?;
    cost("200 with modifiers, second guns and fuses", (all.mean, none.mean), Goal::None);
    Ok(())
}

/// All that the director and its tables hold at the end of the fight, spare capacity included.
fn bytes(setup: Setup) -> Result<f64> {
    let (baked, mut game, mut kept) = (setup.baked()?, Game::<Directed>::new(setup), None);
    let allocated = allocation_counter::measure(|| {
        kept = Some(game.start(&baked).and_then(|mut side| {
            (0..FRAMES).try_for_each(|_| game.frame(&mut side).map(drop))?;
            Ok(side)
        }));
    });
    kept.transpose()?;
    Ok(allocated.bytes_current as f64)
}

pub(super) struct Directed {
    pub director: Director,
    pub kinds: Vec<ArchetypeId>,
    pub targets: Vec<TargetId>,
    /// If the tables have it, one enemy in 200 gets it in each frame, and some hold fire.
    flinch: Option<ModifierId>,
}

impl Contestant for Directed {
    type Enemy = EnemyId;
    type Observation = Observation;

    fn new(baked: &[u8], targets: &[Point]) -> Result<Self> {
        let tables = Tables::load(baked)?;
        let mut director = Director::new(&tables, Settings::new(1))?;
        let kinds = KINDS.iter().map(|&name| Ok(tables.archetypes().find(name).ok_or(name)?));
        let targets = targets.iter().map(|&position| Ok(director.add_target(position)?));
        Ok(Self {
            kinds: kinds.collect::<Result<_>>()?,
            targets: targets.collect::<Result<_>>()?,
            flinch: tables.modifiers().find("flinch"),
            director,
        })
    }

    fn spawn(&mut self, kind: usize) -> Result<EnemyId> {
        Ok(self.director.spawn(self.kinds[kind])?)
    }

    fn despawn(&mut self, enemy: EnemyId) -> Result {
        Ok(self.director.despawn(enemy)?)
    }

    fn observation(&self, enemy: EnemyId, walker: &Walker) -> Observation {
        Observation::new(enemy, walker.muzzle, Some(self.targets[walker.target]))
            .with_sight(walker.sees_target)
            .with_on_screen(walker.on_screen)
            .with_hold_fire(self.flinch.is_some() && walker.muzzle[0].abs() < 2.0)
    }

    fn frame(&mut self, targets: &[Point], observations: &[Observation]) -> Result<usize> {
        for (&target, &position) in self.targets.iter().zip(targets) {
            self.director.move_target(target, position)?;
        }
        if let Some(flinch) = self.flinch {
            for seen in observations.iter().step_by(200) {
                self.director.add_modifier(seen.enemy, flinch)?;
            }
        }
        self.director.observe_all(observations)?;
        let events = self.director.step(FRAME).iter();
        Ok(events.filter(|it| matches!(it.kind, EventKind::Shot(_))).count())
    }
}
