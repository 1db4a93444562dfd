//! The rows and the values of two versions, side by side, less those that are plainly the same.

use std::collections::HashMap;

use enfilade_bake::sources::{Key, Row, Slot, Source, Sourced, Sources};
use enfilade_runtime::name;

/// A value in the designer's unit, if it is the row's own.
pub(super) fn shown(value: &Sourced) -> &str {
    match &value.source {
        Source::Own(typed) => typed,
        Source::Default | Source::Ancestor(_) | Source::Setting(_) => &value.text,
    }
}

/// A row's key, with its old and its new version.
pub(super) type RowPair<'a> = (Key<'a>, [Option<&'a Row>; 2]);

/// The rows that only one version has, or whose values may differ, in order of key.
pub(super) fn differing_rows<'a>(old: &'a Sources, new: &'a Sources) -> Vec<RowPair<'a>> {
    let (mut old, mut pairs) = (old.keyed_rows().peekable(), Vec::new());
    for (key, after) in new.keyed_rows() {
        while let Some((gone, before)) = old.next_if(|(own, _)| *own < key) {
            pairs.push((gone, [Some(before), None]));
        }
        let before = old.next_if(|(own, _)| *own == key).map(|(_, row)| row);
        if !before.is_some_and(|before| before.is_same(after)) {
            pairs.push((key, [before, Some(after)]));
        }
    }
    pairs.extend(old.map(|(gone, before)| (gone, [Some(before), None])));
    pairs
}

/// Each field that only one version of a row has, or whose value may differ, with its old and its new value.
pub(super) fn differing_values<'a>(
    old: &'a Row,
    new: &'a Row,
) -> impl Iterator<Item = (&'a str, [Option<&'a Sourced>; 2])> {
    let is_same =
        |[old, new]: [Option<Slot<'_>>; 2]| old.zip(new).is_some_and(|(a, b)| a.is_same(b));
    let differing = paired(old, new).into_iter().filter(move |&(_, slots)| !is_same(slots));
    differing.map(|(field, slots)| (field, slots.map(|slot| slot.map(Slot::value))))
}

fn paired<'a>(old: &'a Row, new: &'a Row) -> Vec<(&'a str, [Option<Slot<'a>>; 2])> {
    if old.slots().map(Slot::field).eq(new.slots().map(Slot::field)) {
        let pairs = old.slots().zip(new.slots());
        return pairs.map(|(old, new)| (new.field(), [Some(old), Some(new)])).collect();
    }
    let keyed = || old.slots().map(|slot| (name::key(slot.field()), slot));
    let mut unpaired = HashMap::<_, _>::from_iter(keyed());
    let kept =
        new.slots().map(|it| (it.field(), [unpaired.remove(&name::key(it.field())), Some(it)]));
    let mut pairs = Vec::from_iter(kept);
    let gone = keyed().filter(|(key, _)| unpaired.contains_key(key));
    pairs.extend(gone.map(|(_, slot)| (slot.field(), [Some(slot), None])));
    pairs
}
