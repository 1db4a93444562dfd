//! The plugin in a Bevy app with no window, on real files.

mod entities;
mod game;
mod modifiers;
mod recording;
mod tables;
mod weapons;
