//! Our side: the fight of docs/bevy.md.

use bevy_app::{App, FixedLast};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use enfilade_bevy::runtime::{EventKind, Settings, Tables};
use enfilade_bevy::{BakedTables, Enemy, EnfiladePlugin, Fight, FightEvent, FightSystems};

use crate::{Shots, Side};

pub(crate) const SIDE: Side = Side { name: "enfilade", add_to, spawn };

fn add_to(app: &mut App) -> Result {
    app.add_plugins(EnfiladePlugin::default()).add_systems(FixedLast, count.after(FightSystems));
    let tables = Tables::load(&std::fs::read("scene.enf")?)?;
    let tables = app.world_mut().resource_mut::<Assets<BakedTables>>().add(tables);
    app.insert_resource(Fight::new(tables, Settings::new(1)));
    Ok(())
}

fn spawn(world: &mut World, kind: usize) -> Entity {
    world.spawn(Enemy::new(["rifleman", "sniper"][kind])).id()
}

fn count(mut events: MessageReader<FightEvent>, mut shots: ResMut<Shots>) {
    shots.0 += events.read().filter(|event| matches!(event.kind, EventKind::Shot(_))).count();
}
