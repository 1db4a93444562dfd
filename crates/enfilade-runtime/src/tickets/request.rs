//! What a game asks of a [`TicketPool`](super::TicketPool), and what it hears.

use super::Denial;

/// What an enemy says of itself when it asks for a ticket.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Request {
    /// Metres to its target.
    pub distance: f32,
    /// Whether it is on its target's screen.
    pub on_screen: bool,
    /// Its archetype's `ticket_priority`.
    pub priority: f32,
    /// Its archetype's `ticket_cost`.
    pub cost: u32,
    /// The game's number for its target, such as a player's index.
    pub target: u32,
}

impl Request {
    /// A request for one ticket against target 0, at priority 1.
    pub fn new(distance: f32, on_screen: bool) -> Self {
        Self { distance, on_screen, priority: 1.0, cost: 1, target: 0 }
    }
}

/// What a request hears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// Fire now, and [release](super::TicketPool::release) when the burst ends.
    Granted,
    /// Ask again next frame: a rescoring or the stagger is still to come.
    Waiting,
    /// Do something else. The request stands until it is granted or released.
    Denied(Denial),
}
