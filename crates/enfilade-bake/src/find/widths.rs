//! Lines of a CSV file with too many cells or too few, whose values have probably moved.

use enfilade_sheet::{Line, Position};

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

/// Warns of the few lines that are shorter than the rest. Where most are short, whoever types the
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
    if short > 1 && 2 * short >= widths.len() {
        return;
    }

    // A line of less than half the usual width is short on purpose, as `elite,rifleman` is.
    for (line, width) in lines.into_iter().filter(|&(_, width)| width < usual && 2 * width >= usual)
    {
        let last = grid.place(Position { line, column: width.saturating_sub(1) });
        // A line that only lacks its notes ends in a value.
        if width < needed || width == needed && grid.get(last).is_none() {
            let cells = words::count(width as usize, "cell", "cells");
            let message = format!("row {} has {cells}, but the others have {usual}", line + 1);
            let help = "if a cell is left out, the values after it have moved: put it back. If only \
                        the last are blank, end the line with their separators";
            let problem = Diagnostic::new(Code::ShortLine, message).with_help(help);
            report.add(block.locate(last, problem));
        }
    }
}
