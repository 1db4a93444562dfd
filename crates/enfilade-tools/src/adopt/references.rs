//! Whether a column names the rows of a table.

use std::collections::{BTreeMap, HashMap, HashSet};

use enfilade_bake::cell::is_no_parent;
use enfilade_bake::diagnostic::suggest::closest;
use enfilade_bake::schema::BuiltIn;
use enfilade_runtime::name;
use enfilade_sheet::{Cell, composed};

use super::column::{DataColumn, are_slips, most_slips};
use super::items;
use super::naming::{means_none, plurals_of, singulars_of, words};
use super::stated::Shape;

/// A column with more unknown names than this has no typos: it holds something else.
const MOST_UNKNOWN: usize = 20;

/// The rows that a column may name.
pub(super) struct ReferenceTarget<'t> {
    /// The key of what the team calls their table.
    pub title: String,
    /// The words in the header of their names.
    pub header: Vec<String>,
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
    /// The keys of the titles that its header or its row of types hints at.
    pub titles: HashSet<String>,
    /// The keys of its cells and of their items.
    pub keys: HashSet<String>,
    /// Some cell says `none`, which the bake could not tell from a row called None.
    says_none: bool,
    /// Small numbers match the ids of almost any table, so they need a hint from the header.
    needs_hint: bool,
    /// Some cell may be a list.
    has_lists: bool,
    /// The names are the keys of maps.
    pub are_keys: bool,
    /// Some list has a name twice.
    pub has_repeats: bool,
    /// By the text of each cell.
    cells: BTreeMap<String, Mention>,
}

/// The cells of a column that have one text.
struct Mention {
    count: usize,
    whole: Name,
    /// Its items, if it is a list.
    items: Vec<Name>,
}

#[derive(PartialEq)]
struct Name {
    key: String,
    spelling: String,
}

impl Name {
    fn of(text: &str) -> Self {
        let spelling = composed(text);
        Self { key: name::key(&spelling), spelling }
    }
}

