//! Rows that sum up the others.

use enfilade_runtime::name;
use enfilade_sheet::{Cell, Content, Line, Marks, Position};

use super::block::Block;
use super::line_kind::LineKind;
use crate::quantity::{Notation, number};
use crate::schema::BuiltIn;

/// What spreadsheets and people call such rows. No enemy is likely to be called any of these.
const WORDS: &str = "total totals subtotal grandtotal sum average averages avg mean summe gesamt \
    gesamtsumme ergebnis gesamtergebnis mittelwert durchschnitt totaux somme moyenne totale totali \
    somma suma promedio soma totaal gemiddelde summa totalt yhteensä razem średnia celkem toplam \
    итого итог всего сумма среднее 合计 总计 汇总 小计 合計 総計 總計 小計 集計 平均 平均值 합계 총계 평균";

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

/// Marks the totals. Only the last rows of a table or of a section can be totals: anywhere else,
/// Average is an enemy.
pub(super) fn mark(block: &Block<'_>, kinds: &mut [LineKind]) {
    let has_totals = block.table.built_in != Some(BuiltIn::Difficulties) && !block.from_unreal;
    let mut is_closing = has_totals;
    for (at, &line) in block.lines.iter().enumerate().rev() {
        let is_total = || {
            let above = block.lines[..at].iter().zip(&kinds[..at]).rev();
            let section = above
                .take_while(|(_, kind)| **kind != LineKind::Title)
                .filter(|(_, kind)| **kind == LineKind::Data);
            is_called_total(block, line)
                || is_of_formulas(block, line)
                || is_sum(block, line, section.map(|(&line, _)| line))
        };
        match kinds[at] {
            LineKind::Data if is_closing && !declares_a_field(block, line) && is_total() => {
                kinds[at] = LineKind::Total
            }
            LineKind::Data | LineKind::Continuation => is_closing = false,
            LineKind::Title => is_closing = has_totals,
            _ => {}
        }
    }
}

/// A field may be called Total.
fn declares_a_field(block: &Block<'_>, line: Line<'_>) -> bool {
    block.table.built_in == Some(BuiltIn::Fields)
        && block.values(line).any(|(meaning, cell)| {
            block.field(meaning).choices.lines().any(|kind| name::matches(kind, &cell.shown()))
        })
}

fn is_called_total(block: &Block<'_>, line: Line<'_>) -> bool {
    let name = line.get(block.key).and_then(|cell| cell.text()).unwrap_or_default();
    let key = name::key(name.trim_end_matches([':', '.', '：']));
    WORDS.split(' ').any(|word| word == key)
}

fn numeric_cells<'a>(block: &Block<'a>, line: Line<'a>) -> impl Iterator<Item = Cell<'a>> {
    let values = block.values(line).filter(|&(meaning, _)| block.is_numeric(meaning));
    values.map(|(_, cell)| cell)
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
        let Some(total) = number_in(&cell) else { return false };
        let (mut sum, mut terms) = (0.0, 0);
        // Stopping at the first excess keeps a long table from being added up for nothing.
        for term in above.clone().filter_map(|line| number_in(&line.get(cell.position.column)?)) {
            (sum, terms) = (sum + term, terms + 1);
            if sum > total * 1.001 {
                break;
            }
        }
        terms >= 2 && (sum - total).abs() <= 1e-9 * total
    };
    let is_only_numbers = numeric_cells(block, line).count() == block.values(line).count();
    let filled = numeric_cells(block, line).filter(|cell| number_in(cell) != Some(0.0)).count();
    is_only_numbers && filled >= 3 && numeric_cells(block, line).all(adds_up)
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
