//! What the page may ask for.

use serde::Deserialize;

use super::input::PlayerInput;

/// In bytes. The longest real one has a name from the sheet and a typed value.
const LONGEST: usize = 8192;
/// In one step: half a second.
const MOST_FRAMES: u8 = 30;

/// One message from the page.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Order {
    /// This tab plays from now on.
    Join,
    /// Play on.
    Step {
        /// How many sixtieths of a second.
        frames: u8,
        /// What the person does, unless the simulated player is playing.
        #[serde(rename = "hands")]
        input: PlayerInput,
    },
    /// Start the next life.
    Restart {
        /// Whether the simulated player lives it.
        is_simulated: bool,
    },
    /// Change what is played.
    Tune {
        /// The page's own count, which the answer repeats.
        number: u32,
        /// What to change.
        tweak: Tweak,
    },
}

/// Rows go by name, and cells as their sliders name them.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Tweak {
    Encounter(String),
    Difficulty(Option<String>),
    EnemyMovement(String),
    Slide {
        cell: String,
        value: f64,
    },
    Type {
        cell: String,
        text: String,
    },
    /// Back to the saved value, in one cell or in all.
    Undo(Option<String>),
    /// Write the cells that were set into the workbook.
    Save,
    /// The notices have been read.
    Dismiss,
}

impl Order {
    /// Reads a message, or says why it is refused.
    pub fn read(text: &str) -> Result<Self, String> {
        if text.len() > LONGEST {
            return Err(format!("a message may have {LONGEST} bytes, and one had {}", text.len()));
        }
        match serde_json::from_str(text) {
            Ok(Self::Step { frames, .. }) if frames > MOST_FRAMES => {
                Err(format!("a step may have {MOST_FRAMES} frames, and one had {frames}"))
            }
            read => read.map_err(|error| format!("a message was not understood: {error}")),
        }
    }
}
