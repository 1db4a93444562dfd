//! Rich text: the parts of a cell that are struck through, raised or lowered.

use crate::Marks;

/// What a run of text, or a style, says of its font.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::read) struct Font {
    /// `None` leaves it as the cell has it.
    pub struck: Option<bool>,
    pub raised: bool,
}

/// Which fonts occur among the runs of a text. A run is a piece of it with one font.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(in crate::read) struct TextRuns {
    as_the_cell: bool,
    struck: bool,
    unstruck: bool,
    raised: bool,
    level: bool,
}

impl TextRuns {
    pub(in crate::read) fn add(&mut self, text: &str, font: Font) {
        if text.trim().is_empty() {
            return;
        }
        *match font.struck {
            None => &mut self.as_the_cell,
            Some(true) => &mut self.struck,
            Some(false) => &mut self.unstruck,
        } = true;
        *if font.raised { &mut self.raised } else { &mut self.level } = true;
    }

    /// Whether no run overrides the font of the cell.
    pub(in crate::read) fn is_plain(self) -> bool {
        !(self.struck || self.unstruck || self.raised)
    }

    /// The marks of a cell that holds these runs, from those that its style gave it.
    pub(in crate::read) fn over(self, marks: Marks) -> Marks {
        marks.without(Marks::STRUCK).and(self.marks(marks.has(Marks::STRUCK)))
    }

    pub(in crate::read) fn marks(self, cell_is_struck: bool) -> Marks {
        let follows = self.as_the_cell || self.is_plain();
        let struck = self.struck || follows && cell_is_struck;
        let unstruck = self.unstruck || follows && !cell_is_struck;
        let line = if unstruck { Marks::PART_STRUCK } else { Marks::STRUCK };
        line.when(struck).and(Marks::PART_RAISED.when(self.raised && self.level))
    }
}
