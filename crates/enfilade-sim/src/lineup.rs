//! An encounter's enemies, placed, and what they fight with.

use std::f64::consts::TAU;

use enfilade_encounter::within;
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, PoolId};

use crate::{Encounter, Error, Group, pace, usual_distance};

/// One enemy, at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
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
pub(crate) struct Cast {
    pub posts: Vec<Post>,
    /// The pools that they use, and their sizes.
    pub pools: Vec<(PoolId, u32)>,
    /// The most pellets and attacks that they can make in a second.
    pub pace: f64,
    pub shows_mercy: bool,
    pub arc: f32,
}

impl Cast {
    pub(crate) fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Error> {
        let mut cast = Self { arc: encounter.arc, ..Self::default() };
        encounter.groups.iter().try_for_each(|group| cast.add(group, tables, encounter))?;
        cast.pools.sort_by_key(|(pool, _)| pool.index());
        cast.pools.dedup();
        let count = cast.posts.len();
        for (place, post) in cast.posts.iter_mut().enumerate() {
            let (sin, cos) = libm::sincos(bearing(place, count, encounter.arc));
            post.offset = [cos, sin, 0.0].map(|part| (part * f64::from(post.distance)) as f32);
        }
        Ok(cast)
    }

    fn add(&mut self, group: &Group, tables: &Tables, encounter: &Encounter) -> Result<(), Error> {
        let difficulty = encounter.difficulty.and_then(|id| tables.difficulties().get(id));
        let stand_in = encounter.stand_in(group, tables);
        let row = tables.archetypes().get(stand_in);
        let row = row.ok_or_else(|| Error::of(enfilade_runtime::Error::ForeignRow))?;
        let distance = group.distance.unwrap_or_else(|| usual_distance(tables, row));
        within("an enemy's distance", distance, 0.0, 10_000.0)?;
        let post = Post {
            archetype: group.archetype,
            stand_in,
            distance,
            is_placed: group.distance.is_some(),
            offset: [0.0; 3],
            has_reference_rifle: row.has_gun() && row.weapon.is_none(),
            health: encounter.health_of(stand_in, tables)?,
            speed: encounter.speed_of(stand_in, tables)?,
        };
        self.posts.extend((0..group.count).map(|_| post));
        self.pace += f64::from(group.count) * pace(tables, row);

        let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
        for id in attacks.map(|it| it.ticket_pool).chain(row.has_gun().then_some(row.ticket_pool)) {
            let Some(pool) = tables.pools().get(id) else { continue };
            self.pools
                .push((id, difficulty.and_then(|it| it.tickets_of(id)).unwrap_or(pool.tickets)));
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
