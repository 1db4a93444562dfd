//! The tables that every workbook can have.

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, TableKind};

use super::fields_table;
use crate::diagnostic::suggest::is_misspelling;

/// A table that needs no declaring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum BuiltIn {
    /// Kinds of enemy.
    Archetypes,
    /// Guns.
    Weapons,
    /// Ticket pools.
    Tickets,
    /// Grenades, melee, and second guns.
    Attacks,
    /// Scales over all the enemies.
    Difficulties,
    /// Scales over one enemy.
    Modifiers,
    /// Balance tests. They are not baked.
    Encounters,
    /// Declares the team's own fields. It is not baked itself.
    Fields,
}

impl BuiltIn {
    /// Every built-in table, the baked ones first.
    pub const ALL: &'static [Self] = &[
        Self::Archetypes,
        Self::Weapons,
        Self::Tickets,
        Self::Attacks,
        Self::Difficulties,
        Self::Modifiers,
        Self::Encounters,
        Self::Fields,
    ];

    /// Its title, then other words for the table or one of its rows. The second is the singular.
    pub const fn words(self) -> &'static [&'static str] {
        match self {
            Self::Archetypes => &["Archetypes", "archetype", "enemies", "enemy"],
            Self::Weapons => &["Weapons", "weapon"],
            Self::Tickets => &["Tickets", "pool", "ticket", "pools", "ticket pools", "ticket pool"],
            Self::Attacks => &["Attacks", "attack"],
            Self::Difficulties => &["Difficulties", "difficulty"],
            Self::Modifiers => &["Modifiers", "modifier"],
            Self::Encounters => &["Encounters", "encounter"],
            Self::Fields => &["Fields", "field", "custom fields"],
        }
    }

    /// The table that a sheet of this name belongs to: `Weapons`, `weapon`, `Enemies`.
    pub fn named(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|table| table.is_called(text))
    }

    /// The table that a row of Fields means by this name. A team may have a Modifiers table of its
    /// own, so there that name is never ours.
    pub fn declared(text: &str) -> Option<Self> {
        Self::named(text).filter(|&table| table != Self::Modifiers)
    }

    /// Whether its rows are scales over enemies.
    pub const fn has_scales(self) -> bool {
        matches!(self, Self::Difficulties | Self::Modifiers)
    }

    /// Whether a text is a slip of the fingers away from one of its names: `Tikets`.
    pub fn is_misspelled_as(self, text: &str) -> bool {
        // One letter makes another word of a short one: `Tools`, `Yields`, `Attach`.
        let mut long = self.words().iter().filter(|word| word.len() >= 7);
        long.any(|word| is_misspelling(&name::key(text), &name::key(word)))
    }

    /// Whether a text holds one of its names, or nearly is one: `Tickets (2)`, `Feilds`.
    pub fn is_hinted_by(self, text: &str) -> bool {
        let text = name::key(text);
        let mut words = self.words().iter().map(|word| name::key(word));
        words.any(|word| text.contains(&word) || is_misspelling(&text, &word))
    }

    pub fn is_called(self, text: &str) -> bool {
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
            Self::Tickets => "A pool of tickets, which limits how many enemies attack at once.",
            Self::Attacks => "A grenade, a blow, or a burst from a second gun.",
            Self::Modifiers => {
                "Scales over one enemy, such as an elite or one who flinches. All its scales multiply."
            }
            Self::Difficulties => {
                "Scales over all the enemies. Scaled values keep to their ranges."
            }
        }
    }

    /// The runtime's table, if it is baked.
    pub const fn baked(self) -> Option<TableKind> {
        if (self as usize) < TableKind::ALL.len() {
            Some(TableKind::ALL[self as usize])
        } else {
            None
        }
    }

    /// Its built-in fields, without `name` and `inherits`.
    pub const fn fields(self) -> &'static [Field<'static>] {
        match self.baked() {
            Some(kind) => kind.fields(),
            None if matches!(self, Self::Encounters) => enfilade_encounter::fields::FIELDS,
            None => fields_table::FIELDS,
        }
    }
}
