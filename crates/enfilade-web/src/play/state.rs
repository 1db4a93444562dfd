//! What an enemy is doing, or why it is not firing, in a few words.

use enfilade_runtime::{Reason, Status};
use serde::Serialize;

#[derive(Serialize)]
pub(crate) struct State {
    words: String,
    /// While it asks for a ticket.
    score: Option<f32>,
}

impl From<Status> for State {
    fn from(status: Status) -> Self {
        let words = match status.reason {
            Some(Reason::Denied(denial)) => denial.name(),
            Some(reason) => reason.name(),
            None if status.is_suppressing => "suppressing",
            None if status.ticket.is_none() => "firing, no ticket",
            None => "firing",
        };
        let asks = matches!(status.reason, Some(Reason::Waiting | Reason::Denied(_)));
        Self { words: words.replace('_', " "), score: asks.then_some(status.score) }
    }
}
