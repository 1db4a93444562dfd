//! Fire tickets: only a few enemies attack at once, and the best placed go first.
//!
//! A ticket's whole life is in `ledger/`. [`TicketPool`] and the director both drive it.

mod ledger;
mod pool;
mod request;
mod rules;
mod shortlist;
mod subpool;

pub(crate) use ledger::{Grant, Ledger, StandingRequest, Ticket};
pub use pool::TicketPool;
pub use request::{Answer, Request};
pub use rules::Denial;
pub(crate) use rules::{Bidder, PoolRules};
pub(crate) use shortlist::keep_least;
pub(crate) use subpool::Subpool;
