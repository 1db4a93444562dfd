//! An encounter's enemies, placed, and what they fight with.

use std::f64::consts::TAU;

use enfilade_encounter::fields::DISTANCE;
use enfilade_encounter::{Encounter, Error, Group, within};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, PoolId};

use crate::arms::{pace, usual_distance};

/// One enemy, at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub archetype: ArchetypeId,
    pub stand_in: ArchetypeId,
    pub distance: f32,
    /// The encounter gives the distance, which otherwise follows from the tables.
    pub is_placed: bool,
    /// From the player, whose front is +x.
    pub offset: [f32; 3],
    pub has_reference_rifle: bool,
    /// Infinite where he does not shoot.
    pub health: f64,
    /// In metres a second; 0 unless it is advised.
    pub speed: f64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lineup {
    pub placements: Vec<Placement>,
    /// The pools that they use, and their sizes.
    pub pools: Vec<(PoolId, u32)>,
    /// The most pellets and attacks that they can make in a second.
    pub pace: f64,
    pub shows_mercy: bool,
    pub arc: f32,
}

impl Lineup {
    pub(crate) fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Error> {
        let mut lineup = Self { arc: encounter.arc, ..Self::default() };
        encounter.groups.iter().try_for_each(|group| lineup.add(group, tables, encounter))?;
        lineup.pools.sort_by_key(|(pool, _)| pool.index());
        lineup.pools.dedup();
        let count = lineup.placements.len();
        for (place, placement) in lineup.placements.iter_mut().enumerate() {
            let (sin, cos) = libm::sincos(bearing(place, count, encounter.arc));
            placement.offset =
                [cos, sin, 0.0].map(|part| (part * f64::from(placement.distance)) as f32);
        }
        Ok(lineup)
    }

    fn add(&mut self, group: &Group, tables: &Tables, encounter: &Encounter) -> Result<(), Error> {
        let difficulty = encounter.difficulty.and_then(|id| tables.difficulties().get(id));
        let stand_in = encounter.stand_in(group, tables);
        let row = tables.archetypes().get(stand_in);
        let row = row.ok_or_else(|| Error::of(enfilade_runtime::Error::ForeignRow))?;
        let distance = group.distance.unwrap_or_else(|| usual_distance(tables, row));
        within("an enemy's distance", distance, DISTANCE.min, DISTANCE.max)?;
        let placement = Placement {
            archetype: group.archetype,
            stand_in,
            distance,
            is_placed: group.distance.is_some(),
            offset: [0.0; 3],
            has_reference_rifle: row.has_gun() && row.weapon.is_none(),
            health: encounter.health_of(stand_in, tables)?,
            speed: encounter.speed_of(stand_in, tables)?,
        };
        self.placements.extend((0..group.count).map(|_| placement));
        self.pace += f64::from(group.count) * pace(tables, row);

        let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
        for id in
            attacks.map(|attack| attack.ticket_pool).chain(row.has_gun().then_some(row.ticket_pool))
        {
            let Some(pool) = tables.pools().get(id) else { continue };
            self.pools.push((
                id,
                difficulty.and_then(|level| level.tickets_of(id)).unwrap_or(pool.tickets),
            ));
            self.shows_mercy |= pool.mercy_damage > 0.0;
        }
        Ok(())
    }
}

/// In radians from his front.
fn bearing(place: usize, count: usize, arc: f32) -> f64 {
    match count {
        _ if arc == 360.0 => TAU * place as f64 / count as f64,
        1 => 0.0,
        _ => f64::from(arc).to_radians() * (place as f64 / (count - 1) as f64 - 0.5),
    }
}
