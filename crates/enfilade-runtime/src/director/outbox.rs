//! The events that the last step gave, and those that the next one will.

use alloc::vec::Vec;

use super::Event;
use crate::slots::make_room;

#[derive(Clone, Debug)]
pub(super) struct Outbox {
    events: Vec<Event>,
    /// How many of them the last step gave. The rest happened since.
    delivered: usize,
}

impl Outbox {
    pub(super) fn new() -> Self {
        Self { events: Vec::with_capacity(64), delivered: 0 }
    }

    #[inline]
    pub(super) fn push(&mut self, event: Event) {
        let count = self.events.len() + 1;
        make_room(&mut self.events, count);
        self.events.push(event);
    }

    pub(super) fn start_step(&mut self) {
        self.events.drain(..self.delivered);
    }

    pub(super) fn deliver(&mut self) -> &[Event] {
        self.delivered = self.events.len();
        &self.events
    }

    pub(super) fn delivered(&self) -> &[Event] {
        &self.events[..self.delivered]
    }

    pub(super) fn pending(&self) -> &[Event] {
        &self.events[self.delivered..]
    }
}
