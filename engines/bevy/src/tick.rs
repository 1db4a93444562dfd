//! One tick, in the simulator's order: step by the time just gone, then say how things are now.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;
use enfilade_runtime::{Director, EnemyId, Error, Observation, TargetId};
use tracing::error;

use crate::{BakedTables, Enemy, Fight, FightEvent, Senses, Target};

pub(crate) fn follow_tables(mut fight: ResMut<Fight>, assets: Res<Assets<BakedTables>>) {
    if let Some(tables) = assets.get(&fight.tables) {
        fight.follow(tables);
    }
}

pub(crate) fn step(
    mut fight: ResMut<Fight>,
    time: Res<Time>,
    enemies: Query<(), With<Enemy>>,
    targets: Query<(), With<Target>>,
    mut messages: MessageWriter<FightEvent>,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    // The dead leave first, so that they fire no more, and are forgotten after their last events.
    let dead = fight.enemies.absent(|entity| enemies.contains(entity));
    let gone = fight.targets.absent(|entity| targets.contains(entity));
    // Either fails only if the game has removed it already.
    dead.iter().for_each(|id| drop(director.despawn(*id)));
    gone.iter().for_each(|id| drop(director.remove_target(*id)));

    director.step(time.delta());
    messages.write_batch(director.events().iter().filter_map(|event| {
        Some(FightEvent {
            enemy: fight.enemies.entity(event.enemy)?,
            target: event.target.and_then(|id| fight.targets.entity(id)),
            kind: event.kind.clone(),
            cut_short: event.cut_short,
            time: event.time,
            age: director.now().saturating_sub(event.time),
        })
    }));
    fight.looked_up.retain(|entity| enemies.contains(*entity));
    dead.into_iter().for_each(|id| fight.enemies.remove(id));
    gone.into_iter().for_each(|id| fight.targets.remove(id));
}

pub(crate) fn observe(
    mut fight: ResMut<Fight>,
    enemies: Query<(Entity, Ref<Enemy>, Option<&Senses>)>,
    targets: Query<(Entity, &Target)>,
    // `GlobalTransform` is a frame old in a fixed schedule, which would be lag that no sheet asked for.
    transforms: TransformHelper,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    let place = |entity: Entity, point: Vec3| {
        let transform = transforms.compute_global_transform(entity);
        transform.map_or(Vec3::NAN, |it| it.transform_point(point))
    };

    for (entity, target) in &targets {
        let (id, centre) = (fight.targets.id(entity), place(entity, target.centre));
        let id = id.map_or_else(
            || director.add_target(centre).inspect(|id| fight.targets.add(entity, *id)),
            Ok,
        );
        if let Err(error) = id.and_then(|id| report_target(director, id, target, centre)) {
            error!("target {entity}: {error}");
        }
    }

    for (entity, enemy, senses) in &enemies {
        if fight.looked_up.insert(entity) || enemy.is_changed() {
            match enlist(director, fight.enemies.id(entity), &enemy.archetype) {
                Ok(id) => fight.enemies.add(entity, id),
                Err(error) => error!("enemy {entity}: {error}"),
            }
        }
        let Some(id) = fight.enemies.id(entity) else { continue };
        let senses = senses.copied().unwrap_or_default();
        let target = senses.target.and_then(|it| fight.targets.id(it));
        let observation = Observation::new(id, place(entity, enemy.muzzle), target)
            .with_sight(senses.sees_target)
            .with_on_screen(senses.on_screen)
            .with_busy(senses.busy)
            .with_spread_scale(senses.spread_scale);
        if let Err(error) = director.observe(observation) {
            error!("enemy {entity}: {error}");
        }
    }
}

fn report_target(
    director: &mut Director,
    id: TargetId,
    target: &Target,
    centre: Vec3,
) -> Result<(), Error> {
    director.move_target(id, centre)?;
    director.set_target_velocity(id, target.velocity.map(Into::into))?;
    target.body.map_or(Ok(()), |body| director.set_target_body(id, body))
}

/// Spawns an enemy, or gives one that is there another archetype.
fn enlist(
    director: &mut Director,
    id: Option<EnemyId>,
    name: &str,
) -> Result<EnemyId, Box<dyn std::error::Error>> {
    let archetype = director.tables().archetypes().find(name);
    let archetype = archetype.ok_or_else(|| format!("there is no archetype named {name:?}"))?;
    let Some(id) = id else { return Ok(director.spawn(archetype)?) };
    if director.status(id)?.archetype != archetype {
        director.set_archetype(id, archetype)?;
    }
    Ok(id)
}
