//! How a CSV file writes its cells, so that a new one looks like the rest.

use super::lines::{Line, line_end};
use crate::edit::CellRefusal;
use crate::is_dash;
use crate::read::csv::Dialect;

const UNQUOTABLE: CellRefusal = CellRefusal {
    reason: "cannot hold a tab or a line break in a file that does not quote its cells",
    help: "leave it out, or save the file as CSV",
};

pub(super) struct Habits<'a> {
    dialect: Dialect,
    quotes_all: bool,
    /// An empty cell.
    pub filler: &'static str,
    pub line_end: &'a str,
}

impl<'a> Habits<'a> {
    pub(super) fn of(text: &'a str, lines: &[Line<'a>], dialect: Dialect) -> Self {
        let cells = || lines.iter().filter(|it| !it.text.is_empty()).flat_map(|it| &it.cells);
        let quotes_all = dialect.has_quoting
            && cells().any(|cell| !cell.is_empty())
            && cells().all(|cell| cell.is_empty() || cell.starts_with('"'));
        let quotes_empty = quotes_all && cells().all(|cell| !cell.is_empty());
        let of_last_line = lines.iter().map(|it| it.end).rfind(|end| !end.is_empty());
        let declared = text.find(['\r', '\n']).filter(|_| dialect.is_declared);
        let line_end = of_last_line.or(declared.map(|at| line_end(&text[at..]))).unwrap_or("\n");
        Self { dialect, quotes_all, filler: if quotes_empty { "\"\"" } else { "" }, line_end }
    }

    pub(super) fn separator(&self) -> char {
        self.dialect.separator.into()
    }

    /// A text as a cell, quoted and padded like the cell that it replaces.
    pub(super) fn spell(&self, text: &str, old: &str) -> Result<String, CellRefusal> {
        let padding = [' ', '\t'];
        let (before, rest) = old.split_at(old.len() - old.trim_start_matches(padding).len());
        let (core, after) = rest.split_at(rest.trim_end_matches(padding).len());
        // A dash that is padded on both sides is read as an accountant's zero.
        let after = if is_dash(text) { "" } else { after };

        let breaks_out = text.contains([self.separator(), '\r', '\n']);
        if !self.dialect.has_quoting {
            return if breaks_out { Err(UNQUOTABLE) } else { Ok([before, text, after].concat()) };
        }
        // Most programs that read tabs know nothing of quotes, so they get as few as will do.
        let has_quote =
            if self.separator() == '\t' { text.starts_with('"') } else { text.contains('"') };
        let is_enclosed_by = |opener| core.strip_prefix(opener).is_some_and(|it| it.ends_with('"'));
        let quoted = || format!("\"{}\"{after}", text.replace('"', "\"\""));
        Ok(if breaks_out || has_quote || old.starts_with('"') {
            // After a space, a quote would protect nothing.
            quoted()
        } else if text.is_empty() || text.contains('"') {
            [before, text, after].concat()
        } else if before.is_empty() && is_enclosed_by("=\"") {
            format!("={}", quoted())
        } else if before == " " && is_enclosed_by("\"") || old.is_empty() && self.quotes_all {
            format!("{before}{}", quoted())
        } else {
            [before, text, after].concat()
        })
    }
}
