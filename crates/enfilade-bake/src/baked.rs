//! What a bake that succeeds gives.

use enfilade_runtime::tables::{ArchetypeId, Field};
use enfilade_runtime::{LoadError, Tables};
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;

use crate::encounters::Scene;
use crate::schema::{Declaration, Schema, Table};
use crate::sources::Sources;

/// Tables that passed every check.
#[derive(Debug)]
#[non_exhaustive]
pub struct Baked {
    /// The contents of the `.enf` file.
    pub bytes: Vec<u8>,
    /// Those bytes as the game will see them.
    pub tables: Tables,
    /// The Encounters table, which is not in the baked file.
    pub encounters: Vec<Encounter>,
    #[doc(hidden)]
    pub sources: Option<Sources>,
    pub(crate) declared: Vec<Declaration>,
    pub(crate) scene: Scene,
    pub(crate) bounds: Vec<Vec<Bound>>,
}

impl Baked {
    /// A table's fields, the team's own last. Of those, a baked file knows only the name, type and
    /// unit.
    pub fn fields(&self, table: Table) -> Vec<Field<'_>> {
        match table.baked().filter(|_| self.declared.is_empty()) {
            Some(kind) => self.tables.view(kind).fields().collect(),
            None => Schema::with(&self.declared).fields(table).to_vec(),
        }
    }

    /// An encounter of some archetypes, each with a count and perhaps a distance, in the scene of the
    /// `_default` template.
    #[doc(hidden)]
    pub fn scene(&self, name: &str, groups: &[(ArchetypeId, u32, Option<f32>)]) -> Encounter {
        self.scene.with(name, groups)
    }

    /// The bounds of the encounter at a position of [`Self::encounters`].
    #[doc(hidden)]
    pub fn bounds(&self, encounter: usize) -> Vec<Bound> {
        self.bounds.get(encounter).cloned().unwrap_or_default()
    }

    /// Takes up a file that was baked earlier.
    pub fn load(bytes: Vec<u8>) -> Result<Self, LoadError> {
        Ok(Self {
            tables: Tables::load(&bytes)?,
            bytes,
            encounters: Vec::new(),
            sources: None,
            declared: Vec::new(),
            scene: Scene::default(),
            bounds: Vec::new(),
        })
    }
}
