//! Calculates a set of formulas, and works round those of them that cannot be calculated.

use std::collections::{BTreeMap, HashMap};

use super::graph::Dependents;
use super::{CellId, Obstacle, Workbook, engine};
use crate::Stored;

/// An error in one formula may be caught by another, which must then be calculated again without it.
/// Real workbooks need two rounds at most.
const ROUNDS: usize = 8;

/// What some formulas come to.
pub(super) type Values = BTreeMap<CellId, Result<Stored, Obstacle>>;

/// Any other cell holds what `given` has for it, or else what was saved. A formula that cannot be
/// calculated counts as its saved result if `may_keep` says so, and else stops all that use it.
pub(super) fn evaluate(
    book: &Workbook,
    formulas: &[CellId],
    given: &HashMap<CellId, Stored>,
    may_keep: impl Fn(CellId) -> bool,
) -> Values {
    let (mut values, mut waiting, mut stuck) = (Values::new(), Vec::new(), Vec::new());
    for &cell in formulas {
        let Some(compiled) = book.compiled(cell) else { continue };
        match &compiled.text {
            Ok(text) if compiled.lines.contains(&cell.position.line) => {
                waiting.push((cell, &**text))
            }
            Ok(_) => stuck.push((cell, Obstacle::Error("#VALUE!".into()))),
            Err(obstacle) => stuck.push((cell, obstacle.clone())),
        }
    }
    let mut dependents = None;
    for round in 1.. {
        let lost =
            Vec::from_iter(stuck.iter().map(|&(cell, _)| cell).filter(|&cell| !may_keep(cell)));
        values.extend(stuck.drain(..).map(|(cell, obstacle)| (cell, Err(obstacle))));
        if !lost.is_empty() {
            let index =
                dependents.get_or_insert_with(|| Dependents::new(book, formulas.iter().copied()));
            index.follow(&lost, |cell, through| {
                values.entry(cell).or_insert_with(|| Err(Obstacle::Needs(book.address(through))));
                !may_keep(cell)
            });
        }
        waiting.retain(|(cell, _)| !values.contains_key(cell));
        if waiting.is_empty() {
            break;
        }
        let results = waiting.iter().map(|&(cell, _)| cell).zip(engine::run(book, &waiting, given));
        let results = Vec::from_iter(results);
        stuck.extend(
            results
                .iter()
                .filter_map(|(cell, result)| Some((*cell, result.as_ref().err()?.clone()))),
        );
        if stuck.is_empty() {
            values.extend(results);
            break;
        }
        if round == ROUNDS {
            stuck = waiting
                .iter()
                .map(|&(cell, _)| (cell, Obstacle::File("too many formulas have errors")))
                .collect();
        }
    }
    values
}
