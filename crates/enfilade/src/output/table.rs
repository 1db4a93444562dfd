//! Tables of text, for a terminal or for Markdown.

use enfilade_bake::words::printable;
use unicode_width::UnicodeWidthStr;

use super::markdown;

pub(crate) struct TextTable {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl TextTable {
    pub(crate) fn new(header: &[&str]) -> Self {
        Self { header: header.iter().map(|title| printable(title)).collect(), rows: Vec::new() }
    }

    pub(crate) fn push(&mut self, cells: impl IntoIterator<Item = impl ToString>) {
        self.rows.push(cells.into_iter().map(|cell| printable(&cell.to_string())).collect());
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    /// Keeps the first rows, and adds one that counts the rest.
    pub(crate) fn limit(mut self, most: usize) -> Self {
        if let Some(more) = self.rows.len().checked_sub(most).filter(|&more| more > 0) {
            self.rows.truncate(most);
            self.push([format!("… and {more} more; --format json lists them")]);
        }
        self
    }

    /// Indented columns. A column with nothing in it is left out.
    pub(crate) fn plain(&self) -> String {
        let header = &self.header;
        let full = || self.rows.iter().filter(|row| row.len() == header.len());
        let width = |at: usize| full().map(|row| row[at].width()).max().filter(|&width| width > 0);
        let widths = Vec::from_iter(
            (0..header.len()).map(|at| width(at).map(|widest| widest.max(header[at].width()))),
        );
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).filter_map(|(cell, width)| {
                Some(format!("  {cell}{}", " ".repeat((*width)?.saturating_sub(cell.width()))))
            });
            String::from_iter(cells).trim_end().to_owned() + "\n"
        };
        [header].into_iter().chain(&self.rows).map(line).collect()
    }

    pub(crate) fn markdown(&self) -> String {
        markdown::header(&Vec::from_iter(self.header.iter().map(String::as_str)))
            + &String::from_iter(self.rows.iter().map(markdown::row))
    }
}
