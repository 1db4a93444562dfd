//! How much of a fight a page can hold.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, pace};

use crate::refusal::Refusal;

/// The most pellets and attacks a second of an enemy that is simulated.
const MOST_PACE: f64 = 1000.0;

pub(crate) fn check_pace(pace: f64) -> Result<(), Refusal> {
    let refusal =
        || format!("an enemy can make more than {MOST_PACE} pellets and attacks a second");
    if pace > MOST_PACE { Err(refusal().into()) } else { Ok(()) }
}

/// Refuses an encounter that is too much for a page, which holds at most so many enemies.
pub(crate) fn check_size(
    tables: &Tables,
    encounter: &Encounter,
    most: u64,
    page: &str,
) -> Result<(), Refusal> {
    let count: u64 = encounter.groups.iter().map(|group| u64::from(group.count)).sum();
    if count > most {
        return Err(format!("it has {count} enemies, and {page} holds {most}").into());
    }
    for group in &encounter.groups {
        if let Some(fighter) = encounter.scaled(group, tables) {
            check_pace(pace(tables, fighter.written()))?;
        }
    }
    Ok(())
}
