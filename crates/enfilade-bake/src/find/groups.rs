//! A unit that is written once for several columns: in a merged cell, or in a group's name.

use enfilade_sheet::{Cell, Line, is_off};

use super::block::{Block, FieldColumn};
use super::heading::unit_text;
use super::units::{has_plain_numbers, is_unknown_unit, trim_brackets, unconverted};
use super::word_list::is_one_of;
use crate::diagnostic::words::{self, quote};
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::quantity::{Unit, Units, is_mass};
use crate::schema::header_of;
use crate::settings::Settings;

const PUNCTUATION: [char; 9] = ['(', ')', '[', ']', '（', '）', ',', ';', ':'];

/// A text above or below the header, such as `Ranges (ft)`, that may label several columns.
struct GroupLabel<'a> {
    cell: Cell<'a>,
    text: &'a str,
    /// The last column that it is merged over, or its own.
    last: u32,
    /// The column of the next text on its line.
    next: Option<u32>,
}

/// Whether a group's unit is meant for a column.
#[derive(Clone, Copy, PartialEq)]
enum Applies {
    Surely,
    Perhaps,
    No,
}

/// Gives the units on a line to the columns that have none yet, and says where that is in doubt.
pub(super) struct GroupUnits<'a> {
    block: &'a Block<'a>,
    settings: &'a Settings,
    /// Reported at the end, unless their columns get a unit from elsewhere.
    doubts: Vec<Doubt<'a>>,
}

/// A unit that may have been meant for a column, and was not given to it.
struct Doubt<'a> {
    label: Cell<'a>,
    /// A position among the block's columns.
    column: usize,
    unit: String,
}

impl<'a> GroupUnits<'a> {
    pub(super) fn new(block: &'a Block<'a>, settings: &'a Settings) -> Self {
        Self { block, settings, doubts: Vec::new() }
    }

    pub(super) fn apply(
        &mut self,
        line: Line<'a>,
        columns: &mut [FieldColumn],
        report: &mut Report,
    ) {
        let (block, units) = (self.block, &self.settings.units);
        // On a line with a number, such as `Arena size | 40 | m`, the unit is that number's.
        if block.values(line).any(|(_, cell)| cell.is_numeric()) {
            return;
        }
        let groups = groups(block, line);
        let has_merges = groups.iter().any(GroupLabel::is_merged);
        for group in groups.iter().filter(|group| !is_off(group.text)) {
            let mut fits_any = false;
            let named = units_in(group.text, units);
            for name in &named {
                fits_any |= self.give(name, group, has_merges, columns);
            }
            let Some(under) =
                columns.iter().find(|column| column.index == group.cell.position.column)
            else {
                continue;
            };
            let field = block.field(under.meaning);
            let unused = match named.first() {
                Some(name) => (!fits_any).then_some(*name),
                None => Some(unit_text(group.text)).filter(|text| is_unknown_unit(text)),
            };
            if let Some(name) = unused
                && block.takes_unit(under.meaning)
                && under.unit.is_none()
                && !under.broken
                && name != "min"
            {
                report.add(locate(block, &group.cell, name, unconverted(name, &field)));
            }
        }
    }

    /// Gives a unit to the columns that the label surely covers, and notes a doubt for those that
    /// it may cover. Says whether the unit suits any of them.
    fn give(
        &mut self,
        name: &str,
        group: &GroupLabel<'a>,
        has_merges: bool,
        columns: &mut [FieldColumn],
    ) -> bool {
        let (block, units) = (self.block, &self.settings.units);
        let first = group.cell.position.column;
        let is_only_a_unit = trim_brackets(group.text) == name;
        let (mut fits_any, mut next_adjacent) = (false, first);
        for (at, column) in
            columns.iter_mut().enumerate().filter(|(_, column)| column.index >= first)
        {
            let field = block.field(column.meaning);
            let unit = units.parse_for(name, &field).filter(|unit| {
                block.takes_unit(column.meaning)
                    && unit.dimension == units.of_field(&field).dimension
            });
            let Some(unit) = unit else { continue };
            let is_adjacent = column.index == next_adjacent;
            next_adjacent += u32::from(is_adjacent);
            let applies = match group.next {
                _ if column.index <= group.last => Applies::Surely,
                _ if group.is_merged() => Applies::No,
                Some(next) if column.index >= next => Applies::No,
                // A CSV file keeps a merged unit in the first of its cells only.
                _ if is_only_a_unit && is_adjacent && block.sheet.is_csv() => Applies::Perhaps,
                _ if is_only_a_unit && block.column_at(first).is_some() => Applies::No,
                _ if has_merges || is_only_a_unit => Applies::Perhaps,
                _ if is_adjacent => Applies::Surely,
                Some(_) if first != block.key && block.header.get(first).is_some() => {
                    Applies::Surely
                }
                _ => Applies::Perhaps,
            };
            fits_any |= applies != Applies::No;
            if column.unit.is_some() || applies == Applies::No {
                continue;
            }
            // In a group's name, `min` means minimum as often as minutes.
            if applies == Applies::Surely && (is_only_a_unit || !name.eq_ignore_ascii_case("min")) {
                column.unit = Some(unit);
            } else if unit != self.settings.bare_unit(&field) {
                self.doubts.push(Doubt { label: group.cell, column: at, unit: name.into() });
            }
        }
        fits_any
    }

