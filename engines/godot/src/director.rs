//! The node that owns a fight, and runs it on the physics tick.

use std::collections::HashMap;
use std::time::Duration;

use enfilade_runtime::tables::DifficultyId;
use enfilade_runtime::{Director, Settings, Tables};
use godot::classes::Os;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;

use crate::enemy::EnfiladeEnemy;
use crate::problem::{OrLog, Result};
use crate::tables::EnfiladeTables;
use crate::target::EnfiladeTarget;
use crate::values::find;
use crate::{events, save};

const GROUP: &str = "_enfilade_directors";
/// After the scripts that move bodies and trace sight, which are at 0 unless they say otherwise.
const PHYSICS_PRIORITY: i32 = 100;
const SECONDS_BETWEEN_LOOKS_AT_THE_FILE: f64 = 0.5;

/// Runs a fight. Enemies and targets join the director that is nearest to them in the tree.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub(crate) struct EnfiladeDirector {
    base: Base<Node>,
    /// A baked .enf file. Others may be swapped in mid-fight.
    #[export]
    #[var(set)]
    tables: Option<Gd<EnfiladeTables>>,
    /// A row of Difficulties. With none, the rows apply as they are written.
    #[export]
    #[var(set)]
    difficulty: GString,
    /// The same seed and inputs give the same fight. With 0, each start draws a new one.
    #[export]
    random_seed: i64,
    /// In a debug build, takes up the file whenever it is baked again.
    #[export]
    #[init(val = true)]
    watch_tables: bool,
    fight: Option<Director>,
    /// The edition of the tables that was last tried, whether or not the fight could take it.
    tried: Option<u64>,
    unwatched_seconds: f64,
    is_ticking: bool,
    /// In the order that they joined.
    pub(crate) enemies: Vec<Gd<EnfiladeEnemy>>,
    pub(crate) targets: Vec<Gd<EnfiladeTarget>>,
}

#[godot_api]
impl INode for EnfiladeDirector {
    fn on_notification(&mut self, what: NodeNotification) {
        if what == NodeNotification::ENTER_TREE {
            self.enter();
        } else if what == NodeNotification::INTERNAL_PHYSICS_PROCESS {
            self.is_ticking = true;
            self.tick(self.base().get_physics_process_delta_time());
            self.is_ticking = false;
        } else if what == NodeNotification::PREDELETE && self.is_ticking {
            // A handler frees it, and the tick is still on the stack.
            self.base_mut().cancel_free();
            self.base_mut().queue_free();
        }
    }
}

#[godot_api]
impl EnfiladeDirector {
    /// The fight has taken up new tables. Read your own fields again.
    #[signal]
    fn tables_changed();

    /// The seconds that the fight has lasted.
    #[func]
    fn get_time(&self) -> f64 {
        self.fight.as_ref().map_or(0.0, |fight| fight.now().as_secs_f64())
    }

    /// The enemies in the fight, in the order that they joined.
    #[func]
    fn get_enemies(&self) -> Array<Gd<EnfiladeEnemy>> {
        self.enemies.iter().filter(|enemy| enemy.bind().seat.id.is_some()).cloned().collect()
    }

    /// The whole fight, for a saved game. It knows enemies and targets by their paths from here.
    #[func]
    fn save(&self) -> VarDictionary {
        let saved = self.started().map(|fight| save::write(fight, self));
        saved.or_log(&self.base()).unwrap_or_default()
    }

    /// Takes up a saved fight, once its nodes are in the tree. If it fails, nothing changes.
    #[func]
    fn restore(&mut self, saved: VarDictionary) -> bool {
        let restored = self.started().and_then(|fight| save::read(&saved, fight.tables(), self));
        let Some(fight) = restored.or_log(&self.base()) else { return false };
        let difficulty = fight.settings().difficulty;
        self.difficulty = difficulty.map_or("", |id| fight.tables().difficulties().name(id)).into();
        self.fight = Some(fight);
        self.enrol();
        true
    }

    #[func]
    fn set_tables(&mut self, tables: Option<Gd<EnfiladeTables>>) {
        (self.tables, self.tried) = (tables, None);
        self.start();
    }

    #[func]
    fn set_difficulty(&mut self, name: GString) {
        let changed = self.fight.as_mut().map_or(Ok(()), |fight| {
            Ok(fight.set_difficulty(find_difficulty(fight.tables(), &name)?)?)
        });
        if changed.or_log(&self.base()).is_some() {
            self.difficulty = name;
            self.start();
        }
    }
}

impl EnfiladeDirector {
    /// The director under the lowest ancestor of this node that has one.
    pub(crate) fn nearest(node: &Node) -> Result<Gd<Self>> {
        let directors = node.get_tree().get_nodes_in_group(GROUP);
        let mut ancestors = std::iter::successors(node.get_parent(), |node| node.get_parent());
        let nearest = ancestors.find_map(|ancestor| {
            directors.iter_shared().find(|node| *node == ancestor || ancestor.is_ancestor_of(node))
        });
        Ok(nearest
            .and_then(|node| node.try_cast().ok())
            .ok_or("the tree has no EnfiladeDirector")?)
    }

