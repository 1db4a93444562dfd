//! An enemy's turn, from the grant of its ticket to the release: a burst or an attack.

use core::time::Duration;

use super::enemy::{Stage, Turn};
use super::loadout::{Action, Gun, MoveName};
use super::{Director, EventKind, Shot};
use crate::time::{self, NEVER, Past, Time};

/// An attack that takes no time and has no cooldown would otherwise repeat for ever in one instant.
const SHORTEST_CYCLE: Time = 1000;

impl Director {
    /// Starts a turn whose tickets the booth has already counted.
    pub(super) fn grant(&mut self, slot: usize, choice: usize, lane: usize) {
        let (now, enemy) = (self.clock.now, &self.enemies[slot]);
        let (pool, cost) =
            (enemy.loadout.moves[choice].pool, enemy.loadout.moves[choice].cost as u16);
        let waited = Duration::from_micros(now.saturating_sub(enemy.stances[choice].asks_from));
        let queues = cost > 0 && self.rules_of(lane).stagger > 0;
        self.enemies[slot].turn = Some(Turn {
            stage: Stage::Granted,
            next: if queues { NEVER } else { now },
            opened_at: now,
            choice: choice as u32,
            lane: lane as u32,
            cost,
            fired: 0,
            cut: false,
        });
        self.emit(slot, EventKind::TicketGranted { pool, tickets: cost.into(), waited });
        self.plan(slot);
        if queues {
            self.lanes[lane].booth.line.push_back(slot as u32);
            self.call_next(lane);
        }
    }

    /// Tells the first in a lane's line when to open fire.
    pub(super) fn call_next(&mut self, lane: usize) {
        let booth = &self.lanes[lane].booth;
        if let Some(&slot) = booth.line.front() {
            let opening = booth.next_opening(self.clock.now, &self.rules_of(lane));
            self.enemies[slot as usize].turn.iter_mut().for_each(|turn| turn.next = opening);
            self.schedule(slot as usize);
        }
    }

    /// Does what an enemy is due to do.
    pub(super) fn act(&mut self, slot: usize) {
        let (now, enemy) = (self.clock.now, &self.enemies[slot]);
        match enemy.turn {
            None => {
                let free = enemy
                    .moves()
                    .find(|(_, it, stance)| it.is_free && enemy.is_asking(stance, now));
                match free.map(|(choice, it, _)| (choice, self.lane_of(it.pool, enemy.target))) {
                    Some((choice, lane)) => self.grant(slot, choice, lane),
                    None => self.plan(slot),
                }
            }
            Some(turn) if turn.cut || !enemy.sight.holds(now) || turn.stage == Stage::Finishing => {
                self.end_turn(slot, enemy.loadout.moves[turn.choice as usize].name());
                self.review(slot);
            }
            Some(turn) => {
                self.enemies[slot].turn = Some(self.advance(slot, turn));
                self.schedule(slot);
            }
        }
    }

    fn advance(&mut self, slot: usize, mut turn: Turn) -> Turn {
        let (now, is_opening) = (self.clock.now, turn.stage == Stage::Granted);
        if is_opening {
            turn.opened_at = now;
            if turn.cost > 0 {
                let booth = &mut self.lanes[turn.lane as usize].booth;
                booth.opened_at = Past::at(now);
                booth.leave_line(slot);
                self.call_next(turn.lane as usize);
            }
        }
        let loadout = self.enemies[slot].loadout.clone();
        (turn.stage, turn.next) = match loadout.moves[turn.choice as usize].action {
            Action::Gun(ref gun) => {
                let goes_on = self.fire(slot, gun, turn.fired.into());
                turn.fired = turn.fired.saturating_add(1);
                if goes_on {
                    (Stage::Attacking, now.saturating_add(gun.shot_interval))
                } else {
                    // A burst of one shot would otherwise hold its ticket for no time at all.
                    (Stage::Finishing, turn.opened_at.saturating_add(gun.shot_interval))
                }
            }
            Action::Attack { id, windup, .. } if is_opening => {
                self.emit(slot, EventKind::AttackStarted(id));
                (Stage::Attacking, now.saturating_add(windup))
            }
            Action::Attack { id, duration, damage, .. } => {
                self.emit(slot, EventKind::AttackLanded { attack: id, damage });
                (Stage::Finishing, turn.opened_at.saturating_add(duration))
            }
        };
        turn
    }

