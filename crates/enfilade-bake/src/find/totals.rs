//! Rows that sum up the others.

use enfilade_sheet::{Cell, Content, Line, Marks, Position, general};

use super::block::Block;
use super::line_kind::LineKind;
use super::word_list::spells_one_of;
use crate::diagnostic::{Code, Diagnostic, Report};
use crate::quantity::{Notation, number};
use crate::schema::{BuiltIn, FieldType};
use crate::settings::Settings;

/// What spreadsheets and people call such rows.
const WORDS: &str = "total totals subtotal grandtotal sum average averages avg mean summe gesamt \
    gesamtsumme ergebnis gesamtergebnis mittelwert durchschnitt totaux somme moyenne totale totali \
    somma suma promedio soma totaal gemiddelde summa totalt yhteensä razem średnia celkem toplam \
    итого итог всего сумма среднее 合计 总计 汇总 小计 合計 総計 總計 小計 集計 平均 平均值 합계 총계 평균";

/// Those of them that a row could be called too.
const NAME_LIKE: &str = "average mean soma suma somme summa среднее";

/// Whether an Excel table says that a line is its totals.
pub(super) fn is_declared(block: &Block<'_>, line: Line<'_>) -> bool {
    let name = block.sheet.grid.place(Position { line: line.number, column: block.key });
    let first_value =
        block.values(line).next().map(|(_, cell)| block.sheet.grid.place(cell.position));
    block
        .sheet
        .totals
        .iter()
        .any(|area| area.contains(name) || first_value.is_some_and(|cell| area.contains(cell)))
}

/// No more lines than this can sum up one section.
const MOST_TOTALS: usize = 12;

enum Verdict {
    Row,
    Total,
    /// It could be either, for this reason.
    Unclear(&'static str),
}

/// Marks the totals. Only the last rows of a table or of a section can be totals: anywhere else,
/// Average is an enemy.
pub(super) fn mark(
    block: &Block<'_>,
    kinds: &mut [LineKind],
    settings: &Settings,
    report: &mut Report,
) {
    if block.table.built_in.is_some_and(BuiltIn::has_scales) || block.from_unreal {
        return;
    }
    // How many more lines can close this section, and whether any row is below it.
    let (mut closing, mut is_last) = (MOST_TOTALS, true);
    for (at, &line) in block.lines.iter().enumerate().rev() {
        let verdict = match kinds[at] {
            LineKind::Data if closing > 0 && !declares_a_field(block, line) => {
                judge(block, at, kinds, is_last)
            }
            LineKind::Data | LineKind::Continuation => Verdict::Row,
            LineKind::Title => {
                closing = MOST_TOTALS;
                continue;
            }
            _ => continue,
        };
        closing = closing.saturating_sub(1);
        match verdict {
            Verdict::Total => kinds[at] = LineKind::Total,
            Verdict::Unclear(reason) if !settings.allow.contains(&Code::UnclearTotal) => {
                kinds[at] = LineKind::Refused;
                report.add_gap(unclear(block, line, reason));
            }
            Verdict::Row | Verdict::Unclear(_) => (closing, is_last) = (0, false),
        }
    }
}

fn judge(block: &Block<'_>, at: usize, kinds: &[LineKind], is_last: bool) -> Verdict {
    let line = block.lines[at];
    let rows_from = |start: usize| {
        let above = block.lines[start..at].iter().zip(&kinds[start..at]);
        above.filter(|(_, kind)| **kind == LineKind::Data).map(|(&line, _)| line)
    };
    let start = kinds[..at].iter().rposition(|&kind| kind == LineKind::Title).unwrap_or(0);
    // The last lines may sum up their own section, or the whole table.
    let starts = || [start].into_iter().chain((is_last && start > 0).then_some(0));
    // A table may go on under a repeated header.
    let whole_sheet = || {
        let above = block.sheet.grid.lines().take_while(move |above| above.number < line.number);
        above.filter(|above| above.get(block.key).is_some_and(|name| !name.is_off()))
    };
    let is_nameless = !block.is_numbered && block.name_of(line).is_none();
    let cannot_be_row = is_nameless || block.is_incomplete(line);
    if is_of_formulas(block, line) {
        Verdict::Total
    } else if is_called_total(block, line) {
        let is_certain = cannot_be_row
            || block.is_numbered && !block.is_text(block.key)
            || block.values(line).any(|(_, cell)| cell.marks.has(Marks::SUMMARY))
            || is_only_numbers(block, line) && !is_called_one_of(NAME_LIKE, name_of(block, line))
            || starts().any(|start| sums_up(block, line, rows_from(start)))
            || is_last && sums_up(block, line, whole_sheet());
        let reason = "it is called one, but does not sum up the rows above";
        if is_certain { Verdict::Total } else { Verdict::Unclear(reason) }
    } else if !starts().any(|start| is_sum(block, line, rows_from(start))) {
        Verdict::Row
    } else if cannot_be_row {
        Verdict::Total
    } else {
        Verdict::Unclear("each of its numbers is the sum of those above")
    }
}

fn unclear(block: &Block<'_>, line: Line<'_>, reason: &str) -> Diagnostic {
    let help = "start it with # if it is one; if it is a row, move it up, or bake it with \
                allow = [\"unclear-total\"] in enfilade.toml";
    block.blame_line(line, Code::UnclearTotal, &format!("may be a total: {reason}"), help)
}

/// A field may be called Total.
fn declares_a_field(block: &Block<'_>, line: Line<'_>) -> bool {
    block.table.built_in == Some(BuiltIn::Fields)
        && block.values(line).any(|(_, cell)| cell.text().and_then(FieldType::named).is_some())
}

pub(super) fn is_called_total(block: &Block<'_>, line: Line<'_>) -> bool {
    is_total_word(name_of(block, line))
}

pub fn is_total_word(name: &str) -> bool {
    is_called_one_of(WORDS, name)
}

fn name_of<'a>(block: &Block<'_>, line: Line<'a>) -> &'a str {
    line.get(block.key).and_then(|cell| cell.text()).unwrap_or_default()
}

fn is_called_one_of(words: &str, name: &str) -> bool {
    spells_one_of(words, name.trim_end_matches([':', '.', '：']))
}

fn numeric_cells<'a>(block: &Block<'a>, line: Line<'a>) -> impl Iterator<Item = Cell<'a>> {
    let values = block.values(line).filter(|&(meaning, _)| block.is_numeric(meaning));
    values.map(|(_, cell)| cell)
}

fn is_only_numbers<'a>(block: &Block<'a>, line: Line<'a>) -> bool {
    block.values(line).all(|(meaning, _)| block.is_numeric(meaning))
}

