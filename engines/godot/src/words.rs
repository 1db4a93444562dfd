//! The words that scripts match on: the runtime's names, and what stands for none.

use enfilade_runtime::{Interruption, Reason};

/// Empty if it ran its course.
pub(crate) fn interruption(cut_short: Option<Interruption>) -> &'static str {
    cut_short.map_or("", Interruption::name)
}

pub(crate) fn state(reason: Option<Reason>) -> &'static str {
    reason.map_or("firing", Reason::name)
}

/// Empty unless it is denied.
pub(crate) fn denial(reason: Option<Reason>) -> &'static str {
    if let Some(Reason::Denied(denial)) = reason { denial.name() } else { "" }
}

#[test]
fn the_manual_lists_every_word() {
    use enfilade_runtime::{Advice, Denial, variants};

    let words = (variants::advice().into_iter().map(Advice::name))
        .chain(variants::interruptions().into_iter().map(Interruption::name))
        .chain(variants::reasons().into_iter().map(Reason::name))
        .chain(variants::denials().into_iter().map(Denial::name));
    let manual = include_str!("../../../docs/godot.md");
    for word in words {
        assert!(manual.contains(&format!("`{word}`")), "{word}");
    }
}
