//! Version 2: the records that differ from version 1, and the upgrade from it.

use alloc::string::String;
use alloc::vec::Vec;

use super::v1;
pub(crate) use super::v1::{
    Advice, Claim, Ending, Enemy, Gun, Kind, Move, Observed, Resting, Sample, Sight, Stage, Stock,
    Target, Turn,
};
use super::wire::records;

records! {
    struct Fight {
        seed: u64,
        units_per_metre: f32,
        difficulty: Option<String>,
        now: u64,
        nanos: u32,
        serials: u32,
        targets: Vec<Target>,
        /// The last is filled first.
        vacant_targets: Vec<u32>,
        kinds: Vec<Kind>,
        enemies: Vec<Option<Enemy>>,
        vacant_enemies: Vec<u32>,
        stocks: Vec<Stock>,
        endings: Vec<Ending>,
    }
}

impl From<v1::Fight> for Fight {
    fn from(old: v1::Fight) -> Self {
        // Version 1 filled the lowest slot first.
        let slots = (0..old.targets.len() as u32).rev();
        let vacant_targets = slots.filter(|&it| old.targets[it as usize].id.is_none()).collect();
        Self {
            seed: old.seed,
            units_per_metre: old.units_per_metre,
            difficulty: old.difficulty,
            now: old.now,
            nanos: old.nanos,
            serials: old.serials,
            targets: old.targets,
            vacant_targets,
            kinds: old.kinds,
            enemies: old.enemies,
            vacant_enemies: old.vacant_enemies,
            stocks: old.stocks,
            endings: old.endings,
        }
    }
}
