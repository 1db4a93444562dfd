//! A bulk frame through the C ABI, against the same frame in Rust.

#![allow(unsafe_code, reason = "it calls the C ABI")]

use std::hint::black_box;
use std::ptr::null_mut;

use enfilade_c::*;
use enfilade_runtime::{EventKind, Observation, TargetId};

use super::crowd::{Crowd, FRAME, FRAMES, WARM_UP, frozen_tables};
use super::{Goal, cost, median, seconds};
use crate::Result;

/// Enemies, and how many times their fight is played. A short fight needs more rounds to be steady.
const CROWDS: [(usize, usize); 2] = [(1000, 101), (10_000, 21)];

pub(super) fn run() -> Result {
    for (count, rounds) in CROWDS {
        let mut samples = [(); 2].map(|()| vec![Vec::new(); WARM_UP + FRAMES]);
        for _ in 0..rounds {
            let shots = [through_c(count, &mut samples[0])?, in_rust(count, &mut samples[1])?];
            if shots[0] != shots[1] || shots[0] == 0 {
                return Err(format!("the two fights had {shots:?} shots").into());
            }
        }
        let [c, rust] =
            samples.map(|it| it.into_iter().skip(WARM_UP).map(median).sum::<f64>() / FRAMES as f64);
        cost(&format!("frame of {count} through the C ABI"), (c, rust), Goal::AtMost(1.1));
    }
    Ok(())
}

/// Notes each frame's seconds, and gives the number of shots.
fn in_rust(count: usize, samples: &mut [Vec<f64>]) -> Result<usize> {
    let (mut crowd, mut shots) = (Crowd::new(count)?, 0);
    let mut seen = Vec::new();
    for (frame, samples) in samples.iter_mut().enumerate() {
        let (player, mut result) = (crowd.stir(frame), Ok(0));
        // C's observations are copied from the crowd's. These are too, to leave the cache the same.
        seen.clone_from(&crowd.observations);
        std::mem::swap(&mut seen, &mut crowd.observations);
        samples.push(seconds(|| {
            result = crowd.frame(player);
            let events = crowd.director.events().iter();
            shots += events.filter(|it| matches!(it.kind, EventKind::Shot(_))).count();
        }));
        std::mem::swap(&mut seen, &mut crowd.observations);
        result?;
    }
    Ok(shots)
}

/// As [`in_rust`], with the events copied out.
fn through_c(count: usize, samples: &mut [Vec<f64>]) -> Result<usize> {
    let (mut crowd, mut shots) = (Crowd::new(count)?, 0);
    let baked = frozen_tables()?;
    let (save, mut tables, mut director) = (crowd.director.save(), null_mut(), null_mut());
    check(unsafe { enf_tables_load(baked.as_ptr(), baked.len(), &mut tables) })?;
    check(unsafe { enf_director_restore(tables, save.as_ptr(), save.len(), &mut director) })?;
    let mut events =
        vec![EnfEvent { size: size_of::<EnfEvent>() as u32, ..EnfEvent::default() }; count];
    let mut seen = Vec::new();
    for (frame, samples) in samples.iter_mut().enumerate() {
        let (player, mut codes) = (crowd.stir(frame), [ENF_OK; 4]);
        seen.clear();
        seen.extend(crowd.observations.iter().map(observation));
        samples.push(seconds(|| unsafe {
            let (director, mut length) = (black_box(director), 0);
            codes = [
                enf_director_move_target(director, crowd.player.to_bits(), player.into()),
                enf_director_observe(director, seen.as_ptr(), seen.len()),
                enf_director_step(director, FRAME.as_secs_f64(), &mut length),
                enf_director_events(director, 0, events.as_mut_ptr(), count, &mut length),
            ];
            shots += events[..length].iter().filter(|it| it.kind == ENF_EVENT_SHOT).count();
        }));
        codes.into_iter().try_for_each(check)?;
    }
    check(enf_director_free(director))?;
    check(enf_tables_free(tables))?;
    Ok(shots)
}

fn observation(seen: &Observation) -> EnfObservation {
    EnfObservation {
        size: size_of::<EnfObservation>() as u32,
        sees_target: seen.sees_target.into(),
        on_screen: seen.on_screen.into(),
        busy: seen.busy.into(),
        reserved: 0,
        enemy: seen.enemy.to_bits(),
        target: seen.target.map_or(0, TargetId::to_bits),
        muzzle: seen.muzzle.into(),
        spread_scale: seen.spread_scale,
    }
}

fn check(code: EnfResult) -> Result {
    if code == ENF_OK { Ok(()) } else { Err(format!("the C ABI gave error {code}").into()) }
}
