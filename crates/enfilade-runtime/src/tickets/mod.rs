//! Fire tickets: only a few enemies attack at once, and the best placed go first.
//!
//! A ticket's whole life is in `ledger/`. [`TicketPool`] and the director both drive it.

mod ledger;
mod pool;
mod request;
mod rules;
mod shortlist;
mod stock;

pub(crate) use ledger::{Claim, Grant, Ledger, Ticket};
pub use pool::TicketPool;
pub use request::{Answer, Request};
pub use rules::Denial;
pub(crate) use rules::{Bidder, Rules};
pub(crate) use shortlist::Shortlist;
