//! An encounter's enemies, placed, and what they fight with.

use std::f64::consts::TAU;

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{ArchetypeId, PoolId, TableKind, Value};

use crate::error::within;
use crate::{Encounter, EnemyMovement, Error, Group, pace, usual_distance};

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
        let stand_in =
            difficulty.map_or(group.archetype, |it| it.stand_in(group.archetype, tables));
        let row = tables.archetypes().get(stand_in);
        let row = row.ok_or_else(|| Error::of(enfilade_runtime::Error::ForeignRow))?;
        let distance = group.distance.unwrap_or_else(|| usual_distance(tables, row));
        within("an enemy's distance", distance, 0.0, 10_000.0)?;
        let is_shot_at = encounter.player.damage_per_second > 0.0;
        let is_advised = encounter.enemy_movement == EnemyMovement::Advised;
        let post = Post {
            archetype: group.archetype,
            stand_in,
            distance,
            is_placed: group.distance.is_some(),
            offset: [0.0; 3],
            has_reference_rifle: row.has_gun() && row.weapon.is_none(),
            health: if is_shot_at { health(tables, stand_in)? } else { f64::INFINITY },
            speed: if is_advised { speed(tables, stand_in, encounter)? } else { 0.0 },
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

/// One of the team's own numbers, which a scene needs.
fn own_number(
    tables: &Tables,
    id: ArchetypeId,
    field: &str,
    needed_by: &str,
    row: &str,
) -> Result<f64, Error> {
    match tables.archetypes().custom_by_name(id, field) {
        Some(Value::Number(number)) => Ok(number.into()),
        Some(Value::Integer(number)) => Ok(number.into()),
        _ => Err(Error(format!(
            "{needed_by} needs each archetype's {field}, as a number: declare it in the Fields sheet \
             with a row of {row}, and give Archetypes a {field} column"
        ))),
    }
}

fn health(tables: &Tables, id: ArchetypeId) -> Result<f64, Error> {
    let row = "name health, type number and default 100";
    let health = own_number(tables, id, "health", "a player who shoots back", row)?;
    within(&format!("{}'s health", tables.archetypes().name(id)), health, 0.0, 1e12)?;
    Ok(health)
}

fn speed(tables: &Tables, id: ArchetypeId, encounter: &Encounter) -> Result<f64, Error> {
    let row = "name move_speed, type number, unit m/s and default 4";
    let number = own_number(tables, id, "move_speed", "`advised` movement", row)?;
    let view = tables.view(TableKind::Archetypes);
    let declared = view.find_field("move_speed").and_then(|at| view.fields().nth(at));
    let unit = declared.map_or("", |field| field.unit);
    let worth = encounter.move_speed_unit.or(matches!(unit, "" | "m/s").then_some(1.0));
    let refusal =
        || Error(format!("move_speed is in {unit:?}, which is not known as a speed: use m/s"));
    let speed = number * f64::from(worth.ok_or_else(refusal)?);
    within(&format!("{}'s move_speed in m/s", tables.archetypes().name(id)), speed, 0.0, 1000.0)?;
    Ok(speed)
}
