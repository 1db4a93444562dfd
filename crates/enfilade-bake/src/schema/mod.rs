//! The tables of a workbook and their fields.

mod custom;
mod encounters;
mod json;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Preset, TableKind};

pub(crate) use custom::{Declaration, Literal};
pub(crate) use encounters::DISTANCE;
pub(crate) use json::{CUSTOM, schema_value};
pub use json::{dump_schema, json_schema};

use crate::diagnostic::suggest::is_misspelling;

/// The archetypes' fields that are the two ends of a range from which a number is drawn.
pub(crate) const RANGES: [[&str; 2]; 2] = [
    ["min_bullets_per_fire_task", "max_bullets_per_fire_task"],
    ["min_time_between_bursts", "max_time_between_bursts"],
];

/// Advice for whoever typed a range into one cell, if the field is one end of a range.
pub(crate) fn range_help(field: &Field<'_>) -> Option<String> {
    let ends = RANGES.iter().find(|ends| !field.custom && ends.contains(&field.name))?;
    let [least, most] = ends.map(header_of);
    Some(format!(
        "a range takes two columns: type the least under {least}, and the most under {most}"
    ))
}

/// What stands for `none` in an optional number, since Unreal's always have a value.
pub(crate) const UNREAL_NONE: f64 = -1.0;

/// A table of the workbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Table {
    /// Kinds of enemy.
    Archetypes,
    /// Guns.
    Weapons,
    /// Ticket pools.
    Tickets,
    /// Grenades, melee, and anything else that is not gunfire.
    Attacks,
    /// Scales over all the enemies.
    Difficulties,
    /// Balance tests. They are not baked.
    Encounters,
    /// Declares the team's own fields. It is not baked itself.
    Fields,
}

impl Table {
    /// Every table, the baked ones first.
    pub const ALL: &'static [Self] = &[
        Self::Archetypes,
        Self::Weapons,
        Self::Tickets,
        Self::Attacks,
        Self::Difficulties,
        Self::Encounters,
        Self::Fields,
    ];

    /// Its title, then other words for the table or one of its rows. The second is the singular.
    const fn words(self) -> &'static [&'static str] {
        match self {
            Self::Archetypes => &["Archetypes", "archetype", "enemies", "enemy"],
            Self::Weapons => &["Weapons", "weapon"],
            Self::Tickets => &["Tickets", "pool", "ticket", "pools", "ticket pools", "ticket pool"],
            Self::Attacks => &["Attacks", "attack"],
            Self::Difficulties => &["Difficulties", "difficulty"],
            Self::Encounters => &["Encounters", "encounter"],
            Self::Fields => &["Fields", "field", "custom fields"],
        }
    }

    /// The table that a sheet of this name belongs to: `Weapons`, `weapon`, `Enemies`.
    pub fn named(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|table| table.is_called(text))
    }

    /// Whether a text is a slip of the fingers away from one of its names: `Tikets`.
    pub(crate) fn is_misspelled_as(self, text: &str) -> bool {
        // One letter makes another word of a short one: `Tools`, `Yields`, `Attach`.
        let mut long = self.words().iter().filter(|word| word.len() >= 7);
        long.any(|word| is_misspelling(&name::key(text), &name::key(word)))
    }

    /// Whether a text holds one of its names, or nearly is one: `Tickets (2)`, `Feilds`.
    pub(crate) fn is_hinted_by(self, text: &str) -> bool {
        let text = name::key(text);
        let mut words = self.words().iter().map(|word| name::key(word));
        words.any(|word| text.contains(&word) || is_misspelling(&text, &word))
    }

    pub(crate) fn is_called(self, text: &str) -> bool {
        self.words().iter().any(|word| name::matches(word, text))
    }

    /// Its name as a sheet's title: `Archetypes`.
    pub const fn title(self) -> &'static str {
        self.words()[0]
    }

    /// What one row is: `archetype`.
    pub const fn singular(self) -> &'static str {
        self.words()[1]
    }

    /// What it is for.
    pub const fn help(self) -> &'static str {
        match self {
            Self::Archetypes => {
                "A kind of enemy: how it aims, how long it fires, what else it does."
            }
            Self::Weapons => "A gun, shared by the archetypes that name it.",
            Self::Encounters => {
                "A fight to simulate. With a bound, it is a balance test. It is not baked."
            }
            Self::Fields => {
                "A column of the team's own, which is then read, checked and baked like a built-in one."
            }
            Self::Tickets => "A pool of tickets, which limits how many enemies attack at once.",
            Self::Attacks => "A grenade, a blow, or anything else that is not gunfire.",
            Self::Difficulties => {
                "Scales over all the enemies. Scaled values keep to their ranges."
            }
        }
    }

    /// The runtime's table, if it is baked.
    pub fn baked(self) -> Option<TableKind> {
        TableKind::ALL.get(self as usize).copied()
    }

    /// Its built-in fields, without `name` and `inherits`.
    pub fn fields(self) -> &'static [Field<'static>] {
        match self.baked() {
            Some(kind) => kind.fields(),
            None if self == Self::Encounters => encounters::FIELDS,
            None => custom::FIELDS,
        }
    }

    /// The `inherits` column, if its rows can inherit.
    pub fn inherits(self) -> Option<Field<'static>> {
        let help = "Blank cells take their values from this row. A row whose name starts with _ is \
                    a template: it can be inherited from, may be incomplete, and is not baked.";
        let kind = self.baked().map_or(Kind::Text, Kind::Reference);
        let field = Field::of(kind).or(Preset::Nothing).named("inherits", help);
        match self {
            Self::Archetypes | Self::Weapons | Self::Attacks => Some(field),
            Self::Difficulties | Self::Encounters => Some(field.added()),
            Self::Tickets | Self::Fields => None,
        }
    }
}