    pub(crate) fn fight(&mut self) -> Option<&mut Director> {
        self.fight.as_mut()
    }

    fn started(&self) -> Result<&Director> {
        Ok(self.fight.as_ref().ok_or("the fight has not started")?)
    }

    fn enter(&mut self) {
        // Not as a default: the editor runs no constructor, and would save 0 over it.
        if self.base().get_physics_process_priority() == 0 {
            self.base_mut().set_physics_process_priority(PHYSICS_PRIORITY);
        }
        self.base_mut().add_to_group(GROUP);
        self.base_mut().set_physics_process_internal(true);
        self.start();
    }

    /// Does not wait for a tick, so that `_ready` can read an enemy's fields. Having no tables is
    /// not an error until then.
    fn start(&mut self) {
        if self.fight.is_none() && self.tables.is_some() && self.base().is_inside_tree() {
            self.take_tables();
        }
    }

    /// Steps by the time just gone, and only then reports the present: the simulator's order.
    fn tick(&mut self, seconds: f64) {
        self.watch(seconds);
        if self.tried != Some(self.edition()) && self.take_tables() {
            self.signals().tables_changed().emit();
        }
        self.step(seconds);
        let Some(fight) = &mut self.fight else { return };
        self.targets.iter_mut().for_each(|target| target.bind_mut().report(fight));
        self.enemies.iter().for_each(|enemy| enemy.bind().report(fight));
    }

    fn step(&mut self, seconds: f64) {
        let Some(fight) = &mut self.fight else { return };
        let events = fight.step(Duration::try_from_secs_f64(seconds).unwrap_or_default()).to_vec();
        if events.is_empty() {
            return;
        }
        let (tables, now) = (fight.tables().clone(), fight.now());
        let nodes =
            self.enemies.iter().filter_map(|enemy| Some((enemy.bind().seat.id?, enemy.clone())));
        let nodes: HashMap<_, _> = nodes.collect();

        let _open_to_handlers = self.base_mut();
        for event in &events {
            let is_still_there = |node: &&Gd<EnfiladeEnemy>| {
                node.is_instance_valid() && node.bind().seat.id == Some(event.enemy)
            };
            if let Some(enemy) = nodes.get(&event.enemy).filter(is_still_there) {
                events::emit(enemy, event, &tables, now);
            }
        }
    }

    /// Compares bytes, since Godot's modification times miss a second bake within a second.
    fn watch(&mut self, seconds: f64) {
        self.unwatched_seconds += seconds;
        if self.unwatched_seconds < SECONDS_BETWEEN_LOOKS_AT_THE_FILE {
            return;
        }
        self.unwatched_seconds = 0.0;
        let is_watching = self.watch_tables && Os::singleton().is_debug_build();
        if let Some(mut tables) =
            self.tables.clone().filter(|tables| is_watching && tables.bind().has_file())
        {
            let _open_to_handlers = self.base_mut();
            tables.bind_mut().reload();
        }
    }

    fn edition(&self) -> u64 {
        self.tables.as_ref().map_or(0, |tables| tables.bind().edition())
    }

    /// Starts the fight or swaps its tables, and says whether it could.
    fn take_tables(&mut self) -> bool {
        self.tried = Some(self.edition());
        let is_taken = self.start_or_swap().or_log(&self.base()).is_some();
        if is_taken {
            self.enrol();
        }
        is_taken
    }

    fn start_or_swap(&mut self) -> Result {
        let tables = self.tables.as_ref().ok_or("it has no tables: give it a baked .enf file")?;
        let tables = tables.bind().loaded()?.clone();
        if let Some(fight) = &mut self.fight {
            let swapped = fight.set_tables(&tables);
            return Ok(swapped.map_err(|error| format!("{error}, so the old tables play on"))?);
        }
        let seed = if self.random_seed == 0 { godot::global::randi() } else { self.random_seed };
        let difficulty = find_difficulty(&tables, &self.difficulty)?;
        let settings = Settings::new(seed.cast_unsigned()).with_difficulty(difficulty);
        self.fight = Some(Director::new(&tables, settings)?);
        Ok(())
    }

    /// Lets in those who were waiting for the fight to start, or for their rows to be baked.
    fn enrol(&mut self) {
        let Some(fight) = &mut self.fight else { return };
        self.targets.iter_mut().for_each(|target| target.bind_mut().enrol(fight));
        self.enemies.iter_mut().for_each(|enemy| enemy.bind_mut().enrol(fight));
    }
}

fn find_difficulty(tables: &Tables, name: &GString) -> Result<Option<DifficultyId>> {
    (!name.is_empty()).then(|| find(tables.difficulties(), "difficulty", name)).transpose()
}
