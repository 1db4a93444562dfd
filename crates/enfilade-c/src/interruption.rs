//! Why a burst or an attack ended early.

use enfilade_runtime::Interruption;

use crate::error::unmapped;

/// Why a burst or an attack was cut short.
///
/// One of `ENF_INTERRUPTION_*`.
pub type EnfInterruption = u32;
/// Nothing was cut short.
pub const ENF_INTERRUPTION_NONE: EnfInterruption = 0;
/// It cannot see its target.
pub const ENF_INTERRUPTION_LOST_SIGHT: EnfInterruption = 1;
/// Its target is too near or too far.
pub const ENF_INTERRUPTION_OUT_OF_RANGE: EnfInterruption = 2;
/// The game marked it busy.
pub const ENF_INTERRUPTION_BUSY: EnfInterruption = 3;
/// The game gave it another target, or none.
pub const ENF_INTERRUPTION_TARGET_CHANGED: EnfInterruption = 4;
/// Its magazine ran out.
pub const ENF_INTERRUPTION_EMPTY_MAGAZINE: EnfInterruption = 5;
/// The game had it reload.
pub const ENF_INTERRUPTION_RELOADED: EnfInterruption = 6;
/// The game ordered another burst or attack.
pub const ENF_INTERRUPTION_ORDERED: EnfInterruption = 7;
/// Its weapon, its archetype or the tables changed.
pub const ENF_INTERRUPTION_REFITTED: EnfInterruption = 8;
/// The game despawned it.
pub const ENF_INTERRUPTION_DESPAWNED: EnfInterruption = 9;
/// The game prolonged its windup, or held its fire, for its pool's `max_hold_time`.
pub const ENF_INTERRUPTION_HELD_TOO_LONG: EnfInterruption = 10;

pub(crate) fn interruption(why: Interruption) -> EnfInterruption {
    match why {
        Interruption::LostSight => ENF_INTERRUPTION_LOST_SIGHT,
        Interruption::OutOfRange => ENF_INTERRUPTION_OUT_OF_RANGE,
        Interruption::Busy => ENF_INTERRUPTION_BUSY,
        Interruption::TargetChanged => ENF_INTERRUPTION_TARGET_CHANGED,
        Interruption::EmptyMagazine => ENF_INTERRUPTION_EMPTY_MAGAZINE,
        Interruption::Reloaded => ENF_INTERRUPTION_RELOADED,
        Interruption::Ordered => ENF_INTERRUPTION_ORDERED,
        Interruption::Refitted => ENF_INTERRUPTION_REFITTED,
        Interruption::Despawned => ENF_INTERRUPTION_DESPAWNED,
        Interruption::HeldTooLong => ENF_INTERRUPTION_HELD_TOO_LONG,
        _ => unmapped(&why),
    }
}
