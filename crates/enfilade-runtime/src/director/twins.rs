//! The enums that a save has a twin of. A variant that one side lacks fails the build.

use super::attention::Recognition;
use super::turn::{Stage, Warrant};
use super::{Advice, Interruption};
use crate::save::latest as saved;

/// Not `From`, which would be public on the public enums.
pub(super) trait Twin<Other> {
    fn twin(self) -> Other;
}

macro_rules! twins {
    ($($name:ident: $($variant:ident),*;)*) => {$(
        impl Twin<saved::$name> for $name {
            fn twin(self) -> saved::$name {
                match self { $(Self::$variant => saved::$name::$variant,)* }
            }
        }

        impl Twin<$name> for saved::$name {
            fn twin(self) -> $name {
                match self { $(Self::$variant => $name::$variant,)* }
            }
        }
    )*};
}

twins! {
    Advice: Hold, Advance, Retreat;
    Interruption: LostSight, OutOfRange, Busy, TargetChanged, EmptyMagazine, Reloaded, Ordered,
        Refitted, Despawned;
    Recognition: Full, Turning, Retarget;
    Stage: Granted, WindingUp, Firing, Finishing;
    Warrant: Ticket, Order, Fallback;
}
