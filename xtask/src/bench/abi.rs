//! A frame through the C ABI, against the same frame in Rust.

#![allow(unsafe_code, reason = "it calls the C ABI")]

use std::ptr::{null, null_mut};

use enfilade_c::*;

use super::contest::{Contestant, contest};
use super::director::Directed;
use super::scene::{FRAME, Point, Setup, Walker};
use super::{Goal, cost};
use crate::Result;

pub(super) fn run() -> Result {
    // Each call has a fixed cost, which shows in a small crowd.
    for (count, goal) in [(200, Goal::None), (10_000, Goal::AtMost(1.1))] {
        let [c, rust] = contest::<ThroughC, Directed>(Setup::of(count), Setup::of(count))?;
        if c.shots != rust.shots {
            return Err(format!("{} shots against {}", c.shots, rust.shots).into());
        }
        cost(&format!("mean frame of {count} through the C ABI"), (c.mean, rust.mean), goal);
    }
    Ok(())
}

struct ThroughC {
    director: *mut EnfDirector,
    kinds: Vec<u32>,
    targets: Vec<EnfTarget>,
    events: Vec<EnfEvent>,
}

impl Contestant for ThroughC {
    type Enemy = EnfEnemy;
    type Observation = EnfObservation;

    fn new(baked: &[u8], targets: &[Point]) -> Result<Self> {
        let rust = Directed::new(baked, targets)?;
        let (save, mut tables, mut director) = (rust.director.save(), null_mut(), null_mut());
        check(unsafe {
            enf_tables_load_checked(ENF_ABI, baked.as_ptr(), baked.len(), &mut tables)
        })?;
        check(unsafe { enf_director_restore(tables, save.as_ptr(), save.len(), &mut director) })?;
        check(enf_tables_free(tables))?;
        let key = |kind| {
            1 << 31
                | enfilade_runtime::name::fingerprint(
                    rust.director.tables().archetypes().name(kind),
                )
        };
        Ok(Self {
            director,
            kinds: rust.kinds.iter().map(|&kind| key(kind)).collect(),
            targets: rust.targets.iter().map(|target| target.to_bits()).collect(),
            events: Vec::new(),
        })
    }

    fn spawn(&mut self, kind: usize) -> Result<EnfEnemy> {
        let (archetype, mut enemy) = (self.kinds[kind], 0);
        check(unsafe {
            enf_director_spawn(self.director, archetype, ENF_NONE, null(), &mut enemy)
        })?;
        Ok(enemy)
    }

    fn despawn(&mut self, enemy: EnfEnemy) -> Result {
        check(enf_director_despawn(self.director, enemy))
    }

    fn observation(&self, enemy: EnfEnemy, walker: &Walker) -> EnfObservation {
        EnfObservation {
            size: size_of::<EnfObservation>() as u32,
            sees_target: walker.sees_target.into(),
            on_screen: walker.on_screen.into(),
            busy: 0,
            enemy,
            target: self.targets[walker.target],
            muzzle: walker.muzzle.into(),
            spread_scale: 1.0,
            hold_fire: 0,
        }
    }

    fn frame(&mut self, targets: &[Point], observations: &[EnfObservation]) -> Result<usize> {
        let (director, mut count) = (self.director, 0);
        for (&target, &position) in self.targets.iter().zip(targets) {
            check(enf_director_move_target(director, target, position.into()))?;
        }
        check(unsafe {
            enf_director_observe(director, observations.as_ptr(), observations.len())
        })?;
        check(unsafe { enf_director_step(director, FRAME.as_secs_f64(), &mut count) })?;
        if self.events.len() < count {
            let blank = EnfEvent { size: size_of::<EnfEvent>() as u32, ..EnfEvent::default() };
            self.events.resize(count, blank);
        }
        if count > 0 {
            let events = self.events.as_mut_ptr();
            check(unsafe { enf_director_events(director, 0, events, count, &mut count) })?;
        }
        Ok(self.events[..count].iter().filter(|it| it.kind == ENF_EVENT_SHOT).count())
    }
}

impl Drop for ThroughC {
    fn drop(&mut self) {
        enf_director_free(self.director);
    }
}

fn check(code: EnfResult) -> Result {
    if code == ENF_OK { Ok(()) } else { Err(format!("the C ABI gave error {code}").into()) }
}
