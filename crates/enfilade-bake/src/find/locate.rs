//! Which table a sheet holds, which way it runs, and where its headers are.

use std::collections::{BTreeMap, BTreeSet};

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Grid, Line};

use super::heading::{Header, Headings, Meaning, Remark, cannot_be_header, is_type_word};
use crate::quantity::{Dimension, Unit, Units};
use crate::schema::{BuiltIn, Table};
use crate::settings::SheetRules;

/// How many lines past the first likely header are still searched for a better one.
const LOOK_FURTHER: usize = 300;

/// How many lines over a header may say what units it is in.
const MOST_ABOVE: usize = 8;

/// Recognises the headers of one sheet.
pub(super) struct Recogniser<'a> {
    /// For every table that it may hold.
    pub headings: Vec<&'a Headings<'a>>,
    pub rules: Option<&'a SheetRules>,
    /// The table that the sheet's name or its settings give it.
    pub named: Option<&'a Table>,
}

/// How much one line looks like one table's header.
#[derive(Clone, Default)]
struct Likeness {
    fields: BTreeSet<Meaning>,
    keyed: bool,
}

impl Likeness {
    fn score(&self) -> usize {
        self.fields.len() + usize::from(self.keyed)
    }
}

/// A table and the lines under one of its headers.
pub(super) struct Stretch<'a> {
    pub table: &'a Table,
    /// The last few lines over the header that belong to no other stretch.
    pub above: Vec<Line<'a>>,
    pub header: Line<'a>,
    pub lines: Vec<Line<'a>>,
}

