//! Problems, each tied to the cell where it was typed and written for a designer.

mod code;
mod excerpt;
mod fault;
mod render;
mod report;
pub mod suggest;
mod summary;
pub mod words;

use enfilade_sheet::{Position, Sheet};
use schemars::JsonSchema;
use serde::Serialize;

pub use code::{Class, Code, Explanation, Severity};
pub use excerpt::Excerpt;
pub use fault::Fault;
pub use report::{Report, tidy};
pub use summary::Summary;

/// One problem. It serialises as `--format json` prints it, and displays as the terminal shows it.
///
/// `message` and `help` hold no control characters. The other texts are the user's own, unchanged.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(description = "One error or warning. A key that does not apply is null.")]
pub struct Diagnostic {
    /// Whether it stops the bake.
    pub severity: Severity,
    /// Its kind.
    pub code: Code,
    /// The input or settings file, by the name that it was given.
    pub file: Option<String>,
    /// The sheet. A CSV file's is its stem.
    pub sheet: Option<String>,
    /// The cell, as the spreadsheet calls it: `C7`.
    pub cell: Option<String>,
    /// The line of the settings file, from 1.
    pub line: Option<usize>,
    /// The name of the row.
    pub row: Option<String>,
    /// The name of the field.
    pub field: Option<String>,
    /// What was found, and what is allowed.
    pub message: String,
    /// How to mend it.
    pub help: Option<String>,
    #[serde(skip)]
    excerpt: Option<Box<Excerpt>>,
    /// The sheet's number among all inputs, and the cell's place in it.
    #[serde(skip)]
    place: Option<(usize, Position)>,
}

impl Diagnostic {
    /// The message and its help, for a problem that is about a value which no sheet holds.
    pub fn sentence(&self) -> String {
        let help = self.help.as_ref().map(|help| format!(" ({help})"));
        // The formula that a value runs into is in another cell than that value.
        let place = self.location().filter(|_| self.code == Code::UncalculatedFormula);
        let place = place.map(|place| format!("at {place}, "));
        format!("{}{}{}", place.unwrap_or_default(), self.message, help.unwrap_or_default())
    }

    /// A problem that is nowhere in particular.
    pub fn new(code: Code, message: impl Into<String>) -> Self {
        Self {
            severity: code.severity(),
            code,
            file: None,
            sheet: None,
            cell: None,
            line: None,
            row: None,
            field: None,
            message: words::into_printable(message.into()),
            help: None,
            excerpt: None,
            place: None,
        }
    }

    /// This problem, with advice.
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(words::into_printable(help.into())), ..self }
    }

    /// This problem, in a case where the right value is all but certain.
    pub fn into_warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    /// This problem, in a file.
    pub fn in_file(self, file: &str) -> Self {
        Self { file: Some(file.into()), ..self }
    }

    /// Where it is, for people: `data/enemies.xlsx › Archetypes!G4`.
    pub fn location(&self) -> Option<String> {
        let file = self.file.as_deref()?;
        Some(words::into_printable(match (&self.sheet, &self.cell, self.line) {
            (Some(sheet), Some(cell), _) => format!("{file} › {sheet}!{cell}"),
            (Some(sheet), None, _) => format!("{file} › {sheet}"),
            (None, _, Some(line)) => format!("{file} › line {line}"),
            (None, _, None) => file.into(),
        }))
    }

    pub fn in_sheet(self, sheet: &Sheet) -> Self {
        Self { sheet: Some(sheet.name.clone()), ..self.in_file(&sheet.file) }
    }

    /// At a cell, with an excerpt that also shows the line and column of `anchor`.
    pub fn at(self, sheet: &Sheet, cell: Position, anchor: Position) -> Self {
        let place = sheet.grid.place(cell);
        let obstacle = sheet.remark(cell).filter(|_| self.code == Code::UncalculatedFormula);
        Self {
            message: match obstacle {
                Some(obstacle) => {
                    words::into_printable(format!("{} because {obstacle}", self.message))
                }
                None => self.message.clone(),
            },
            cell: Some(place.to_string()),
            place: Some((sheet.number, place)),
            excerpt: Some(Box::new(Excerpt::of_grid(&sheet.grid, cell, anchor, None))),
            ..self.in_sheet(sheet)
        }
    }

    /// Like [`Self::at`], and marks a second cell of the same sheet.
    pub fn at_both(
        self,
        sheet: &Sheet,
        [cell, other]: [Position; 2],
        anchor: Position,
        label: &str,
    ) -> Self {
        let excerpt = Excerpt::of_grid(&sheet.grid, cell, anchor, Some((other, label)));
        Self { excerpt: Some(Box::new(excerpt)), ..self.at(sheet, cell, anchor) }
    }

    pub fn on_line(self, file: &str, line: usize, text: &str) -> Self {
        let excerpt = Some(Box::new(Excerpt::of_line(line, text)));
        Self { line: Some(line), excerpt, ..self.in_file(file) }
    }

    /// This problem, where another is.
    pub fn at_that_of(self, other: &Self) -> Self {
        let Self { severity, code, message, help, .. } = self;
        Self { severity, code, message, help, ..other.clone() }
    }

    pub fn of_row(self, name: &str) -> Self {
        Self { row: Some(name.into()), ..self }
    }

    pub fn of_field(self, name: &str) -> Self {
        Self { field: Some(name.into()), ..self }
    }

    /// Writes a few words under the marked cell.
    pub fn labelled(mut self, label: &str) -> Self {
        if let Some(excerpt) = &mut self.excerpt {
            excerpt.label(label);
        }
        self
    }
}
