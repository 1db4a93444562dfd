//! What a bake that succeeds gives.

use enfilade_encounter::{Bound, Encounter, Group};
use enfilade_runtime::tables::{Field, View};
use enfilade_runtime::{LoadError, Tables};

use crate::encounters::{Scenes, Test};
use crate::schema::{BuiltIn, Declaration, Schema, Table, project_schema, table_schema, tables_of};
use crate::sources::Sources;

/// Tables that passed every check.
#[derive(Debug)]
pub struct Baked {
    /// The contents of the `.enf` file.
    pub bytes: Vec<u8>,
    /// Those bytes as the game will see them.
    pub tables: Tables,
    /// The Encounters table, which is not in the baked file.
    pub encounters: Vec<Encounter>,
    pub sources: Option<Sources>,
    pub declared: Vec<Declaration>,
    /// The number of each sheet that holds a table, with that table.
    pub homes: Vec<(usize, Table)>,
    /// The tables whose sheets list constants.
    pub constants: Vec<Table>,
    pub scenes: Scenes,
    /// One for each encounter.
    pub tests: Vec<Option<Test>>,
    /// What the designer wrote beside each encounter.
    pub notes: Vec<Option<String>>,
}

impl Baked {
    /// Every table of the project: the baked ones, with the team's own last, and then the others.
    pub fn all_tables(&self) -> Vec<Table> {
        tables_of(&self.tables)
    }

    /// The baked tables, each with its rows.
    pub fn views(&self) -> impl Iterator<Item = (Table, View<'_>)> {
        self.all_tables().into_iter().zip(self.tables.views())
    }

    /// A table's fields, the team's own last; none if the project lacks it. Of the team's own, a baked
    /// file knows only the name, type and unit.
    pub fn fields_of(&self, table: &Table) -> Vec<Field<'_>> {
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
    pub fn view(&self, table: &Table) -> Option<View<'_>> {
        match table.built_in {
            Some(built_in) => built_in.baked().map(|kind| self.tables.view(kind)),
            None => self.tables.find_view(table.title()).filter(|it| Table::from(*it).is_own()),
        }
    }

    /// The fields of a table's [view](Self::view): all but the implied scales that no row uses.
    pub fn baked_fields_of(&self, table: &Table) -> Vec<Field<'_>> {
        let is_baked = |name| self.view(table).is_some_and(|it| it.find_field(name).is_some());
        let mut fields = self.fields_of(table);
        fields.retain(|field| !self.is_implied(table, field) || is_baked(field.name));
        fields
    }

    /// Whether a field is a scale that needs no row of Fields.
    pub fn is_implied(&self, table: &Table, field: &Field<'_>) -> bool {
        let is_it = |it: &Declaration| it.is_implied && it.table == *table && it.name == field.name;
        match table.built_in {
            Some(BuiltIn::Modifiers) => field.custom,
            Some(BuiltIn::Difficulties) => self.declared.iter().any(is_it),
            _ => false,
        }
    }

    /// The JSON schema of one table's rows; or, given no table, of all that `dump` writes.
    pub fn json_schema(&self, table: Option<&Table>) -> String {
        match table {
            Some(table) => table_schema(table, &self.fields_of(table), &self.all_tables()),
            None => project_schema(&self.all_tables(), |table| self.fields_of(table)),
        }
    }

    /// An encounter of some enemies, in the scene of the `_default` template.
    pub fn scene(&self, name: &str, groups: &[Group]) -> Encounter {
        self.scenes.default.with(name, groups)
    }

    /// The bounds of the encounter at a position of [`Self::encounters`].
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
            homes: Vec::new(),
            constants: Vec::new(),
            scenes: Scenes::default(),
            tests: Vec::new(),
            notes: Vec::new(),
        })
    }
}
