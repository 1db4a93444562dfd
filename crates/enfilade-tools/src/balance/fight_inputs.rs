//! Whether a change reaches an encounter.

use std::collections::BTreeMap;

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{DifficultyId, TableKind, Value};
use enfilade_sim::{Encounter, UsedRows};

/// All that decides how an encounter goes: while it is equal, the fight is the same. Rows are known
/// by name, since their ids shift when another is added.
#[derive(Clone, Debug, PartialEq)]
pub struct FightInputs {
    scene: Encounter,
    /// For each: the names of its archetype and its modifiers, its count and its distance.
    groups: Vec<(Vec<String>, u32, Option<f32>)>,
    difficulty: Option<String>,
    /// The values of each row in the fight, by its table and name.
    rows: BTreeMap<(&'static str, String), String>,
}

impl FightInputs {
    /// That of an encounter on its own tables.
    pub fn of(encounter: &Encounter, tables: &Tables) -> Self {
        let (archetypes, difficulties) = (tables.archetypes(), tables.difficulties());
        let difficulty = encounter.difficulty.map(|id| difficulties.name(id).into());
        let mut inputs = Self {
            scene: encounter.clone().on(None),
            difficulty,
            groups: Vec::new(),
            rows: BTreeMap::new(),
        };
        for group in std::mem::take(&mut inputs.scene.groups) {
            let id = encounter.scaled(&group, tables).map_or(group.archetype, |it| it.stand_in());
            let modifiers = group.modifiers.iter().map(|&id| tables.modifiers().name(id));
            let names = [archetypes.name(id)].into_iter().chain(modifiers.clone());
            inputs.groups.push((names.map(String::from).collect(), group.count, group.distance));
            inputs.add(TableKind::Archetypes, archetypes.name(id), tables);
            modifiers.for_each(|name| inputs.add(TableKind::Modifiers, name, tables));
        }
        if let Some(id) = encounter.difficulty {
            inputs.add(TableKind::Difficulties, difficulties.name(id), tables);
        }
        if let Some(playtest) = &encounter.playtest {
            inputs.add_recorded(&playtest.survey.rows, encounter.difficulty, tables);
        }
        inputs
    }

    /// Adds the rows that a game may turn to after its enemies have spawned.
    fn add_recorded(&mut self, rows: &UsedRows, own: Option<DifficultyId>, tables: &Tables) {
        for difficulty in rows.difficulties.iter().copied().map(Some).chain([None, own]) {
            for fighter in
                rows.archetypes.iter().filter_map(|&id| tables.scaled(id, difficulty, &[]))
            {
                self.add(
                    TableKind::Archetypes,
                    tables.archetypes().name(fighter.stand_in()),
                    tables,
                );
            }
        }
        for &id in &rows.difficulties {
            self.add(TableKind::Difficulties, tables.difficulties().name(id), tables);
        }
        for &id in &rows.weapons {
            self.add(TableKind::Weapons, tables.weapons().name(id), tables);
        }
        for &id in &rows.modifiers {
            self.add(TableKind::Modifiers, tables.modifiers().name(id), tables);
        }
    }

    /// Adds a row, and the weapons, attacks, pools and modifiers that it uses.
    fn add(&mut self, table: TableKind, name: &str, tables: &Tables) {
        let (view, key) = (tables.view(table), (table.name(), name.to_owned()));
        let Some(row) = view.find(name).filter(|_| !self.rows.contains_key(&key)) else { return };
        let fields = view.fields().enumerate();
        let values =
            Vec::from_iter(fields.map(|(at, field)| (field.name, field.kind, view.value(row, at))));
        self.rows.insert(key, format!("{values:?}"));
        for (_, kind, value) in values {
            let (Some(table), Some(value)) = (kind.refers_to(), value) else { continue };
            let items = if let Value::List(items) = value { items } else { vec![value] };
            for item in items {
                if let Value::Text(name) = item {
                    self.add(table.kind(), name, tables);
                }
            }
        }
    }
}
