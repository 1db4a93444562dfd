//! Enfilade's enemies in Bevy.
//!
//! Add [`EnfiladePlugin`], insert a [`Fight`], and give entities an [`Enemy`] or a [`Target`]. What
//! the enemies do comes back as [`FightEvent`] messages. Every rule is in [`runtime`]; this crate
//! only carries positions to it and events from it.
//!
//! ```
//! # use bevy_app::prelude::*;
//! # use bevy_asset::prelude::*;
//! # use bevy_ecs::prelude::*;
//! # use bevy_transform::prelude::*;
//! use enfilade_bevy::runtime::{EventKind, Settings};
//! use enfilade_bevy::{Enemy, EnfiladePlugin, Fight, FightEvent, Senses, Target};
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.insert_resource(Fight::new(assets.load("enemies.enf"), Settings::new(42)));
//!     let player = commands.spawn((Target::default(), Transform::from_xyz(0.0, 1.4, 0.0))).id();
//!     let post = Transform::from_xyz(15.0, 1.5, 0.0);
//!     commands.spawn((Enemy::new("rifleman"), Senses::of(player), post));
//! }
//!
//! fn fire(mut events: MessageReader<FightEvent>) {
//!     for event in events.read() {
//!         if let EventKind::Shot(shot) = &event.kind {
//!             // Spawn a bullet at `shot.origin`, and fly it on by `event.age`.
//!         }
//!     }
//! }
//!
//! # let mut app = App::new();
//! # app.add_plugins((TaskPoolPlugin::default(), AssetPlugin::default()));
//! app.add_plugins(EnfiladePlugin::default()).add_systems(Startup, start).add_systems(Update, fire);
//! ```

mod asset;
mod components;
mod event;
mod fight;
mod modifiers;
mod recorder;
mod roster;
mod scene;
mod tick;

use bevy_app::{App, FixedLast, Last, Plugin};
use bevy_asset::AssetApp;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};

pub use asset::BakedTables;
pub use components::{Enemy, Senses, Target, Teleported};
pub use enfilade_runtime as runtime;
pub use event::FightEvent;
pub use fight::Fight;
pub use modifiers::Modifiers;
pub use recorder::RecordTo;

/// Loads `.enf` files, and runs the [`Fight`] while there is one. Add it after Bevy's `AssetPlugin`.
///
/// By default the fight is stepped in `FixedLast`, once the tick's movement and physics are done.
pub struct EnfiladePlugin {
    schedule: InternedScheduleLabel,
}

impl EnfiladePlugin {
    /// Steps the fight in another schedule, such as `PostUpdate`, by that schedule's `Time`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for EnfiladePlugin {
    fn default() -> Self {
        Self::in_schedule(FixedLast)
    }
}

impl Plugin for EnfiladePlugin {
    fn build(&self, app: &mut App) {
        let systems =
            (tick::follow_tables, tick::step, tick::observe_targets, tick::observe_enemies).chain();
        app.init_asset::<BakedTables>()
            .register_asset_loader(asset::Loader)
            .add_message::<FightEvent>()
            .add_systems(
                self.schedule,
                systems.in_set(FightSystems).run_if(resource_exists::<Fight>),
            )
            // Not one of the set, so that a pause menu can end a recording.
            .add_systems(
                Last,
                recorder::record.after(FightSystems).run_if(resource_exists::<Fight>),
            );
    }
}

/// The plugin's systems. Move things before them, and give them a run condition to pause the fight.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FightSystems;
