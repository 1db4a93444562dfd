//! A sheet that lists a table's fields down a column, each with one value: a table of one row.
//!
//! Such a sheet has been flipped, so its columns are lines here. The words over them, such as
//! `Name | Value | Notes`, are their captions.

use enfilade_runtime::tables::Field;
use enfilade_sheet::{Cell, Line, Position};

use super::block::Block;
use super::heading::{Header, Meaning, UnclaimedHeader, is_type_word, unit_text};
use super::line_kind::LineKind;
use super::lists;
use super::locate::TableFinder;
use super::subheader::is_quantity;
use super::word_list::spells_one_of;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::quantity::Units;

const VALUE_WORDS: &str = "value values val amount number setting current wert valeur valor valore \
    waarde wartość значение 值 数值 數值 値 값";

const TYPE_WORDS: &str = "type datatype typ tipo тип 类型 型";

/// Captions of what is said about a value, besides its notes, its type and its unit.
const ASIDE_WORDS: &str = "min max minimum maximum range default old oldvalue previous was";

#[derive(Clone, Copy)]
pub(super) struct Constants {
    /// The line of the values.
    values: u32,
    /// The column of the captions.
    captions: Option<u32>,
}

pub(super) fn is_value_word(cell: &Cell<'_>) -> bool {
    says_one_of(VALUE_WORDS, cell)
}

fn says_one_of(words: &str, cell: &Cell<'_>) -> bool {
    cell.text().is_some_and(|text| spells_one_of(words, text.trim_end_matches(':')))
}

fn is_off(caption: &Cell<'_>) -> bool {
    Header::new(&caption.shown()).is_off()
}

/// If a block is one of constants, makes it so, and takes its captions and titles out of `cells`.
pub(super) fn claim(
    block: &mut Block<'_>,
    cells: &mut Vec<UnclaimedHeader<'_>>,
    finder: &TableFinder<'_>,
) -> bool {
    let has_key = block.rules.is_some_and(|rules| !rules.key.is_empty());
    if !block.table.is_own() || !block.sheet.grid.is_flipped() || has_key {
        return false;
    }
    let headings = finder.headings_of(block.table);
    let meaning_of = |head: &UnclaimedHeader<'_>| Some(headings.field(&head.header)?.0);
    let listed = cells.iter().filter_map(|head| Some((head.cell, block.field(meaning_of(head)?))));
    let list = FieldList { fields: listed.collect(), units: finder.units() };
    let Some(first) = list.fields.first().map(|(header, _)| header.position.column) else {
        return false;
    };
    let has_names = cells.iter().any(|head| headings.key_rank(&head.header).is_some());
    let found = list
        .with_captions(&block.lines, first)
        .or_else(|| list.without_captions(&block.lines, first).filter(|_| !has_names));
    let Some((values, captions)) = found else { return false };

    let caption = captions.and_then(|column| values.get(column)).map(|cell| cell.content);
    let has_value = |head: &UnclaimedHeader<'_>| {
        let value = own_cell(values, &head.cell);
        value.is_some_and(|value| Some(value.content) != caption)
    };
    let filled = Vec::from_iter(cells.iter().filter(|head| has_value(head)).filter_map(meaning_of));
    // A name with no value is a section's title, unless it is the only one of a field.
    cells.retain(|head| {
        has_value(head)
            || Some(head.cell.position.column) != captions
                && meaning_of(head).is_some_and(|meaning| !filled.contains(&meaning))
    });
    (block.key, block.is_numbered) = (first, true);
    block.constants = Some(Constants { values: values.number, captions });
    true
}

/// What a line has for a header, unless that is only the header itself, merged across the sheet.
fn own_cell<'a>(line: Line<'a>, header: &Cell<'_>) -> Option<Cell<'a>> {
    line.get(header.position.column).filter(|cell| !cell.covered || cell.content != header.content)
}

/// The fields that a sheet lists, each with its header.
struct FieldList<'a> {
    fields: Vec<(Cell<'a>, Field<'a>)>,
    units: &'a Units,
}

