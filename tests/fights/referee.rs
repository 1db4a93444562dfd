//! Judges a fight by its observations, orders and events alone.

use std::collections::BTreeMap;
use std::time::Duration;

use enfilade_runtime::tables::Archetype;
use enfilade_runtime::{Director, EnemyId, Event, EventKind, Observation, Reason, TargetId};

#[derive(Default)]
pub(crate) struct Referee {
    /// Who has an order, and since when.
    pub orders: Vec<(EnemyId, Duration)>,
    pub shots: usize,
    /// The pool, with the target if it is per target, and the cost of each ticket that is out.
    held: BTreeMap<EnemyId, ((String, Option<TargetId>), u32)>,
    sight: BTreeMap<EnemyId, Sight>,
    holding_fire: Vec<EnemyId>,
    /// When each enemy with a ticket last did anything with it.
    stirred: BTreeMap<EnemyId, Duration>,
    /// Who threw each attack that has yet to land, and when it must.
    fuses: Vec<(EnemyId, Duration)>,
    /// The earliest that each enemy's weapon can fire again.
    next_shots: BTreeMap<(EnemyId, String), Duration>,
    last: Duration,
}

#[derive(Clone, Copy, Default)]
struct Sight {
    target: Option<TargetId>,
    since: Duration,
    lost: Option<Duration>,
    /// Its grace and its suppression, as they were when it lost sight.
    memory: Duration,
    /// The start of the last step, if an attack then put off a change of target. The attack may have
    /// ended at any time since.
    put_off: Option<Duration>,
}

fn duration(seconds: f32) -> Duration {
    Duration::from_micros((seconds * 1e6).round() as u64)
}

fn row_of(enemy: EnemyId, director: &Director) -> Archetype {
    let scaled = director.scaled(enemy).unwrap();
    scaled.written().scaled(&scaled.scales())
}

impl Referee {
    fn watch(&mut self, seen: &[Observation], director: &Director) {
        let now = director.now();
        self.holding_fire = seen.iter().filter(|it| it.hold_fire).map(|it| it.enemy).collect();
        for it in seen {
            let sight = self.sight.entry(it.enemy).or_default();
            // A committed attack puts off a change of target, so the game may take it back.
            if sight.target != it.target
                && director.status(it.enemy).unwrap().reason == Some(Reason::Attacking)
            {
                (sight.lost, sight.put_off) = (None, Some(now));
                continue;
            }
            let since = sight.put_off.take().unwrap_or(now);
            let is_forgotten = sight.lost.is_some_and(|lost| now >= lost + sight.memory);
            if sight.target != it.target || is_forgotten && it.sees_target {
                *sight = Sight { target: it.target, since, ..Sight::default() };
            }
            if it.sees_target {
                sight.lost = None;
            } else if sight.lost.is_none() {
                let row = row_of(it.enemy, director);
                (sight.lost, sight.memory) =
                    (Some(now), duration(row.sight_grace + row.suppress_time));
            }
        }
    }

    fn judge_grant(&mut self, event: &Event, director: &Director) {
        let EventKind::TicketGranted { pool: id, tickets, .. } = event.kind else { return };
        let (tables, row) = (director.tables(), row_of(event.enemy, director));
        let pool = tables.pools().get(id).unwrap();
        assert_eq!(tickets, if row.ticket_pool == id { row.ticket_cost } else { 1 });
        let key = (tables.pools().name(id).into(), event.target.filter(|_| pool.per_target));
        assert!(self.held.insert(event.enemy, (key.clone(), tickets)).is_none(), "two tickets");

        let out: u32 = self.held.values().filter(|held| held.0 == key).map(|held| held.1).sum();
        let difficulty =
            director.settings().difficulty.and_then(|id| tables.difficulties().get(id));
        let size = difficulty.and_then(|row| row.tickets_of(id)).unwrap_or(pool.tickets);
        assert!(tickets == 0 || out <= size, "overdrawn");
        let recognition = row.retarget_time.unwrap_or(f32::MAX).min(row.enemy_recognition_time);
        let recognised = self.sight[&event.enemy].since + duration(recognition);
        assert!(event.time >= recognised, "before recognition");
    }

