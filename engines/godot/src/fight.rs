//! What a director's node owns: the fight, its tables, and who is in it.

use enfilade_runtime::tables::DifficultyId;
use enfilade_runtime::{Director, Settings, Tables};
use godot::prelude::*;

use crate::enemy::Enemy;
use crate::problem::{OrLog, Result};
use crate::recorder::Recorder;
use crate::roster::{Roster, each};
use crate::save;
use crate::seat::Member;
use crate::space::Space;
use crate::tables::EnfiladeTables;
use crate::target::Target;
use crate::values::find;

/// After the scripts that move bodies and trace sight, which are at 0 unless they say otherwise.
const PHYSICS_PRIORITY: i32 = 100;

/// A director's node, in 3D or 2D.
pub(crate) type DirectorNode = DynGd<Node, dyn Hosts>;

pub(crate) trait Hosts {
    fn fight(&mut self) -> &mut Fight;
}

pub(crate) struct Fight {
    pub space: Space,
    pub tables: Option<Gd<EnfiladeTables>>,
    pub difficulty: GString,
    pub random_seed: i64,
    pub watch_tables: bool,
    pub unwatched_seconds: f64,
    /// `None` until the fight starts.
    pub director: Option<Director>,
    pub recorder: Recorder,
    /// The edition of the tables that was last tried, whether or not the fight could take it.
    tried: Option<u64>,
    pub enemies: Roster<Enemy>,
    pub targets: Roster<Target>,
}

/// The director under the lowest ancestor of this node that has one.
pub(crate) fn nearest(node: &Node, space: Space) -> Result<DirectorNode> {
    let directors = node.get_tree().get_nodes_in_group(&group(space));
    let mut ancestors = std::iter::successors(node.get_parent(), |node| node.get_parent());
    let nearest = ancestors.find_map(|ancestor| {
        directors.iter_shared().find(|node| *node == ancestor || ancestor.is_ancestor_of(node))
    });
    let absent = || format!("the tree has no {}", space.director_class());
    Ok(nearest.and_then(|node| node.try_dynify().ok()).ok_or_else(absent)?)
}

fn group(space: Space) -> String {
    format!("_{}", space.director_class())
}

impl Fight {
    pub(crate) fn new(space: Space) -> Self {
        Self {
            space,
            tables: None,
            difficulty: GString::new(),
            random_seed: 0,
            watch_tables: true,
            unwatched_seconds: 0.0,
            director: None,
            recorder: Recorder::default(),
            tried: None,
            enemies: Vec::new(),
            targets: Vec::new(),
        }
    }

    pub(crate) fn enter(&mut self, node: &mut Node) {
        // Not as a default: the editor runs no constructor, and would save 0 over it.
        if node.get_physics_process_priority() == 0 {
            node.set_physics_process_priority(PHYSICS_PRIORITY);
        }
        node.add_to_group(&group(self.space));
        node.set_physics_process_internal(true);
        self.start(node);
    }

    pub(crate) fn started(&mut self) -> Result<&mut Director> {
        Ok(self.director.as_mut().ok_or("the fight has not started")?)
    }

    pub(crate) fn set_tables(&mut self, tables: Option<Gd<EnfiladeTables>>, node: &Node) {
        (self.tables, self.tried) = (tables, None);
        self.start(node);
    }

    pub(crate) fn set_difficulty(&mut self, name: GString, node: &Node) -> Result {
        if let Some(director) = &mut self.director {
            director.set_difficulty(find_difficulty(director.tables(), &name)?)?;
        }
        self.difficulty = name;
        self.start(node);
        Ok(())
    }

    pub(crate) fn set_space(&mut self, space: Space, property: &str, node: &Node) -> Result {
        if self.director.is_some() && space != self.space {
            return Err(format!("{property} cannot change once the fight has started").into());
        }
        self.space = space;
        self.start(node);
        Ok(())
    }

    pub(crate) fn restore(&mut self, saved: &VarDictionary, node: &Node) -> Result {
        let director = save::read(saved, self, node)?;
        let (difficulty, rows) = (director.settings().difficulty, director.tables().difficulties());
        self.difficulty = difficulty.map_or("", |id| rows.name(id)).into();
        // A recording cannot go back in time, so the restored fight has a file of its own.
        self.finish_recording(node);
        self.director = Some(director);
        self.enrol();
        Ok(())
    }

    pub(crate) fn record_to(&mut self, path: GString, node: &Node) {
        if path != self.recorder.path {
            self.finish_recording(node);
            self.recorder.path = path;
        }
    }

    pub(crate) fn finish_recording(&mut self, node: &Node) {
        if let Some(director) = &mut self.director {
            self.recorder.finish(director).or_log(node);
        }
    }

    /// Takes up tables that it has not tried yet, and says whether it did.
    pub(crate) fn follow_tables(&mut self, node: &Node) -> bool {
        self.tried != Some(self.edition()) && self.take_tables(node)
    }

    /// Does not wait for a tick, so that `_ready` can read an enemy's fields. Having no tables is
    /// not an error until then.
    fn start(&mut self, node: &Node) {
        if self.director.is_none() && self.tables.is_some() && node.is_inside_tree() {
            self.take_tables(node);
        }
    }

    fn edition(&self) -> u64 {
        self.tables.as_ref().map_or(0, |tables| tables.bind().edition())
    }

    /// Starts the fight or swaps its tables, and says whether it could.
    fn take_tables(&mut self, node: &Node) -> bool {
        self.tried = Some(self.edition());
        let is_taken = self.start_or_swap().or_log(node).is_some();
        if is_taken {
            self.enrol();
        }
        is_taken
    }

    fn start_or_swap(&mut self) -> Result {
        let tables = self.tables.as_ref().ok_or("it has no tables: give it a baked .enf file")?;
        let tables = tables.bind().loaded()?.clone();
        let suits = self.space.check(&tables);
        if let Some(director) = &mut self.director {
            let swapped = suits.and_then(|()| Ok(director.set_tables(&tables)?));
            return Ok(swapped.map_err(|error| format!("{error}, so the old tables play on"))?);
        }
        suits?;
        let seed = if self.random_seed == 0 { godot::global::randi() } else { self.random_seed };
        let difficulty = find_difficulty(&tables, &self.difficulty)?;
        let settings = Settings::new(seed.cast_unsigned()).with_difficulty(difficulty);
        self.director = Some(Director::new(&tables, self.space.applied_to(settings))?);
        Ok(())
    }

    /// Lets in those who were waiting for the fight to start, or for their rows to be baked.
    fn enrol(&mut self) {
        let Some(director) = &mut self.director else { return };
        each(&self.targets, |it, node| it.enrol(node, director, self.space));
        each(&self.enemies, |it, node| it.enrol(node, director, self.space));
    }
}

fn find_difficulty(tables: &Tables, name: &GString) -> Result<Option<DifficultyId>> {
    (!name.is_empty()).then(|| find(tables.difficulties(), "difficulty", name)).transpose()
}
