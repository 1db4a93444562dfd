//! What an enemy is doing, or why it is not firing, in a few words.

use enfilade_runtime::{Denial, Reason, Status};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct State {
    words: &'static str,
    /// While it asks for a ticket.
    score: Option<f32>,
}

impl From<Status> for State {
    fn from(status: Status) -> Self {
        let words = match status.reason {
            Some(reason) => words(reason),
            None if status.is_suppressing => "suppressing",
            None if status.ticket.is_none() => "firing, no ticket",
            None => "firing",
        };
        let asks = matches!(status.reason, Some(Reason::Waiting | Reason::Denied(_)));
        Self { words, score: asks.then_some(status.score) }
    }
}

fn words(reason: Reason) -> &'static str {
    match reason {
        Reason::NoTarget => "no target",
        Reason::BadPosition => "nowhere",
        Reason::Busy => "busy",
        Reason::NoSight => "cannot see him",
        Reason::Recognising => "recognising him",
        Reason::TooFar => "too far",
        Reason::TooNear => "too near",
        Reason::Attacking => "attacking",
        Reason::Reloading => "reloading",
        Reason::Resting => "resting",
        Reason::Waiting => "asking",
        Reason::Denied(Denial::Outscored) => "outscored",
        Reason::Denied(Denial::CoolingDown) => "tickets resting",
        Reason::Denied(Denial::TooCostly) => "ticket too costly",
        Reason::Denied(Denial::SwitchedOff) => "pool is empty",
        Reason::Denied(Denial::Expired) => "ticket expired",
        Reason::Staggered => "about to fire",
        Reason::WindingUp => "winding up",
        new => unreachable!("{new:?} has no words"),
    }
}

#[test]
fn every_reason_has_words_of_its_own() {
    use enfilade_runtime::variants;

    let mut all = variants::reasons();
    all.retain(|it| !matches!(it, Reason::Denied(_)));
    all.extend(variants::denials().into_iter().map(Reason::Denied));
    let distinct = std::collections::HashSet::<&str>::from_iter(all.iter().copied().map(words));
    assert_eq!(distinct.len(), all.len());
}
