//! One tick, in the simulator's order: step by the time just gone, then say how things are now.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_time::Time;
use enfilade_runtime::{Director, EnemyId, EventKind, Observation};
use tracing::error;

use crate::scene::{Place, Scene};
use crate::{BakedTables, Enemy, Fight, FightEvent, Modifiers, Senses, Target, Teleported};

pub(crate) fn follow_tables(mut fight: ResMut<Fight>, assets: Res<Assets<BakedTables>>) {
    if let Some(tables) = assets.get(&fight.tables) {
        fight.follow(tables);
    }
}

pub(crate) fn step(
    mut fight: ResMut<Fight>,
    time: Res<Time>,
    mut enemies: Query<(Entity, Place, Option<&mut Modifiers>), With<Enemy>>,
    targets: Query<(Entity, Place), With<Target>>,
    scene: Scene,
    mut messages: MessageWriter<FightEvent>,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    // The dead leave first, so that they fire no more, and are forgotten after their last events.
    let enabled = enemies.iter().filter(|(_, place, _)| scene.is_enabled(place));
    let dead = fight.enemies.absent(enabled.map(|(entity, ..)| entity));
    let enabled = targets.iter().filter(|(_, place)| scene.is_enabled(place));
    let gone = fight.targets.absent(enabled.map(|(entity, _)| entity));
    fight.refused.retain(|&it| enemies.get(it).is_ok_and(|(_, place, _)| scene.is_enabled(&place)));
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
            && let Ok((.., Some(mut modifiers))) = enemies.get_mut(enemy)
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
    targets: Query<(Entity, Place, &Target, Has<Teleported>)>,
    scene: Scene,
    mut commands: Commands,
) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    for (entity, place, target, has_jumped) in &targets {
        let Some(centre) = scene.locate(&place, target.centre) else { continue };
        let id = fight.targets.id(entity).map_or_else(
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

/// An enemy's components. A game may have removed those that are optional.
type Parts<'a> = (Entity, Place, Ref<'a, Enemy>, Option<&'a Senses>, Option<&'a mut Modifiers>);

pub(crate) fn observe_enemies(mut fight: ResMut<Fight>, mut enemies: Query<Parts>, scene: Scene) {
    let fight = &mut *fight;
    let Some(director) = &mut fight.director else { return };
    let has_new_tables = std::mem::take(&mut fight.has_new_tables);
    for (entity, place, enemy, senses, modifiers) in &mut enemies {
        let Some(muzzle) = scene.locate(&place, enemy.muzzle) else { continue };
        let mut id = fight.enemies.id(entity);
        let is_untried = id.is_none() && fight.refused.insert(entity);
        let is_new = is_untried || has_new_tables || enemy.is_changed();
        if is_new {
            match enlist(director, id, &enemy.archetype) {
                Ok(enlisted) => {
                    id = Some(enlisted);
                    fight.enemies.add(entity, enlisted);
                    fight.refused.remove(&entity);
                }
                Err(error) => error!("enemy {entity}: {error}"),
            }
        }
        let Some(id) = id else { continue };
        match modifiers {
            Some(mut list) if is_new || list.is_changed() => {
                list.bypass_change_detection().apply(director, id, entity);
            }
            Some(_) => {}
            None => Modifiers::default().apply(director, id, entity),
        }
        let senses = senses.copied().unwrap_or_default();
        let target = senses.target.and_then(|it| fight.targets.id(it));
        let observation = Observation::new(id, muzzle, target)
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