    /// Reports each text whose unit may be meant for plain numbers that did not get it.
    pub(super) fn report_doubts(
        mut self,
        columns: &[FieldColumn],
        data: &[Line<'_>],
        report: &mut Report,
    ) {
        let block = self.block;
        self.doubts.retain(|doubt| {
            let FieldColumn { index, unit, .. } = columns[doubt.column];
            unit.is_none() && has_plain_numbers(data, index)
        });
        for doubts in self.doubts.chunk_by(|a, b| a.label.position == b.label.position) {
            let fields =
                || doubts.iter().map(|doubt| block.field(columns[doubt.column].meaning).name);
            let Doubt { label: cell, unit, .. } = &doubts[0];
            let first = fields().next().unwrap_or_default();
            let message = format!(
                "{} names a unit, which is not applied to {}",
                quote(&cell.shown()),
                words::list(fields(), "or")
            );
            let help = format!(
                "give each header its own unit, whichever that is: {} ({unit})",
                header_of(first)
            );
            let problem = Diagnostic::new(Code::StrayUnit, message).with_help(help);
            report.add(locate(block, cell, unit, problem.of_field(first)));
        }
    }
}

/// Puts a problem on the label that names a unit: as a warning, if that only mentions it.
fn locate(block: &Block<'_>, label: &Cell<'_>, unit: &str, problem: Diagnostic) -> Diagnostic {
    let problem = block.locate(label.position, problem);
    if only_mentions(&label.shown(), unit) { problem.into_warning() } else { problem }
}

/// Whether a unit only happens to end a phrase, as `Tuned by Ana and MS` does.
fn only_mentions(text: &str, unit: &str) -> bool {
    const GIVING: &str = "in are is as use uses using unit units all = - – —";
    let mut phrases =
        text.split(PUNCTUATION).map(|phrase| Vec::from_iter(phrase.split_whitespace()));
    !phrases.any(|words| {
        let gives = |word: &&str| is_one_of(GIVING, word);
        words.last().is_some_and(|last| last.ends_with(unit))
            && (words.len() < 4 || words.iter().rev().take(3).any(gives))
    })
}

impl GroupLabel<'_> {
    fn is_merged(&self) -> bool {
        self.last > self.cell.position.column
    }
}

fn groups<'a>(block: &Block<'_>, line: Line<'a>) -> Vec<GroupLabel<'a>> {
    let mut groups: Vec<GroupLabel<'a>> = Vec::new();
    for cell in line.cells() {
        let column = cell.position.column;
        match groups.last_mut() {
            Some(left) if cell.covered && left.cell.content == cell.content => {
                left.last = column;
                continue;
            }
            Some(left) => left.next = Some(column),
            None => {}
        }
        // The other half of a header that is merged over two lines labels no other column.
        let header = block.header.get(column).filter(|header| header.content == cell.content);
        let text = cell.text().filter(|_| header.is_none()).unwrap_or_default();
        groups.push(GroupLabel { cell, text, last: column, next: None });
    }
    groups
}

/// The units that a text names: `ft`, `Range (ft)`, `Range in ft`, `Enemies (ft, ms)`.
pub(super) fn units_in<'a>(text: &'a str, units: &Units) -> Vec<&'a str> {
    const ORDINARY: &str = "in min h second minute hour foot yard";
    let is_unit = |word: &str| units.parse(word).is_some_and(Unit::is_telling) || is_mass(word);
    let last_word = |part: &'a str| {
        let (before, word) = part.rsplit_once([' ', '_', '\n'])?;
        // Not `first 30 seconds`, nor `squad M`.
        let is_amount = before.ends_with(char::is_numeric) || before.ends_with("per");
        let is_letter = word.len() == 1 && word.starts_with(char::is_uppercase);
        let is_ordinary = is_one_of(ORDINARY, word);
        (is_unit(word) && !(is_amount || is_letter || is_ordinary)).then_some(word)
    };
    let parts = text.split(PUNCTUATION).map(str::trim);
    parts.filter_map(|part| if is_unit(part) { Some(part) } else { last_word(part) }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_unit_is_told_from_the_words_round_it() {
        let found = |text| units_in(text, &Units::default());
        for text in ["ft", "[ft]", "Range (ft)", "Range in ft", "Range, ft", "Range (in ft) v2"] {
            assert_eq!(found(text), ["ft"], "{text}");
        }
        assert_eq!(found("Enemies (distances in cm, times in ms)"), ["cm", "ms"]);
        for text in
            ["Aim", "On foot", "First 30 seconds", "Squad M", "Damage per second", "Zoom in"]
        {
            assert_eq!(found(text), [""; 0], "{text}");
        }
    }
}
