//! Where each version's lines, or its columns, are in the merged sheet. Ours never move.

use std::cell::RefCell;
use std::collections::{BTreeMap, HashMap, HashSet};

use enfilade_sheet::is_off;

use super::{BASE, OURS, THEIRS};
use crate::diff::cells::{Item, pair};

/// Past the edge of any sheet, lines that ours has deleted stand at this plus their index in base.
const DELETED: u32 = 1 << 24;
/// And their new lines for which ours has no room, at this plus their index in theirs.
const NO_ROOM: u32 = 1 << 25;

pub(super) fn is_real(index: u32) -> bool {
    index < DELETED
}

pub(super) fn lacks_room(index: u32) -> bool {
    index >= NO_ROOM
}

/// The indices of a first and a last line.
type Span = [u32; 2];

pub(super) struct Places {
    /// For each version, by the index of a line that holds something.
    merged: [BTreeMap<u32, u32>; 3],
    /// For each merged index, those in the versions.
    pub origins: HashMap<u32, [Option<u32>; 3]>,
    is_unmoved: [bool; 3],
    spans: RefCell<HashMap<(usize, Span), Option<Span>>>,
}

impl Places {
    /// `are_rows` says that these are the table's rows, and not its fields.
    pub(super) fn new([base, ours, theirs]: [&BTreeMap<u32, Item>; 3], are_rows: bool) -> Self {
        let kept = pair(base, ours);
        let of_base = BTreeMap::from_iter(
            base.keys().map(|&index| (index, kept.get(&index).copied().unwrap_or(DELETED + index))),
        );
        let mut of_theirs = BTreeMap::from_iter(
            pair(base, theirs).into_iter().map(|(old, new)| (new, of_base[&old])),
        );

        let old = HashSet::<u32>::from_iter(kept.into_values());
        let added = ours.iter().filter(|(index, _)| !old.contains(index));
        let likeness = |item: &Item| item.key.clone().ok_or_else(|| item.contents.clone());
        let mut added =
            HashMap::<_, _>::from_iter(added.map(|(&index, item)| (likeness(item), index)));
        let mut room = Room::new(ours, are_rows);
        let mut before = None;
        for (&index, item) in theirs {
            let merged = *of_theirs.entry(index).or_insert_with(|| {
                let wanted = before.map_or(index, |(own, merged)| merged + (index - own));
                added
                    .remove(&likeness(item))
                    .or_else(|| room.take(item, wanted))
                    .unwrap_or(NO_ROOM + index)
            });
            before = is_real(merged).then_some((index, merged)).or(before);
        }

        let merged = [of_base, ours.keys().map(|&index| (index, index)).collect(), of_theirs];
        let mut origins = HashMap::<_, [_; 3]>::new();
        for version in [BASE, OURS, THEIRS] {
            merged[version]
                .iter()
                .for_each(|(&own, &index)| origins.entry(index).or_default()[version] = Some(own));
        }
        let is_unmoved =
            merged.each_ref().map(|places| places.iter().all(|(own, merged)| own == merged));
        Self { merged, origins, is_unmoved, spans: RefCell::default() }
    }

    /// A blank line keeps its distance from the line above, or its index if nothing is below it.
    pub(super) fn of(&self, version: usize, index: u32) -> u32 {
        if self.is_unmoved[version] {
            return index;
        }
        let places = &self.merged[version];
        places.get(&index).copied().unwrap_or_else(|| {
            let above = places.range(..index).rev().find(|&(_, &merged)| is_real(merged));
            let is_between = places.range(index..).next().is_some();
            above.filter(|_| is_between).map_or(index, |(own, merged)| merged + (index - own))
        })
    }

    /// The span that has the same lines in it, unless that would take in others of that version's.
    pub(super) fn span(&self, version: usize, ends @ [first, last]: [u32; 2]) -> Option<[u32; 2]> {
        if first == last || self.is_unmoved[version] {
            return Some(ends.map(|end| self.of(version, end)));
        }
        *self.spans.borrow_mut().entry((version, ends)).or_insert_with(|| {
            let places = &self.merged[version];
            let inside = places
                .range(first..=last)
                .map(|(_, &merged)| merged)
                .chain(ends.map(|end| self.of(version, end)));
            let inside = inside.filter(|&merged| is_real(merged) || lacks_room(merged));
            let (low, high) = (inside.clone().min()?, inside.max()?);
            let mut outside = places.range(..first).chain(places.range(last + 1..));
            outside.all(|(_, merged)| !(low..=high).contains(merged)).then_some([low, high])
        })
    }
}

/// The lines of ours that are free for their new ones.
struct Room<'a> {
    ours: &'a BTreeMap<u32, Item>,
    are_rows: bool,
    taken: HashSet<u32>,
    /// The first line that is read, and for each table the line after its last.
    start: Option<u32>,
    ends: BTreeMap<&'a enfilade_bake::Table, u32>,
}

impl<'a> Room<'a> {
    fn new(ours: &'a BTreeMap<u32, Item>, are_rows: bool) -> Self {
        let read = ours.iter().filter_map(|(&index, item)| Some((item.table.as_ref()?, index + 1)));
        let start = read.clone().next().map(|(_, after)| after - 1);
        Self { ours, are_rows, taken: HashSet::new(), start, ends: read.collect() }
    }

    /// A row or a field goes at the end of its table; anything else where it is wanted, or below.
    fn take(&mut self, item: &Item, wanted: u32) -> Option<u32> {
        let end = item.table.as_ref().and_then(|table| self.ends.get_mut(table));
        // A row may not pass totals or another table, and a title may not pass the header.
        let may_pass = |other: &Item| match item.table {
            Some(_) => !self.are_rows || other.title.as_deref().is_some_and(is_off),
            None => !self.are_rows || self.start.is_none_or(|start| wanted >= start),
        };
        let mut index = end.as_deref().copied().unwrap_or(wanted);
        while self.taken.contains(&index) || self.ours.get(&index).is_some_and(may_pass) {
            index += 1;
        }
        if self.ours.contains_key(&index) {
            return None;
        }
        self.taken.insert(index);
        end.into_iter().for_each(|end| *end = index + 1);
        Some(index)
    }
}
