//! What an enemy is doing, or why it is not firing, in a few words.

use enfilade_runtime::{Denial, Reason, Status};

pub(crate) fn words(status: Status) -> String {
    let words = match status.reason {
        Some(Reason::Waiting | Reason::Denied(Denial::Outscored | Denial::CoolingDown)) => {
            "waiting for a turn"
        }
        Some(Reason::Staggered | Reason::WindingUp) => "about to fire",
        Some(Reason::Denied(denial)) => denial.name(),
        Some(reason) => reason.name(),
        None if status.is_suppressing => "suppressing",
        None if status.ticket.is_none() => "firing, no ticket",
        None => "firing",
    };
    words.replace('_', " ")
}
