//! The fight that `enfilade play` shows, and the server that its page talks to.
//!
//! ```text
//! saves, sliders ─► tuning ─► stage ─┬─► live fight, stepped on request ─► frames
//!                                    └─► the simulator's runs ───────────► figures
//! ```
//!
//! Baking and simulating have a thread each, so that neither holds up a frame. The page sets the
//! pace, so a tab that is hidden or gone pauses the fight by asking for nothing.

mod cards;
mod change;
mod forecast;
mod input;
mod kept;
mod life;
mod live_fight;
mod message;
mod order;
mod page;
mod server;
mod session;
mod setup;
mod sliders;
mod stage;
mod state;
mod tuning;
mod workers;

pub use kept::Kept;
pub use live_fight::LiveFight;
pub use order::Order;
pub use server::serve;
pub use tuning::Tuning;
pub use workers::{Saves, Workers};
