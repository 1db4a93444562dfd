//! The two formulas that are understood, in the spelling of xlsx or of ods: one that only points
//! at a cell, and one that sums up its neighbours. Nothing is calculated.

use std::collections::{HashMap, HashSet};

use crate::{Area, Marks, Position, Sheet};

/// A formula that only points at another cell, and whose saved result is 0.
pub(super) struct Link {
    pub from: Position,
    /// `None` for its own sheet.
    sheet: Option<String>,
    to: Position,
}

impl Link {
    /// `B2`, `+Master!$B$2`, `'My sheet'!B2` or `[$Master.B2]`.
    pub(super) fn new(from: Position, formula: &str) -> Option<Self> {
        let formula = formula.trim().trim_start_matches('+');
        let bracketed = formula.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let (sheet, cell) = match bracketed {
            Some(inside) => inside.trim_start_matches('$').rsplit_once('.')?,
            None => formula.rsplit_once('!').unwrap_or(("", formula)),
        };
        let quoted = sheet.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
        let sheet = quoted.map_or(sheet.into(), |name| name.replace("''", "'"));
        Some(Self { from, to: Position::parse(cell)?, sheet: (!sheet.is_empty()).then_some(sheet) })
    }
}

/// Whether a formula is `SUM(B2:B9)` or its kind, over cells before its own in its column or row.
pub(super) fn is_summary(formula: &str, at: Position) -> bool {
    const FUNCTIONS: [&str; 8] =
        ["SUM", "AVERAGE", "SUBTOTAL", "AGGREGATE", "MEDIAN", "MIN", "MAX", "COUNT"];
    let Some((function, arguments)) = formula.split_once('(') else { return false };
    let range = arguments.strip_suffix(')').and_then(|rest| rest.rsplit([',', ';']).next());
    let area = || Area::parse(&range?.replace(['[', ']', '.'], ""));
    FUNCTIONS.contains(&function.trim())
        && area().is_some_and(|Area { first, last }| {
            first != last
                && last < at
                && (first.column == at.column && last.column == at.column
                    || first.line == at.line && last.line == at.line)
        })
}

/// A sheet, and its links that are yet to be followed by [`mark_blank_links`].
pub(super) struct SheetWithLinks {
    pub sheet: Sheet,
    pub links: Vec<Link>,
}

/// A spreadsheet shows a link to a blank cell as 0, which nobody typed, so such links are marked. A
/// link may point into a sheet that is switched off: `read` gives those, by their names in lower
/// case.
pub(super) fn mark_blank_links(
    mut all: Vec<SheetWithLinks>,
    read: impl FnOnce(&HashSet<String>) -> Vec<SheetWithLinks>,
) -> Vec<Sheet> {
    let count = all.len();
    let known =
        HashSet::<String>::from_iter(all.iter().map(|linked| linked.sheet.name.to_lowercase()));
    let named =
        all.iter().flat_map(|linked| &linked.links).filter_map(|link| link.sheet.as_deref());
    let missing =
        HashSet::from_iter(named.map(str::to_lowercase).filter(|name| !known.contains(name)));
    if !missing.is_empty() {
        all.extend(read(&missing));
    }

    let numbers = all.iter().enumerate().map(|(at, linked)| (linked.sheet.name.to_lowercase(), at));
    let numbers = HashMap::<String, usize>::from_iter(numbers);
    let mut links_to: HashMap<(usize, Position), Vec<(usize, Position)>> = HashMap::new();
    for (own, SheetWithLinks { links, .. }) in all.iter().enumerate() {
        for link in links {
            let named = |name: &String| numbers.get(&name.to_lowercase());
            if let Some(&sheet) = link.sheet.as_ref().map_or(Some(&own), named) {
                links_to.entry((sheet, link.to)).or_default().push((own, link.from));
            }
        }
    }
    let is_blank = |&(sheet, cell): &(usize, Position)| {
        let grid = &all[sheet].sheet.grid;
        !grid.overflowed && grid.get(cell).is_none_or(|cell| cell.covered)
    };
    // Follow the links backwards, since a link to a blank link is blank too.
    let mut blank = Vec::from_iter(links_to.keys().copied().filter(is_blank));
    while let Some(cell) = blank.pop() {
        for (sheet, from) in links_to.remove(&cell).unwrap_or_default() {
            all[sheet].sheet.grid.mark(from, |marks| marks.and(Marks::BLANK_LINK));
            blank.push((sheet, from));
        }
    }
    all.into_iter().take(count).map(|linked| linked.sheet).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_a_reference_and_nothing_more() {
        let link =
            |formula| Link::new((0, 0).into(), formula).map(|it| (it.sheet, it.to.to_string()));
        for formula in ["+'Bob''s'!$B$2", "[$'Bob''s'.B2]"] {
            assert_eq!(link(formula), Some((Some("Bob's".into()), "B2".into())));
        }
        assert_eq!(link("[.B2]"), Some((None, "B2".into())));
        assert_eq!(["B2*2", "B2:B3", "SUM(B2)", "0"].map(link), [None, None, None, None]);
    }

    #[test]
    fn a_summary_is_of_the_cells_before_it() {
        let in_b5 = |formula| is_summary(formula, (4, 1).into());
        assert!(
            ["SUM(B2:B4)", "SUBTOTAL(101,B$2:B4)", "AVERAGE([.B2:.B4])"].into_iter().all(in_b5)
        );
        assert!(!["SUM(C2:C4)", "SUM(B6:B9)", "MAX(B2:B4)*2", "MAX(1,2)"].into_iter().any(in_b5));
    }
}