impl MentionedNames {
    pub(super) fn of(column: &DataColumn<'_>) -> Self {
        let filled = || column.cells.iter().filter(|cell| !is_no_parent(&cell.label()));
        let are_keys = filled().all(|&cell| items::of_row(&[cell], Shape::Map).is_some());
        let shape = if are_keys { Shape::Map } else { Shape::List };
        let (mut cells, mut has_repeats) = (BTreeMap::new(), false);
        for &cell in filled() {
            let mention = cells.entry(cell.label().into_owned()).or_insert_with_key(|text| {
                let name = |item: &items::Item<'_>| {
                    item.key.map_or_else(|| Name::of(&item.cell.label()), Name::of)
                };
                let items = items::of_row(&[cell], shape);
                let items: Vec<_> =
                    items.map_or_else(|| vec![Name::of(text)], |it| it.iter().map(name).collect());
                has_repeats |= items.len() > 1
                    && HashSet::<_>::from_iter(items.iter().map(|it| &it.key)).len() < items.len();
                Mention { count: 0, whole: Name::of(text), items }
            });
            mention.count += 1;
        }
        let names = cells.values().flat_map(|cell| cell.items.iter().chain([&cell.whole]));
        let keys = HashSet::from_iter(names.map(|name| name.key.clone()));
        let words = words(&column.header);
        Self {
            titles: hinted_titles(stem_of(&words), &column.about),
            needs_hint: keys.iter().all(|key| is_number(key) && !is_long_id(&words, key)),
            has_lists: cells.values().any(|cell| cell.items != std::slice::from_ref(&cell.whole)),
            words,
            keys,
            says_none: column.cells.iter().any(Cell::says_none),
            are_keys,
            has_repeats,
            cells,
        }
    }

    /// The best that [`Self::fit`] could give for a target that has at most `shared` of its keys.
    pub(super) fn best_case(
        &self,
        target: &ReferenceTarget<'_>,
        shared: usize,
    ) -> Option<ReferenceFit> {
        let is_hinted = self.hints_at(target);
        let fit = ReferenceFit { is_hinted, known: shared, is_list: self.has_lists };
        (is_hinted || !self.needs_hint).then_some(fit)
    }

    pub(super) fn fit(&self, target: &ReferenceTarget<'_>) -> Option<ReferenceFit> {
        let is_hinted = self.hints_at(target);
        let most_unknown =
            if is_hinted { MOST_UNKNOWN } else { most_slips(self.keys.len()).min(MOST_UNKNOWN) };
        let (mut known, mut respelled) = (HashSet::new(), HashSet::new());
        let (mut unknown, mut unknown_spellings, mut is_list) = (HashMap::new(), Vec::new(), false);
        for Mention { count, whole, items } in self.cells.values() {
            let whole = std::slice::from_ref(whole);
            let is_one = target.names.contains_key(&whole[0].key) || items == whole;
            is_list |= !is_one;
            for Name { key, spelling } in if is_one { whole } else { items } {
                match target.names.get(key) {
                    Some(name) if name == spelling => _ = known.insert(&**key),
                    Some(_) => _ = respelled.insert(&**key),
                    None => {
                        *unknown.entry(&**key).or_insert(0) += count;
                        unknown_spellings.push(spelling);
                    }
                }
            }
            if unknown.len() > most_unknown {
                return None;
            }
        }
        if self.says_none && target.names.contains_key("none") {
            return None;
        }
        // `warrior` beside rows called `Warrior` may be a folder's name, which must keep its case.
        let is_respelled = respelled.len() > most_slips(known.len());
        // One word may match a row by chance.
        let is_lone = !is_list && self.cells.values().map(|cell| cell.count).sum::<usize>() == 1;
        if !is_hinted && (known.is_empty() || is_respelled || is_lone) {
            return None;
        }
        // A word such as `null` is no mistake, but a reference would refuse it. This test is slow, so
        // it comes last.
        if unknown_spellings.iter().any(|spelling| means_none(spelling)) {
            return None;
        }
        known.extend(respelled);
        let is_reference = if known.iter().chain(unknown.keys()).all(|key| is_number(key)) {
            (is_hinted || known.iter().all(|key| is_long_id(&self.words, key)))
                && are_slips(unknown.len(), known.len())
                && unknown.values().all(|&count| count == 1)
        } else {
            let names = || target.names.values().map(String::as_str);
            // `smith_11` beside `smith_12` is another thing, and no slip of the pen.
            let letters = |text: &str| name::key(&text.replace(char::is_numeric, ""));
            let is_typo = |item: &str| {
                (is_hinted || item.len() > 3)
                    && closest(item, names()).is_some_and(|near| letters(near) != letters(item))
            };
            let strays = unknown.iter().filter(|(item, _)| !is_typo(item));
            // Looking for typos is slow, so it stops at one stray too many.
            let most_strays = if is_hinted { most_slips(known.len() + unknown.len()) } else { 0 };
            let strays = Vec::from_iter(strays.map(|(_, &count)| count).take(most_strays + 1));
            let typos = unknown.len() - strays.len();
            let meant = known.len() + typos;
            // A name that is like no row's and comes twice is meant: `random`, `self`.
            strays.iter().all(|&count| count == 1)
                && match is_hinted {
                    true => meant > 0 && strays.len() <= most_slips(meant),
                    false => strays.is_empty() && typos <= most_slips(known.len()),
                }
        };
        is_reference.then_some(ReferenceFit { is_hinted, known: known.len(), is_list })
    }

    fn hints_at(&self, target: &ReferenceTarget<'_>) -> bool {
        self.titles.contains(&target.title)
            || self.words == target.header && !stem_of(&self.words).is_empty()
    }
}

/// A header's words without those that only say that it holds names: `drop item` of `drop_item_id`.
fn stem_of(words: &[String]) -> &[String] {
    let is_suffix = |word: &&String| {
        ["id", "ids", "name", "key", "ref", "code"]
            .contains(&word.trim_end_matches(char::is_numeric))
            || word.parse::<u32>().is_ok()
    };
    &words[..words.len() - words.iter().rev().take_while(is_suffix).count()]
}

/// A header names a table by its last words, as `Enemy`, `drop_item_id` and `Weapons` do and `Item
/// count` does not. So does a type such as `$Weapons`.
fn hinted_titles(stem: &[String], about: &[Cell<'_>]) -> HashSet<String> {
    let mut titles = HashSet::new();
    for start in 0..stem.len() {
        let text = stem[start..].concat();
        let text = text.trim_end_matches(char::is_numeric);
        titles.extend(plurals_of(text).into_iter().chain(singulars_of(text)));
        titles.extend(
            BuiltIn::named(text).into_iter().flat_map(BuiltIn::words).map(|it| name::key(it)),
        );
    }
    let types = about.iter().filter_map(Cell::text).filter(|text| text.is_ascii());
    titles.extend(types.flat_map(|text| plurals_of(&words(text).concat())));
    titles
}

fn is_number(key: &str) -> bool {
    key.parse::<f64>().is_ok()
}

/// Whether a number under a header of these words is too long to match an id by chance.
fn is_long_id(header: &[String], number: &str) -> bool {
    header.last().is_some_and(|word| word == "id" || word == "ids") && number.len() > 3
}
