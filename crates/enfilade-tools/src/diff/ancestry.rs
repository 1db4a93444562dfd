//! Which ancestor a row has a change from.

use std::collections::HashMap;

use enfilade_bake::sources::{Row, Source};

/// The old and the new version of one row.
type Versions<'a> = (&'a Row, &'a Row);

/// It remembers its answers, so that a long line of heirs is walked once.
#[derive(Default)]
pub(super) struct Ancestry<'a>(HashMap<(*const Row, &'a str), &'a Row>);

impl<'a> Ancestry<'a> {
    /// The ancestor from which a row has a change of this field, and what that calls the field. `None`
    /// if the change is its own: in its cell, or through a new parent. `versions` finds a row by name.
    pub(super) fn source(
        &mut self,
        field: &'a str,
        mut rows: Versions<'a>,
        versions: impl Fn(&str) -> Option<Versions<'a>>,
    ) -> Option<(&'a Row, String)> {
        let mut heirs = Vec::new();
        let source = loop {
            if let Some(&known) = self.0.get(&(rows.1, field)) {
                break known;
            }
            let parents = rows.1.parent.as_deref().and_then(&versions);
            match parents.filter(|&parents| passes_down(parents, rows, field)) {
                Some(parents) => heirs.push(std::mem::replace(&mut rows, parents).1),
                None if heirs.is_empty() => return None,
                None => break rows.1,
            }
        };
        self.0.extend(heirs.into_iter().map(|heir| ((heir as *const Row, field), source)));
        Some((source, source.value(field).map_or(field, |value| &value.field).to_owned()))
    }
}

/// Whether a row has a field's value from the same parent in both versions.
fn passes_down(parents: Versions<'_>, heirs: Versions<'_>, field: &str) -> bool {
    let takes_from = |heir: &Row, parent: &Row| {
        let [own, inherited] = [heir, parent].map(|row| row.value(field));
        !own.is_some_and(|it| matches!(it.source, Source::Own(_)))
            && own.map(|it| &it.text) == inherited.map(|it| &it.text)
    };
    heirs.0.parent.as_ref() == Some(&parents.0.name)
        && takes_from(heirs.0, parents.0)
        && takes_from(heirs.1, parents.1)
}
