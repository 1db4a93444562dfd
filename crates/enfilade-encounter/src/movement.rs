//! How the player and his enemies move.

use enfilade_runtime::name::matches;

/// How the player moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Movement {
    /// Not at all.
    Still,
    /// To and fro across the player's front, turning every 1.6 to 2.4 s.
    Strafe,
    /// On a new random heading every 0.3 to 0.8 s.
    Weave,
}

impl Movement {
    /// Every way to move.
    pub const ALL: &'static [Self] = &[Self::Still, Self::Strafe, Self::Weave];

    /// Its name in a sheet and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Still => "still",
            Self::Strafe => "strafe",
            Self::Weave => "weave",
        }
    }

    /// The movement with this name, in any spelling.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|movement| matches(movement.name(), name))
    }
}

/// How the enemies move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnemyMovement {
    /// They keep their distance and bearing as the player moves, as far as their `move_speed`
    /// allows.
    Follow,
    /// They stay put.
    Stand,
    /// They go straight at the player or away, as the director advises, at their archetype's
    /// `move_speed`.
    Advised,
}

impl EnemyMovement {
    /// Every way to move.
    pub const ALL: &'static [Self] = &[Self::Follow, Self::Stand, Self::Advised];

    /// Its name in a sheet and on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Follow => "follow",
            Self::Stand => "stand",
            Self::Advised => "advised",
        }
    }

    /// The movement with this name, in any spelling.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|movement| matches(movement.name(), name))
    }
}
