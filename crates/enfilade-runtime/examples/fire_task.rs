//! A behaviour tree's Fire task on a gun, an aim history and a ticket pool, with no director.
//!
//! `cargo run --example fire_task [data/enemies.enf]`

use std::error::Error;
use std::io::{self, Write};
use std::time::Duration;

use enfilade_runtime::tables::Pool;
use enfilade_runtime::{
    AimHistory, Answer, Body, Denial, Gun, MemberId, Random, Request, Tables, TicketPool,
};

const FRAME: Duration = Duration::from_millis(20);

/// What all the tasks share.
struct Squad {
    gun: Gun,
    pool: TicketPool,
    player: AimHistory,
    body: Body,
}

/// What a task tells its tree.
enum Tick {
    Running,
    Fired { last_direction: [f32; 3], pause: Duration },
    Failed(Denial),
}

struct FireTask {
    member: MemberId,
    distance: f32,
    random: Random,
    /// Since it recognised the player, which all of them did at time 0.
    shots: u32,
    left_in_burst: u32,
    next_shot: Duration,
}

impl FireTask {
    fn tick(&mut self, squad: &mut Squad, now: Duration) -> Result<Tick, Box<dyn Error>> {
        match squad.pool.request(self.member, Request::new(self.distance, true))? {
            Answer::Granted => {}
            // The request stands while the tree does something else.
            Answer::Denied(reason) => return Ok(Tick::Failed(reason)),
            _ => return Ok(Tick::Running),
        }
        if self.left_in_burst == 0 {
            self.left_in_burst = squad.gun.draw_burst_length(&mut self.random);
            self.next_shot = now + squad.gun.windup(true);
        }
        if now < self.next_shot {
            return Ok(Tick::Running);
        }
        let last_direction = self.shoot(squad, now).ok_or("the player was never recorded")?;
        self.next_shot += squad.gun.shot_interval();
        self.left_in_burst -= 1;
        if self.left_in_burst > 0 {
            return Ok(Tick::Running);
        }
        // Release when the task is aborted, too.
        squad.pool.release(self.member)?;
        Ok(Tick::Fired { last_direction, pause: squad.gun.draw_pause(&mut self.random) })
    }

    fn shoot(
        &mut self,
        Squad { gun, player, body, .. }: &Squad,
        now: Duration,
    ) -> Option<[f32; 3]> {
        let muzzle = [self.distance, 0.0, 0.0];
        self.shots += 1;
        if self.shots <= gun.warning_shots() {
            return gun.draw_near_miss(player, body, now, muzzle, &mut self.random);
        }
        let spread = gun.spread(0.0, 1.0, self.distance, now);
        Some(spread.aim(muzzle, gun.aim_point(player, now, muzzle)?).draw(&mut self.random))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).unwrap_or("data/enemies.enf".into());
    let bytes = std::fs::read(&path).map_err(|error| format!("{path}: {error}. Is it baked?"))?;
    let tables = Tables::load(&bytes)?;
    let rifleman = tables.archetypes().by_name("rifleman").ok_or("no rifleman")?;
    let rifle = rifleman.weapon.and_then(|id| tables.weapons().get(id)).ok_or("no rifle")?;
    let mut squad = Squad {
        gun: Gun::new(rifleman, rifle, None, 1.0)?,
        pool: TicketPool::new(&Pool::new(2))?,
        player: AimHistory::new(),
        body: Body::capsule(0.3, [0.0, 0.6, 0.0])?,
    };
    let mut enemies = Vec::new();
    for (n, distance) in (0..).zip([8.0, 12.0, 16.0, 20.0]) {
        let (member, random, start) = (squad.pool.join()?, Random::stream(7, n), Duration::ZERO);
        let task =
            FireTask { member, distance, random, shots: 0, left_in_burst: 0, next_shot: start };
        enemies.push((task, start));
    }

    for now in (1..=250).map(|frame| FRAME * frame) {
        squad.pool.step(FRAME);
        squad.player.record(now, [0.0, 0.0, now.as_secs_f32()])?;
        for (task, elsewhere_until) in enemies.iter_mut().filter(|(_, until)| *until <= now) {
            // The rest of the tree: rest after a burst, and take cover after a denial.
            let (news, pause) = match task.tick(&mut squad, now)? {
                Tick::Running => continue,
                Tick::Fired { last_direction, pause } => {
                    (format!("ends its burst along {last_direction:.2?}"), pause)
                }
                Tick::Failed(reason) => (format!("takes cover: {reason:?}"), FRAME * 25),
            };
            *elsewhere_until = now + pause;
            let (seconds, distance) = (now.as_secs_f64(), task.distance);
            writeln!(io::stdout(), "{seconds:5.2} s  the one at {distance} m {news}")?;
        }
    }
    Ok(())
}
