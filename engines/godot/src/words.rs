//! The runtime's enums as the words that scripts match on. They are kept, whatever Rust's are.

use enfilade_runtime::{Advice, Denial, Interruption, Reason};

const UNKNOWN: &str = "unknown";

pub(crate) fn advice(advice: Advice) -> &'static str {
    match advice {
        Advice::Hold => "hold",
        Advice::Advance => "advance",
        Advice::Retreat => "retreat",
        _ => UNKNOWN,
    }
}

/// Empty if it ran its course.
pub(crate) fn interruption(cut_short: Option<Interruption>) -> &'static str {
    cut_short.map_or("", |why| match why {
        Interruption::LostSight => "lost_sight",
        Interruption::OutOfRange => "out_of_range",
        Interruption::Busy => "busy",
        Interruption::TargetChanged => "target_changed",
        Interruption::EmptyMagazine => "empty_magazine",
        Interruption::Reloaded => "reloaded",
        Interruption::Ordered => "ordered",
        Interruption::Refitted => "refitted",
        Interruption::Despawned => "despawned",
        _ => UNKNOWN,
    })
}

pub(crate) fn state(reason: Option<Reason>) -> &'static str {
    reason.map_or("firing", |reason| match reason {
        Reason::NoTarget => "no_target",
        Reason::BadPosition => "bad_position",
        Reason::Busy => "busy",
        Reason::NoSight => "no_sight",
        Reason::Recognising => "recognising",
        Reason::TooFar => "too_far",
        Reason::TooNear => "too_near",
        Reason::Attacking => "attacking",
        Reason::Reloading => "reloading",
        Reason::Resting => "resting",
        Reason::Waiting => "waiting",
        Reason::Denied(_) => "denied",
        Reason::Staggered => "staggered",
        Reason::WindingUp => "winding_up",
        _ => UNKNOWN,
    })
}

/// Empty unless it is denied.
pub(crate) fn denial(reason: Option<Reason>) -> &'static str {
    let Some(Reason::Denied(denial)) = reason else { return "" };
    match denial {
        Denial::Outscored => "outscored",
        Denial::CoolingDown => "cooling_down",
        Denial::TooCostly => "too_costly",
        Denial::SwitchedOff => "switched_off",
        Denial::Expired => "expired",
        _ => UNKNOWN,
    }
}

#[test]
fn every_variant_has_a_word_and_the_manual_lists_it() {
    use enfilade_runtime::variants;

    let words = (variants::advice().into_iter().map(advice))
        .chain(variants::interruptions().into_iter().map(Some).map(interruption))
        .chain(variants::reasons().into_iter().map(Some).map(state))
        .chain(variants::denials().into_iter().map(|it| denial(Some(Reason::Denied(it)))));
    let manual = include_str!("../../../docs/godot.md");
    for word in words {
        assert!(word != UNKNOWN && manual.contains(&format!("`{word}`")), "{word}");
    }
}
