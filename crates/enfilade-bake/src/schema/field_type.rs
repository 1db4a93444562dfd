//! The types that the Fields table can give a field, by their names.

use std::fmt;

use enfilade_runtime::name;
use enfilade_runtime::tables::{Field, Kind, Scalar, TableId};

/// What the dropdown of a Type cell offers, one to a line. Other lists and maps can be typed.
pub(super) const USUAL: &str = "number\ninteger\nyes/no\ntext\nchoice\ndate\nfile\nreference\n\
    references\nlist of number\nlist of integer\nlist of text\nmap of reference to integer";

/// The type of one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ItemType {
    Number,
    Integer,
    Flag,
    Text,
    Choice,
    Date,
    File,
    Reference,
}

impl ItemType {
    const NAMES: [(Self, &str); 8] = [
        (Self::Number, "number"),
        (Self::Integer, "integer"),
        (Self::Flag, "yes/no"),
        (Self::Text, "text"),
        (Self::Choice, "choice"),
        (Self::Date, "date"),
        (Self::File, "file"),
        (Self::Reference, "reference"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// By a name's key, in the singular or the plural.
    fn keyed(key: &str) -> Option<Self> {
        let singular = key.strip_suffix('s').unwrap_or(key);
        Self::NAMES.into_iter().find(|&(_, name)| name == singular).map(|(item, _)| item)
    }

    /// A baked file has forgotten which of its texts are choices or files.
    fn of(scalar: Scalar) -> Self {
        match scalar {
            Scalar::Number => Self::Number,
            Scalar::Integer => Self::Integer,
            Scalar::Flag => Self::Flag,
            Scalar::Text => Self::Text,
            Scalar::Date => Self::Date,
            Scalar::Reference(_) => Self::Reference,
        }
    }

    fn scalar(self, refers_to: Option<TableId>) -> Option<Scalar> {
        Some(match self {
            Self::Number => Scalar::Number,
            Self::Integer => Scalar::Integer,
            Self::Flag => Scalar::Flag,
            Self::Text | Self::Choice | Self::File => Scalar::Text,
            Self::Date => Scalar::Date,
            Self::Reference => Scalar::Reference(refers_to?),
        })
    }
}

/// It displays as a Type cell spells it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FieldType {
    One(ItemType),
    /// Rows of a table, each once, in one cell.
    References,
    List(ItemType),
    Map(ItemType, ItemType),
}

impl Default for FieldType {
    fn default() -> Self {
        Self::One(ItemType::Text)
    }
}

impl FieldType {
    /// The type that a cell names, in any spelling.
    pub fn named(text: &str) -> Option<Self> {
        let key = name::key(text);
        if let Some(item) = key.strip_prefix("listof") {
            ItemType::keyed(item).map(Self::List)
        } else if let Some((key, value)) =
            key.strip_prefix("mapof").and_then(|it| it.rsplit_once("to"))
        {
            Some(Self::Map(ItemType::keyed(key)?, ItemType::keyed(value)?))
        } else if key == "references" {
            Some(Self::References)
        } else {
            // `numbers` alone may mean a list.
            ItemType::keyed(&key).filter(|_| !key.ends_with('s')).map(Self::One)
        }
    }

    /// The plainest type that bakes as a field does.
    pub fn of(field: &Field<'_>) -> Self {
        match field.kind {
            Kind::Scalar(scalar) => Self::One(ItemType::of(scalar)),
            Kind::List(Scalar::Reference(_)) if !field.may_continue => Self::References,
            Kind::List(item) => Self::List(ItemType::of(item)),
            Kind::Map(key, value) => Self::Map(ItemType::of(key), ItemType::of(value)),
        }
    }

    /// Whether it, its items, its keys or its values are of a type.
    pub fn has(self, wanted: ItemType) -> bool {
        match self {
            Self::One(item) | Self::List(item) => item == wanted,
            Self::References => wanted == ItemType::Reference,
            Self::Map(key, value) => key == wanted || value == wanted,
        }
    }

    /// How it is stored; `None` if it needs a table to refer to, and has none.
    pub fn kind(self, refers_to: Option<TableId>) -> Option<Kind> {
        Some(match self {
            Self::One(item) => Kind::Scalar(item.scalar(refers_to)?),
            Self::References => Kind::List(Scalar::Reference(refers_to?)),
            Self::List(item) => Kind::List(item.scalar(refers_to)?),
            Self::Map(key, value) => Kind::Map(key.scalar(refers_to)?, value.scalar(refers_to)?),
        })
    }
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::One(item) => f.write_str(item.name()),
            Self::References => f.write_str("references"),
            Self::List(item) => write!(f, "list of {}", item.name()),
            Self::Map(key, value) => write!(f, "map of {} to {}", key.name(), value.name()),
        }
    }
}

#[test]
fn every_type_is_found_by_its_name() {
    for (key, name) in ItemType::NAMES {
        assert!(USUAL.lines().any(|usual| usual == name));
        for (value, _) in ItemType::NAMES {
            for own in [FieldType::One(key), FieldType::List(key), FieldType::Map(key, value)] {
                assert_eq!(FieldType::named(&own.to_string().to_uppercase()), Some(own));
            }
        }
    }
}