impl From<TableKind> for Table {
    fn from(kind: TableKind) -> Self {
        Self::ALL[kind as usize]
    }
}

/// The fields of every table in one project.
pub(crate) struct Schema<'a> {
    fields: Vec<Vec<Field<'a>>>,
    declarations: &'a [Declaration],
}

impl<'a> Schema<'a> {
    pub(crate) fn built_in() -> Self {
        Self::with(&[])
    }

    /// In each table, the team's own fields follow the built-in ones.
    pub(crate) fn with(declarations: &'a [Declaration]) -> Self {
        let fields = |table: &Table| {
            let own = declarations.iter().filter(|it| it.table == *table).map(Declaration::field);
            table.fields().iter().copied().chain(own).collect()
        };
        Self { fields: Table::ALL.iter().map(fields).collect(), declarations }
    }

    pub(crate) fn fields(&self, table: Table) -> &[Field<'a>] {
        &self.fields[table as usize]
    }

    /// What declared the field at a position of a table, if it is the team's own.
    pub(crate) fn declaration(&self, table: Table, field: usize) -> Option<&'a Declaration> {
        let mut own = self.declarations.iter().filter(|it| it.table == table);
        own.nth(field.checked_sub(table.fields().len())?)
    }
}

/// Whether the field at a position is a built-in one whose name the team has taken for its own.
pub(crate) fn is_overridden(fields: &[Field<'_>], at: usize) -> bool {
    let mut own = fields.iter().rev().take_while(|field| field.custom);
    !fields[at].custom && own.any(|own| name::matches(own.name, fields[at].name))
}

/// The fields that a header can mean, with their positions.
pub(crate) fn in_force<'f, 'a>(
    fields: &'f [Field<'a>],
) -> impl Iterator<Item = (usize, &'f Field<'a>)> {
    fields.iter().enumerate().filter(|&(at, _)| !is_overridden(fields, at))
}

/// A text that must be one of these lines.
const fn choice(choices: &'static str) -> Field<'static> {
    let mut field = Field::of(Kind::Text);
    field.choices = choices;
    field
}

/// A field's name as a header: `MaxFireDistance`.
pub fn header_of(field: &str) -> String {
    let words = field.split(['_', ' ', '-']).flat_map(|word| {
        let mut letters = word.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    words.collect()
}
