//! A ticket pool on its own, for behaviour trees that do their own firing.

use std::ptr::null_mut;

use enfilade_runtime::tables::Pool;
use enfilade_runtime::{Answer, Denial, Error, MemberId, Request, TicketPool};

use crate::arguments::*;
use crate::error::*;
use crate::objects::Objects;
use crate::structs::*;
use crate::tables::{EnfTables, LoadedTables, TABLES};

/// Limits how many enemies attack at once.
pub struct EnfPool(());

static POOLS: Objects<EnfPool, TicketPool> = Objects::new("pool");

/// A member of one pool. Never 0.
pub type EnfMember = u64;

/// The answer to a request. All from `ENF_ANSWER_OUTSCORED` up are denials: do something else.
///
/// One of `ENF_ANSWER_*`.
pub type EnfAnswer = u32;
/// Ask again next frame: a rescoring or the stagger is still to come.
pub const ENF_ANSWER_WAITING: EnfAnswer = 0;
/// Fire now, and release when the burst ends.
pub const ENF_ANSWER_GRANTED: EnfAnswer = 1;
/// Others hold the tickets, or scored higher.
pub const ENF_ANSWER_OUTSCORED: EnfAnswer = 2;
/// Used tickets are resting.
pub const ENF_ANSWER_COOLING_DOWN: EnfAnswer = 3;
/// It costs more than the whole pool.
pub const ENF_ANSWER_TOO_COSTLY: EnfAnswer = 4;
/// The pool has no tickets.
pub const ENF_ANSWER_SWITCHED_OFF: EnfAnswer = 5;
/// It was not released within `max_hold_time`, and so was taken back.
pub const ENF_ANSWER_EXPIRED: EnfAnswer = 6;

pub(crate) fn denial(denial: Denial) -> EnfAnswer {
    match denial {
        Denial::Outscored => ENF_ANSWER_OUTSCORED,
        Denial::CoolingDown => ENF_ANSWER_COOLING_DOWN,
        Denial::TooCostly => ENF_ANSWER_TOO_COSTLY,
        Denial::SwitchedOff => ENF_ANSWER_SWITCHED_OFF,
        Denial::Expired => ENF_ANSWER_EXPIRED,
        _ => unmapped(&denial),
    }
}

pub(crate) fn answer(answer: Answer) -> EnfAnswer {
    match answer {
        Answer::Waiting => ENF_ANSWER_WAITING,
        Answer::Granted => ENF_ANSWER_GRANTED,
        Answer::Denied(why) => denial(why),
        _ => unmapped(&answer),
    }
}

/// A row of the Tickets table. A pool on its own is told of no damage, so it has no mercy.
///
/// Start from `enf_rules_default` or `enf_rules_from_row`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfRules {
    /// `sizeof(EnfRules)`.
    pub size: u32,
    /// How many tickets there are. 0 switches the pool off.
    pub tickets: u32,
    /// A flag: each target has this many tickets.
    pub per_target: u32,
    /// How often free tickets go to the best scores.
    pub rescore_interval: f32,
    /// The least time between the first shots of two holders.
    pub stagger: f32,
    /// How long a used ticket rests.
    pub cooldown: f32,
    /// A ticket that is not released comes back after this.
    pub max_hold_time: f32,
    /// How much nearer enemies are preferred, per metre.
    pub distance_weight: f32,
    /// How much waiting raises the score, per second.
    pub wait_weight: f32,
    /// How much enemies on screen are preferred.
    pub on_screen_weight: f32,
}

/// What an enemy says of itself when it asks for a ticket.
///
/// Start from `ENF_REQUEST_INIT`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct EnfRequest {
    /// `sizeof(EnfRequest)`.
    pub size: u32,
    /// Metres to its target, whatever the game's unit.
    pub distance: f32,
    /// A flag: it is on its target's screen.
    pub on_screen: u32,
    /// Its archetype's `ticket_priority`.
    pub priority: f32,
    /// Its archetype's `ticket_cost`.
    pub cost: u32,
    /// The game's number for its target, such as a player's index.
    pub target: u32,
}

fn rules_of(pool: &Pool, tickets: u32) -> EnfRules {
    EnfRules {
        size: 0,
        tickets,
        per_target: pool.per_target.into(),
        rescore_interval: pool.rescore_interval,
        stagger: pool.stagger,
        cooldown: pool.cooldown,
        max_hold_time: pool.max_hold_time,
        distance_weight: pool.distance_weight,
        wait_weight: pool.wait_weight,
        on_screen_weight: pool.on_screen_weight,
    }
}

unsafe fn read_rules(rules: *const EnfRules) -> Fallible<Pool> {
    let rules = unsafe { read_struct(rules, "rules") }?;
    let mut pool = Pool::new(rules.tickets);
    pool.per_target = rules.per_target != 0;
    pool.rescore_interval = rules.rescore_interval;
    pool.stagger = rules.stagger;
    pool.cooldown = rules.cooldown;
    pool.max_hold_time = rules.max_hold_time;
    pool.distance_weight = rules.distance_weight;
    pool.wait_weight = rules.wait_weight;
    pool.on_screen_weight = rules.on_screen_weight;
    Ok(pool)
}

