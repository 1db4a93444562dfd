//! The director, on tables that are baked from a few lines of text.

mod attacks;
mod bursts;
mod chaos;
mod crowds;
mod levers;
mod loops;
mod moving;
mod recording;
mod referee;
mod robustness;
mod scene;
mod simulator;
mod swaps;
mod tickets;
