//! A headless game with a folder of assets, and its log.

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bevy_app::prelude::*;
use bevy_asset::prelude::*;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use enfilade_bevy::runtime::{EventKind, Settings, Status};
use enfilade_bevy::{Enemy, EnfiladePlugin, Fight, FightEvent, Senses, Target};
use tempfile::TempDir;

/// A rifleman with bursts of 9, and a shotgunner.
pub(crate) const FIRST: &[u8] =
    include_bytes!("../../../../crates/enfilade-runtime/tests/frozen/v1.enf");
/// A rifleman who winds up, and a gunner, but no shotgunner.
pub(crate) const SECOND: &[u8] =
    include_bytes!("../../../../crates/enfilade-runtime/tests/frozen/v2.enf");
/// A soldier with a grenade, an officer with a sidearm, a zombie whose shots are level, and modifiers.
pub(crate) const TIERS: &[u8] =
    include_bytes!("../../../../crates/enfilade-runtime/tests/frozen/tiers.enf");
/// That of Bevy's fixed schedule.
pub(crate) const TICK: Duration = Duration::from_micros(15_625);

static LOG: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Log;

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        LOG.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

/// The errors that hold these words. The tests share one log, so each has words of its own.
pub(crate) fn errors(words: &str) -> Vec<String> {
    let log = String::from_utf8(LOG.lock().unwrap().clone()).unwrap();
    log.lines().filter(|it| it.contains("ERROR") && it.contains(words)).map(Into::into).collect()
}

#[derive(Resource, Default)]
struct Heard(Vec<FightEvent>);

pub(crate) struct Game {
    pub app: App,
    pub player: Entity,
    assets: TempDir,
}

impl Game {
    pub(crate) fn started() -> Self {
        Self::started_with(EnfiladePlugin::default(), FIRST)
    }

    pub(crate) fn with_tiers() -> Self {
        Self::started_with(EnfiladePlugin::default(), TIERS)
    }

    pub(crate) fn started_with(plugin: EnfiladePlugin, tables: &[u8]) -> Self {
        let mut game = Self::new(plugin, "enemies.enf", Some(tables));
        game.until(|game| game.fight().director().is_some());
        game
    }

    pub(crate) fn new(plugin: EnfiladePlugin, file: &str, bytes: Option<&[u8]>) -> Self {
        static LOGGER: Once = Once::new();
        LOGGER.call_once(|| tracing_subscriber::fmt().with_writer(|| Log).init());
        let assets = TempDir::new().unwrap();
        bytes.inspect(|bytes| std::fs::write(assets.path().join(file), bytes).unwrap());
        let asset_plugin = AssetPlugin {
            file_path: assets.path().to_str().unwrap().into(),
            watch_for_changes_override: Some(true),
            ..Default::default()
        };
        let mut app = App::new();
        app.add_plugins((TaskPoolPlugin::default(), TimePlugin, asset_plugin, plugin))
            .insert_resource(TimeUpdateStrategy::ManualDuration(TICK))
            .init_resource::<Heard>()
            .add_systems(
                Last,
                |mut events: MessageReader<FightEvent>, mut heard: ResMut<Heard>| {
                    heard.0.extend(events.read().cloned());
                },
            );
        let tables = app.world().resource::<AssetServer>().load(file.to_owned());
        app.insert_resource(Fight::new(tables, Settings::new(7)));
        let player = app.world_mut().spawn(Target::default()).id();
        Self { app, player, assets }
    }

    /// Replaces a file as `enfilade bake` does.
    pub(crate) fn bake(&self, file: &str, bytes: &[u8]) {
        let temporary = self.assets.path().join(".enfilade-0.tmp");
        std::fs::write(&temporary, bytes).unwrap();
        std::fs::rename(temporary, self.assets.path().join(file)).unwrap();
    }

    pub(crate) fn spawn(&mut self, archetype: &str) -> Entity {
        let post = Transform::from_translation(Vec3::X * 4.0);
        self.app.world_mut().spawn((Enemy::new(archetype), Senses::of(self.player), post)).id()
    }

    pub(crate) fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.app.world_mut().entity_mut(entity)
    }

    pub(crate) fn fight(&self) -> &Fight {
        self.app.world().resource()
    }

    pub(crate) fn fight_mut(&mut self) -> Mut<'_, Fight> {
        self.app.world_mut().resource_mut()
    }

    pub(crate) fn status(&self, enemy: Entity) -> Status {
        self.fight().director().unwrap().status(self.fight().enemy(enemy).unwrap()).unwrap()
    }

    /// The messages of this many frames.
    pub(crate) fn play(&mut self, frames: u32) -> Vec<FightEvent> {
        self.app.world_mut().resource_mut::<Heard>().0.clear();
        (0..frames).for_each(|_| self.app.update());
        std::mem::take(&mut self.app.world_mut().resource_mut::<Heard>().0)
    }

    /// Plays until a file has been read on another thread.
    #[track_caller]
    pub(crate) fn until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let start = Instant::now();
        while !is_done(self) {
            assert!(start.elapsed() < Duration::from_secs(60), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.app.update();
        }
    }
}

pub(crate) fn shots(events: &[FightEvent]) -> usize {
    events.iter().filter(|it| matches!(it.kind, EventKind::Shot(_))).count()
}
