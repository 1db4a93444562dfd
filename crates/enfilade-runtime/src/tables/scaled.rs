//! One enemy's row, with the difficulty and the modifiers that scale it.

use super::{
    Archetype, ArchetypeId, Custom, DifficultyId, Key, ModifierId, Scales, TableKind, Tables, Value,
};
use crate::name;

/// An archetype as it fights: on a difficulty, with its own modifiers and any that were added.
/// [`Director::scaled`](crate::Director::scaled) gives that of an enemy. It allocates nothing.
#[derive(Clone, Copy, Debug)]
pub struct Scaled<'a> {
    tables: &'a Tables,
    stand_in: ArchetypeId,
    row: &'a Archetype,
    difficulty: Option<DifficultyId>,
    added: &'a [ModifierId],
}

impl Tables {
    /// An archetype on a difficulty, with these modifiers besides its own. `None` if the archetype's
    /// handle is not from these tables.
    pub fn scaled<'a>(
        &'a self,
        archetype: ArchetypeId,
        difficulty: Option<DifficultyId>,
        added: &'a [ModifierId],
    ) -> Option<Scaled<'a>> {
        let rules = difficulty.and_then(|id| self.difficulties().get(id));
        let stand_in = rules.map_or(archetype, |rules| rules.stand_in(archetype, self));
        let row = self.archetypes().get(stand_in)?;
        let difficulty = difficulty.filter(|_| !row.ignores_difficulty);
        Some(Scaled { tables: self, stand_in, row, difficulty, added })
    }
}

impl<'a> Scaled<'a> {
    /// The archetype whose row it fights by, once the difficulty has made its substitutions.
    pub fn stand_in(self) -> ArchetypeId {
        self.stand_in
    }

    /// That row, as it is written.
    pub fn written(self) -> &'a Archetype {
        self.row
    }

    /// The difficulty that scales it, unless it ignores difficulty.
    pub fn difficulty(self) -> Option<DifficultyId> {
        self.difficulty
    }

    /// Its modifiers, each once: the row's own, and then those that were added.
    pub fn modifiers(self) -> impl Iterator<Item = ModifierId> + 'a {
        let all = self.row.modifiers.iter().chain(self.added).copied();
        let numbered = all.clone().enumerate();
        numbered.filter(move |&(at, id)| !all.clone().take(at).any(|it| it == id)).map(|(_, id)| id)
    }

    /// The product of the scales of its modifiers.
    pub fn modifier_scales(self) -> Scales {
        let rows = self.modifiers().filter_map(|id| self.tables.modifiers().get(id));
        rows.fold(Scales::ONE, |product, row| product * row.into())
    }

    /// The product of those and the difficulty's, for [`Archetype::scaled`] and
    /// [`Gun::scaled`](crate::Gun::scaled).
    pub fn scales(self) -> Scales {
        let row = self.difficulty.and_then(|id| self.tables.difficulties().get(id));
        row.map_or(Scales::ONE, Scales::from) * self.modifier_scales()
    }

    /// What one of the team's own fields is multiplied by: for `health`, each `health_scale`.
    pub fn scale_of(self, field: &str) -> f64 {
        let difficulty = self.difficulty.into_iter().map(|id| id.index());
        self.product(TableKind::Difficulties, field, difficulty)
            * self.product(TableKind::Modifiers, field, self.modifiers().map(|id| id.index()))
    }

    /// One of the team's own fields, by its name in any [spelling](crate::name). A number is scaled,
    /// and a whole number is then rounded to the nearest.
    pub fn custom_by_name(self, field: &str) -> Option<Value<'a>> {
        self.custom_at(self.tables.archetypes().custom_position(field)?)
    }

    /// As [`Self::custom_by_name`], by a key; `None` unless the field holds a number.
    pub fn number<T: Custom>(self, key: Key<Archetype, T>) -> Option<f64> {
        number(self.custom_at(key.0)?)
    }

    fn custom_at(self, position: usize) -> Option<Value<'a>> {
        let column = self.tables.archetypes().custom.get(position)?;
        Some(match (column.value(self.stand_in.index())?, self.scale_of(column.field().name)) {
            (value, 1.0) => value,
            (Value::Number(number), scale) => Value::Number(tidy(number * scale)),
            (Value::Integer(count), scale) => {
                Value::Integer(libm::round(tidy(count as f64 * scale)) as i64)
            }
            (value, _) => value,
        })
    }

    /// Of the scale for a field, over some rows of a table.
    fn product(self, table: TableKind, field: &str, rows: impl Iterator<Item = usize>) -> f64 {
        let view = self.tables.view(table);
        let columns = view.fields().enumerate().filter(|(_, it)| is_scale_of(it.name, field));
        let Some((column, _)) = columns.last() else { return 1.0 };
        rows.filter_map(|row| number(view.value(row, column)?)).product()
    }
}

fn is_scale_of(column: &str, field: &str) -> bool {
    let parts = column.split_at_checked(column.len().saturating_sub("scale".len()));
    parts.is_some_and(|(start, end)| {
        end.eq_ignore_ascii_case("scale") && name::matches(start, field)
    })
}

fn number(value: Value<'_>) -> Option<f64> {
    match value {
        Value::Number(number) => Some(number),
        Value::Integer(count) => Some(count as f64),
        _ => None,
    }
}

/// Rounds to the 15 digits of a spreadsheet, so that 100 × 1.1 is 110.
fn tidy(number: f64) -> f64 {
    let scale = libm::pow(10.0, 14.0 - libm::floor(libm::log10(number.abs())));
    if (1.0..=1e22).contains(&scale) { libm::rint(number * scale) / scale } else { number }
}
