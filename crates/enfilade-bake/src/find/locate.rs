//! Which table a sheet holds, which way it runs, and where its headers are.

use std::collections::{BTreeMap, BTreeSet};

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Grid, Line, Position};

use super::constants::is_value_word;
use super::heading::{Header, Headings, Meaning, Remark, cannot_be_header, is_type_word};
use crate::quantity::{Dimension, Unit, Units};
use crate::schema::{BuiltIn, Table};
use crate::settings::{Setting, SheetRules};

/// How many lines past the first likely header are still searched for a better one.
const LOOK_FURTHER: usize = 300;

/// How many lines over a header may say what units it is in.
const MOST_ABOVE: usize = 8;

/// Finds the tables of one sheet by their headers.
pub(super) struct TableFinder<'a> {
    /// One for each table that the sheet may hold.
    pub headings: Vec<&'a Headings<'a>>,
    pub rules: Option<&'a SheetRules>,
    /// The table that the sheet's name or its settings give it.
    pub named: Option<&'a Table>,
}

/// How much one line looks like one table's header.
#[derive(Clone, Default)]
struct HeaderMatch {
    fields: BTreeSet<Meaning>,
    /// Which parts of the name it has headers for. Most names have one part.
    keys: BTreeSet<usize>,
}

/// What a header cell stands over.
#[derive(Clone, Copy)]
enum Heads {
    NamePart(usize),
    Field(Meaning),
}

impl HeaderMatch {
    fn add(&mut self, heads: Heads) {
        match heads {
            Heads::NamePart(part) => self.keys.insert(part),
            Heads::Field(meaning) => self.fields.insert(meaning),
        };
    }

    fn has_key(&self) -> bool {
        !self.keys.is_empty()
    }

    fn score(&self) -> usize {
        self.fields.len() + self.keys.len()
    }
}

/// A header line and the lines under it, before its columns have been given meanings.
pub(super) struct HeadedLines<'a> {
    pub table: &'a Table,
    /// The last few lines over the header, unless they belong to the header before.
    pub above: Vec<Line<'a>>,
    pub header: Line<'a>,
    pub lines: Vec<Line<'a>>,
}

