//! Calculates a set of formulas, and works round those of them that cannot be calculated.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::graph::Dependents;
use super::{CellId, Obstacle, Workbook, engine};
use crate::Stored;

/// An error in one formula may be caught by another, which must then be calculated again without it.
/// Real workbooks need two rounds at most.
const ROUNDS: usize = 8;

/// The engine scans a range for each formula. Once the copies of one have scanned this many cells,
/// the others keep their saved results if they can.
const MOST_SEARCHED: usize = 2_000_000;

/// What some formulas come to.
pub(super) type Values = BTreeMap<CellId, Result<Stored, Obstacle>>;

/// Any other cell holds what `given` has for it, or else what was saved. A formula that cannot be
/// calculated counts as its saved result if `may_keep` says so, and else stops all that use it.
/// The engine gets what `respelled` has for a formula, in place of its own text.
pub(super) fn evaluate(
    book: &Workbook,
    formulas: &[CellId],
    given: &HashMap<CellId, Stored>,
    respelled: &HashMap<CellId, &str>,
    may_keep: impl Fn(CellId) -> bool,
) -> Values {
    let (mut values, mut waiting, mut stuck) = (Values::new(), Vec::new(), Vec::new());
    let (mut costs, mut wanted) = (HashMap::new(), formulas.to_vec());
    wanted.sort_unstable();
    let continues =
        |cell| book.copy_above(cell).is_some_and(|it| wanted.binary_search(&it).is_ok());
    for &cell in formulas {
        let Some(compiled) = book.compiled(cell) else { continue };
        match &compiled.text {
            Ok(text) if compiled.lines.contains(&cell.position.line) => {
                let continued = compiled.continued.as_ref().filter(|_| continues(cell));
                let cost = costs.entry(text.as_ptr()).or_insert(0);
                *cost += continued.map_or_else(|| book.cells_searched(cell), |_| 0);
                if *cost > MOST_SEARCHED && may_keep(cell) {
                    stuck.push((cell, Obstacle::Other("its copies search too many cells")));
                } else {
                    let own = &**continued.unwrap_or(text);
                    waiting.push((cell, respelled.get(&cell).copied().unwrap_or(own)));
                }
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
        explain_circles(book, &mut stuck);
        if stuck.is_empty() {
            values.extend(results);
            break;
        }
        if round == ROUNDS {
            stuck = waiting
                .iter()
                .map(|&(cell, _)| (cell, Obstacle::Other("too many formulas have errors")))
                .collect();
        }
    }
    values
}

/// The engine also reports a formula that gave up (see `call.rs`) as a circle. Such a formula is
/// told from a real circle by using no other formula that was reported.
fn explain_circles(book: &Workbook, stuck: &mut [(CellId, Obstacle)]) {
    let circles = Vec::from_iter(stuck.iter().filter(|it| it.1 == Obstacle::Circle).map(|it| it.0));
    let index = Dependents::new(book, circles.iter().copied());
    let mut gave_up = HashSet::<CellId>::from_iter(circles.iter().copied());
    index.follow(&circles, |cell, _| gave_up.remove(&cell));
    let gave_up = Vec::from_iter(circles.into_iter().filter(|cell| gave_up.contains(cell)));
    let mut reasons =
        HashMap::<_, _>::from_iter(gave_up.iter().map(|&it| (it, Obstacle::Disputed)));
    index.follow(&gave_up, |cell, through| {
        reasons.insert(cell, Obstacle::Needs(book.address(through))).is_none()
    });
    for (cell, obstacle) in stuck {
        if let Some(reason) = reasons.remove(cell) {
            *obstacle = reason;
        }
    }
}
