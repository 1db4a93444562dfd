//! The tables that every workbook can have.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Preset, TableKind};

use super::{custom, encounters};
use crate::diagnostic::suggest::is_misspelling;

/// A built-in table of the workbook, or else one of the team's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Table {
    /// Kinds of enemy.
    Archetypes,
    /// Guns.
    Weapons,
    /// Ticket pools.
    Tickets,
    /// Grenades, melee, and anything else that is not gunfire.
    Attacks,
    /// Scales over all the enemies.
    Difficulties,
    /// Balance tests. They are not baked.
    Encounters,
    /// Declares the team's own fields. It is not baked itself.
    Fields,
    /// Any table that the Fields table declares.
    Own,
}

impl Table {
    /// Every built-in table, the baked ones first.
    pub const ALL: &'static [Self] = &[
        Self::Archetypes,
        Self::Weapons,
        Self::Tickets,
        Self::Attacks,
        Self::Difficulties,
        Self::Encounters,
        Self::Fields,
    ];

    /// Its title, then other words for the table or one of its rows. The second is the singular.
    const fn words(self) -> &'static [&'static str] {
        match self {
            Self::Archetypes => &["Archetypes", "archetype", "enemies", "enemy"],
            Self::Weapons => &["Weapons", "weapon"],
            Self::Tickets => &["Tickets", "pool", "ticket", "pools", "ticket pools", "ticket pool"],
            Self::Attacks => &["Attacks", "attack"],
            Self::Difficulties => &["Difficulties", "difficulty"],
            Self::Encounters => &["Encounters", "encounter"],
            Self::Fields => &["Fields", "field", "custom fields"],
            Self::Own => &["Custom", "row"],
        }
    }

    /// The table that a sheet of this name belongs to: `Weapons`, `weapon`, `Enemies`.
    pub fn named(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|table| table.is_called(text))
    }

    /// Whether a text is a slip of the fingers away from one of its names: `Tikets`.
    pub(crate) fn is_misspelled_as(self, text: &str) -> bool {
        // One letter makes another word of a short one: `Tools`, `Yields`, `Attach`.
        let mut long = self.words().iter().filter(|word| word.len() >= 7);
        long.any(|word| is_misspelling(&name::key(text), &name::key(word)))
    }

    /// Whether a text holds one of its names, or nearly is one: `Tickets (2)`, `Feilds`.
    pub(crate) fn is_hinted_by(self, text: &str) -> bool {
        let text = name::key(text);
        let mut words = self.words().iter().map(|word| name::key(word));
        words.any(|word| text.contains(&word) || is_misspelling(&text, &word))
    }

    pub(crate) fn is_called(self, text: &str) -> bool {
        self.words().iter().any(|word| name::matches(word, text))
    }

    /// Its name as a sheet's title: `Archetypes`.
    pub const fn title(self) -> &'static str {
        self.words()[0]
    }

    /// What one row is: `archetype`.
    pub const fn singular(self) -> &'static str {
        self.words()[1]
    }

    /// What it is for.
    pub const fn help(self) -> &'static str {
        match self {
            Self::Archetypes => {
                "A kind of enemy: how it aims, how long it fires, what else it does."
            }
            Self::Weapons => "A gun, shared by the archetypes that name it.",
            Self::Encounters => {
                "A fight to simulate. With a bound, it is a balance test. It is not baked."
            }
            Self::Fields => {
                "A column of the team's own, which is then read, checked and baked like a built-in one."
            }
            Self::Own => "A table of the team's own.",
            Self::Tickets => "A pool of tickets, which limits how many enemies attack at once.",
            Self::Attacks => "A grenade, a blow, or anything else that is not gunfire.",
            Self::Difficulties => {
                "Scales over all the enemies. Scaled values keep to their ranges."
            }
        }
    }

    /// Whether the Fields table can give it a field.
    pub(crate) fn takes_own_fields(self) -> bool {
        !matches!(self, Self::Tickets | Self::Encounters | Self::Fields)
    }

    /// The runtime's table, if it is baked.
    pub fn baked(self) -> Option<TableKind> {
        if self == Self::Own {
            Some(TableKind::Own)
        } else {
            TableKind::ALL.get(self as usize).copied()
        }
    }

    /// Its built-in fields, without `name` and `inherits`.
    pub fn fields(self) -> &'static [Field<'static>] {
        match self.baked() {
            Some(kind) => kind.fields(),
            None if self == Self::Encounters => encounters::FIELDS,
            None => custom::FIELDS,
        }
    }

    /// The `inherits` column, if its rows can inherit.
    pub fn inherits(self) -> Option<Field<'static>> {
        let help = "Blank cells take their values from this row. A row whose name starts with _ is \
                    a template: it can be inherited from, may be incomplete, and is not baked.";
        let kind = self.baked().map_or(Kind::Text, Kind::Reference);
        let field = Field::of(kind).or(Preset::Nothing).named("inherits", help);
        match self {
            Self::Archetypes | Self::Weapons | Self::Attacks | Self::Own => Some(field),
            Self::Difficulties | Self::Encounters => Some(field.added()),
            Self::Tickets | Self::Fields => None,
        }
    }
}

impl From<TableKind> for Table {
    fn from(kind: TableKind) -> Self {
        kind.id().map_or(Self::Own, |id| Self::ALL[id.index()])
    }
}
