//! Whether a column names the rows of a table.

use std::collections::{BTreeSet, HashMap, HashSet};

use enfilade_bake::cell::{is_no_parent, list_items};
use enfilade_bake::diagnostic::suggest::closest;
use enfilade_bake::schema::BuiltIn;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, composed};

use super::column::{DataColumn, are_slips};
use super::naming::{is_singular_of, words};

/// A column with more unknown names than this has no typos: it holds something else.
const MOST_UNKNOWN: usize = 20;

/// The rows that a column may name.
pub(super) struct ReferenceTarget<'t> {
    /// What the team calls their table.
    pub title: &'t str,
    /// The header of their names.
    pub header: &'t str,
    pub names: &'t HashMap<String, String>,
}

/// How well a column fits a target. Greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ReferenceFit {
    is_hinted: bool,
    known: usize,
    pub is_list: bool,
}

/// What a column's cells would name, taken apart once for all targets.
pub(super) struct MentionedNames {
    words: Vec<String>,
    /// Some cell says `none`, which the bake could not tell from a row called None.
    says_none: bool,
    /// Each cell's text, and the items of it as a list if it is a sound one.
    cells: BTreeSet<(String, Vec<String>)>,
}

impl MentionedNames {
    pub(super) fn of(column: &DataColumn<'_>) -> Self {
        let texts = HashSet::<_>::from_iter(column.cells.iter().map(|cell| cell.label()));
        let cells = texts.iter().filter(|text| !is_no_parent(text)).map(|text| {
            let items = list_items(text);
            let keys = Vec::from_iter(items.iter().map(|(item, _)| name::key(&composed(item))));
            let is_sound = items.iter().all(|(_, amount)| amount.is_none())
                && HashSet::<_>::from_iter(&keys).len() == keys.len();
            let whole = name::key(&composed(text));
            (whole.clone(), if is_sound { keys } else { vec![whole] })
        });
        Self {
            words: words(&column.header),
            says_none: column.cells.iter().any(Cell::says_none),
            cells: cells.collect(),
        }
    }

    pub(super) fn fit(&self, target: &ReferenceTarget<'_>) -> Option<ReferenceFit> {
        let (mut known, mut unknown, mut is_list) = (HashSet::new(), HashSet::new(), false);
        for (whole, items) in &self.cells {
            let is_one = target.names.contains_key(whole) || items == std::slice::from_ref(whole);
            is_list |= !is_one;
            for item in if is_one { std::slice::from_ref(whole) } else { items } {
                if target.names.contains_key(item) { &mut known } else { &mut unknown }
                    .insert(&**item);
            }
            if unknown.len() > MOST_UNKNOWN {
                return None;
            }
        }
        if self.says_none && target.names.contains_key("none") {
            return None;
        }
        let is_hinted = self.hints_at(target);
        let is_number = |text: &&str| text.parse::<f64>().is_ok();
        let is_reference = if known.iter().chain(&unknown).all(is_number) {
            // Small numbers match the ids of almost any table, so they need a hint from the header.
            // A 0 or -1 that means none would fail as a reference.
            let says_id = self.words.last().is_some_and(|word| word == "id" || word == "ids");
            let are_long = says_id && known.iter().all(|item| item.len() > 3);
            (is_hinted || are_long)
                && are_slips(unknown.len(), known.len())
                && !unknown.iter().any(|item| item.starts_with(['0', '-']))
        } else if known.is_empty() && !is_hinted {
            false
        } else {
            let names = || target.names.values().map(String::as_str);
            let typos = unknown.iter().filter(|item| closest(item, names()).is_some()).count();
            let (meant, strays) = (known.len() + typos, unknown.len() - typos);
            if is_hinted {
                meant > 0 && strays <= meant
            } else {
                typos <= known.len() && are_slips(strays, meant) && 3 * strays <= meant
            }
        };
        is_reference.then_some(ReferenceFit { is_hinted, known: known.len(), is_list })
    }

    /// Whether the header names the target, as `Enemy`, `drop_item_id` and `Weapons` do and `Item
    /// count` does not.
    fn hints_at(&self, target: &ReferenceTarget<'_>) -> bool {
        let is_suffix = |word: &&String| {
            ["id", "ids", "name", "key", "ref"].contains(&word.trim_end_matches(char::is_numeric))
                || word.parse::<u32>().is_ok()
        };
        let stem =
            &self.words[..self.words.len() - self.words.iter().rev().take_while(is_suffix).count()];
        let names_table = |start: usize| {
            let text = stem[start..].concat();
            let text = text.trim_end_matches(char::is_numeric);
            is_singular_of(text, target.title)
                || is_singular_of(target.title, text)
                || BuiltIn::named(target.title).is_some_and(|table| table.is_called(text))
        };
        (0..stem.len()).any(names_table) || !stem.is_empty() && self.words == words(target.header)
    }
}
