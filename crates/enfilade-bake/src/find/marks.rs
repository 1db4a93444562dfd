//! A `#` left of a row's name, where a programmer would put it to switch a line off.

use std::collections::HashMap;

use enfilade_runtime::name;
use enfilade_runtime::tables::Kind;
use enfilade_sheet::{Cell, Line, is_off};

use super::block::Block;
use crate::diagnostic::words::quote;
use crate::diagnostic::{Code, Diagnostic};

/// What a `#` left of the name does to its row.
pub(super) enum Mark {
    /// The row is not baked.
    Off(Diagnostic),
    /// The row is baked, though the `#` may be meant to switch it off.
    Doubtful(Diagnostic),
}

/// How one column left of the names is filled.
#[derive(Default)]
struct Habit {
    marked: usize,
    unmarked: usize,
    numbers: usize,
}

/// Tells a mark from a column whose cells start with `#` anyway: numbers, colours and tags.
pub(super) struct Marks<'a> {
    block: &'a Block<'a>,
    rows: usize,
    habits: HashMap<u32, Habit>,
}

impl<'a> Marks<'a> {
    pub(super) fn among(block: &'a Block<'a>, data: impl Iterator<Item = Line<'a>>) -> Self {
        let mut marks = Self { block, rows: 0, habits: HashMap::new() };
        for line in data {
            marks.rows += 1;
            for cell in left_of_name(block, line) {
                let habit = marks.habits.entry(cell.position.column).or_default();
                if cell.is_off() {
                    habit.marked += 1;
                } else {
                    habit.unmarked += 1;
                    habit.numbers += usize::from(cell.is_numeric());
                }
            }
        }
        marks
    }

    pub(super) fn on(&self, line: Line<'_>) -> Option<Mark> {
        let block = self.block;
        let marked = left_of_name(block, line).filter(|cell| cell.is_off());
        let judged = marked.filter_map(|cell| Some((self.switches_off(&cell, line)?, cell)));
        let (is_off, cell) = judged.min_by_key(|&(is_off, _)| !is_off)?;

        let name = line.get(block.key).map(|cell| cell.shown());
        let subject =
            name.as_deref().map_or_else(|| block.sheet.grid.line_name(line.number), quote);
        let side = if block.sheet.grid.is_flipped() { "above" } else { "left of" };
        let cause = format!("{} stands {side} its name", quote(&cell.shown()));
        let help =
            "to switch it off, start the name itself with #; to bake it, take this mark away";
        let locate = |code, message| {
            let mut problem = Diagnostic::new(code, message).with_help(help);
            problem.row = name.as_deref().map(String::from);
            block.locate(cell.position, problem)
        };
        Some(if is_off {
            Mark::Off(locate(Code::SkippedRow, format!("{subject} is not baked: {cause}")))
        } else {
            Mark::Doubtful(locate(Code::StrayMark, format!("{subject} is baked, though {cause}")))
        })
    }

    /// Whether a cell that starts like a comment surely is one; `None` if it surely is not.
    fn switches_off(&self, cell: &Cell<'_>, line: Line<'_>) -> Option<bool> {
        let (block, habit) = (self.block, self.habits.get(&cell.position.column)?);
        let rest = cell.text()?.trim_start_matches(['#', '/', ' ']);
        let is_read_as_text = block
            .column_at(cell.position.column)
            .is_some_and(|column| block.field(column.meaning).kind == Kind::TEXT);
        if rest.is_empty() {
            Some(true)
        } else if habit.marked == self.rows && self.rows > 1 {
            None
        } else if line.get(block.key).is_some_and(|name| name::matches(&name.shown(), rest)) {
            Some(true)
        } else if is_colour(rest) && habit.numbers == 0 {
            None
        } else if rest.starts_with(|c: char| c.is_ascii_digit()) {
            (habit.numbers > 0).then_some(false)
        } else if is_read_as_text {
            (habit.unmarked > 0).then_some(false)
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
    let is_code = |rest: &str| rest.parse::<u32>().is_ok() || is_colour(rest);
    (is_off(text) && !text.strip_prefix('#').is_some_and(is_code)).then_some(text)
}

fn is_colour(digits: &str) -> bool {
    matches!(digits.len(), 3 | 4 | 6 | 8) && digits.bytes().all(|byte| byte.is_ascii_hexdigit())
}
