//! Fire tickets: only a few enemies attack at once, and the best placed go first.
//!
//! The rules are in `booth.rs`, which [`TicketPool`] and the director both run on.

mod booth;
mod pool;
mod shortlist;

pub use booth::Denial;
pub(crate) use booth::{Bid, Booth, Rules};
pub use pool::{Answer, Request, TicketPool};
pub(crate) use shortlist::Shortlist;
