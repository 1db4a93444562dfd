//! One cell: what it holds, and how that is shown.

use std::borrow::Cow;

use crate::{Look, Marks, Position, is_dash, is_none, is_off};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Content<'a> {
    Number(f64),
    /// Trimmed, and never empty.
    Text(&'a str),
    Flag(bool),
    /// `2025-03-01`, or `2025-03-01T10:30:00` with `.250` if need be. A bare time of day or a
    /// duration is `10:30:00`.
    Date(&'a str),
    /// `#DIV/0!` and its kind.
    Error(&'a str),
    /// A formula with no result that can be trusted.
    Formula(&'a str),
}

/// Of `01:30:00.250`, `01:30` or `90`, to the millisecond.
pub(crate) fn seconds_in(clock: &str) -> Option<f64> {
    let mut parts = clock.split(':').map(|part| part.trim().parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |sum, part| Some(sum * 60.0 + part?))?;
    Some((seconds * 1000.0).round() / 1000.0)
}

#[derive(Clone, Copy, Debug)]
pub struct Cell<'a> {
    pub position: Position,
    pub content: Content<'a>,
    pub look: &'a Look,
    pub marks: Marks,
    /// It only repeats the first cell of the merged area that it is in.
    pub covered: bool,
}

impl<'a> Cell<'a> {
    /// A plain text cell that is in no sheet, such as a value from the settings.
    pub fn typed(position: Position, text: &'a str) -> Self {
        Self {
            position,
            content: Content::Text(text),
            look: Look::plain(),
            marks: Marks::NONE,
            covered: false,
        }
    }

    pub fn text(&self) -> Option<&'a str> {
        match self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A number, or a text that starts as one does.
    pub fn is_numeric(&self) -> bool {
        let starts_as_one =
            |text: &str| text.trim_start_matches(['-', '.']).starts_with(char::is_numeric);
        matches!(self.content, Content::Number(_)) || self.text().is_some_and(starts_as_one)
    }

    /// The length of a time that is formatted as a duration.
    pub fn seconds(&self) -> Option<f64> {
        match self.content {
            _ if !self.marks.has(Marks::DURATION) => None,
            Content::Date(text) => seconds_in(text),
            // What is typed into such a cell counts days, as it would in the file.
            Content::Number(days) => Some(Look::of_duration().scaled(days)),
            _ => None,
        }
    }

    /// Whether it is a time with no day, be it a duration or a time of day.
    pub fn is_time(&self) -> bool {
        matches!(self.content, Content::Date(text) if seconds_in(text).is_some())
    }

    /// Whether it is a dash that stands for a blank.
    pub fn is_dash(&self) -> bool {
        self.text().is_some_and(is_dash) && !self.marks.has(Marks::PADDED_DASH)
    }

    pub fn is_off(&self) -> bool {
        self.text().is_some_and(is_off)
    }

    pub fn says_none(&self) -> bool {
        self.text().is_some_and(is_none)
    }

    /// About what the spreadsheet shows, with no digit rounded away.
    pub fn shown(&self) -> Cow<'a, str> {
        match self.content {
            Content::Number(number) => self.look.show(number).into(),
            Content::Flag(flag) => if flag { "TRUE" } else { "FALSE" }.into(),
            Content::Formula(formula) => format!("={formula}").into(),
            Content::Text(text) | Content::Date(text) | Content::Error(text) => text.into(),
        }
    }

    /// The cell as a name or a text. A number is given exactly as its format shows it: `EN-007`.
    pub fn label(&self) -> Cow<'a, str> {
        match self.content {
            Content::Number(number) => {
                self.look.label(number).map_or_else(|| self.shown(), Cow::from)
            }
            _ => self.shown(),
        }
    }
}
