//! The figures and replays that both pages draw, as plain data. `assets/` has the scripts that
//! draw them.

pub(crate) mod figures;
pub(crate) mod outlook;
pub(crate) mod problem;
pub(crate) mod recording;
pub(crate) mod replay;
pub(crate) mod size;
pub(crate) mod track;
