//! Lines of a CSV file with too many cells or too few, whose values have probably moved.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use enfilade_sheet::{Cell, Line, Position, as_flag};

use super::block::Block;
use super::heading::Header;
use crate::diagnostic::{Code, Diagnostic, Report, words};

/// Refuses a CSV line that is longer than its header, since its values have probably moved.
pub(super) fn fits_its_header(block: &Block<'_>, line: Line<'_>, report: &mut Report) -> bool {
    let sheet = block.sheet;
    let Some(width) = sheet.width(block.header.number).filter(|_| !sheet.grid.is_flipped()) else {
        return true;
    };
    let is_longer = sheet.width(line.number) > Some(width);
    let extra =
        is_longer.then(|| line.cells().find(|cell| cell.position.column >= width)).flatten();
    if let Some(cell) = extra {
        let message =
            format!("{} has more cells than the header", sheet.grid.line_name(line.number));
        let help = "put quotes round a list or a decimal comma; or give this column a header, such as Notes";
        let problem = Diagnostic::new(Code::ExtraCells, message).with_help(help);
        report.add_gap(block.locate(cell.position, problem));
    }
    extra.is_none()
}

/// Refuses the few lines that are shorter than the rest. Where many are short, whatever writes the
/// file leaves off the blanks at the end of a line.
pub(super) fn report_short_lines(block: &Block<'_>, data: &[Line<'_>], report: &mut Report) {
    let (sheet, grid) = (block.sheet, &block.sheet.grid);
    if sheet.widths.len() < 2 || block.constants.is_some() {
        return;
    }
    // Each line of the file that holds values, and how many cells come before any notes.
    let (lines, needed) = if grid.is_flipped() {
        let fields = block.columns.iter().map(|column| column.index);
        (Vec::from_iter(fields), data.last().map_or(0, |line| line.number + 1))
    } else {
        let read = block.header.cells().filter(|cell| !Header::new(&cell.shown()).is_notes());
        let needed = read.last().map_or(0, |cell| cell.position.column + 1);
        (data.iter().map(|line| line.number).collect(), needed)
    };
    let lines =
        Vec::from_iter(lines.into_iter().filter_map(|line| Some((line, sheet.width(line)?))));
    let mut widths = Vec::from_iter(lines.iter().map(|&(_, width)| width));
    widths.sort_unstable();
    let Some(&usual) = widths.get(widths.len() / 2) else { return };
    let short = widths.partition_point(|&width| width < usual);
    let ends_blank = |&(line, width): &(u32, u32)| {
        grid.get(grid.place(Position { line, column: width.saturating_sub(1) })).is_none()
    };
    if short > 1 && 2 * short >= widths.len() || short > 2 && !lines.iter().any(ends_blank) {
        return;
    }

    let appearances = OnceCell::new();
    // Had a cell been left out, the line's last value would belong further on.
    let may_have_moved = |line: u32, missing: u32| {
        let at = data.binary_search_by_key(&line, |line| line.number).ok();
        let last = at.filter(|_| !grid.is_flipped()).and_then(|at| data[at].cells().last());
        let Some(last) = last else { return true };
        let appearances = appearances.get_or_init(|| appearances_by_column(data));
        (1..=missing).any(|step| {
            let further = appearances.get(&(last.position.column + step));
            further.is_none_or(|further| further.contains(&Appearance::of(&last)))
        }) || Appearance::of(&last) == Appearance::Any
    };
    // A line of less than half the usual width is short on purpose, as `elite,rifleman` is.
    for (line, width) in lines.into_iter().filter(|&(_, width)| width < usual && 2 * width >= usual)
    {
        let last = grid.place(Position { line, column: width.saturating_sub(1) });
        // A line that only lacks its notes ends in a value.
        let lacks_a_value = width < needed || width == needed && grid.get(last).is_none();
        if lacks_a_value && may_have_moved(line, usual - width) {
            let cells = words::count(width as usize, "cell", "cells");
            let message = format!("row {} has {cells}, but the others have {usual}", line + 1);
            let help = "if a cell is left out, the values after it have moved: put it back. If only \
                        the last are blank, end the line with their separators";
            let problem = Diagnostic::new(Code::ShortLine, message).with_help(help);
            report.add(block.locate(last, problem));
        }
    }
}

/// What a cell looks like, as far as that shows which columns it could belong in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Appearance {
    Number,
    Flag,
    Words,
    /// A dash or `none`, which suits any column.
    Any,
}

impl Appearance {
    fn of(cell: &Cell<'_>) -> Self {
        match cell.text() {
            _ if cell.is_dash() || cell.says_none() => Self::Any,
            _ if cell.is_numeric() => Self::Number,
            Some(text) if as_flag(text).is_none() => Self::Words,
            _ => Self::Flag,
        }
    }
}

fn appearances_by_column(data: &[Line<'_>]) -> HashMap<u32, HashSet<Appearance>> {
    let mut appearances = HashMap::<u32, HashSet<Appearance>>::new();
    for cell in data.iter().flat_map(|line| line.cells()) {
        if Appearance::of(&cell) != Appearance::Any {
            appearances.entry(cell.position.column).or_default().insert(Appearance::of(&cell));
        }
    }
    appearances
}