/// Every value is a formula such as `SUM(B2:B9)`. An enemy would also name a gun or a parent.
fn is_of_formulas(block: &Block<'_>, line: Line<'_>) -> bool {
    let mut values = block.values(line).peekable();
    values.peek().is_some() && values.all(|(_, cell)| cell.marks.has(Marks::SUMMARY))
}

/// Whether a line has three numbers or more, each the sum of those above it. A CSV file keeps no
/// formulas, so this is all that shows a total there.
fn is_sum<'a>(
    block: &Block<'a>,
    line: Line<'a>,
    above: impl Iterator<Item = Line<'a>> + Clone,
) -> bool {
    let adds_up = |cell: Cell<'_>| {
        let (sum, terms) = add_up(above.clone(), cell.position.column);
        terms >= 2
            && number_in(&cell).is_some_and(|total| (sum - total).abs() <= 1e-9 * total.abs())
    };
    let filled = numeric_cells(block, line).filter(|cell| number_in(cell) != Some(0.0)).count();
    is_only_numbers(block, line) && filled >= 3 && numeric_cells(block, line).all(adds_up)
}

/// Whether at least half of a line's numbers are the sums or the means of the rows above, rounded.
fn sums_up<'a>(block: &Block<'a>, line: Line<'a>, above: impl Iterator<Item = Line<'a>>) -> bool {
    let rows = Vec::from_iter(above.filter(|&row| !is_called_total(block, row)));
    let fits = |cell: &Cell<'_>| {
        let Some(number) = number_in(cell) else { return false };
        let (sum, terms) = add_up(rows.iter().copied(), cell.position.column);
        let decimals = general(number).split_once('.').map_or(0, |(_, digits)| digits.len());
        let rounding = 0.501 / 10f64.powi(decimals.min(9) as i32);
        terms > 0 && [sum, sum / f64::from(terms)].iter().any(|it| (it - number).abs() <= rounding)
    };
    let fitting = numeric_cells(block, line).filter(fits).count();
    fitting > 0 && 2 * fitting >= numeric_cells(block, line).count()
}

/// The sum of a column's numbers, and how many there are.
fn add_up<'a>(lines: impl Iterator<Item = Line<'a>>, column: u32) -> (f64, u32) {
    let numbers = lines.filter_map(|line| number_in(&line.get(column)?));
    numbers.fold((0.0, 0), |(sum, terms), number| (sum + number, terms + 1))
}

fn number_in(cell: &Cell<'_>) -> Option<f64> {
    match cell.content {
        Content::Number(number) => Some(number),
        Content::Text(text) => {
            let mut readings = [Notation::Workbook, Notation::DecimalComma].into_iter();
            readings
                .find_map(|notation| number::parse(text, notation).ok())
                .map(|(number, _)| number)
        }
        _ => None,
    }
}
