//! Fire tickets: only a few enemies attack at once, and the best placed go first.
//!
//! The rules are in `booth.rs`, which [`TicketPool`] and the director both run on.

mod booth;
mod member;
mod pool;
mod request;
mod shortlist;

pub use booth::Denial;
pub(crate) use booth::{Bid, Booth, Rules};
pub use pool::TicketPool;
pub use request::{Answer, Request};
pub(crate) use shortlist::Shortlist;
