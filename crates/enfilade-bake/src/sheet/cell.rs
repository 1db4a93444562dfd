//! One cell: what it holds, and how that is shown.

use std::borrow::Cow;

use super::{Look, Marks, Position};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Content<'a> {
    Number(f64),
    /// Trimmed, and never empty.
    Text(&'a str),
    Flag(bool),
    Date(&'a str),
    /// `#DIV/0!` and its kind.
    Error(&'a str),
    /// A formula with no result that can be trusted.
    Formula(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell<'a> {
    pub position: Position,
    pub content: Content<'a>,
    pub look: &'a Look,
    pub marks: Marks,
    /// It only repeats the first cell of the merged area that it is in.
    pub covered: bool,
}

impl<'a> Cell<'a> {
    /// Text that stands in for a cell.
    pub(crate) fn typed(position: Position, text: &'a str) -> Self {
        Self {
            position,
            content: Content::Text(text),
            look: Look::plain(),
            marks: Marks::NONE,
            covered: false,
        }
    }

    pub(crate) fn text(&self) -> Option<&'a str> {
        match self.content {
            Content::Text(text) => Some(text),
            _ => None,
        }
    }

    /// About what the spreadsheet shows, with no digit rounded away.
    pub(crate) fn shown(&self) -> Cow<'a, str> {
        match self.content {
            Content::Number(number) => self.look.show(number).into(),
            Content::Flag(flag) => if flag { "TRUE" } else { "FALSE" }.into(),
            Content::Formula(formula) => format!("={formula}").into(),
            Content::Text(text) | Content::Date(text) | Content::Error(text) => text.into(),
        }
    }

    /// As a name or a text, for which a number is shown to the letter: `EN-007`.
    pub(crate) fn label(&self) -> Cow<'a, str> {
        match self.content {
            Content::Number(number) => {
                self.look.label(number).map_or_else(|| self.shown(), Cow::from)
            }
            _ => self.shown(),
        }
    }
}
