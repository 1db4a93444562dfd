//! Plays each encounter that has a bound, on the tables as the game will get them.

mod fight_inputs;
mod moved;
mod problems;
mod tester;
mod wording;

pub use fight_inputs::FightInputs;
pub use moved::Baselines;
pub use problems::{TestResult, bounded, bounded_among, play, problems, require, unarmed};
pub use tester::Tester;
pub use wording::{amount, caveats, demand, detailed_figure, figure};
