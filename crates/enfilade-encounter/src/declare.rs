//! The macro that makes the player's struct from the fields that describe him.

/// A number of the scene: an `f32`, or an `Option<f32>` where the cell may say `none`.
pub(crate) trait SceneNumber {
    fn assign(&mut self, number: Option<f32>);
}

impl SceneNumber for f32 {
    fn assign(&mut self, number: Option<f32>) {
        *self = number.unwrap_or(*self);
    }
}

impl SceneNumber for Option<f32> {
    fn assign(&mut self, number: Option<f32>) {
        *self = number;
    }
}

/// Declares `Player` and `PLAYER_NUMBERS`. A member `speed` is the field `player_speed`, and its
/// comment is that field's help.
macro_rules! player {
    ($($(#[doc = $help:literal])+ $member:ident: $type:ty = $field:expr;)+) => {
        /// Whom the enemies attack. Each number is in the unit of its field.
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct Player {
            /// How the player moves.
            pub movement: Movement,
            $($(#[doc = $help])+ pub $member: $type,)+
        }

        const PLAYER_NUMBERS: &[Field<'static>] =
            &[$($field.named(concat!("player_", stringify!($member)), concat!($($help),+))),+];

        impl Default for Player {
            fn default() -> Self {
                let mut player = Self { movement: USUAL_MOVEMENT, $($member: Default::default()),+ };
                for field in PLAYER_NUMBERS {
                    player.set_number(field.name, default_number(field));
                }
                player
            }
        }

        impl Player {
            pub(crate) fn numbers(&self) -> impl Iterator<Item = (&'static Field<'static>, Option<f32>)> {
                PLAYER_NUMBERS.iter().zip([$(Option::<f32>::from(self.$member)),+])
            }

            pub(crate) fn set_number(&mut self, field: &str, number: Option<f32>) {
                match field.strip_prefix("player_") {
                    $(Some(stringify!($member)) => SceneNumber::assign(&mut self.$member, number),)+
                    _ => unreachable!("{field} is not a number of the player"),
                }
            }
        }
    };
}

pub(crate) use player;
