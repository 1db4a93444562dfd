//! A behaviour tree's Fire task on the ticket pool and spread alone: no director, no baked file.
//!
//! `cargo run --example fire_task`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use enfilade_runtime::tables::Pool;
use enfilade_runtime::{Answer, Denial, MemberId, Random, Request, Spread, TicketPool};

const FRAME: Duration = Duration::from_millis(20);
const SHOT_INTERVAL: Duration = Duration::from_millis(100);
const BURST: u32 = 9;
const PLAYER: [f32; 3] = [0.0; 3];

/// What a task tells its tree.
enum Tick {
    Running,
    Fired { last_direction: [f32; 3] },
    Failed(Denial),
}

struct FireTask {
    member: MemberId,
    distance: f32,
    spread: Spread,
    random: Random,
    fired: u32,
    next_shot: Duration,
}

impl FireTask {
    fn tick(&mut self, pool: &mut TicketPool, now: Duration) -> Result<Tick, Box<dyn Error>> {
        match pool.request(self.member, Request::new(self.distance, true))? {
            Answer::Granted if now >= self.next_shot => {}
            // The request stands while the tree does something else.
            Answer::Denied(reason) => return Ok(Tick::Failed(reason)),
            _ => return Ok(Tick::Running),
        }
        let direction = self.spread.aim([self.distance, 0.0, 0.0], PLAYER).draw(&mut self.random);
        (self.fired, self.next_shot) = ((self.fired + 1) % BURST, now + SHOT_INTERVAL);
        if self.fired > 0 {
            return Ok(Tick::Running);
        }
        // Release when the task is aborted, too.
        pool.release(self.member)?;
        Ok(Tick::Fired { last_direction: direction })
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut pool = TicketPool::new(&Pool::new(2))?;
    let mut enemies = Vec::new();
    for (n, distance) in (0..).zip([8.0, 12.0, 16.0, 20.0]) {
        let (member, spread, random) = (pool.join()?, Spread::new(1.0, 0.33), Random::stream(7, n));
        let task =
            FireTask { member, distance, spread, random, fired: 0, next_shot: Duration::ZERO };
        enemies.push((task, Duration::ZERO));
    }

    for now in (1..=250).map(|frame| FRAME * frame) {
        pool.step(FRAME);
        for (task, elsewhere_until) in enemies.iter_mut().filter(|(_, until)| *until <= now) {
            // The rest of the tree: rest after a burst, and take cover after a denial.
            let (news, pause) = match task.tick(&mut pool, now)? {
                Tick::Running => continue,
                Tick::Fired { last_direction } => {
                    (format!("ends its burst along {last_direction:.2?}"), 2000)
                }
                Tick::Failed(reason) => (format!("takes cover: {reason:?}"), 500),
            };
            *elsewhere_until = now + Duration::from_millis(pause);
            writeln!(
                io::stdout(),
                "{:5.2} s  the one at {} m {news}",
                now.as_secs_f64(),
                task.distance
            )?;
        }
    }
    Ok(())
}
