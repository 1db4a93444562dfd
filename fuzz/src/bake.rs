//! What must hold of every bake.

use std::panic;

use enfilade_bake::{
    Baked, Code, Diagnostic, ExportFormat, Input, Options, Outcome, Settings, Severity,
};

/// Bakes, and panics unless the result is tables or an error that can be shown.
///
/// The bake catches its readers' panics, but libfuzzer-sys's hook aborts before they unwind.
pub fn check(inputs: &[Input], settings: Settings) -> Option<Baked> {
    let options = Options { settings, ..Options::default() };
    judge(enfilade_bake::bake(inputs, &options))
}

/// The same for a bake that is already made.
pub fn judge(outcome: Outcome) -> Option<Baked> {
    render(&outcome.diagnostics);
    std::hint::black_box(outcome.summary.to_string());
    let has_errors = outcome.diagnostics.iter().any(|it| it.severity == Severity::Error);
    assert_eq!(outcome.baked.is_none(), has_errors, "a bake gives tables or an error");
    if let Some(baked) = &outcome.baked {
        for format in [ExportFormat::UnrealCsv, ExportFormat::UnrealHeader] {
            render(&enfilade_export::export(baked, format).err().unwrap_or_default());
        }
    }
    outcome.baked
}

/// Lets calamine's panics unwind to the bake, which expects them. Ours still abort.
pub fn excuse_calamine() {
    let abort = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|it| it.file().contains("calamine")) {
            abort(panic);
        }
    }));
}

/// Draws each problem as a terminal would get it.
pub fn render(diagnostics: &[Diagnostic]) {
    for diagnostic in diagnostics {
        let text = diagnostic.render(false);
        // The loader refused what the checks let through. By its words alone, a row's name could pass.
        let is_refused = diagnostic.code == Code::TooLarge
            && diagnostic.message.starts_with("the tables would not load");
        assert!(!is_refused, "{text}");
        assert!(!text.contains(|it: char| it.is_control() && it != '\n'), "unprintable: {text:?}");
    }
}