    fn judge_shot(&mut self, event: &Event, director: &Director) {
        let EventKind::Shot(shot) = event.kind else { return };
        assert!(!self.holding_fire.contains(&event.enemy), "fired while holding fire");
        let (weapons, Some(id)) = (director.tables().weapons(), shot.weapon) else { return };
        let weapon = weapons.get(id).unwrap();
        // Its modifiers may have run out later in the step, and none of those lowers damage.
        let least = weapon.scaled(&director.scaled(event.enemy).unwrap().scales()).damage;
        assert!(shot.miss || (least..=1.11 * least).contains(&shot.damage), "damage");
        // No version of the tables makes a weapon faster than this.
        let interval = duration(60.0 / weapon.fire_rate.max(600.0));
        let next = self.next_shots.entry((event.enemy, weapons.name(id).into())).or_default();
        assert!(shot.pellet > 0 || shot.bullet == 0 || *next <= event.time, "too soon");
        *next = event.time + interval;
    }

    fn judge(&mut self, event: &Event, director: &Director) {
        assert!(event.time >= std::mem::replace(&mut self.last, event.time));
        self.judge_grant(event, director);
        self.judge_shot(event, director);
        self.stirred.insert(event.enemy, event.time);
        let fuse = self.fuses.iter().position(|&fuse| fuse == (event.enemy, event.time));
        let has_ticket = self.held.contains_key(&event.enemy);
        let order = self.orders.iter().position(|order| order.0 == event.enemy);
        match event.kind {
            EventKind::TicketReleased(_) => assert!(self.held.remove(&event.enemy).is_some()),
            EventKind::BurstEnded | EventKind::AttackEnded(_) if !has_ticket => {
                // What an order cuts short, and whatever ended before it, is not that order.
                let is_later = |order: &(EnemyId, Duration)| order.1 >= event.time;
                self.orders.retain(|order| order.0 != event.enemy || is_later(order));
            }
            EventKind::Shot(shot) if shot.miss => assert_eq!(shot.damage, 0.0),
            EventKind::AttackLanded { .. } => match fuse {
                Some(at) => _ = self.fuses.remove(at),
                None => assert!(has_ticket || order.is_some(), "no warrant"),
            },
            EventKind::AttackThrown { fuse, .. } => {
                assert!(has_ticket || order.is_some(), "no warrant");
                self.fuses.push((event.enemy, event.time + fuse));
            }
            EventKind::Shot(_) | EventKind::AttackStarted(_) => {
                assert!(has_ticket || order.is_some(), "no warrant");
                let Sight { lost, memory, .. } = self.sight[&event.enemy];
                assert!(lost.is_none_or(|lost| event.time < lost + memory), "out of sight");
                self.shots += 1;
            }
            _ => {}
        }
    }

    pub(crate) fn step(&mut self, director: &mut Director, seen: &[Observation], length: Duration) {
        if !length.is_zero() {
            self.watch(seen, director);
        }
        assert_eq!(director.validate(), Ok(()));
        director.step(length);
        assert_eq!(director.validate(), Ok(()));
        director.events().iter().for_each(|event| self.judge(event, director));
        let holders =
            director.enemies().filter(|&id| director.status(id).unwrap().ticket.is_some());
        assert_eq!(holders.count(), self.held.len(), "a ticket leaked");
        assert!(self.fuses.iter().all(|fuse| fuse.1 >= director.now()), "a fuse went out");
        // The longest `max_hold_time` is 5 s, and it may follow a stagger or a windup.
        let is_stuck = |id| self.stirred[id] + Duration::from_secs(8) < director.now();
        assert!(!self.held.keys().any(is_stuck), "a ticket is held for ever");
    }
}
