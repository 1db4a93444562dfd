//! What the targets share: ways past the containers, and what must hold of each result.

pub mod bake;
pub mod cells;
pub mod containers;
pub mod fight;
