//! Brings the records of each version up to the next.

use alloc::vec::Vec;

use super::{v1, v2};

impl From<v1::Fight> for v2::Fight {
    fn from(old: v1::Fight) -> Self {
        // Version 1 filled the lowest slot first.
        let slots = (0..old.targets.len() as u32).rev();
        let vacant_targets = slots.filter(|&it| old.targets[it as usize].id.is_none()).collect();
        let targets =
            Vec::from_iter(old.targets.into_iter().map(|it| target(it, old.units_per_metre)));
        let enemies = old.enemies.into_iter().map(|it| Some(enemy(it?, &targets, &old.kinds)));
        Self {
            seed: old.seed,
            units_per_metre: old.units_per_metre,
            difficulty: old.difficulty,
            now: old.now,
            nanos: old.nanos,
            serials: old.serials,
            enemies: enemies.collect(),
            vacant_enemies: old.vacant_enemies,
            targets,
            vacant_targets,
            kinds: old.kinds.into_iter().map(kind).collect(),
            stocks: old.stocks.into_iter().map(stock).collect(),
            pending: old.endings.into_iter().map(pending).collect(),
        }
    }
}

fn target(v1::Target { id, position, history }: v1::Target, radius: f32) -> v2::Target {
    let last_position = history.last().map_or(position, |it| it.position);
    let sample = |v1::Sample { time, position }| v2::Sample { time, position, velocity: None };
    let history = history.into_iter().map(sample).collect();
    v2::Target { id, position, last_position, velocity: None, history, radius, half_axis: [0.0; 3] }
}

fn kind(v1::Kind { archetype, weapon, custom_weapon, moves }: v1::Kind) -> v2::Kind {
    v2::Kind { archetype, weapon, custom_weapon, fired: None, moves }
}

fn enemy(old: v1::Enemy, targets: &[v2::Target], kinds: &[v1::Kind]) -> v2::Enemy {
    // In version 1 an enemy knew where its target was, even out of view.
    let last_seen = old.target.and_then(|id| targets.get(id.index())).map(|it| it.last_position);
    let moves = kinds.get(old.kind as usize).map_or(&[][..], |it| &it.moves);
    let v1::Gun { last_shot, reloaded_at, spent, recoil } = old.gun;
    v2::Enemy {
        id: old.id,
        kind: old.kind,
        observed: old.observed,
        target: old.target,
        attention: v2::Attention {
            last_seen,
            breaks_at: old.sight.until,
            recognition: v2::Recognition::Full,
            shots: 0,
        },
        sight: old.sight,
        gun: v2::Gun { last_shot, reloaded_at, spent, recoil, pause_draw: 0.0 },
        claims: old.claims,
        turn: old.turn.map(|it| turn(it, moves, last_seen.unwrap_or_default())),
        last_fallback: old.last_fallback,
        draws: old.draws,
        advice: old.advice,
        has_fired_for_show: false,
    }
}

fn turn(old: v1::Turn, moves: &[v1::Move], point: [f32; 3]) -> v2::Turn {
    let v1::Turn { next, opened_at, choice, cost, fired, .. } = old;
    let is_attack = moves.get(choice as usize).is_some_and(|it| it.attack.is_some());
    let stage = match old.stage {
        v1::Stage::Granted => v2::Stage::Granted,
        v1::Stage::Attacking if is_attack => v2::Stage::WindingUp,
        v1::Stage::Attacking => v2::Stage::Firing,
        v1::Stage::Finishing => v2::Stage::Finishing,
    };
    let (warrant, windup_ends) = (v2::Warrant::Ticket, next);
    v2::Turn {
        warrant,
        stage,
        next,
        opened_at,
        windup_ends,
        point,
        choice,
        cost,
        fired,
        shortfall: 0,
    }
}

fn stock(old: v1::Stock) -> v2::Stock {
    v2::Stock {
        pool: old.pool,
        row: old.row,
        resting: old.resting,
        rescored_at: old.rescored_at,
        granted_at: None,
        opened_at: old.opened_at,
        queue: old.queue,
        idlers: old.idlers,
        last_fallback: old.last_fallback,
        merciful_until: 0,
        wounds: Vec::new(),
    }
}

fn pending(v1::Ending { enemy, target, is_attack, row }: v1::Ending) -> v2::Pending {
    let kind =
        if is_attack { v2::PendingKind::AttackEnded } else { v2::PendingKind::TicketReleased };
    v2::Pending { enemy, target, kind, row, length: 0, cut_short: None }
}
