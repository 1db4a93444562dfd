//! Which rows a report shows: those that the reader names, or else as many as the budget holds.

use std::collections::HashSet;

use enfilade_bake::Baked;
use enfilade_runtime::tables::{ArchetypeId, DifficultyId};
use enfilade_tools::lookup;

use super::budget;
use super::verdict::Verdict;

/// The rows that were named. An empty list leaves that kind to the report.
#[derive(Debug)]
pub struct Choice {
    pub(super) archetypes: Vec<ArchetypeId>,
    pub(super) difficulties: Vec<Option<DifficultyId>>,
    pub(super) encounters: Vec<usize>,
}

impl Choice {
    /// Refuses a name that the project lacks.
    pub fn new(
        baked: &Baked,
        archetypes: &[String],
        difficulties: &[String],
        encounters: &[String],
    ) -> Result<Self, String> {
        let tables = &baked.tables;
        Ok(Self {
            archetypes: rows(archetypes, |it| lookup::row(tables.archetypes(), "archetype", it))?,
            difficulties: rows(difficulties, |it| lookup::difficulty(tables, it))?,
            encounters: rows(encounters, |it| lookup::encounter(baked, it))?,
        })
    }

    /// Those that encounters use come first.
    pub(super) fn archetypes(&self, baked: &Baked) -> Vec<ArchetypeId> {
        if !self.archetypes.is_empty() {
            return self.archetypes.clone();
        }
        let groups = baked.encounters.iter().flat_map(|encounter| &encounter.groups);
        let used: HashSet<usize> = groups.map(|group| group.archetype.index()).collect();
        let mut roster = Vec::from_iter(baked.tables.archetypes().iter().map(|(id, _)| id));
        roster.sort_by_key(|id| !used.contains(&id.index()));
        roster.truncate(budget::ARCHETYPES);
        roster
    }

    /// `None` is the values as they are written.
    pub(super) fn difficulties(&self, baked: &Baked) -> Vec<Option<DifficultyId>> {
        let all = baked.tables.difficulties();
        match self.difficulties.is_empty() {
            true if all.is_empty() => vec![None],
            true => all.iter().take(budget::DIFFICULTIES).map(|(id, _)| Some(id)).collect(),
            false => self.difficulties.clone(),
        }
    }

    /// Their positions. Those that fail are the last to be left out.
    pub(super) fn encounters(&self, baked: &Baked, verdict: &Verdict) -> Vec<usize> {
        if !self.encounters.is_empty() {
            return self.encounters.clone();
        }
        let mut positions = Vec::from_iter(0..baked.encounters.len());
        positions.sort_by_key(|&at| !verdict.complains_of(&baked.encounters[at].name));
        positions.truncate(budget::ENCOUNTERS);
        positions.sort_unstable();
        positions
    }
}

/// Each once, in the order named.
fn rows<T: PartialEq>(
    names: &[String],
    find: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let mut rows = Vec::new();
    for name in names {
        let row = find(name.trim())?;
        if !rows.contains(&row) {
            rows.push(row);
        }
    }
    Ok(rows)
}