fn with_member<R>(
    pool: *const EnfPool,
    member: EnfMember,
    work: impl FnOnce(&mut TicketPool, MemberId) -> Result<R, Error>,
) -> Fallible<R> {
    POOLS.with(pool, |pool| Ok(work(pool, MemberId::from_bits(member).ok_or(Error::StaleHandle)?)?))
}

/// The default rules, with this many tickets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_rules_default(tickets: u32, out: *mut EnfRules) -> EnfResult {
    unsafe { output_struct(out, || Ok(rules_of(&Pool::new(tickets), tickets))) }
}

/// The rules of a row of the Tickets table, under a difficulty or `ENF_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_rules_from_row(
    tables: *const EnfTables,
    row: u32,
    difficulty: u32,
    out: *mut EnfRules,
) -> EnfResult {
    let rules = |LoadedTables { keys, .. }: &mut LoadedTables| {
        let ((id, pool), levels) =
            (keys.row(keys.tables.pools(), row)?, keys.tables.difficulties());
        let difficulty = keys.optional_row(levels, difficulty)?;
        Ok(rules_of(
            pool,
            difficulty.and_then(|level| levels[level].tickets_of(id)).unwrap_or(pool.tickets),
        ))
    };
    unsafe { output_struct(out, || TABLES.with(tables, rules)) }
}

/// Makes a pool with no members.
///
/// Call it as `enf_pool_new`, which passes `ENF_ABI` for you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_new_checked(
    abi: u32,
    rules: *const EnfRules,
    out: *mut *mut EnfPool,
) -> EnfResult {
    let new = || {
        check_abi(abi)?;
        POOLS.add(TicketPool::new(&unsafe { read_rules(rules) }?)?)
    };
    unsafe { output(out, null_mut(), new) }
}

/// Frees a pool. Null is ignored.
#[unsafe(no_mangle)]
pub extern "C" fn enf_pool_free(pool: *mut EnfPool) -> EnfResult {
    POOLS.free(pool)
}

/// Changes the rules mid-fight. If the pool shrinks, holders keep their tickets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_set_rules(
    pool: *mut EnfPool,
    rules: *const EnfRules,
) -> EnfResult {
    guard(|| POOLS.with(pool, |pool| Ok(pool.set_rules(&unsafe { read_rules(rules) }?)?)))
}

/// Adds an enemy. Ties go to those who joined first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_join(pool: *mut EnfPool, out: *mut EnfMember) -> EnfResult {
    unsafe { output(out, 0, || POOLS.with(pool, |pool| Ok(pool.join()?.to_bits()))) }
}

/// Removes an enemy, and takes back its ticket.
#[unsafe(no_mangle)]
pub extern "C" fn enf_pool_leave(pool: *mut EnfPool, member: EnfMember) -> EnfResult {
    guard(|| with_member(pool, member, TicketPool::leave))
}

/// Asks for a ticket, or learns what became of the request. Call it each frame of the Fire task.
/// The request stands, even when denied, until it is granted or released.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_request(
    pool: *mut EnfPool,
    member: EnfMember,
    request: *const EnfRequest,
    out: *mut EnfAnswer,
) -> EnfResult {
    let ask = || {
        let given = unsafe { read_struct(request, "request") }?;
        let mut request = Request::new(given.distance, given.on_screen != 0);
        (request.priority, request.cost, request.target) =
            (given.priority, given.cost, given.target);
        with_member(pool, member, |pool, id| pool.request(id, request)).map(answer)
    };
    unsafe { output(out, ENF_ANSWER_WAITING, ask) }
}

/// Gives back the ticket, or withdraws the request. It does no harm if there is neither.
#[unsafe(no_mangle)]
pub extern "C" fn enf_pool_release(pool: *mut EnfPool, member: EnfMember) -> EnfResult {
    guard(|| with_member(pool, member, TicketPool::release))
}

/// Says whether an enemy sees its target. Only time in sight counts as waiting, and losing sight
/// releases.
#[unsafe(no_mangle)]
pub extern "C" fn enf_pool_set_sight(
    pool: *mut EnfPool,
    member: EnfMember,
    in_sight: u32,
) -> EnfResult {
    guard(|| with_member(pool, member, |pool, id| pool.set_sight(id, in_sight != 0)))
}

/// An enemy's score, for debugging: 0 unless it is asking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_score(
    pool: *const EnfPool,
    member: EnfMember,
    out: *mut f32,
) -> EnfResult {
    unsafe { output(out, 0.0, || with_member(pool, member, |pool, id| pool.score(id))) }
}

/// How many tickets are out, over all targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn enf_pool_held(pool: *const EnfPool, out: *mut u32) -> EnfResult {
    unsafe { output(out, 0, || POOLS.with(pool, |pool| Ok(pool.held()))) }
}

/// Lets a frame pass.
#[unsafe(no_mangle)]
pub extern "C" fn enf_pool_step(pool: *mut EnfPool, seconds: f64) -> EnfResult {
    guard(|| POOLS.with(pool, |pool| duration(seconds).map(|frame| pool.step(frame))))
}
