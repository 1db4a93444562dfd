//! Matches the lines, or the columns, of two versions of a sheet.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::Hash;

use super::Item;

/// How far ahead a line that was edited is looked for.
const REACH: usize = 50;

type Items<'a> = Vec<(u32, &'a Item)>;

/// For each old index that has one, the new. They are matched by name, then by having the same
/// cells, and then by their likeness and their order between neighbours that are matched.
pub(in crate::diff) fn pair(
    old: &BTreeMap<u32, Item>,
    new: &BTreeMap<u32, Item>,
) -> BTreeMap<u32, u32> {
    let mut pairs = BTreeMap::new();
    pairs.extend(unique(left_over(old, new, &pairs), |item| item.key.as_ref()));
    pairs.extend(unique(left_over(old, new, &pairs), |item| {
        Some(&item.contents).filter(|it| !it.is_empty())
    }));

    let [old_rest, new_rest] = left_over(old, new, &pairs);
    let back = BTreeMap::from_iter(pairs.iter().map(|(&old, &new)| (new, old)));
    // Each gap goes by the old index of the match before it.
    let mut gaps = BTreeMap::<Option<u32>, [Items<'_>; 2]>::new();
    for (index, item) in old_rest {
        gaps.entry(pairs.range(..index).next_back().map(|(&old, _)| old)).or_default()[0]
            .push((index, item));
    }
    for (index, item) in new_rest {
        gaps.entry(back.range(..index).next_back().map(|(_, &old)| old)).or_default()[1]
            .push((index, item));
    }
    gaps.into_values().for_each(|[old, new]| pair_in_gap(&old, &new, &mut pairs));
    pairs
}

fn left_over<'a>(
    old: &'a BTreeMap<u32, Item>,
    new: &'a BTreeMap<u32, Item>,
    pairs: &BTreeMap<u32, u32>,
) -> [Items<'a>; 2] {
    let taken = HashSet::<u32>::from_iter(pairs.values().copied());
    let items = |all: &'a BTreeMap<u32, Item>| all.iter().map(|(&index, item)| (index, item));
    [
        items(old).filter(|(index, _)| !pairs.contains_key(index)).collect(),
        items(new).filter(|(index, _)| !taken.contains(index)).collect(),
    ]
}

/// The pairs that share a key which no other item has.
fn unique<'a, K: Hash + Eq>(
    sides: [Items<'a>; 2],
    key: impl Fn(&'a Item) -> Option<K>,
) -> Vec<(u32, u32)> {
    let mut by_key = HashMap::<K, [Vec<u32>; 2]>::new();
    for (side, items) in sides.into_iter().enumerate() {
        for (index, key) in items.into_iter().filter_map(|(index, item)| Some((index, key(item)?)))
        {
            by_key.entry(key).or_default()[side].push(index);
        }
    }
    by_key
        .into_values()
        .filter(|[old, new]| old.len() == 1 && new.len() == 1)
        .map(|[old, new]| (old[0], new[0]))
        .collect()
}

fn pair_in_gap(old: &[(u32, &Item)], new: &[(u32, &Item)], pairs: &mut BTreeMap<u32, u32>) {
    // Two rows or fields of different names are paired only if most of their cells are the same.
    let are_named =
        |a: &Item, b: &Item| [a, b].iter().all(|it| it.table.is_some() && !it.is_numbered());
    let is_alike = |a: &Item, b: &Item| likeness(a, b) > if are_named(a, b) { 0.74 } else { 0.5 };
    let pair_in_order = |old: &[(u32, &Item)],
                         new: &[(u32, &Item)],
                         pairs: &mut BTreeMap<u32, u32>| {
        let fit = old.iter().zip(new).filter(|((a, _), (b, _))| old.len() == new.len() || a == b);
        pairs.extend(
            fit.filter(|((_, a), (_, b))| !are_named(a, b)).map(|((a, _), (b, _))| (*a, *b)),
        );
    };
    let (mut old_start, mut new_start) = (0, 0);
    for (at, (index, item)) in old.iter().enumerate() {
        let mut ahead = new[new_start..].iter().take(REACH);
        // Of lines that are alike, the very same one is the best.
        let same = ahead
            .clone()
            .position(|(_, other)| item.key == other.key && item.contents == other.contents);
        let in_step = (old.len() - at == new.len() - new_start && is_alike(item, new[new_start].1))
            .then_some(0);
        if let Some(skipped) =
            in_step.or(same).or_else(|| ahead.position(|(_, other)| is_alike(item, other)))
        {
            pair_in_order(&old[old_start..at], &new[new_start..new_start + skipped], pairs);
            pairs.insert(*index, new[new_start + skipped].0);
            (old_start, new_start) = (at + 1, new_start + skipped + 1);
        }
    }
    pair_in_order(&old[old_start..], &new[new_start..], pairs);
}

/// The share of their cells that both have.
fn likeness(a: &Item, b: &Item) -> f64 {
    let mut others = b.contents.iter().peekable();
    let shared = a.contents.iter().filter(|&own| {
        while others.next_if(|&other| other < own).is_some() {}
        others.next_if_eq(&own).is_some()
    });
    shared.count() as f64 / a.contents.len().max(b.contents.len()).max(1) as f64
}
