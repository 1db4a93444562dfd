//! A frame of the director, against countdown timers; its memory; and what many targets cost it.

use enfilade_runtime::tables::ArchetypeId;
use enfilade_runtime::{Director, EnemyId, EventKind, Observation, Settings, Tables, TargetId};

use super::contest::{FRAMES, Game, Side, contest};
use super::countdown::Countdown;
use super::scene::{FRAME, KINDS, Point, Setup, Walker};
use super::{Goal, cost, figure, speed};
use crate::Result;

const HORDE: usize = 10_000;

pub(super) fn run() -> Result {
    for count in [20, 200, HORDE] {
        let setup = Setup::of(count);
        let [ours, baseline] = contest::<Directed, Countdown>(setup, setup)?;
        // The baseline's timers run out on frames, so its fight is near ours but not the same.
        if ours.shots.abs_diff(baseline.shots) > ours.shots / 3 {
            return Err(format!("{} shots against {}", ours.shots, baseline.shots).into());
        }
        let for_horde = |goal| if count == HORDE { goal } else { Goal::None };
        let work = format!("mean frame of {count} enemies");
        speed(&work, (ours.mean, baseline.mean), Goal::AtLeast(1.0));
        speed("  the worst frame", (ours.worst, baseline.worst), for_horde(Goal::AtLeast(3.0)));
        speed("  the worst of the opening", (ours.opening, baseline.opening), Goal::None);
        cost(
            "  spawning them all",
            (ours.spawning, baseline.spawning),
            for_horde(Goal::AtMost(2.0)),
        );
        let each = bytes(setup)? / count as f64;
        figure("  memory", each, "bytes an enemy", for_horde(Goal::AtMost(384.0)), "");
    }

    let round = |targets| Setup { enemies: HORDE, targets, has_pool_per_target: true };
    let [many, one] = contest::<Directed, Directed>(round(64), round(1))?;
    cost("64 targets with a pool each, against one", (many.mean, one.mean), Goal::AtMost(2.0));
    Ok(())
}

/// All that the director and its tables hold at the end of the fight, spare capacity included.
fn bytes(setup: Setup) -> Result<f64> {
    let (baked, mut game, mut kept) = (setup.baked()?, Game::<Directed>::new(setup), None);
    let allocated = allocation_counter::measure(|| {
        kept = Some(game.start(&baked).and_then(|(mut side, _)| {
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
}

impl Side for Directed {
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
    }

    fn frame(&mut self, targets: &[Point], observations: &[Observation]) -> Result<usize> {
        for (&target, &position) in self.targets.iter().zip(targets) {
            self.director.move_target(target, position)?;
        }
        self.director.observe_all(observations)?;
        let events = self.director.step(FRAME).iter();
        Ok(events.filter(|it| matches!(it.kind, EventKind::Shot(_))).count())
    }
}
