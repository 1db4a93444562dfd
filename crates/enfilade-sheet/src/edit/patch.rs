//! Changes to a text, gathered in any order and made in one pass.

use std::ops::Range;

use crate::Refusal;

/// Places are given as slices of the source, so that no caller counts bytes.
pub(super) struct Patch<'a> {
    source: &'a str,
    splices: Vec<Splice>,
}

#[derive(PartialEq)]
pub(super) struct Splice {
    pub old: Range<usize>,
    pub new: String,
}

impl<'a> Patch<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self { source, splices: Vec::new() }
    }

    pub(super) fn replace(&mut self, old: &'a str, new: impl Into<String>) {
        let start = old.as_ptr().addr() - self.source.as_ptr().addr();
        self.splices.push(Splice { old: start..start + old.len(), new: new.into() });
    }

    /// What is inserted at one place stays in the order of the calls.
    pub(super) fn insert_after(&mut self, old: &'a str, new: impl Into<String>) {
        self.replace(&old[old.len()..], new);
    }

    /// In the order of the source. A replacement that was asked for twice is made once.
    pub(super) fn splices(&mut self) -> &[Splice] {
        self.splices.sort_by_key(|it| (it.old.start, it.old.end));
        self.splices.dedup_by(|one, other| one == other && !one.old.is_empty());
        &self.splices
    }

    pub(super) fn apply(&mut self) -> Result<String, Refusal> {
        let source = self.source;
        let (mut text, mut done) = (String::with_capacity(source.len()), 0);
        for Splice { old, new } in self.splices() {
            let kept = source.get(done..old.start);
            text.extend([kept.ok_or_else(|| Refusal::damaged("its contents overlap"))?, new]);
            done = old.end;
        }
        Ok(text + &source[done..])
    }
}
