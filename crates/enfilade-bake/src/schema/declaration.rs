//! A field of the team's own, as a row of Fields declares it.

use enfilade_runtime::tables::{Field, Kind, Preset};

use super::{FieldType, ItemType, Table, scales};

/// One of the team's own fields.
#[derive(Clone, Debug)]
pub struct Declaration {
    pub table: Table,
    /// Its row of the Fields table.
    pub row: u32,
    pub name: String,
    pub kind: Kind,
    pub unit: String,
    pub range: (f64, f64),
    /// The cells of its Min and its Max: `enemies.xlsx › Fields!E2`.
    pub range_cells: [Option<String>; 2],
    pub default: Option<Literal>,
    pub choices: String,
    pub files: String,
    pub field_type: FieldType,
    pub length: (u32, u32),
    pub help: String,
    /// It is the scale of the field that its row declares, and is baked only if it is used.
    pub is_implied: bool,
}

#[derive(Clone, Debug)]
pub enum Literal {
    Number(f64),
    Flag(bool),
    /// Any other value, as [`Preset::Name`] spells it.
    Text(String),
    /// The field is optional.
    Nothing,
    /// The declaration has a mistake, so the field's cells are not held to it.
    Broken,
}

impl Declaration {
    pub fn field(&self) -> Field<'_> {
        let mut field =
            Field::of(self.kind).within(self.range.0, self.range.1).named(&self.name, &self.help);
        (field.unit, field.choices, field.custom) = (&self.unit, &self.choices, true);
        (field.files, field.length) = (&self.files, self.length);
        field.usual = scales::MODEL.usual.filter(|_| self.is_implied);
        field.may_continue = matches!(self.field_type, FieldType::List(_));
        field.free_text = match self.field_type {
            FieldType::Map(key, value) => [key, value].map(|item| item == ItemType::Text),
            _ => [false; 2],
        };
        field.default = self.default.as_ref().map(|default| match default {
            Literal::Number(number) => Preset::Number(*number),
            Literal::Flag(flag) => Preset::Flag(*flag),
            Literal::Text(text) => Preset::Name(text),
            Literal::Nothing | Literal::Broken => Preset::Nothing,
        });
        field
    }
}
