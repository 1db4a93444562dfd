//! The director, on tables that are baked from a few lines of text.

mod attacks;
mod bursts;
mod chaos;
mod crowds;
mod loops;
mod moving;
mod robustness;
mod scene;
mod swaps;
mod tickets;
