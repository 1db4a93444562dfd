//! A table as a declared thing, so that ours and the team's go through the same code.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Preset, Scalar, TableId, TableKind, View};

use super::{BuiltIn, snake_case};

/// The column that names a row's parent.
pub const INHERITS: Field<'static> = Field::of(Kind::TEXT).or(Preset::Nothing).named(
    "inherits",
    "Blank cells take their values from this row. A row whose name starts with _ is a template: it \
     can be inherited from, may be incomplete, and is not baked.",
);

/// One table of a project. Two are equal if they have one name, whatever projects they are from.
#[derive(Clone, Debug)]
pub struct Table {
    /// `None` for one of the team's own.
    pub built_in: Option<BuiltIn>,
    title: Arc<str>,
    key: Arc<str>,
    singular: Arc<str>,
    /// Its position in its project. The baked tables come first, so theirs is their [`TableId`].
    pub(super) index: usize,
}

impl Table {
    /// The built-in table that a text names, or else one of the team's own of that name.
    pub fn named(text: &str) -> Self {
        BuiltIn::named(text).map_or_else(|| Self::own(text), Self::from)
    }

    /// The table that a row of Fields gives a field to.
    pub fn declared(text: &str) -> Self {
        BuiltIn::declared(text).map_or_else(|| Self::own(text), Self::from)
    }

    fn own(title: &str) -> Self {
        Self::new(None, title, &format!("row of {title}"))
    }

    /// A built-in table beside the team's own. If one of theirs has its name, it goes by another:
    /// `Enemy Modifiers`.
    pub(super) fn beside(kind: BuiltIn, own: &BTreeSet<Self>) -> Self {
        let mut table = Self::from(kind);
        while own.iter().any(|it| table.is_called(it.title())) {
            table.title = format!("Enemy {}", table.title).into();
            table.singular = format!("enemy {}", table.singular).into();
        }
        table
    }

    /// Whether it is built in, and has left its usual name to a table of the team's own.
    pub fn is_renamed(&self) -> bool {
        self.built_in.is_some_and(|kind| kind.title() != self.title())
    }

    fn new(built_in: Option<BuiltIn>, title: &str, singular: &str) -> Self {
        let (key, index) = (name::key(title).into(), built_in.map_or(0, |it| it as usize));
        Self { built_in, title: title.into(), key, singular: singular.into(), index }
    }

    pub fn index(&self) -> usize {
        self.index
    }

    /// Its handle in the tables that its project bakes, if it is baked.
    pub fn id(&self) -> Option<TableId> {
        self.is_baked().then(|| TableId::at(self.index))
    }

    /// Whether the team declared it.
    pub fn is_own(&self) -> bool {
        self.built_in.is_none()
    }

    /// Its name as a sheet's title: `Archetypes`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Its name in JSON: `archetypes`, `loot_drops`.
    pub fn json_name(&self) -> String {
        snake_case(&self.title)
    }

    /// Its name in the baked file and in a dump, if it is built in and baked.
    pub fn baked_name(&self) -> Option<&'static str> {
        Some(self.built_in?.baked()?.name())
    }

    /// What one row is: `archetype`, `row of Loot`.
    pub fn singular(&self) -> &str {
        &self.singular
    }

    /// What several are.
    pub fn plural(&self) -> String {
        match self.singular.strip_prefix("row ") {
            Some(of_table) => format!("rows {of_table}"),
            None => format!("{}s", self.singular).replace("ys", "ies"),
        }
    }

    /// The `inherits` column, if its rows can inherit.
    pub fn inherits(&self) -> Option<Field<'static>> {
        let kind = Kind::Scalar(self.id().map_or(Scalar::Text, Scalar::Reference));
        let has_parents = !matches!(self.built_in, Some(BuiltIn::Tickets | BuiltIn::Fields));
        has_parents.then_some(Field { kind, ..INHERITS })
    }

    /// Whether it is in the baked file.
    pub fn is_baked(&self) -> bool {
        self.built_in.is_none_or(|built_in| built_in.baked().is_some())
    }

    /// Its built-in fields, without `name` and `inherits`.
    pub fn built_in_fields(&self) -> &'static [Field<'static>] {
        self.built_in.map_or(&[], BuiltIn::fields)
    }

    /// Whether it can have fields that come from the Fields table.
    pub fn takes_own_fields(&self) -> bool {
        self.is_baked() && self.built_in != Some(BuiltIn::Tickets)
    }

    /// What it is for.
    pub fn help(&self) -> &'static str {
        self.built_in.map_or("A table of the team's own.", BuiltIn::help)
    }

    /// Whether a row's JSON has a field under `custom`, apart from the built-in ones.
    pub fn nests(&self, field: &Field<'_>) -> bool {
        field.custom && !self.is_own()
    }

    pub fn is_called(&self, text: &str) -> bool {
        match self.built_in {
            Some(kind) if !self.is_renamed() => kind.is_called(text),
            Some(_) => name::matches(&self.title, text) || name::matches(&self.singular, text),
            None => name::matches(&self.title, text),
        }
    }

    /// Whether only a sheet's name or its settings can give it this table. The headers of Modifiers
    /// are those of Difficulties.
    pub fn is_found_by_name(&self) -> bool {
        matches!(self.built_in, None | Some(BuiltIn::Modifiers))
    }

    /// Whether a header can be that of its names: `Enemy` in Archetypes, `Item` in Items.
    pub fn heads_its_names(&self, key: &str) -> bool {
        let adds = |stem: &str, ending: &str| self.key.strip_suffix(ending) == Some(stem);
        let is_plural =
            || adds(key, "s") || adds(key, "es") || adds(key.trim_end_matches('y'), "ies");
        self.is_called(key) || self.is_found_by_name() && is_plural()
    }
}

impl From<BuiltIn> for Table {
    fn from(kind: BuiltIn) -> Self {
        Self::new(Some(kind), kind.title(), kind.singular())
    }
}

impl From<TableKind> for Table {
    fn from(kind: TableKind) -> Self {
        Self::named(kind.name())
    }
}

impl From<View<'_>> for Table {
    fn from(view: View<'_>) -> Self {
        match view.id().kind() {
            TableKind::Own => Self::own(view.title()),
            kind => kind.into(),
        }
    }
}

impl Ord for Table {
    fn cmp(&self, other: &Self) -> Ordering {
        let [ours, theirs] = [self, other].map(|it| (it.is_own(), it.built_in, &it.key));
        ours.cmp(&theirs)
    }
}

impl PartialOrd for Table {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Table {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Table {}

impl Hash for Table {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.built_in, &self.key).hash(state);
    }
}
