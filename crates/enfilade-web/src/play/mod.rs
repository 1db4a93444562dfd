//! The fight that `enfilade play` shows, and the server that its page talks to.
//!
//! ```text
//! saves, sliders ─► tuning ─► stage ─┬─► bout, stepped as the page asks ─► frames
//!                                    └─► the simulator's runs ───────────► figures
//! ```
//!
//! Baking and simulating have a thread each, so that neither holds up a frame. The page sets the
//! pace, so a tab that is hidden or gone pauses the fight by asking for nothing.
//!
//! All of this crate is shared with the command alone, and may change.

#![doc(hidden)]

mod bout;
mod hands;
mod life;
mod order;
mod server;
mod setup;
mod sliders;
mod socket;
mod stage;
mod state;
mod tuning;
mod workers;

pub use bout::Bout;
pub use order::Order;
pub use server::{Page, serve};
pub use stage::Stage;
pub use tuning::Tuning;
pub use workers::{Saves, Workers};

/// Why something cannot be done, as a sentence for the designer.
type Refusal = Box<dyn std::error::Error + Send + Sync>;

/// A message to the page. It goes by its `type`.
fn message(kind: &str, body: &impl serde::Serialize) -> String {
    serde_json::json!({ "type": kind, "body": body }).to_string()
}