impl FieldList<'_> {
    /// The line that is captioned `Value`, if no other is a named row.
    fn with_captions<'a>(&self, lines: &[Line<'a>], first: u32) -> Option<(Line<'a>, Option<u32>)> {
        let (values, column) = lines.iter().find_map(|&line| {
            let mut over = line.cells().take_while(|cell| cell.position.column < first);
            Some((line, over.find(is_value_word)?.position.column))
        })?;
        let is_row = |line: &Line<'_>| {
            let name = line.get(column).filter(|caption| {
                !caption.covered
                    && !is_off(caption)
                    && ![TYPE_WORDS, ASIDE_WORDS, "unit units"]
                        .iter()
                        .any(|words| says_one_of(words, caption))
            });
            line.number != values.number && name.is_some() && self.could_be_row(*line)
        };
        (!lines.iter().any(is_row)).then_some((values, Some(column)))
    }

    /// The first line of values, if nothing names it and no other could be a second row.
    fn without_captions<'a>(
        &self,
        lines: &[Line<'a>],
        first: u32,
    ) -> Option<(Line<'a>, Option<u32>)> {
        let mut filled = lines.iter().copied().filter(|&line| self.cells(line).next().is_some());
        let values = filled.find(|&line| !self.is_of_units(line))?;
        let is_named = values.cells().any(|cell| cell.position.column < first && !cell.covered);
        let is_row = |line: Line<'_>| {
            let has_number = |(field, cell)| self.is_number(&field, &cell) == Some(true);
            !self.cells(line).all(|(field, _)| field.may_continue)
                && (self.could_be_row(line) || self.cells(line).any(has_number))
        };
        (!is_named && !filled.any(is_row)).then_some((values, None))
    }

    fn cells<'a>(&self, line: Line<'a>) -> impl Iterator<Item = (Field<'_>, Cell<'a>)> {
        self.fields
            .iter()
            .filter_map(move |(header, field)| Some((*field, own_cell(line, header)?)))
    }

    /// `None` if the field is not one number.
    fn is_number(&self, field: &Field<'_>, cell: &Cell<'_>) -> Option<bool> {
        let is_number = || cell.text().is_none_or(|text| is_quantity(text, field, self.units));
        (field.kind.is_numeric() && !cell.is_dash() && !cell.says_none()).then(is_number)
    }

    fn could_be_row(&self, line: Line<'_>) -> bool {
        let mut required = self.fields.iter().filter(|(_, field)| field.default.is_none());
        required.all(|(header, _)| own_cell(line, header).is_some())
            && self.cells(line).all(|(field, cell)| self.is_number(&field, &cell) != Some(false))
    }

    /// Whether a line has only units or types. A text field may hold any such word, so at least one
    /// must be under a numeric field.
    fn is_of_units(&self, line: Line<'_>) -> bool {
        self.cells(line).any(|(field, cell)| self.is_number(&field, &cell) == Some(false))
            && self.cells(line).all(|(field, cell)| is_unit_or_type(&field, &cell, self.units))
    }
}

fn is_unit_or_type(field: &Field<'_>, cell: &Cell<'_>, units: &Units) -> bool {
    let word = cell.text().map(unit_text);
    word.is_some_and(|word| is_type_word(word) || units.parse_for(word, field).is_some())
}

impl Constants {
    /// What each line of the block is.
    pub(super) fn kinds(self, block: &Block<'_>, units: &Units) -> Vec<LineKind> {
        let (mut kinds, mut next_of_list) = (Vec::new(), None);
        for &line in &block.lines {
            let caption = self.captions.and_then(|column| line.get(column));
            let values = || block.values(line).filter(|(_, cell)| !block.is_header_again(cell));
            let is_of_units = || {
                let is_unit = |(meaning, cell): (Meaning, Cell<'_>)| {
                    is_unit_or_type(&block.field(meaning), &cell, units)
                };
                values().all(is_unit) && values().any(|(meaning, _)| block.takes_unit(meaning))
            };
            let kind = match caption.filter(|caption| !caption.covered) {
                _ if line.number == self.values => LineKind::Data,
                Some(caption) if says_one_of("unit units", &caption) => LineKind::Units,
                Some(caption) if is_off(&caption) => LineKind::Off,
                Some(caption) if says_one_of(TYPE_WORDS, &caption) => LineKind::Types,
                _ if values().next().is_none() => LineKind::Scratch,
                None if is_of_units() => LineKind::Units,
                None if next_of_list == Some(line.number)
                    && lists::holds_only_items(block, line) =>
                {
                    LineKind::Continuation
                }
                _ => LineKind::Descriptions,
            };
            if matches!(kind, LineKind::Data | LineKind::Continuation) {
                next_of_list = Some(line.number + 1);
            }
            kinds.push(kind);
        }
        kinds
    }

    /// Reports a line that is not the values, and is not known to be about them.
    pub(super) fn report_unread(self, block: &Block<'_>, line: Line<'_>, report: &mut Report) {
        let (sheet, place) = (block.sheet, block.sheet.grid.line_name(line.number));
        let caption =
            self.captions.and_then(|column| line.get(column)).filter(|cell| !cell.covered);
        let mut values = block.values(line).map(|(_, cell)| cell).filter(|cell| !cell.covered);
        let width = self.captions.and_then(|captions| sheet.width(captions));
        let is_past_captions = width.is_some_and(|width| line.number >= width);
        // It may be the rest of a value: a list's next item, or what followed a comma.
        let rest = values.find(|cell| {
            let before = Position { line: line.number.saturating_sub(1), ..cell.position };
            let follows_item =
                block.continues_at(cell.position.column) && sheet.grid.get(before).is_some();
            caption.is_none() && (is_past_captions || follows_item)
        });
        let (problem, cell) = match rest {
            Some(cell) => {
                let message = format!("{place} is not baked, but may hold the rest of a value");
                let help = "put all of a value in one cell, in quotes in a CSV file; or head this column Notes";
                (Diagnostic::new(Code::ExtraCells, message).with_help(help), cell.position)
            }
            None => {
                let message = format!("{place} is not baked: each constant has one value");
                let help =
                    "head the values Value, and this column Notes or a word that starts with #";
                let first = line.cells().next().map(|cell| cell.position).unwrap_or_default();
                (Diagnostic::new(Code::UnknownColumn, message).with_help(help), first)
            }
        };
        report.add(block.locate(cell, problem));
    }
}