/// Which table the headers of a sheet suggest.
pub(super) enum TableMatch<'a> {
    Nothing,
    /// A header of names with these fields beside it, which are too few to settle the table.
    TooFewFields(Vec<(&'a Table, Meaning)>),
    Tie(&'a Table, &'a Table),
    Table {
        table: &'a Table,
        runs_down_a_column: bool,
    },
}

impl<'a> TableFinder<'a> {
    pub(super) fn headings_of(&self, table: &Table) -> &'a Headings<'a> {
        self.headings
            .iter()
            .find(|headings| headings.table.index() == table.index())
            .expect("a table that it may hold")
    }

    pub(super) fn units(&self) -> &Units {
        self.headings[0].units
    }

    /// A header as it is to be read, after any renaming under `columns` in the settings.
    pub(super) fn header(&self, text: &str) -> Header {
        let mut columns = self.rules.iter().flat_map(|rules| &rules.columns);
        let renamed = columns.find(|(own, _)| name::matches(own, text));
        let Some((_, renamed)) = renamed else { return Header::new(text) };
        let header = Header::new(&renamed.value);
        // `Range (ft)` is still in feet under another name.
        let is_bare = self
            .headings
            .iter()
            .any(|headings| matches!(headings.field(&header), Some((_, Remark::None))));
        let last_word = text.trim_end_matches([')', ']']).rsplit_once(['(', '[', '_', ' ']);
        let is_unit = |word: &&str| self.units().parse(word).is_some_and(Unit::is_telling);
        let Some((before, unit)) = last_word.filter(|(_, word)| {
            is_bare && is_unit(word) && (*word != "min" || text.ends_with([')', ']']))
        }) else {
            return header;
        };
        // `Shots per second` is a rate: its unit is `/second`, not `second`.
        let before = before.trim_end().to_lowercase();
        let is_rate = before.ends_with("per")
            || before.ends_with('/')
            || matches!(before.rsplit([' ', '_']).next(), Some("a" | "each" | "every"));
        let is_time =
            self.units().parse(unit).is_some_and(|unit| unit.dimension == Dimension::TIME);
        let per = if is_rate && is_time { "/" } else { "" };
        Header::new(&format!("{} ({per}{unit})", renamed.value))
    }

    /// How good a header is as the column of names: lower is better. Where the settings name the
    /// columns, this is its place among them.
    pub(super) fn key_rank(&self, table: &Table, text: &str, header: &Header) -> Option<usize> {
        match self.keys() {
            [] => self.headings_of(table).key_rank(header),
            keys => keys.iter().position(|key| name::matches(&key.value, text)),
        }
    }

    fn keys(&self) -> &[Setting<String>] {
        self.rules.map_or(&[], |rules| &rules.key)
    }

    /// Visits each table that a cell is a header of.
    fn visit_meanings(&self, cell: &Cell<'_>, mut visit: impl FnMut(&'a Table, Heads)) {
        let Some(text) = cell.text().filter(|text| !cannot_be_header(text)) else { return };
        let header = self.header(text);
        for headings in &self.headings {
            if let Some(rank) = self.key_rank(headings.table, text, &header) {
                let part = if self.keys().is_empty() { 0 } else { rank };
                visit(headings.table, Heads::NamePart(part));
            } else if let Some((meaning, _)) = headings.field(&header)
                && (self.named == Some(headings.table)
                    || !is_commonplace(headings, &header, meaning))
            {
                visit(headings.table, Heads::Field(meaning));
            }
        }
    }

    /// The table whose fields one row or one column has most of.
    pub(super) fn best_table(&self, grid: &Grid) -> TableMatch<'a> {
        // Keyed by whether it is a column, its index, and the table.
        let mut tally: BTreeMap<(bool, u32, &Table), HeaderMatch> = BTreeMap::new();
        let mut stop = usize::MAX;
        for (count, line) in grid.lines().enumerate() {
            for cell in line.cells() {
                self.visit_meanings(&cell, |table, meaning| {
                    for (is_column, index) in [(false, line.number), (true, cell.position.column)] {
                        let matched = tally.entry((is_column, index, table)).or_default();
                        matched.add(meaning);
                        if matched.score() >= 3 && self.named.is_none_or(|named| named == table) {
                            stop = stop.min(count + LOOK_FURTHER);
                        }
                    }
                });
            }
            if count >= stop {
                break;
            }
        }

        let candidates = tally.iter().filter(|&(&(_, _, table), matched)| match self.named {
            Some(named) => table == named,
            // Type, Min and Max head many a sheet that has nothing to do with us.
            None => {
                matched.fields.len() >= if table.built_in == Some(BuiltIn::Fields) { 4 } else { 2 }
            }
        });
        let Some(best) = candidates.clone().map(|(_, matched)| matched.score()).max() else {
            let mut few_fields = Vec::new();
            for (&(_, _, table), matched) in &tally {
                if matched.has_key() && self.named.is_none() {
                    few_fields.extend(matched.fields.iter().map(|&field| (table, field)));
                }
            }
            return if few_fields.is_empty() {
                TableMatch::Nothing
            } else {
                TableMatch::TooFewFields(few_fields)
            };
        };
        let mut winners = candidates.filter(|(_, matched)| matched.score() == best);
        let Some((&(is_column, index, table), _)) = winners.next() else {
            return TableMatch::Nothing;
        };
        // A header further down starts a table of its own only if it has names and runs the same way.
        let tie = winners.find(|&(&(other_is_column, at, other), matched)| {
            let has_fields = [table, other].iter().any(|it| it.built_in == Some(BuiltIn::Fields));
            other != table
                && (other_is_column != is_column || at == index || !matched.has_key() || has_fields)
        });
        match tie {
            Some((&(_, _, other), _)) => TableMatch::Tie(table, other),
            None => {
                let is_constant = best == 1 && table.is_own() && is_one_constant(grid, index);
                TableMatch::Table { table, runs_down_a_column: is_column || is_constant }
            }
        }
    }

    /// The table that a line is most like a header of, and how much; `own` wins ties.
    fn best_match(&self, line: Line<'_>, own: &'a Table) -> (&'a Table, HeaderMatch) {
        let mut all = BTreeMap::from([(own, HeaderMatch::default())]);
        for cell in line.cells() {
            self.visit_meanings(&cell, |table, meaning| all.entry(table).or_default().add(meaning));
        }
        let is_rival = |(table, matched): &(&Table, HeaderMatch)| {
            (matched.score() >= 3 || matched.score() == line.cells().count())
                && matched.has_key()
                && table.built_in != Some(BuiltIn::Fields)
                && own.built_in != Some(BuiltIn::Fields)
        };
        let own = all.remove_entry(own).unwrap_or((own, HeaderMatch::default()));
        let rivals = all.into_iter().filter(is_rival);
        rivals.fold(own, |best, rival| if rival.1.score() > best.1.score() { rival } else { best })
    }

    /// Cuts a grid at its headers. What comes above the first one is left out.
    pub(super) fn split_at_headers(
        &self,
        grid: &'a Grid,
        table: &'a Table,
    ) -> Vec<HeadedLines<'a>> {
        let found = self.cut(grid, table, 2);
        // A sheet named after its table may have a header of only one word.
        if found.is_empty() { self.cut(grid, table, 1) } else { found }
    }

    /// `least` is how many known headers a line needs to be the first header.
    fn cut(&self, grid: &'a Grid, table: &'a Table, least: usize) -> Vec<HeadedLines<'a>> {
        let mut parts: Vec<HeadedLines<'a>> = Vec::new();
        let (mut score, mut has_data, mut above) = (0, false, Vec::new());
        for line in grid.lines() {
            let own = parts.last().map_or(table, |part| part.table);
            // A header may have a scratch calculation beside it, but data is mostly numbers.
            let numbers = line.cells().filter(Cell::is_numeric).count();
            let (has_number, cells) = (numbers > 0, line.cells().count());
            let candidate =
                (parts.is_empty() || 4 * numbers <= cells).then(|| self.best_match(line, own));
            // Right under a header, a line that is less like one holds descriptions.
            // Further down, two words make a header only if there is nothing else on the line.
            let needed = match (has_data, has_number && !parts.is_empty()) {
                (_, true) => score.max(3),
                (true, false) => cells.clamp(2, 3),
                (false, false) => score.max(least),
            };
            match candidate.filter(|(_, matched)| matched.score() >= needed) {
                Some((table, matched)) => {
                    if matched.score() > score
                        && !has_data
                        && let Some(groups) = parts
                            .pop_if(|last| last.table == table && self.is_group_names(last, score))
                    {
                        above = [groups.above, vec![groups.header], groups.lines].concat();
                    }
                    (score, has_data) = (matched.score(), false);
                    let above = std::mem::take(&mut above).into_iter().rev().take(MOST_ABOVE).rev();
                    parts.push(HeadedLines {
                        table,
                        above: above.collect(),
                        header: line,
                        lines: Vec::new(),
                    });
                }
                None => match parts.last_mut() {
                    Some(part) => {
                        part.lines.push(line);
                        has_data |= has_number || part.lines.len() > 3;
                    }
                    None => above.push(line),
                },
            }
        }
        parts
    }

    /// Whether a line that was taken for a header, with `known` of its cells known, is only a line
    /// of group names over the real header. It is not if a named row is under it.
    fn is_group_names(&self, part: &HeadedLines<'_>, known: usize) -> bool {
        let has_name = |line: Line<'_>| {
            let mut keys = part.header.cells().filter(|cell| {
                let text = cell.shown();
                self.key_rank(part.table, &text, &self.header(&text)).is_some()
            });
            let name = keys.next().and_then(|key| line.get(key.position.column));
            name.is_some_and(|cell| !cell.covered && !cell.text().is_some_and(is_type_word))
        };
        match part.lines[..] {
            [] => true,
            [line] => 2 * known <= part.header.cells().count() || !has_name(line),
            _ => false,
        }
    }
}

