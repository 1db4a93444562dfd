//! Checks every cache against what it is worked out from.

use super::fight::Fight;
use super::saving::{snapshot, to_bytes};
use super::targets::scope_of;
use super::turn::TurnCause;
use crate::EnemyId;

fn check(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn validate(fight: &Fight) -> Result<(), &'static str> {
    let Fight { tickets, fallbacks, enemies, .. } = fight;
    let now = fight.clock.now;
    tickets.validate(now)?;
    for subpool in 0..tickets.subpools().len() {
        let is_right =
            fallbacks.schedule.time_of(subpool) == fallbacks.due_at(subpool, tickets, now);
        check(is_right, "the time of a fallback")?;
    }
    check(fight.modifiers.is_on_schedule(), "the end of a modifier")?;
    for &slot in enemies.slots.vacant() {
        let asks = tickets.requests(slot as usize).iter().any(|request| now < request.until);
        check(!asks && tickets.ticket(slot as usize).is_none(), "a dead enemy's tickets")?;
    }
    enemies.ids().try_for_each(|id| validate_enemy(fight, id))?;
    validate_quiet_bands(fight)
}

fn validate_enemy(
    Fight { enemies, tickets, clock, modifiers, .. }: &Fight,
    id: EnemyId,
) -> Result<(), &'static str> {
    let slot = id.index();
    let (enemy, moves) = (&enemies.states[slot], &enemies.loadouts[slot].moves);
    check(
        enemies.turns.time_of(slot)
            == enemy.acts_at(&enemies.loadouts[slot], &enemies.sights[slot], clock.now),
        "the time of a turn",
    )?;

    let added = modifiers.of(id).iter().map(|(modifier, _)| modifier);
    check(added.eq(enemies.loadouts[slot].added.iter().copied()), "an enemy's modifiers")?;

    let ticket = tickets.ticket(slot).map(|ticket| (ticket.pool as usize, ticket.has_opened_fire));
    let turn = enemy.turn.filter(|turn| turn.cause == TurnCause::Ticket);
    let turn = turn.map(|turn| (moves[turn.choice as usize].pool.index(), turn.has_started()));
    check(ticket == turn, "a turn's ticket")?;

    let requests = tickets.requests(slot);
    let asked = requests.iter().map(|request| (request.pool as usize, request.cost));
    check(asked.eq(moves.iter().map(|own| (own.pool.index(), own.cost))), "an enemy's requests")?;
    check(
        enemy.turn.is_none() || requests.iter().all(|request| request.until <= clock.now),
        "a holder's requests",
    )?;
    let is_at_its_subpool = |pool: u32| {
        let scope =
            if tickets.pools()[pool as usize].per_target { scope_of(enemy.target) } else { 0 };
        tickets.subpool_of(slot, pool) == tickets.subpool_at(pool, scope)
    };
    check(requests.iter().all(|request| is_at_its_subpool(request.pool)), "an enemy's subpools")
}

/// Reviewing everyone must do no more than reviewing only those who left their quiet band.
fn validate_quiet_bands(fight: &Fight) -> Result<(), &'static str> {
    let [some, all] = [false, true].map(|everyone| {
        let mut fight = fight.clone();
        if everyone {
            fight.enemies.observed.iter_mut().for_each(|observed| observed.mark_for_review());
        }
        fight.outbox = super::outbox::Outbox::new();
        fight.step(core::time::Duration::from_micros(1));
        let events = fight.outbox.deliver().to_vec();
        (events, to_bytes(&snapshot(&fight)))
    });
    check(some == all, "a quiet band")
}
