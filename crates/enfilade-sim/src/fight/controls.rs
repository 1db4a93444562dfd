//! What the player does during one step.

/// What a person has the player do during one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Controls {
    /// In metres a second. It is cut to the player's speed.
    pub velocity: [f64; 2],
    /// Whether the player ducks.
    pub in_cover: bool,
    /// The way that the player looks, of any length.
    pub facing: [f32; 2],
    /// The enemy that the player shoots, by its place in the encounter.
    pub victim: Option<usize>,
}

impl Controls {
    /// The player stands in the open, facing his front.
    pub const IDLE: Self =
        Self { velocity: [0.0; 2], in_cover: false, facing: [1.0, 0.0], victim: None };
}
