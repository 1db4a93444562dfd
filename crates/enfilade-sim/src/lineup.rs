//! An encounter's enemies, placed, and what they fight with.

use std::f64::consts::TAU;

use enfilade_encounter::fields::DISTANCE;
use enfilade_encounter::{Encounter, Error, Group, MOST_MODIFIERS, within};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Archetype, ArchetypeId, ModifierId, PoolId, Scales};

use crate::arms::{has_reference_rifle, pace, usual_distance};

/// One enemy, at the start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    /// Its position among the encounter's groups.
    pub group: usize,
    pub archetype: ArchetypeId,
    pub stand_in: ArchetypeId,
    pub distance: f32,
    /// The encounter gives the distance, which otherwise follows from the tables.
    pub is_placed: bool,
    /// From the player, whose front is +x.
    pub offset: [f32; 3],
    pub has_reference_rifle: bool,
    pub strength: Strength,
}

/// What the game's side reads of an enemy, under the difficulty and its modifiers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength {
    /// Infinite where the player does not shoot.
    pub health: f64,
    /// In metres a second; infinite for one that follows the player and has no `move_speed`.
    pub speed: f64,
    pub scales: Scales,
}

#[derive(Clone, Debug)]
pub(crate) struct Lineup {
    pub encounter: Encounter,
    pub placements: Vec<Placement>,
    /// The pools that they use, and their sizes.
    pub pools: Vec<(PoolId, u32)>,
    /// The most pellets and attacks that they can make in a second.
    pub pace: f64,
    pub shows_mercy: bool,
}

impl Lineup {
    pub(crate) fn new(tables: &Tables, encounter: &Encounter) -> Result<Self, Error> {
        let mut lineup = Self {
            encounter: encounter.clone(),
            placements: Vec::new(),
            pools: Vec::new(),
            pace: 0.0,
            shows_mercy: false,
        };
        encounter.groups.iter().enumerate().try_for_each(|(at, it)| lineup.add(at, it, tables))?;
        for &archetype in encounter.playtest.iter().flat_map(|it| &it.survey.rows.archetypes) {
            let later = tables.scaled(archetype, encounter.difficulty, &[]).ok_or_else(foreign)?;
            lineup.add_pools(later.written(), tables);
        }
        lineup.pools.sort_by_key(|(pool, _)| pool.index());
        lineup.pools.dedup();
        let count = lineup.placements.len();
        if let Some(survey) = encounter.playtest.as_ref().map(|it| &it.survey) {
            // They come and go.
            lineup.pace *= survey.enemy_seconds / (count as f64 * survey.length.as_secs_f64());
        }
        for (place, placement) in lineup.placements.iter_mut().enumerate() {
            let (sin, cos) = libm::sincos(bearing(place, count, encounter.arc));
            placement.offset =
                [cos, sin, 0.0].map(|part| (part * f64::from(placement.distance)) as f32);
        }
        Ok(lineup)
    }

    /// Those that an enemy is given as it spawns.
    pub(crate) fn modifiers(&self, placement: &Placement) -> &[ModifierId] {
        &self.encounter.groups[placement.group].modifiers
    }

    pub(crate) fn strength(
        &self,
        archetype: ArchetypeId,
        added: &[ModifierId],
        tables: &Tables,
    ) -> Result<Strength, Error> {
        let enemy =
            tables.scaled(archetype, self.encounter.difficulty, added).ok_or_else(foreign)?;
        Ok(Strength {
            health: self.encounter.health_of(enemy, tables)?,
            speed: self.encounter.speed_of(enemy, tables)?,
            scales: enemy.scales(),
        })
    }

    /// Checks a group's modifiers, and what it comes to as each runs out.
    fn check_modifiers(&self, group: &Group, tables: &Tables) -> Result<(), Error> {
        let count = group.modifiers.len() as f64;
        within("the number of an enemy's modifiers", count, 0.0, MOST_MODIFIERS as f64)?;
        let end = |id| Some(tables.modifiers().get(id)?.duration.unwrap_or(f32::INFINITY));
        for &id in &group.modifiers {
            let time = end(id).ok_or_else(foreign)?;
            let left = group.modifiers.iter().copied().filter(|&it| end(it) > Some(time));
            if time.is_finite() {
                self.strength(group.archetype, &Vec::from_iter(left), tables)?;
            }
        }
        Ok(())
    }

    fn add(&mut self, at: usize, group: &Group, tables: &Tables) -> Result<(), Error> {
        self.check_modifiers(group, tables)?;
        let enemy = self.encounter.scaled(group, tables).ok_or_else(foreign)?;
        let (stand_in, row) = (enemy.stand_in(), enemy.written());
        let distance = group.distance.unwrap_or_else(|| usual_distance(tables, row));
        within("an enemy's distance", distance, DISTANCE.min, DISTANCE.max)?;
        let placement = Placement {
            group: at,
            archetype: group.archetype,
            stand_in,
            distance,
            is_placed: group.distance.is_some(),
            offset: [0.0; 3],
            // In a recording, the game hands over its own weapons.
            has_reference_rifle: has_reference_rifle(row) && self.encounter.playtest.is_none(),
            strength: self.strength(group.archetype, &group.modifiers, tables)?,
        };
        self.placements.extend((0..group.count).map(|_| placement));
        self.pace += f64::from(group.count) * pace(tables, row);
        self.add_pools(row, tables);
        Ok(())
    }

    fn add_pools(&mut self, row: &Archetype, tables: &Tables) {
        let difficulty = self.encounter.difficulty.and_then(|id| tables.difficulties().get(id));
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
    }
}

fn foreign() -> Error {
    Error::of(enfilade_runtime::Error::ForeignRow)
}

/// In radians from the player's front.
fn bearing(place: usize, count: usize, arc: f32) -> f64 {
    match count {
        _ if arc == 360.0 => TAU * place as f64 / count as f64,
        1 => 0.0,
        _ => f64::from(arc).to_radians() * (place as f64 / (count - 1) as f64 - 0.5),
    }
}
