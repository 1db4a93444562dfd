//! The values of a row, as a comparison reads them.

use std::collections::HashMap;

use enfilade_bake::sources::{Row, Source, Sourced};
use enfilade_runtime::name;

/// A value in the designer's unit, if it is the row's own.
pub(super) fn shown(value: &Sourced) -> &str {
    match &value.source {
        Source::Own(typed) => typed,
        Source::Default | Source::Ancestor(_) | Source::Setting(_) => &value.text,
    }
}

/// Each field that either version of a row has, with its old and its new value.
pub(super) fn paired<'a>(old: &'a Row, new: &'a Row) -> Vec<(&'a str, [Option<&'a Sourced>; 2])> {
    let fields = |row: &'a Row| row.values.iter().map(|value| &value.field);
    if fields(old).eq(fields(new)) {
        let pairs = old.values.iter().zip(&new.values);
        return pairs.map(|(old, new)| (&*new.field, [Some(old), Some(new)])).collect();
    }
    let keyed = || old.values.iter().map(|value| (name::key(&value.field), value));
    let mut unpaired = HashMap::<_, _>::from_iter(keyed());
    let kept = new
        .values
        .iter()
        .map(|it| (&*it.field, [unpaired.remove(&name::key(&it.field)), Some(it)]));
    let mut pairs = Vec::from_iter(kept);
    let gone = keyed().filter(|(key, _)| unpaired.contains_key(key));
    pairs.extend(gone.map(|(_, value)| (&*value.field, [Some(value), None])));
    pairs
}
