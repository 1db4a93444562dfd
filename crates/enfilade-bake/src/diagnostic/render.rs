//! Draws a diagnostic for a terminal.

use std::fmt::{self, Write};

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, MietteDiagnostic};

use super::{Diagnostic, Excerpt, Severity};

impl Diagnostic {
    /// The problem with its excerpt and advice, with or without terminal colours.
    pub fn render(&self, colour: bool) -> String {
        let theme =
            if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let style = match self.severity {
            Severity::Error => theme.styles.error,
            Severity::Warning => theme.styles.warning,
        };
        let title = format!("{}[{}]", self.severity, self.code);
        let mut text = format!("{}: {}\n", style.style(title), self.message);
        match (self.location(), &self.excerpt) {
            (Some(location), Some(excerpt)) => {
                text += &format!("  ╭─ {location}\n{}", draw(excerpt, theme.clone()));
            }
            (Some(location), None) => text += &format!("  ── {location}\n"),
            (None, _) => {}
        }
        if let Some(help) = &self.help {
            text += &format!("  {}: {help}\n", theme.styles.help.style("help"));
        }
        text
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

/// Has miette underline and label the marks, then drops its frame and its line numbers, which
/// count the excerpt's lines and would be taken for the sheet's.
fn draw(excerpt: &Excerpt, theme: GraphicalTheme) -> String {
    let labels = excerpt.marks.iter().map(|(span, label)| {
        LabeledSpan::new_with_span((!label.is_empty()).then(|| label.clone()), span.clone())
    });
    let report = miette::Report::new(MietteDiagnostic::new("").with_labels(labels))
        .with_source_code(excerpt.text.clone());
    let handler = GraphicalReportHandler::new_themed(theme)
        .with_wrap_lines(false)
        .with_context_lines(excerpt.text.lines().count());
    let mut drawn = String::new();
    let _ = handler.render_report(&mut drawn, report.as_ref());

    let mut body = String::new();
    for line in drawn.lines() {
        if let Some(gutter) = line.find(['│', '·']) {
            let _ = writeln!(body, "  {}", line[gutter..].trim_end());
        }
    }
    body
}
