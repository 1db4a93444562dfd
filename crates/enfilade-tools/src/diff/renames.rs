//! Which of the rows that one version lacks are only renamed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use enfilade_bake::sources::{Row, Slot, Sources};

use super::cells::{Item, pair};
use super::values::RowPair;

/// The old version of each row that has a new name. Such a row has the same cells as one that is gone,
/// or most of them and its place.
pub(super) fn renames<'a>(
    differing: &[RowPair<'a>],
    old: &'a Sources,
    new: &'a Sources,
) -> HashMap<*const Row, &'a Row> {
    let lone =
        differing.iter().filter_map(|&((table, _), [old, new])| Some((table, old.xor(new)?)));
    let lone = Vec::from_iter(lone);
    let is_lone = HashSet::<*const Row>::from_iter(lone.iter().map(|&(_, row)| row as *const Row));
    // A row's cells may name others that were renamed too, so all such names count as one.
    let names = HashSet::<&str>::from_iter(lone.iter().map(|(_, row)| &*row.name));
    let mut found = HashMap::new();
    for table in lone.chunk_by(|a, b| a.0 == b.0).map(|rows| rows[0].0) {
        let [before, after] = [old, new].map(|sources| sources.rows_of(table));
        let items = |rows: &[Row]| {
            BTreeMap::from_iter((0..).zip(rows).map(|(at, row)| {
                // The others are paired by their keys.
                let is_lone = is_lone.contains(&(row as *const Row));
                let item = Item {
                    key: Some(row.key(table)),
                    table: Some(table.clone()),
                    contents: if is_lone { contents(row, &names) } else { Vec::new() },
                    title: None,
                };
                (at, item)
            }))
        };
        for (old, new) in pair(&items(before), &items(after)) {
            let new: *const Row = &after[new as usize];
            found.extend(is_lone.contains(&new).then_some((new, &before[old as usize])));
        }
    }
    found
}

fn contents(row: &Row, lone_names: &HashSet<&str>) -> Vec<u64> {
    let own = row.slots().skip(1).filter(|slot| slot.is_own()).map(Slot::value);
    let mut hashes = Vec::from_iter(own.map(|value| {
        let mut hasher = DefaultHasher::new();
        (&value.field, (!lone_names.contains(&*value.text)).then_some(&value.text))
            .hash(&mut hasher);
        hasher.finish()
    }));
    hashes.sort_unstable();
    hashes
}
