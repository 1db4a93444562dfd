//! The few cells round a problem, laid out as the spreadsheet shows them.

use std::ops::Range;

use enfilade_sheet::{Grid, Position, column_letters};
use unicode_width::UnicodeWidthStr;

use super::words::shorten;

const CELL_WIDTH: usize = 28;
const LINE_WIDTH: usize = 100;
const GAP: usize = 3;

/// Text that is safe to print, and the parts of it to underline. The first mark is the problem.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub text: String,
    pub marks: Vec<(Range<usize>, String)>,
}

impl Excerpt {
    /// The cell, its left neighbour, and the header and name that `anchor` lines up with.
    pub(super) fn of_grid(
        grid: &Grid,
        cell: Position,
        anchor: Position,
        other: Option<(Position, &str)>,
    ) -> Self {
        let neighbour = (cell.column > anchor.column && other.is_none())
            .then(|| Position { column: cell.column - 1, ..cell });
        let shown = [Some(cell), Some(anchor), neighbour, other.map(|(other, _)| other)];
        let places = || shown.iter().flatten().map(|&position| grid.place(position));
        let lines = sorted(places().map(|place| place.line));
        let columns = sorted(places().map(|place| place.column));

        let mut table = vec![vec![String::new()]];
        table[0].extend(columns.iter().map(|&column| column_letters(column)));
        for &line in &lines {
            let texts = columns.iter().map(|&column| {
                let cell = grid.get(grid.place(Position { line, column }));
                cell.map_or_else(String::new, |cell| shorten(&cell.shown(), CELL_WIDTH))
            });
            table.push([(line + 1).to_string()].into_iter().chain(texts).collect());
        }

        let (text, spans) = align(&table);
        let span = |position: Position| {
            let place = grid.place(position);
            let line = lines.partition_point(|&line| line < place.line);
            let column = columns.partition_point(|&column| column < place.column);
            spans[line + 1][column + 1].clone()
        };
        let mut marks = vec![(span(cell), String::new())];
        marks.extend(other.map(|(other, label)| (span(other), label.into())));
        Self { text, marks }
    }

    pub(super) fn of_line(number: usize, line: &str) -> Self {
        let margin = format!("{number}{:GAP$}", "");
        let text = format!("{margin}{} \n", shorten(line.trim(), LINE_WIDTH));
        let end = (text.len() - 2).max(margin.len() + 1);
        Self { marks: vec![(margin.len()..end, String::new())], text }
    }

    pub(super) fn label(&mut self, label: &str) {
        self.marks[0].1 = shorten(label, LINE_WIDTH);
    }
}

fn sorted(numbers: impl Iterator<Item = u32>) -> Vec<u32> {
    let mut numbers: Vec<u32> = numbers.collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// Pads the texts into columns, and says where each went. A blank cell spans its padding.
fn align(table: &[Vec<String>]) -> (String, Vec<Vec<Range<usize>>>) {
    let widest = |column: usize| table.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..table[0].len()).map(widest).collect();
    let mut text = String::new();
    let spans = table.iter().map(|row| {
        let cells = row.iter().zip(&widths).map(|(cell, &width)| {
            let start = text.len();
            text.push_str(cell);
            text.extend(std::iter::repeat_n(' ', width - cell.width() + GAP));
            start..start + if cell.is_empty() { width } else { cell.len() }
        });
        let spans = cells.collect();
        text.push('\n');
        spans
    });
    let spans = spans.collect();
    (text, spans)
}
