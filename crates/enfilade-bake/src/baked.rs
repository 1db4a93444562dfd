//! What a bake that succeeds gives.

use enfilade_runtime::tables::{ArchetypeId, Field, View};
use enfilade_runtime::{LoadError, Tables};
use enfilade_sim::Encounter;
use enfilade_sim::balance::Bound;

use crate::encounters::{Scene, Test};
use crate::schema::{
    Declaration, Schema, Table, TableDef, project_schema, table_schema, tables_with,
};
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
    /// One for each encounter.
    pub(crate) tests: Vec<Option<Test>>,
}

impl Baked {
    /// A table's fields, the team's own last. Of those, a baked file knows only the name, type and
    /// unit.
    pub fn fields(&self, table: Table) -> Vec<Field<'_>> {
        if table == Table::Own { Vec::new() } else { self.fields_of(&table.into()) }
    }

    /// Every table of the project: the baked ones, with the team's own last, and then the others.
    #[doc(hidden)]
    pub fn all_tables(&self) -> Vec<TableDef> {
        tables_with(self.tables.views().map(|view| TableDef::named(view.title())))
    }

    /// As [`Self::fields`], for any table; none if the project lacks it.
    pub(crate) fn fields_of(&self, table: &TableDef) -> Vec<Field<'_>> {
        match self.view(table).filter(|_| self.declared.is_empty()) {
            Some(view) => view.fields().collect(),
            None => {
                let schema = Schema::with(&self.declared);
                let own = schema.tables.iter().find(|it| *it == table);
                own.map_or_else(Vec::new, |it| schema.fields(it).to_vec())
            }
        }
    }

    /// A table's rows, if it is baked.
    #[doc(hidden)]
    pub fn view(&self, table: &TableDef) -> Option<View<'_>> {
        table.kind.baked().and_then(|_| self.tables.find_view(table.title()))
    }

    /// The JSON schema of a row of one table, or with none of all that `dump` writes.
    #[doc(hidden)]
    pub fn json_schema(&self, table: Option<&TableDef>) -> String {
        match table {
            Some(table) => table_schema(table, &self.fields_of(table), &self.all_tables()),
            None => project_schema(&self.all_tables(), |table| self.fields_of(table)),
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
        let test = self.tests.get(encounter).into_iter().flatten();
        test.flat_map(|it| &it.bounds).map(|&(bound, _)| bound).collect()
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
            tests: Vec::new(),
        })
    }
}
