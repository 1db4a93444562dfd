//! The resource that holds the director.

use std::path::Path;
use std::time::Duration;

use bevy_asset::Handle;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use enfilade_runtime::tables::Scaled;
use enfilade_runtime::{Director, EnemyId, Settings, TargetId};
use tracing::error;

use crate::BakedTables;
use crate::recorder::Recorder;
use crate::roster::Roster;

/// The fight. It starts once its tables have loaded, and follows them when they are baked again.
/// Insert another to start afresh with the same entities.
#[derive(Resource)]
pub struct Fight {
    /// The tables to fight by.
    pub tables: Handle<BakedTables>,
    /// A row of Difficulties, which may be changed mid-fight. With none, the rows apply as written.
    pub difficulty: Option<String>,
    settings: Settings,
    /// What was last tried, so that a mistake is logged once.
    tried: Option<(BakedTables, Option<String>)>,
    /// Every enemy's names must be sought again.
    pub(crate) has_new_tables: bool,
    /// The enemies who could not join, so that each is logged once.
    pub(crate) refused: EntityHashSet,
    pub(crate) director: Option<Director>,
    pub(crate) recorder: Recorder,
    pub(crate) enemies: Roster<EnemyId>,
    pub(crate) targets: Roster<TargetId>,
    /// Who threw each fuse that still burns, and when it lands. The thrower may have left by then.
    pub(crate) throwers: Vec<(EnemyId, Entity, Duration)>,
}

impl Fight {
    /// A fight by these tables, with the settings' seed, unit of length and way up.
    pub fn new(tables: Handle<BakedTables>, settings: Settings) -> Self {
        Self {
            tables,
            difficulty: None,
            settings: settings.with_difficulty(None),
            tried: None,
            has_new_tables: false,
            refused: EntityHashSet::new(),
            director: None,
            recorder: Recorder::default(),
            enemies: Roster::new(),
            targets: Roster::new(),
            throwers: Vec::new(),
        }
    }

    /// This fight, under a difficulty.
    pub fn with_difficulty(mut self, name: impl Into<String>) -> Self {
        self.difficulty = Some(name.into());
        self
    }

    /// The director, once the tables have loaded: for statuses, aim points and the tables in use.
    pub fn director(&self) -> Option<&Director> {
        self.director.as_ref()
    }

    /// The same, for orders, to report damage and to shift the world. Leave stepping, spawning and
    /// modifiers to the plugin.
    pub fn director_mut(&mut self) -> Option<&mut Director> {
        self.director.as_mut()
    }

    /// The director's handle of an [`Enemy`](crate::Enemy), from the first tick after it was spawned.
    pub fn enemy(&self, entity: Entity) -> Option<EnemyId> {
        self.enemies.id(entity)
    }

    /// The director's handle of a [`Target`](crate::Target), likewise.
    pub fn target(&self, entity: Entity) -> Option<TargetId> {
        self.targets.id(entity)
    }

    /// An enemy's row with all that scales it now: its modifiers, and your own fields as scaled.
    pub fn scaled(&self, entity: Entity) -> Option<Scaled<'_>> {
        self.director()?.scaled(self.enemy(entity)?).ok()
    }

    /// The file that [`RecordTo`](crate::RecordTo) has this fight recorded in, or last had.
    pub fn recording_file(&self) -> Option<&Path> {
        self.recorder.last_file.as_deref()
    }

    /// Takes up these tables and the difficulty, if either is new.
    pub(crate) fn follow(&mut self, tables: &BakedTables) {
        let tried = self.tried.as_ref().filter(|(old, _)| old.is_same_bake(tables));
        if tried.is_some_and(|(_, difficulty)| *difficulty == self.difficulty) {
            return;
        }
        if tried.is_none() {
            self.swap_tables(tables);
        }
        self.tried = Some((tables.clone(), self.difficulty.clone()));
        self.apply_difficulty();
    }

    fn swap_tables(&mut self, tables: &BakedTables) {
        let result = match &mut self.director {
            Some(director) => director.set_tables(tables),
            None => Director::new(tables, self.settings).map(|it| self.director = Some(it)),
        };
        match result {
            Ok(()) => self.has_new_tables = true,
            Err(error) => error!("the fight cannot take up its new tables: {error}"),
        }
    }

    fn apply_difficulty(&mut self) {
        let Some(director) = &mut self.director else { return };
        let rows = director.tables().difficulties();
        let difficulty = match self.difficulty.as_deref().map(|name| rows.find(name).ok_or(name)) {
            Some(Err(name)) => return error!("there is no difficulty named {name:?}"),
            found => found.and_then(Result::ok),
        };
        if let Err(error) = director.set_difficulty(difficulty) {
            error!("the difficulty cannot be changed: {error}");
        }
    }
}

/// Ends the recording when the fight is removed or replaced, or the app exits.
impl Drop for Fight {
    fn drop(&mut self) {
        if let Some(director) = &mut self.director {
            self.recorder.follow(None, director);
        }
    }
}
