//! Checks every cache against what it is worked out from.

use super::fight::Fight;
use super::snapshot::snapshot;
use super::targets::row_of;
use super::turn::Warrant;
use crate::EnemyId;

fn check(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

pub(super) fn validate(fight: &Fight) -> Result<(), &'static str> {
    let Fight { tickets, fallbacks, enemies, .. } = fight;
    let now = fight.clock.now;
    tickets.validate(now)?;
    for stock in 0..tickets.stocks().len() {
        let is_right = fallbacks.schedule.time_of(stock) == fallbacks.due_at(stock, tickets, now);
        check(is_right, "the time of a fallback")?;
    }
    for &slot in enemies.slots.vacant() {
        let asks = tickets.claims(slot as usize).iter().any(|it| now < it.until);
        check(!asks && tickets.ticket(slot as usize).is_none(), "a dead enemy's tickets")?;
    }
    enemies.ids().try_for_each(|id| validate_enemy(fight, id))?;
    validate_quiet_bands(fight)
}

fn validate_enemy(
    Fight { enemies, tickets, clock, .. }: &Fight,
    id: EnemyId,
) -> Result<(), &'static str> {
    let slot = id.index();
    let (enemy, moves) = (&enemies.states[slot], &enemies.loadouts[slot].moves);
    check(
        enemies.turns.time_of(slot)
            == enemy.acts_at(&enemies.loadouts[slot], &enemies.sights[slot], clock.now),
        "the time of a turn",
    )?;

    let ticket = tickets.ticket(slot).map(|it| (it.pool as usize, it.is_used));
    let turn = enemy.turn.filter(|it| it.warrant == Warrant::Ticket);
    let turn = turn.map(|it| (moves[it.choice as usize].pool.index(), it.has_started()));
    check(ticket == turn, "a turn's ticket")?;

    let claims = tickets.claims(slot);
    let asked = claims.iter().map(|it| (it.pool as usize, it.cost));
    check(asked.eq(moves.iter().map(|it| (it.pool.index(), it.cost))), "an enemy's claims")?;
    check(
        enemy.turn.is_none() || claims.iter().all(|it| it.until <= clock.now),
        "a holder's requests",
    )?;
    let is_at_its_stock = |pool: u32| {
        let row = if tickets.pools()[pool as usize].per_target { row_of(enemy.target) } else { 0 };
        tickets.stock_of(slot, pool) == tickets.stock_at(pool, row)
    };
    check(claims.iter().all(|it| is_at_its_stock(it.pool)), "an enemy's stocks")
}

/// Reviewing everyone must do no more than reviewing those who have news.
fn validate_quiet_bands(fight: &Fight) -> Result<(), &'static str> {
    let [some, all] = [false, true].map(|everyone| {
        let mut fight = fight.clone();
        if everyone {
            fight.enemies.observed.iter_mut().for_each(|it| it.note_news());
        }
        fight.outbox = super::outbox::Outbox::new();
        fight.step(core::time::Duration::from_micros(1));
        let events = fight.outbox.deliver().to_vec();
        (events, crate::save::write(&snapshot(&fight)))
    });
    check(some == all, "a quiet band")
}
