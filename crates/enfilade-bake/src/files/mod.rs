//! The disk, as the command and a game's `build.rs` both use it.

pub(crate) mod assets;
pub(crate) mod build;
mod error;
mod folder;
mod lock;
mod outputs;
mod peek;
mod project;
mod recordings;
mod replace;

pub use assets::Assets;
pub use build::build_with;
pub use error::Error;
pub use folder::{sheets_among, start_of};
pub use outputs::{guard_apart, guard_input};
pub use peek::peek;
pub use project::Project;
pub use recordings::Recordings;
pub use replace::{replace, verify};
