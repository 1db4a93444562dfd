//! The baked tables: what they hold, how they load, and how rows are found.

mod cell;
mod column;
mod custom;
mod difficulty;
mod field;
#[doc(hidden)]
pub mod format;
mod load;
mod names;
pub(crate) mod plain;
mod row;
mod rows;
mod table;
mod view;

use alloc::sync::Arc;

pub use custom::{Custom, Key};
#[doc(hidden)]
pub use difficulty::Scaling;
pub use field::{Absent, Field, Kind, Preset, TableKind};
pub use row::Row;
pub use rows::{Archetype, Attack, Difficulty, Pool, Weapon};
pub use table::{Id, Table};
pub use view::{Value, View};

use crate::LoadError;

/// A handle to an [`Archetype`].
pub type ArchetypeId = Id<Archetype>;
/// A handle to a [`Weapon`].
pub type WeaponId = Id<Weapon>;
/// A handle to a [`Pool`].
pub type PoolId = Id<Pool>;
/// A handle to an [`Attack`].
pub type AttackId = Id<Attack>;
/// A handle to a [`Difficulty`].
pub type DifficultyId = Id<Difficulty>;

/// A loaded `.enf` file. It never changes, and clones share its memory.
#[derive(Clone, Debug)]
pub struct Tables(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    archetypes: Table<Archetype>,
    weapons: Table<Weapon>,
    pools: Table<Pool>,
    attacks: Table<Attack>,
    difficulties: Table<Difficulty>,
}

impl Tables {
    /// Loads a baked file, from any alignment, and checks all of it.
    pub fn load(bytes: &[u8]) -> Result<Self, LoadError> {
        load::load(bytes).map(|contents| Self(Arc::new(contents)))
    }

    /// The kinds of enemy.
    pub fn archetypes(&self) -> &Table<Archetype> {
        &self.0.archetypes
    }

    /// The guns.
    pub fn weapons(&self) -> &Table<Weapon> {
        &self.0.weapons
    }

    /// The ticket pools: the workbook's Tickets table.
    pub fn pools(&self) -> &Table<Pool> {
        &self.0.pools
    }

    /// The attacks that are not gunfire.
    pub fn attacks(&self) -> &Table<Attack> {
        &self.0.attacks
    }

    /// The difficulties.
    pub fn difficulties(&self) -> &Table<Difficulty> {
        &self.0.difficulties
    }
}
