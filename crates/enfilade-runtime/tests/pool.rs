//! The ticket pool on its own, as a behaviour tree uses it.

use std::time::Duration;

use enfilade_runtime::tables::Pool;
use enfilade_runtime::{Answer, Denial, Error, MemberId, Random, Request, TicketPool};

const OUTSCORED: Answer = Answer::Denied(Denial::Outscored);

fn pool<const N: usize>(tickets: u32, edit: impl FnOnce(&mut Pool)) -> (TicketPool, [MemberId; N]) {
    let mut rules = Pool::new(tickets);
    edit(&mut rules);
    let mut pool = TicketPool::new(&rules).unwrap();
    let members = std::array::from_fn(|_| pool.join().unwrap());
    (pool, members)
}

/// Everyone asks, some milliseconds pass, and everyone hears the answer.
fn ask<const N: usize>(
    pool: &mut TicketPool,
    asks: [(MemberId, Request); N],
    millis: u64,
) -> [Answer; N] {
    for (id, request) in asks {
        pool.request(id, request).unwrap();
    }
    pool.step(Duration::from_millis(millis));
    asks.map(|(id, request)| pool.request(id, request).unwrap())
}

fn at(distance: f32) -> Request {
    Request::new(distance, false)
}

#[test]
fn the_best_are_granted_a_stagger_apart_and_only_at_rescorings() {
    let (mut pool, [a, b, c]) = pool(2, |_| {});
    let asks = [(a, at(30.0)), (b, at(20.0)), (c, at(10.0))];
    assert_eq!(ask(&mut pool, asks, 0), [Answer::Waiting; 3]);
    assert_eq!(pool.score(c), Ok(0.5));
    assert_eq!(ask(&mut pool, asks, 200), [OUTSCORED, Answer::Waiting, Answer::Granted]);
    assert_eq!(ask(&mut pool, asks, 1), [OUTSCORED, Answer::Granted, Answer::Granted]);
    pool.release(c).unwrap();
    assert_eq!(ask(&mut pool, [asks[0]], 299), [OUTSCORED]);
    assert_eq!(ask(&mut pool, [asks[0]], 1), [Answer::Granted]);
}

#[test]
fn a_forgotten_ticket_comes_back() {
    let (mut pool, [a, b]) = pool(1, |_| {});
    let asks = [(a, at(1.0)), (b, at(9.0))];
    assert_eq!(ask(&mut pool, asks, 5000), [Answer::Granted, OUTSCORED]);
    assert_eq!(ask(&mut pool, asks, 1), [Answer::Denied(Denial::Expired), Answer::Granted]);
}

#[test]
fn a_denial_gives_its_reason() {
    let (mut pool, [a, b, boss]) = pool(1, |rules| rules.cooldown = 8.0);
    let costing = |cost| {
        let mut request = at(1.0);
        request.cost = cost;
        request
    };
    let asks = [(a, costing(2)), (b, at(50.0)), (boss, costing(0))];
    assert_eq!(
        ask(&mut pool, asks, 1),
        [Answer::Denied(Denial::TooCostly), Answer::Granted, Answer::Granted]
    );
    pool.release(b).unwrap();
    assert_eq!(ask(&mut pool, [asks[1]], 8000), [Answer::Denied(Denial::CoolingDown)]);
    assert_eq!(ask(&mut pool, [asks[1]], 500), [Answer::Granted]);
    pool.set_rules(&Pool::new(0)).unwrap();
    assert_eq!(ask(&mut pool, [(a, at(1.0))], 1), [Answer::Denied(Denial::SwitchedOff)]);
}

#[test]
fn each_target_can_have_its_own_tickets() {
    let (mut pool, [a, b, c]) = pool(1, |rules| rules.per_target = true);
    let mut second = at(1.0);
    second.target = 1;
    assert_eq!(
        ask(&mut pool, [(a, at(1.0)), (b, at(1.0)), (c, second)], 1),
        [Answer::Granted, OUTSCORED, Answer::Granted]
    );
    assert_eq!((pool.request(a, second), pool.held()), (Ok(Answer::Waiting), 1));
}

#[test]
fn only_time_in_sight_counts_as_waiting() {
    let (mut pool, [a, b]) = pool(1, |_| {});
    pool.set_sight(a, false).unwrap();
    pool.step(Duration::from_secs(3));
    pool.set_sight(a, true).unwrap();
    assert_eq!(ask(&mut pool, [(a, at(0.0)), (b, at(10.0))], 1), [OUTSCORED, Answer::Granted]);
}

#[test]
fn bad_calls_are_errors() {
    let (mut pool, [a]) = pool(1, |_| {});
    assert_eq!(pool.request(a, at(f32::NAN)), Err(Error::OutOfRange("distance")));
    pool.leave(a).unwrap();
    pool.join().unwrap();
    assert_eq!(pool.release(a), Err(Error::StaleHandle));
    assert_eq!(TicketPool::new(&Pool::new(70_000)).err(), Some(Error::OutOfRange("tickets")));
}

#[test]
fn no_order_of_calls_overdraws_the_pool_or_leaks() {
    for seed in 0..30 {
        let (mut pool, mut members) = pool::<8>(3, |rules| rules.cooldown = 0.1);
        let (mut random, mut grants) = (Random::new(seed), 0);
        let mut below = |limit: u32| (random.fraction() * limit as f32) as u32;
        for _ in 0..2000 {
            let (member, mut request) = (&mut members[below(8) as usize], at(below(30) as f32));
            (request.cost, request.target) = (below(5), below(9) / 8);
            match below(10) {
                0 => *member = pool.leave(*member).and_then(|()| pool.join()).unwrap(),
                1 => pool.release(*member).unwrap(),
                2 => pool.set_sight(*member, below(3) > 0).unwrap(),
                3 if below(4) == 0 => {
                    let mut rules = Pool::new(3);
                    rules.stagger = below(2) as f32;
                    pool.set_rules(&rules).unwrap();
                }
                3..5 => pool.step(Duration::from_millis(below(900).into())),
                _ => grants += usize::from(pool.request(*member, request) == Ok(Answer::Granted)),
            }
            assert!(pool.held() <= 3);
            assert_eq!(pool.validate(), Ok(()));
        }
        members.into_iter().try_for_each(|member| pool.release(member)).unwrap();
        assert!(grants > 50 && pool.held() == 0, "seed {seed}");
    }
}

#[test]
fn tickets_still_count_when_a_pool_stops_being_per_target() {
    let (mut pool, [a, b]) = pool(1, |rules| rules.per_target = true);
    let mut second = at(1.0);
    second.target = 1;
    assert_eq!(ask(&mut pool, [(a, second)], 1), [Answer::Granted]);
    pool.set_rules(&Pool::new(1)).unwrap();
    assert_eq!(ask(&mut pool, [(a, second), (b, at(1.0))], 600), [Answer::Granted, OUTSCORED]);
    pool.release(a).unwrap();
    assert_eq!(pool.held(), 0);
}
