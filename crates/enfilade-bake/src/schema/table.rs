//! A table as a declared thing, so that ours and the team's go through the same code.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, TableId, TableKind};

use super::Table;

/// One table of a project. Two are equal if they have one name, whatever projects they are from.
#[derive(Clone, Debug)]
pub struct TableDef {
    /// Which built-in table it is, or [`Table::Own`].
    pub kind: Table,
    title: Arc<str>,
    key: Arc<str>,
    singular: Arc<str>,
    /// Its position in its project. The baked tables come first, so theirs is their [`TableId`].
    pub(super) index: usize,
}

impl TableDef {
    /// The built-in table that a text names, or else one of the team's own of that name.
    pub fn named(text: &str) -> Self {
        Table::named(text)
            .map_or_else(|| Self::new(Table::Own, text, &format!("row of {text}")), Self::from)
    }

    fn new(kind: Table, title: &str, singular: &str) -> Self {
        let (key, index) = (name::key(title).into(), kind as usize);
        Self { kind, title: title.into(), key, singular: singular.into(), index }
    }

    pub(crate) fn index(&self) -> usize {
        self.index
    }

    /// Its handle in the tables that its project bakes, if it is baked.
    pub fn id(&self) -> Option<TableId> {
        self.kind.baked().map(|_| TableId::at(self.index))
    }

    /// Whether the team declared it.
    pub fn is_own(&self) -> bool {
        self.kind == Table::Own
    }

    /// Its name as a sheet's title: `Archetypes`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its name in JSON: `archetypes`, `loot_drops`.
    pub fn json_name(&self) -> String {
        snake_case(&self.title)
    }

    /// What one row is: `archetype`, `row of Loot`.
    pub fn singular(&self) -> &str {
        &self.singular
    }

    /// What several are.
    pub(crate) fn plural(&self) -> String {
        match self.singular.split_once(' ') {
            Some((row, of_table)) => format!("{row}s {of_table}"),
            None => format!("{}s", self.singular).replace("ys", "ies"),
        }
    }

    /// The `inherits` column, if its rows can inherit.
    pub fn inherits(&self) -> Option<Field<'static>> {
        let mut field = self.kind.inherits()?;
        field.refers_to = self.id();
        Some(field)
    }

    /// Whether a row's JSON has a field under `custom`, apart from the built-in ones.
    pub(crate) fn nests(&self, field: &Field<'_>) -> bool {
        field.custom && !self.is_own()
    }

    pub(crate) fn is_called(&self, text: &str) -> bool {
        if self.is_own() { name::matches(&self.title, text) } else { self.kind.is_called(text) }
    }

    /// Whether a header can be that of its names: `Enemy` in Archetypes, `Item` in Items.
    pub(crate) fn heads_its_names(&self, key: &str) -> bool {
        let plurals =
            [format!("{key}s"), format!("{key}es"), format!("{}ies", key.trim_end_matches('y'))];
        self.is_called(key) || self.is_own() && plurals.iter().any(|it| *it == *self.key)
    }
}

/// `LootDrops`, `Loot drops` and `loot-drops` are all `loot_drops`.
pub(crate) fn snake_case(title: &str) -> String {
    let mut words = Vec::new();
    for part in title.split(|it: char| it.is_whitespace() || matches!(it, '_' | '-')) {
        let letters = Vec::from_iter(part.char_indices());
        let starts_a_word = |at: usize| {
            let is_after_small = letters[at - 1].1.is_lowercase() || letters[at - 1].1.is_numeric();
            // `NPCDrops` has two words, and `NPCs` one.
            let small = letters[at + 1..].iter().take_while(|it| it.1.is_lowercase()).count();
            letters[at].1.is_uppercase() && (is_after_small || small > 1)
        };
        let mut start = 0;
        for end in (1..letters.len())
            .filter(|&at| starts_a_word(at))
            .map(|at| letters[at].0)
            .chain([part.len()])
        {
            words.push(part[std::mem::replace(&mut start, end)..end].to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words.join("_")
}

impl From<Table> for TableDef {
    fn from(kind: Table) -> Self {
        Self::new(kind, kind.title(), kind.singular())
    }
}

impl From<TableKind> for TableDef {
    fn from(kind: TableKind) -> Self {
        Table::from(kind).into()
    }
}

impl Ord for TableDef {
    fn cmp(&self, other: &Self) -> Ordering {
        (self.kind, &self.key).cmp(&(other.kind, &other.key))
    }
}

impl PartialOrd for TableDef {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for TableDef {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for TableDef {}

impl Hash for TableDef {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.kind, &self.key).hash(state);
    }
}

#[test]
fn a_title_is_split_into_its_words() {
    let titles = [
        "Loot",
        "LootDrops",
        "Loot  drops",
        "_loot-drops",
        "NPCDrops",
        "NPCs",
        "Tier2Items",
        "戦利品",
    ];
    let names = [
        "loot",
        "loot_drops",
        "loot_drops",
        "loot_drops",
        "npc_drops",
        "npcs",
        "tier2_items",
        "戦利品",
    ];
    assert_eq!(titles.map(snake_case), names);
}
