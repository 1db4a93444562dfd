//! Which table is meant.

/// One of the built-in tables, or else one of the team's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum TableKind {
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
    /// Any table that the team declared. A [`TableId`] says which.
    Own,
}

impl TableKind {
    /// Every built-in table, in the order of the baked file.
    pub const ALL: &'static [Self] = &[
        Self::Archetypes,
        Self::Weapons,
        Self::Tickets,
        Self::Attacks,
        Self::Difficulties,
        Self::Modifiers,
    ];

    /// The table's name in JSON and in the baked file.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Archetypes => "archetypes",
            Self::Weapons => "weapons",
            Self::Tickets => "tickets",
            Self::Attacks => "attacks",
            Self::Difficulties => "difficulties",
            Self::Modifiers => "modifiers",
            Self::Own => "custom",
        }
    }

    /// The handle of a built-in table, which is the same in all tables.
    pub const fn id(self) -> Option<TableId> {
        if matches!(self, Self::Own) { None } else { Some(TableId::at(self as usize)) }
    }
}

/// One table of a [`Tables`](super::Tables): a built-in one, or one of the team's own. Like a row's
/// handle, it belongs to the tables that it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(u32);

impl TableId {
    /// The table at a position.
    pub const fn at(index: usize) -> Self {
        Self(index as u32)
    }

    /// Its position: the built-in tables come first, as in [`TableKind::ALL`], and then the team's
    /// own, by name.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Which of the built-in tables it is, or [`TableKind::Own`].
    pub const fn kind(self) -> TableKind {
        if self.index() < TableKind::ALL.len() {
            TableKind::ALL[self.index()]
        } else {
            TableKind::Own
        }
    }
}