/// Whether the line that has a sheet's only field also has its value, and no row is under it.
fn is_one_constant(grid: &Grid, line: u32) -> bool {
    let last = grid.lines().last().filter(|last| last.number == line);
    last.and_then(|last| last.cells().nth(1)).is_some_and(|value| {
        let above =
            line.checked_sub(1).and_then(|line| grid.get(Position { line, ..value.position }));
        value.text().is_none()
            || value.is_numeric()
            || above.is_some_and(|cell| is_value_word(&cell))
    })
}

/// Whether a header is too common to show which table a sheet holds: `Blast radius` and `Arc` also
/// head many a sheet of the player's grenades.
fn is_commonplace(headings: &Headings<'_>, header: &Header, meaning: Meaning) -> bool {
    let headers: &[&str] = match headings.table.built_in {
        Some(BuiltIn::Archetypes) => &["modifiers"],
        Some(BuiltIn::Attacks) => &["blastradius", "committed", "weapon", "bullets", "fuse"],
        Some(BuiltIn::Encounters) => &["arc", "enemymovement", "inherits", "playerheight"],
        Some(BuiltIn::Fields) => &["optional", "refersto"],
        _ => &[],
    };
    match meaning {
        Meaning::Field(at) if headings.fields[at].custom => headings.implied.contains(&at),
        _ => headers.iter().any(|key| header.stem().starts_with(key)),
    }
}
