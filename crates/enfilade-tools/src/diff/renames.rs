//! Which of the rows that one version lacks are only renamed.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use enfilade_bake::Table;
use enfilade_bake::sources::{Row, Source, Sources};

use super::cells::{Item, pair};

type Key = (Table, String);

/// The old key of each row that has a new name, by its new key. Such a row has the same cells as one
/// that is gone, or most of them and its place.
pub(super) fn renames<'a>(old: &'a Sources, new: &'a Sources) -> HashMap<&'a Key, &'a Key> {
    let lone = |own: &'a Sources, other: &'a Sources| {
        own.rows.iter().filter(move |(key, _)| !other.rows.contains_key(key))
    };
    let (mut found, mut tables) =
        (HashMap::new(), Vec::from_iter(lone(new, old).map(|((table, _), _)| table)));
    tables.dedup();
    // A row's cells may name others that were renamed too, so all such names count as one.
    let names = lone(old, new).chain(lone(new, old)).map(|(_, row)| &*row.name);
    let names = HashSet::<&str>::from_iter(names);
    for table in tables {
        let [before, after] = [old, new].map(|sources| {
            let own = sources.rows.iter().filter(|((own, _), _)| own == table);
            BTreeMap::from_iter(own.map(|(key, row)| (row.order as u32, (key, row))))
        });
        let items = |rows: &BTreeMap<u32, (&Key, &Row)>| {
            BTreeMap::from_iter(rows.iter().map(|(&order, (key, row))| {
                let item = Item {
                    key: Some(key.1.clone()),
                    table: Some(table.clone()),
                    contents: contents(row, &names),
                    title: None,
                };
                (order, item)
            }))
        };
        let pairs = pair(&items(&before), &items(&after))
            .into_iter()
            .map(|(old, new)| (after[&new].0, before[&old].0));
        found.extend(pairs.filter(|(new, old)| new != old));
    }
    found
}

fn contents(row: &Row, lone_names: &HashSet<&str>) -> Vec<u64> {
    let own = row.values[1..].iter().filter(|value| matches!(value.source, Source::Own(_)));
    let mut hashes = Vec::from_iter(own.map(|value| {
        let mut hasher = DefaultHasher::new();
        (&value.field, (!lone_names.contains(&*value.text)).then_some(&value.text))
            .hash(&mut hasher);
        hasher.finish()
    }));
    hashes.sort_unstable();
    hashes
}
