//! One tick, in the simulator's order: step by the time just gone, then say how things are now.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_math::Vec3;
use bevy_time::Time;
use bevy_transform::helper::TransformHelper;
use enfilade_runtime::{Director, EnemyId, EventKind, Observation};
use tracing::error;

use crate::{BakedTables, Enemy, Fight, FightEvent, Modifiers, Senses, Target, Teleported};

pub(crate) fn follow_tables(mut fight: ResMut<Fight>, assets: Res<Assets<BakedTables>>) {
    if let Some(tables) = assets.get(&fight.tables) {
        fight.follow(tables);
    }
}

/// Where entities are, and whether they take part.
#[derive(SystemParam)]
pub(crate) struct Scene<'w, 's> {
    /// Like any query, it leaves out disabled entities.
    parents: Query<'w, 's, Option<&'static ChildOf>>,
    /// `GlobalTransform` is a frame old in a fixed schedule, which would be lag that no sheet asked for.
    transforms: TransformHelper<'w, 's>,
}

impl Scene<'_, '_> {
    /// Bevy does not disable the children of a disabled entity, such as the muzzle of a pooled body.
    fn is_enabled(&self, entity: Entity) -> bool {
        let parent = self.parents.get(entity);
        parent.is_ok_and(|parent| parent.is_none_or(|it| self.is_enabled(it.parent())))
    }

    fn place(&self, entity: Entity, point: Vec3) -> Vec3 {
        let transform = self.transforms.compute_global_transform(entity);
        transform.map_or(Vec3::NAN, |it| it.transform_point(point))
    }
}

pub(crate) fn step(
    mut fight: ResMut<Fight>,
    time: Res<Time>,
    mut enemies: Query<Option<&mut Modifiers>, With<Enemy>>,
    targets: Query<(), With<Target>>,
    scene: Scene,
    mut messages: MessageWriter<FightEvent>,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    // The dead leave first, so that they fire no more, and are forgotten after their last events.
    let is_enemy = |entity| enemies.contains(entity) && scene.is_enabled(entity);
    let dead = fight.enemies.absent(is_enemy);
    let gone = fight.targets.absent(|entity| targets.contains(entity) && scene.is_enabled(entity));
    fight.looked_up.retain(|entity| is_enemy(*entity));
    // Either fails only if the game has removed it already.
    dead.iter().for_each(|id| drop(director.despawn(*id)));
    gone.iter().for_each(|id| drop(director.remove_target(*id)));

    director.step(time.delta());
    for event in director.events() {
        let thrower = || fight.throwers.iter().find(|it| it.0 == event.enemy).map(|it| it.1);
        let enemy = fight.enemies.entity(event.enemy).or_else(thrower);
        let enemy = enemy.unwrap_or(Entity::PLACEHOLDER);
        if let EventKind::AttackThrown { fuse, .. } = event.kind {
            fight.throwers.push((event.enemy, enemy, event.time.saturating_add(fuse)));
        } else if let EventKind::ModifierEnded(modifier) = event.kind
            && let Ok(Some(mut modifiers)) = enemies.get_mut(enemy)
        {
            modifiers.end(modifier, director.tables());
        }
        messages.write(FightEvent {
            enemy,
            target: event.target.and_then(|id| fight.targets.entity(id)),
            kind: event.kind.clone(),
            cut_short: event.cut_short,
            time: event.time,
            age: director.now().saturating_sub(event.time),
        });
    }
    fight.throwers.retain(|&(.., lands_at)| lands_at >= director.now());
    dead.into_iter().for_each(|id| fight.enemies.remove(id));
    gone.into_iter().for_each(|id| fight.targets.remove(id));
}

pub(crate) fn observe_targets(
    mut fight: ResMut<Fight>,
    targets: Query<(Entity, &Target, Has<Teleported>)>,
    scene: Scene,
    mut commands: Commands,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    for (entity, target, has_jumped) in targets.iter().filter(|it| scene.is_enabled(it.0)) {
        let (id, centre) = (fight.targets.id(entity), scene.place(entity, target.centre));
        let id = id.map_or_else(
            || director.add_target(centre).inspect(|id| fight.targets.add(entity, *id)),
            Ok,
        );
        let reported = id.and_then(|id| {
            match has_jumped {
                true => director.teleport_target(id, centre)?,
                false => director.move_target(id, centre)?,
            }
            director.set_target_velocity(id, target.velocity.map(Into::into))?;
            target.body.map_or(Ok(()), |body| director.set_target_body(id, body))
        });
        if let Err(error) = reported {
            error!("target {entity}: {error}");
        }
        if has_jumped {
            commands.entity(entity).try_remove::<Teleported>();
        }
    }
}

pub(crate) fn observe_enemies(
    mut fight: ResMut<Fight>,
    enemies: Query<(Entity, Ref<Enemy>, Option<&Senses>)>,
    mut modifiers: Query<&mut Modifiers>,
    scene: Scene,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    for (entity, enemy, senses) in enemies.iter().filter(|it| scene.is_enabled(it.0)) {
        let is_new = fight.looked_up.insert(entity) || enemy.is_changed();
        if is_new {
            match enlist(director, fight.enemies.id(entity), &enemy.archetype) {
                Ok(id) => fight.enemies.add(entity, id),
                Err(error) => error!("enemy {entity}: {error}"),
            }
        }
        let Some(id) = fight.enemies.id(entity) else { continue };
        match modifiers.get_mut(entity) {
            Ok(mut list) if is_new || list.is_changed() => {
                list.bypass_change_detection().apply(director, id, entity);
            }
            Ok(_) => {}
            Err(_) => Modifiers::default().apply(director, id, entity),
        }
        let senses = senses.copied().unwrap_or_default();
        let target = senses.target.and_then(|it| fight.targets.id(it));
        let observation = Observation::new(id, scene.place(entity, enemy.muzzle), target)
            .with_sight(senses.sees_target)
            .with_on_screen(senses.on_screen)
            .with_busy(senses.busy)
            .with_hold_fire(senses.hold_fire)
            .with_spread_scale(senses.spread_scale);
        if let Err(error) = director.observe(observation) {
            error!("enemy {entity}: {error}");
        }
    }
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
