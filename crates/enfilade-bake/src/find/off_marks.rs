//! A `#` left of a row's name, where a programmer would put it to switch a line off.

use std::collections::HashMap;

use enfilade_runtime::name;
use enfilade_runtime::tables::Kind;
use enfilade_sheet::{Cell, Line, is_off};

use super::block::Block;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic};

/// What a `#` left of the name does to its row.
pub(super) enum OffMark {
    /// The row is not baked.
    Off(Diagnostic),
    /// The `#` may be part of a value, or may be meant to switch the row off.
    Doubtful(Diagnostic),
}

/// How one column left of the names is filled.
#[derive(Default)]
struct MarkCounts {
    marked: usize,
    unmarked: usize,
    numbers: usize,
}

/// Tells a `#` that switches a row off from one that belongs to a value: `#1`, `#ff0000` or
/// `#boss`.
pub(super) struct OffMarks<'a> {
    block: &'a Block<'a>,
    rows: usize,
    columns: HashMap<u32, MarkCounts>,
}

impl<'a> OffMarks<'a> {
    pub(super) fn among(block: &'a Block<'a>, data: impl Iterator<Item = Line<'a>>) -> Self {
        let mut marks = Self { block, rows: 0, columns: HashMap::new() };
        for line in data {
            marks.rows += 1;
            for cell in left_of_name(block, line) {
                let counts = marks.columns.entry(cell.position.column).or_default();
                if cell.is_off() {
                    counts.marked += 1;
                } else {
                    counts.unmarked += 1;
                    counts.numbers += usize::from(cell.is_numeric());
                }
            }
        }
        marks
    }

    pub(super) fn on(&self, line: Line<'_>) -> Option<OffMark> {
        let block = self.block;
        let marked = left_of_name(block, line).filter(|cell| cell.is_off());
        let judged = marked.filter_map(|cell| Some((self.switches_off(&cell, line)?, cell)));
        let (is_off, cell) = judged.min_by_key(|&(is_off, _)| !is_off)?;

        let side = if block.sheet.grid.is_flipped() { "above" } else { "left of" };
        let cause = format!("{} stands {side} its name", quote(&cell.shown()));
        let help =
            "to switch it off, start the name itself with #; to bake it, take this mark away";
        let blame = |code, complaint: String| {
            block.blame_line_at(line, cell.position.column, code, &complaint, help)
        };
        Some(if is_off {
            OffMark::Off(blame(Code::SkippedRow, format!("is not baked: {cause}")))
        } else {
            OffMark::Doubtful(blame(Code::StrayMark, format!("would be baked, though {cause}")))
        })
    }

    /// For a cell that starts with `#`: `Some(true)` if it switches its row off, `None` if it is a
    /// value, and `Some(false)` if it could be either.
    fn switches_off(&self, cell: &Cell<'_>, line: Line<'_>) -> Option<bool> {
        let (block, counts) = (self.block, self.columns.get(&cell.position.column)?);
        let rest = cell.text()?.trim_start_matches(['#', '/', ' ']);
        let is_read_as_text = block
            .column_at(cell.position.column)
            .is_some_and(|column| block.field(column.meaning).kind == Kind::TEXT);
        if rest.is_empty() {
            Some(true)
        } else if counts.marked == self.rows && self.rows > 1 {
            None
        } else if line.get(block.key).is_some_and(|name| name::matches(&name.shown(), rest)) {
            Some(true)
        } else if is_colour(rest) && counts.numbers == 0 {
            None
        } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
            (counts.numbers > 0).then_some(false)
        } else if is_read_as_text {
            (counts.unmarked > 0).then_some(false)
        } else {
            Some(true)
        }
    }
}

fn left_of_name<'a>(block: &Block<'_>, line: Line<'a>) -> impl Iterator<Item = Cell<'a>> + use<'a> {
    let key = block.key;
    line.cells().take_while(move |cell| cell.position.column < key)
}

/// The first cell of a line that has no name, if it makes a comment of the line.
pub(super) fn comment<'a>(block: &Block<'_>, line: Line<'a>) -> Option<&'a str> {
    let text = left_of_name(block, line).next()?.text()?;
    (is_off(text) && !is_code(text)).then_some(text)
}

/// `#12` or `#ff0000`.
pub(super) fn is_code(text: &str) -> bool {
    text.strip_prefix('#').is_some_and(|rest| rest.parse::<u32>().is_ok() || is_colour(rest))
}

fn is_colour(digits: &str) -> bool {
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}