    /// Fires one shot of a burst, and says whether another follows.
    fn fire(&mut self, slot: usize, gun: &Gun, bullet: u32) -> bool {
        let (now, watch, weapon) = (self.clock.now, self.watches[slot], &gun.weapon);
        let mut barrel = self.enemies[slot].barrel;
        if bullet == 0 {
            let rested = time::seconds(now.saturating_sub(barrel.last_shot.plus(0)));
            barrel.recoil = (barrel.recoil - weapon.recoil_recovery * rested).max(0.0);
        }

        let (muzzle, scale) = (self.watches.muzzle(slot), self.watches.spread_scale(slot));
        let history = watch.target.map(|target| &self.targets[target.index()].history);
        let aim = history.and_then(|it| it.aim(now, muzzle, gun.lag, gun.lead, gun.speed));
        let (origin, aim) = (muzzle.to_array(), aim.unwrap_or(muzzle).to_array());
        let scale = if scale.is_nan() { 1.0 } else { scale };
        let (cone, mut random) =
            (gun.spread(barrel.recoil, scale).aim(origin, aim), self.random(slot));
        for pellet in 0..weapon.pellets {
            let (direction, speed, damage) = (cone.draw(&mut random), gun.speed, weapon.damage);
            self.emit(
                slot,
                EventKind::Shot(Shot { origin, aim, direction, speed, damage, bullet, pellet }),
            );
        }

        barrel.last_shot = Past::at(now);
        barrel.recoil = (barrel.recoil + weapon.recoil_per_shot).min(weapon.max_recoil);
        barrel.spent += 1;
        let is_empty = barrel.spent >= weapon.magazine_size;
        if is_empty {
            (barrel.spent, barrel.reloaded_at) = (0, now.saturating_add(gun.reload));
            self.emit(slot, EventKind::ReloadStarted(Duration::from_micros(gun.reload)));
        }
        self.enemies[slot].barrel = barrel;
        !is_empty && bullet + 1 < gun.bullets
    }

    /// Ends an enemy's turn between steps, if it has one.
    pub(super) fn abandon_turn(&mut self, slot: usize) {
        let enemy = &self.enemies[slot];
        if let Some(turn) = enemy.turn {
            self.end_turn(slot, enemy.loadout.moves[turn.choice as usize].name());
        }
        self.note_news(slot);
    }

    /// Gives back the ticket of a move, which the enemy's loadout may no longer have.
    pub(super) fn end_turn(&mut self, slot: usize, made: MoveName) {
        let (now, enemy) = (self.clock.now, &mut self.enemies[slot]);
        let Some(turn) = enemy.turn.take() else { return };
        let (used, lane) = (turn.stage != Stage::Granted, turn.lane as usize);
        for (it, stance) in enemy.loadout.moves.iter().zip(&mut enemy.stances) {
            if it.pool == made.pool {
                stance.served = enemy.sight.total(now);
            }
            if let Action::Attack { id, cooldown, .. } = it.action
                && used
                && made.attack == Some(id)
            {
                stance.cooled_at =
                    now.saturating_add(cooldown).max(turn.opened_at.saturating_add(SHORTEST_CYCLE));
            }
        }

        if let Some(attack) = made.attack.filter(|_| used) {
            self.emit(slot, EventKind::AttackEnded(attack));
        }
        self.emit(slot, EventKind::TicketReleased(made.pool));
        if lane < self.lanes.len() {
            let rules = self.rules_of(lane);
            self.lanes[lane].booth.give_back(turn.cost.into(), used, now, &rules);
            if !used {
                self.lanes[lane].booth.leave_line(slot);
                self.call_next(lane);
            }
        }
    }
}
