//! A frame of the director, against countdown timers; and how it grows with the crowd.

use enfilade_runtime::Observation;

use super::countdown::Countdown;
use super::crowd::{Crowd, FRAME, FRAMES, WARM_UP};
use super::{Goal, duration, figure, median, seconds, speed};
use crate::Result;

const ROUNDS: usize = 15;

/// A change to a crowd before its first frame.
type Arrangement = fn(&mut Crowd) -> Result;

pub(super) fn run() -> Result {
    let [ours, baseline] = frames(10_000, true, |_| Ok(()))?;
    let mean = |times: &[f64]| times[WARM_UP..].iter().sum::<f64>() / FRAMES as f64;
    let worst = |times: &[f64]| times[WARM_UP..].iter().copied().fold(0.0, f64::max);
    speed("frame of 10,000 enemies, mean", (mean(&ours), mean(&baseline)), Goal::AtLeast(4.0));
    speed("frame of 10,000 enemies, worst", (worst(&ours), worst(&baseline)), Goal::AtLeast(3.0));
    speed("frame in which all 10,000 spawn", (ours[0], baseline[0]), Goal::None);
    let others: [(&str, Arrangement); 2] =
        [("two targets", Crowd::add_bystander), ("a shuffled order", Crowd::shuffle)];
    for (name, arrange) in others {
        let [ours, baseline] = frames(10_000, true, arrange)?;
        speed(&format!("mean frame with {name}"), (mean(&ours), mean(&baseline)), Goal::None);
    }

    for count in [1000, 10_000, 100_000] {
        let [times, _] = frames(count, false, |_| Ok(()))?;
        let each = mean(&times) / count as f64;
        let detail = format!("{} an enemy", duration(each));
        figure(
            &format!("time an enemy, of {count}"),
            each / (mean(&ours) / 1e4),
            "times 10,000's",
            Goal::None,
            &detail,
        );
        figure(
            &format!("memory an enemy, of {count}"),
            bytes(count)? / count as f64,
            "bytes",
            Goal::AtMost(256.0),
            "",
        );
    }
    Ok(())
}

/// Each frame's seconds for the director and the baseline. The fight is played several times and
/// each frame counts at its median, so that the worst frame is the fight's and not the machine's.
fn frames(count: usize, with_baseline: bool, arrange: Arrangement) -> Result<[Vec<f64>; 2]> {
    let mut samples = [(); 2].map(|()| vec![Vec::new(); WARM_UP + FRAMES]);
    for round in 0..ROUNDS {
        let mut crowds = [Crowd::new(count)?, Crowd::new(count)?];
        crowds.iter_mut().try_for_each(arrange)?;
        let [crowd, twin] = &mut crowds;
        let (mut baseline, mut events, mut shots) = (countdown(twin).ok_or("no rifleman")?, 0, 0);
        // The two take short turns, so that they meet the same machine. A turn starts with a cold
        // cache, so turns start at other frames in each round, and the medians leave those out.
        for turn in Vec::from_iter(0..WARM_UP + FRAMES).chunks(101 + 2 * round) {
            for &frame in turn {
                let player = crowd.stir(frame);
                samples[0][frame]
                    .push(seconds(|| crowd.frame(player).map(|count| events += count)));
            }
            for &frame in turn.iter().filter(|_| with_baseline) {
                let player = twin.stir(frame);
                samples[1][frame].push(seconds(|| {
                    shots += baseline.frame(player, &twin.observations, FRAME.as_secs_f32())
                }));
            }
        }
        if events == 0 || with_baseline && shots == 0 {
            return Err("nobody fired".into());
        }
    }
    Ok(samples.map(|frames| frames.into_iter().filter(|it| !it.is_empty()).map(median).collect()))
}

fn countdown(crowd: &Crowd) -> Option<Countdown> {
    let tables = crowd.director.tables();
    let rifleman = tables.archetypes().by_name("rifleman")?;
    let (weapon, pool) =
        (tables.weapons().get(rifleman.weapon?)?, tables.pools().get(rifleman.ticket_pool)?);
    Some(Countdown::new(rifleman, weapon, pool, crowd.observations.len()))
}

/// All that the director and its tables have allocated after some seconds, spare capacity included.
fn bytes(count: usize) -> Result<f64> {
    let mut crowd = Err("not run".into());
    let allocated = allocation_counter::measure(|| {
        crowd = Crowd::new(count).and_then(|mut crowd| {
            for frame in 0..300 {
                let player = crowd.stir(frame);
                crowd.frame(player)?;
            }
            Ok(crowd)
        });
    });
    Ok(allocated.bytes_current as f64
        - (crowd?.observations.capacity() * size_of::<Observation>()) as f64)
}
