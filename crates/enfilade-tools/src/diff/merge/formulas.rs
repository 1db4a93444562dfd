//! What cells and defined names both ask of a formula that has been moved into the merged sheet.

use enfilade_sheet::formula::{Formula, Reference};
use enfilade_sheet::{Area, Position};

use super::places::is_real;

/// Whether the merged sheet has all that the formula at this position refers to.
pub(super) fn uses_only_real_cells(formula: &Formula, at: Position) -> bool {
    let mut corners = formula.references().map(|reference| reference.area(at).last);
    corners.all(|last| is_real(last.line) && is_real(last.column))
}

/// The formula whose ranges reach as far as those of both sides. `None` unless each side only made
/// base's ranges longer or wider.
pub(super) fn merge_ranges([base, ours, theirs]: [&Formula; 3], at: Position) -> Option<Formula> {
    if !(base.is_alike(ours) && base.is_alike(theirs)) {
        return None;
    }
    let mut others = base.references().zip(theirs.references());
    ours.with_references(|own| {
        let (old, other) = others.next()?;
        let was = old.area(at);
        let grown = |reference: &Reference| {
            let area = reference.area(at);
            (reference.sheet == old.sheet && area.first == was.first && area.contains(was.last))
                .then_some(area.last)
        };
        let (our_end, their_end) = (grown(own)?, grown(other)?);
        let last = Position {
            line: our_end.line.max(their_end.line),
            column: our_end.column.max(their_end.column),
        };
        Some(own.moved_to(Area { first: was.first, last }, at))
    })
}