pub(super) enum Found<'a> {
    Nothing,
    /// Names, and these fields, which are too few to go on.
    Traces(Vec<(&'a Table, Meaning)>),
    Tie(&'a Table, &'a Table),
    Table {
        table: &'a Table,
        runs_down_a_column: bool,
    },
}

impl<'a> Recogniser<'a> {
    pub(super) fn headings_of(&self, table: &Table) -> &'a Headings<'a> {
        self.headings
            .iter()
            .find(|it| it.table.index() == table.index())
            .expect("a table that it may hold")
    }

    pub(super) fn units(&self) -> &Units {
        self.headings[0].units
    }

    /// The text that a header is read as: the settings may stand another in for it.
    pub(super) fn header(&self, text: &str) -> Header {
        let mut columns = self.rules.iter().flat_map(|rules| &rules.columns);
        let renamed = columns.find(|(own, _)| name::matches(own, text));
        let Some((_, renamed)) = renamed else { return Header::new(text) };
        let header = Header::new(&renamed.value);
        // `Range (ft)` is still in feet under another name.
        let is_bare =
            self.headings.iter().any(|it| matches!(it.field(&header), Some((_, Remark::None))));
        let last_word = text.trim_end_matches([')', ']']).rsplit_once(['(', '[', '_', ' ']);
        let is_unit = |word: &&str| self.units().parse(word).is_some_and(Unit::is_telling);
        let Some((before, unit)) = last_word.filter(|(_, word)| {
            is_bare && is_unit(word) && (*word != "min" || text.ends_with([')', ']']))
        }) else {
            return header;
        };
        // `Shots per second` is no time between shots.
        let before = before.trim_end().to_lowercase();
        let is_rate = before.ends_with("per")
            || before.ends_with('/')
            || matches!(before.rsplit([' ', '_']).next(), Some("a" | "each" | "every"));
        let is_time = self.units().parse(unit).is_some_and(|it| it.dimension == Dimension::TIME);
        let per = if is_rate && is_time { "/" } else { "" };
        Header::new(&format!("{} ({per}{unit})", renamed.value))
    }

    /// How good a header is as the column of names: lower is better.
    pub(super) fn key_rank(&self, table: &Table, text: &str, header: &Header) -> Option<usize> {
        match self.rules.and_then(|rules| rules.key.as_ref()) {
            Some(key) => name::matches(&key.value, text).then_some(0),
            None => self.headings_of(table).key_rank(header),
        }
    }

    fn note(&self, cell: &Cell<'_>, mut likeness: impl FnMut(&'a Table, Option<Meaning>)) {
        let Some(text) = cell.text().filter(|text| !cannot_be_header(text)) else { return };
        let header = self.header(text);
        for headings in &self.headings {
            if self.key_rank(headings.table, text, &header).is_some() {
                likeness(headings.table, None);
            } else if let Some((meaning, _)) = headings.field(&header) {
                if self.named == Some(headings.table) || !is_commonplace(headings.table, &header) {
                    likeness(headings.table, Some(meaning));
                }
            }
        }
    }

    /// The table whose fields one row or one column has most of.
    pub(super) fn survey(&self, grid: &Grid) -> Found<'a> {
        // Keyed by whether it is a column, its index, and the table.
        let mut tally: BTreeMap<(bool, u32, &Table), Likeness> = BTreeMap::new();
        let mut stop = usize::MAX;
        for (count, line) in grid.lines().enumerate() {
            for cell in line.cells() {
                self.note(&cell, |table, meaning| {
                    for axis in [(false, line.number), (true, cell.position.column)] {
                        let likeness = tally.entry((axis.0, axis.1, table)).or_default();
                        likeness.add(meaning);
                        if likeness.score() >= 3 && self.named.is_none_or(|named| named == table) {
                            stop = stop.min(count + LOOK_FURTHER);
                        }
                    }
                });
            }
            if count >= stop {
                break;
            }
        }

        let candidates = tally.iter().filter(|&(&(_, _, table), likeness)| match self.named {
            Some(named) => table == named,
            // Type, Min and Max head many a sheet that has nothing to do with us.
            None => {
                likeness.fields.len() >= if table.built_in == Some(BuiltIn::Fields) { 4 } else { 2 }
            }
        });
        let Some(best) = candidates.clone().map(|(_, likeness)| likeness.score()).max() else {
            let keyed = tally.iter().filter(|(_, it)| it.keyed && self.named.is_none());
            let traces =
                keyed.flat_map(|(axis, it)| it.fields.iter().map(|&field| (axis.2, field)));
            let traces = Vec::from_iter(traces);
            return if traces.is_empty() { Found::Nothing } else { Found::Traces(traces) };
        };
        let mut winners = candidates.filter(|(_, it)| it.score() == best).map(|(&axis, _)| axis);
        let Some((runs_down_a_column, index, table)) = winners.next() else {
            return Found::Nothing;
        };
        match winners.find(|it| (it.0, it.1) == (runs_down_a_column, index)) {
            Some((_, _, other)) => Found::Tie(table, other),
            None => Found::Table { table, runs_down_a_column },
        }
    }

    /// The table that a line is most like a header of, and how much; `own` wins ties.
    fn likeness(&self, line: Line<'_>, own: &'a Table) -> (&'a Table, Likeness) {
        let mut all = BTreeMap::from([(own, Likeness::default())]);
        for cell in line.cells() {
            self.note(&cell, |table, meaning| all.entry(table).or_default().add(meaning));
        }
        let is_rival = |(table, it): &(&Table, Likeness)| {
            (it.score() >= 3 || it.score() == line.cells().count())
                && it.keyed
                && table.built_in != Some(BuiltIn::Fields)
                && own.built_in != Some(BuiltIn::Fields)
        };
        let own = all.remove_entry(own).unwrap_or((own, Likeness::default()));
        let rivals = all.into_iter().filter(is_rival);
        rivals.fold(own, |best, it| if it.1.score() > best.1.score() { it } else { best })
    }

    /// Cuts a grid at its headers. What comes above the first one is left out.
    pub(super) fn stretches(&self, grid: &'a Grid, table: &'a Table) -> Vec<Stretch<'a>> {
        let found = self.cut(grid, table, 2);
        // A sheet named after its table may have a header of only one word.
        if found.is_empty() { self.cut(grid, table, 1) } else { found }
    }

    fn cut(&self, grid: &'a Grid, table: &'a Table, least: usize) -> Vec<Stretch<'a>> {
        let mut stretches: Vec<Stretch<'a>> = Vec::new();
        let (mut score, mut has_data, mut above) = (0, false, Vec::new());
        for line in grid.lines() {
            let own = stretches.last().map_or(table, |stretch| stretch.table);
            // A header may have a scratch calculation beside it, but data is mostly numbers.
            let numbers = line.cells().filter(Cell::is_numeric).count();
            let (has_number, cells) = (numbers > 0, line.cells().count());
            let candidate =
                (stretches.is_empty() || 4 * numbers <= cells).then(|| self.likeness(line, own));
            // Right under a header, a line that is less like one holds descriptions.
            // Further down, two words make a header only if there is nothing else on the line.
            let needed = match (has_data, has_number && !stretches.is_empty()) {
                (_, true) => score.max(3),
                (true, false) => cells.clamp(2, 3),
                (false, false) => score.max(least),
            };
            match candidate.filter(|(_, likeness)| likeness.score() >= needed) {
                Some((table, likeness)) => {
                    if likeness.score() > score
                        && !has_data
                        && let Some(groups) = stretches
                            .pop_if(|it| it.table == table && self.is_group_names(it, score))
                    {
                        above = [groups.above, vec![groups.header], groups.lines].concat();
                    }
                    (score, has_data) = (likeness.score(), false);
                    let above = std::mem::take(&mut above).into_iter().rev().take(MOST_ABOVE).rev();
                    stretches.push(Stretch {
                        table,
                        above: above.collect(),
                        header: line,
                        lines: Vec::new(),
                    });
                }
                None => match stretches.last_mut() {
                    Some(stretch) => {
                        stretch.lines.push(line);
                        has_data |= has_number || stretch.lines.len() > 3;
                    }
                    None => above.push(line),
                },
            }
        }
        stretches
    }

    /// Whether what was taken for a header, with `known` of its cells known, only names the groups
    /// of the fuller header that follows. It does not if a named row is under it.
    fn is_group_names(&self, stretch: &Stretch<'_>, known: usize) -> bool {
        let has_name = |line: Line<'_>| {
            let mut keys = stretch.header.cells().filter(|cell| {
                let text = cell.shown();
                self.key_rank(stretch.table, &text, &self.header(&text)).is_some()
            });
            let name = keys.next().and_then(|key| line.get(key.position.column));
            name.is_some_and(|it| !it.covered && !it.text().is_some_and(is_type_word))
        };
        match stretch.lines[..] {
            [] => true,
            [line] => 2 * known <= stretch.header.cells().count() || !has_name(line),
            _ => false,
        }
    }
}

/// Whether a header says nothing of a sheet's table: `Blast radius` and `Arc` head many a sheet of
/// the player's own grenades.
fn is_commonplace(table: &Table, header: &Header) -> bool {
    let headers: &[&str] = match table.built_in {
        Some(BuiltIn::Attacks) => &["blastradius", "committed"],
        Some(BuiltIn::Encounters) => &["arc", "enemymovement", "inherits", "playerheight"],
        Some(BuiltIn::Fields) => &["optional", "refersto"],
        _ => &[],
    };
    headers.iter().any(|key| header.stem().starts_with(key))
}

impl Likeness {
    fn add(&mut self, meaning: Option<Meaning>) {
        self.keyed |= meaning.is_none();
        self.fields.extend(meaning);
    }
}
