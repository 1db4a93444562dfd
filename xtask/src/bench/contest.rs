//! Plays the scene to two sides in turn, and times only their own work.

use std::hint::black_box;
use std::time::Instant;

use super::median;
use super::scene::{Point, Scene, Setup, Walker};
use crate::Result;

/// The frames of the opening, in which the whole crowd spawns and recognises its targets at once.
const OPENING: usize = 120;
pub(super) const FRAMES: usize = OPENING + 1200;
/// The bytes that the rest of a game goes through in a frame: more than a core's own caches hold.
pub(super) const OTHER_WORK: usize = 16 << 20;

/// Something that runs the enemies of a scene.
pub(super) trait Contestant: Sized {
    type Enemy: Copy;
    type Observation;

    /// A fight with these targets, and no enemies yet.
    fn new(baked: &[u8], targets: &[Point]) -> Result<Self>;
    fn spawn(&mut self, kind: usize) -> Result<Self::Enemy>;
    fn despawn(&mut self, enemy: Self::Enemy) -> Result;
    fn observation(&self, enemy: Self::Enemy, walker: &Walker) -> Self::Observation;
    /// Moves the targets, observes, steps and reads the events. Gives the number of shots.
    fn frame(&mut self, targets: &[Point], observations: &[Self::Observation]) -> Result<usize>;
}

/// The game that a side works for.
pub(super) struct Game<S: Contestant> {
    scene: Scene,
    enemies: Vec<S::Enemy>,
    observations: Vec<S::Observation>,
    /// As many cache lines as its other work touches.
    rest: Vec<[u8; 64]>,
    shots: usize,
}

impl<S: Contestant> Game<S> {
    /// It allocates here all that it needs, so whatever is allocated later is the side's.
    pub(super) fn new(setup: Setup) -> Self {
        Self {
            scene: Scene::new(setup),
            enemies: Vec::with_capacity(setup.enemies),
            observations: Vec::with_capacity(setup.enemies),
            rest: vec![[1; 64]; if setup.has_other_work { OTHER_WORK / 64 } else { 0 }],
            shots: 0,
        }
    }

    /// Gives the side with everyone spawned.
    pub(super) fn start(&mut self, baked: &[u8]) -> Result<S> {
        let mut side = S::new(baked, &self.scene.targets)?;
        for walker in &self.scene.walkers {
            self.enemies.push(side.spawn(walker.kind)?);
        }
        Ok(side)
    }

    /// Gives the seconds of the side's part of one frame.
    pub(super) fn frame(&mut self, side: &mut S) -> Result<f64> {
        black_box(&mut self.rest).iter_mut().for_each(|line| line[0] ^= 1);
        self.scene.advance();
        let Scene { targets, walkers, order, dying, .. } = &self.scene;
        let observe = |&number: &usize| side.observation(self.enemies[number], &walkers[number]);
        self.observations.clear();
        self.observations.extend(order.iter().map(observe));

        let start = Instant::now();
        self.shots += side.frame(targets, &self.observations)?;
        for &dead in dying {
            side.despawn(self.enemies[dead])?;
        }
        for &dead in dying {
            self.enemies[dead] = side.spawn(walkers[dead].kind)?;
        }
        Ok(start.elapsed().as_secs_f64())
    }
}

/// What one side made of a fight, in seconds.
pub(super) struct Score {
    /// The mean frame after the opening.
    pub mean: f64,
    pub shots: usize,
}

impl Score {
    /// Each frame counts at its median, which leaves out the machine's hiccups.
    pub(super) fn new(samples: Vec<Vec<f64>>, shots: usize) -> Self {
        // Reading the clock takes a good part of a small crowd's frame.
        let clock = median((0..1001).map(|_| Instant::now().elapsed().as_secs_f64()).collect());
        let frames = samples.into_iter().skip(OPENING).map(|it| median(it) - clock);
        Self { mean: frames.sum::<f64>() / (FRAMES - OPENING) as f64, shots }
    }

    /// A baseline's timers run out on frames, so its fight is near ours but not the same.
    pub(super) fn check_shots(&self, baseline: &Self) -> Result {
        if self.shots == 0 || self.shots.abs_diff(baseline.shots) > self.shots / 3 {
            return Err(format!("{} shots against {}", self.shots, baseline.shots).into());
        }
        Ok(())
    }
}

/// Has each side play its fight several times.
pub(super) fn contest<A: Contestant, B: Contestant>(a: Setup, b: Setup) -> Result<[Score; 2]> {
    let (baked_a, baked_b) = (a.baked()?, b.baked()?);
    let (mut samples, mut shots) = (vec![vec![Vec::new(); FRAMES]; 2], [0; 2]);
    // A short fight needs more rounds to be steady.
    for round in 0..if a.enemies > 1000 || a.has_other_work { 9 } else { 51 } {
        let (mut first, mut second) = (frames_of::<A>(a, &baked_a), frames_of::<B>(b, &baked_b));
        // The two take short turns, so that they meet the same machine. A turn starts with a cold
        // cache, so turns start at other frames in each round, and the medians leave those out.
        for turn in Vec::from_iter(0..FRAMES).chunks(101 + 2 * round) {
            let sides: [&mut dyn FnMut() -> _; 2] = [&mut first, &mut second];
            for (side, play) in sides.into_iter().enumerate() {
                for &frame in turn {
                    let seconds;
                    (seconds, shots[side]) = play()?;
                    samples[side][frame].push(seconds);
                }
            }
        }
    }
    if shots.contains(&0) {
        return Err("nobody fired".into());
    }
    Ok([0, 1].map(|side| Score::new(std::mem::take(&mut samples[side]), shots[side])))
}

/// Plays a frame at each call, and gives its seconds and the shots so far. The first call spawns.
fn frames_of<S: Contestant>(setup: Setup, baked: &[u8]) -> impl FnMut() -> Result<(f64, usize)> {
    let (mut game, mut started) = (Game::<S>::new(setup), None);
    move || {
        let side = match &mut started {
            Some(started) => started,
            None => started.insert(game.start(baked)?),
        };
        Ok((game.frame(side)?, game.shots))
    }
}
