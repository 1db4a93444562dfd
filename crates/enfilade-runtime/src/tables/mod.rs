//! The baked tables: what they hold, how they load, and how rows are found.

mod cell;
mod column;
mod custom;
mod date;
mod declare;
mod field;
pub mod format;
mod key;
mod kind;
mod load;
mod names;
mod packed;
pub(crate) mod plain;
mod row;
mod rows;
mod scalars;
mod scaled;
mod scales;
mod table;
mod table_id;
pub mod typed;
mod value;
mod values;
mod version_1;
mod view;

use alloc::sync::Arc;

pub use date::Date;
pub use field::{Absent, Field, Preset};
pub use key::{Custom, Entries, Item, Items, Key};
pub use kind::{Kind, Scalar};
pub use row::{OwnRow, Row};
pub use rows::{
    Archetype, ArchetypeId, Attack, AttackId, Difficulty, DifficultyId, Modifier, ModifierId,
    OwnId, Pool, PoolId, Weapon, WeaponId,
};
pub use scaled::Scaled;
pub use scales::{Scales, Scaling, substitutes_of};
pub use table::{Id, Table};
pub use table_id::{TableId, TableKind};
pub use value::Value;
pub use view::View;

use crate::LoadError;
pub use crate::decimal::decimal;

/// A loaded `.enf` file. It never changes, and clones share its memory.
#[derive(Clone, Debug)]
pub struct Tables(Arc<load::Contents>);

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

    /// The attacks besides an archetype's own gun.
    pub fn attacks(&self) -> &Table<Attack> {
        &self.0.attacks
    }

    /// The difficulties.
    pub fn difficulties(&self) -> &Table<Difficulty> {
        &self.0.difficulties
    }

    /// The modifiers.
    pub fn modifiers(&self) -> &Table<Modifier> {
        &self.0.modifiers
    }

    /// The team's own table of this name, in any [spelling](crate::name).
    ///
    /// ```
    /// use enfilade_runtime::tables::{ArchetypeId, OwnId};
    ///
    /// # fn read(tables: &enfilade_runtime::Tables) -> Option<()> {
    /// let (loot, items) = (tables.own("loot")?, tables.own("items")?);
    /// let (enemy, gives) = (loot.key::<ArchetypeId>("enemy")?, loot.key::<[OwnId]>("gives")?);
    /// for (row, _) in loot.iter() {
    ///     let dropper = tables.archetypes().name(loot.custom(row, enemy)?);
    ///     for item in loot.custom(row, gives)? {
    ///         println!("{dropper} drops {}", items.name(item));
    ///     }
    /// }
    /// # None }
    /// ```
    pub fn own(&self, name: &str) -> Option<&Table<OwnRow>> {
        self.0.own.get(self.0.own_titles.find(name)?)
    }
}
