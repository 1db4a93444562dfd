//! The columns of the Fields table.

use enfilade_runtime::tables::Preset::{Flag, Name, Nothing};
use enfilade_runtime::tables::{Field, Kind};

use super::field_type;

const TEXT: Field = Field::of(Kind::TEXT).or(Nothing);

pub(super) const FIELDS: &[Field<'static>] = &[
    Field::of(Kind::TEXT).or(Name("Archetypes")).named("table", "The table that gets a column of this name: Archetypes, Weapons, Attacks or Difficulties. Any other name makes a table of your own, read from the sheet of that name. A number on Archetypes also gets a scale in Difficulties and Modifiers: health_scale."),
    Field::choice(field_type::USUAL).named("type", "What its cells hold: one value, a `list of` any one type, or a `map of` one `to` another."),
    TEXT.named("unit", "The unit that the game gets, and that a plain number is in. Cells may use another of the same kind."),
    TEXT.named("min", "The least number allowed."),
    TEXT.named("max", "The greatest number allowed."),
    TEXT.named("default", "What a blank cell means. With none, the field is required."),
    TEXT.named("choices", "For a choice, what it may be: `raiders, army`."),
    TEXT.named("help", "What it means. It goes into the schema and the exports."),
    TEXT.named("refers_to", "For references, the table whose rows they name. For files, where they are: `art/*.png`."),
    Field::of(Kind::FLAG).or(Flag(false)).named("optional", "Yes lets its cells stay blank, which the game then reads as null."),
    TEXT.named("length", "For a list or a map, how many items it has: `3`, `1..4` or `2..`."),
];
