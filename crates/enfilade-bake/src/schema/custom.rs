//! The Fields table, and the team's own fields that its rows declare.

use enfilade_runtime::tables::Preset::{Flag, Name, Nothing};
use enfilade_runtime::tables::{Field, Kind, Preset};

use super::{Table, field_type};

const TEXT: Field = Field::of(Kind::TEXT).or(Nothing);

pub(super) const FIELDS: &[Field<'static>] = &[
    Field::of(Kind::TEXT).or(Name("Archetypes")).named("table", "The table that gets a column of this name: Archetypes, Weapons, Attacks or Difficulties. Any other name makes a table of your own, read from the sheet of that name."),
    Field::choice(field_type::NAMES).named("type", "What its cells hold."),
    TEXT.named("unit", "The unit that the game gets, and that a plain number is in. Cells may use another of the same kind."),
    TEXT.named("min", "The least number allowed."),
    TEXT.named("max", "The greatest number allowed."),
    TEXT.named("default", "What a blank cell means. With none, the field is required."),
    TEXT.named("choices", "For a choice, what it may be: `raiders, army`."),
    TEXT.named("help", "What it means. It goes into the schema and the exports."),
    TEXT.named("refers_to", "For a reference or references, the table whose rows it names."),
    Field::of(Kind::FLAG).or(Flag(false)).named("optional", "Yes lets its cells stay blank, which the game then reads as null."),
];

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
    pub help: String,
}

#[derive(Clone, Debug)]
pub enum Literal {
    Number(f64),
    Flag(bool),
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
        field.default = self.default.as_ref().map(|default| match default {
            Literal::Number(number) => Preset::Number(*number),
            Literal::Flag(flag) => Preset::Flag(*flag),
            Literal::Text(text) => Preset::Name(text),
            Literal::Nothing | Literal::Broken => Preset::Nothing,
        });
        field
    }
}
