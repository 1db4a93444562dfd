//! What a difficulty and an enemy's modifiers do to a row's values. The runtime says which scale does
//! what.

use enfilade_bake::schema::scale_of;
use enfilade_bake::{BuiltIn, words};
use enfilade_runtime::Tables;
use enfilade_runtime::tables::{
    DifficultyId, Field, ModifierId, Scaled, Scales, Scaling, TableKind, Value,
};

use crate::figures::short;

/// What the scales do to one field.
pub(super) struct Effect {
    pub field: String,
    pub result: String,
    pub how: String,
}

/// The rows whose scales apply.
pub(super) struct Factors<'a> {
    tables: &'a Tables,
    difficulty: Option<DifficultyId>,
    modifiers: Vec<ModifierId>,
}

impl<'a> Factors<'a> {
    pub(super) fn of_difficulty(tables: &'a Tables, id: DifficultyId) -> Self {
        Self { tables, difficulty: Some(id), modifiers: Vec::new() }
    }

    pub(super) fn of_enemy(tables: &'a Tables, enemy: Scaled<'_>) -> Self {
        Self { tables, difficulty: enemy.difficulty(), modifiers: enemy.modifiers().collect() }
    }

    /// Each factor but 1 in a column, given how to find that: `× 1.2 (damage_scale) × 2 (elite)`.
    fn shown(&self, column: impl Fn(&[Field<'_>]) -> Option<usize>, note: &str) -> Option<String> {
        let difficulty = self.difficulty.map(|id| (TableKind::Difficulties, id.index()));
        let modifiers = self.modifiers.iter().map(|id| (TableKind::Modifiers, id.index()));
        let each = difficulty.into_iter().chain(modifiers).filter_map(|(table, row)| {
            let view = self.tables.view(table);
            let fields = Vec::from_iter(view.fields());
            let at = column(&fields)?;
            let by = match view.value(row, at)? {
                Value::Number(by) => by,
                Value::Integer(by) => by as f64,
                _ => return None,
            };
            let owner = view.name(row).filter(|_| table == TableKind::Modifiers);
            let owner = owner.map_or_else(String::new, |name| format!("{name}'s "));
            (by != 1.0).then(|| format!("× {} ({owner}{}{note})", short(by), fields[at].name))
        });
        Some(Vec::from_iter(each).join(" ")).filter(|text| !text.is_empty())
    }

    fn of_built_in(&self, scale: &str, note: &str) -> Option<String> {
        self.shown(|fields| fields.iter().position(|field| field.name == scale), note)
    }

    fn effect(&self, table: BuiltIn, scaling: Scaling, note: &str) -> Option<Effect> {
        let Scaling { field, scale, by, before, after } = scaling;
        // The team's own field may have taken its name.
        let declared = table.fields().get(self.tables.view(table.baked()?).find_field(field)?)?;
        let is_clamped = (after - before * by).abs() > 1e-5 * after.abs();
        let clamped = if is_clamped { ", clamped to its range" } else { "" };
        Some(Effect {
            field: field.into(),
            result: words::value(&Value::Number(words::decimal(after)), declared),
            how: self.of_built_in(scale, note)? + clamped,
        })
    }

    /// On a weapon, an attack or a pool.
    pub(super) fn on_row(&self, table: BuiltIn, name: &str) -> Option<Vec<Effect>> {
        let tables = self.tables;
        let difficulty = tables.difficulties().get(self.difficulty?)?;
        let (scales, mut effects) = (Scales::from(difficulty), Vec::new());
        let scalings = match table {
            BuiltIn::Weapons => tables.weapons().by_name(name)?.scalings(&scales),
            BuiltIn::Attacks => tables.attacks().by_name(name)?.scalings(&scales),
            BuiltIn::Tickets => {
                let size = difficulty.tickets_of(tables.pools().find(name)?);
                effects.extend(size.map(|size| Effect {
                    field: "tickets".into(),
                    result: size.to_string(),
                    how: "replaced".into(),
                }));
                tables.pools().by_name(name)?.scalings(&scales)
            }
            _ => Vec::new(),
        };
        effects.extend(scalings.into_iter().filter_map(|it| self.effect(table, it, "")));
        Some(effects)
    }

    pub(super) fn on_enemy(&self, enemy: Scaled<'_>) -> Vec<Effect> {
        let (row, scales) = (enemy.written(), enemy.scales());
        let (by, before) = (scales.bullet_spread_scale as f32, row.max_bullet_spread);
        let (field, scale) = ("max_bullet_spread", "bullet_spread_scale");
        let widened = Scaling { field, scale, by, before, after: before * by };
        let scalings = row.scalings(&scales).into_iter().map(|scaling| (scaling, ""));
        let scalings = scalings.chain([(widened, ", as is the weapon's cone")]);
        let built_in = scalings.filter_map(|(it, note)| self.effect(BuiltIn::Archetypes, it, note));

        let fields = self.tables.view(TableKind::Archetypes).fields();
        let own = fields.filter(|field| field.custom).filter_map(|field| {
            let value = enemy.custom_by_name(field.name);
            let value = value.filter(|it| matches!(it, Value::Number(_) | Value::Integer(_)))?;
            let how = self.shown(|fields| scale_of(field.name, fields), "")?;
            Some(Effect { field: field.name.into(), result: words::value(&value, &field), how })
        });
        built_in.chain(own).collect()
    }

    /// What an enemy's modifiers do to values that are in other rows than its own.
    pub(super) fn remarks(&self) -> Vec<String> {
        let is_modified = |scale: &str| {
            let alone = Self { difficulty: None, modifiers: self.modifiers.clone(), ..*self };
            alone.of_built_in(scale, "").is_some()
        };
        let elsewhere = [
            ("damage_scale", "The damage of its guns and attacks"),
            ("windup_scale", "The windup of its attacks"),
            ("mercy_damage_scale", "The damage at which it shows mercy"),
        ];
        let remark = |(scale, what)| Some(format!("{what} is {}.", self.of_built_in(scale, "")?));
        elsewhere.into_iter().filter(|(scale, _)| is_modified(scale)).filter_map(remark).collect()
    }
}
