//! The types that the Fields table can give a field.

use enfilade_runtime::tables::{Kind, Scalar, TableId};

/// What a Type cell may say, one to a line.
pub(super) const NAMES: &str = "number\ninteger\nyes/no\ntext\nchoice\nreference\nreferences";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum FieldType {
    Number,
    Integer,
    Flag,
    #[default]
    Text,
    Choice,
    Reference,
    References,
}

impl FieldType {
    const ALL: [Self; 7] = [
        Self::Number,
        Self::Integer,
        Self::Flag,
        Self::Text,
        Self::Choice,
        Self::Reference,
        Self::References,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Number => "number",
            Self::Integer => "integer",
            Self::Flag => "yes/no",
            Self::Text => "text",
            Self::Choice => "choice",
            Self::Reference => "reference",
            Self::References => "references",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|it| it.name() == name)
    }

    /// The type of a field of the team's own in a baked file, which has forgotten its choices.
    pub fn of(kind: Kind) -> Self {
        match kind.item() {
            Scalar::Number => Self::Number,
            Scalar::Integer => Self::Integer,
            Scalar::Flag => Self::Flag,
            Scalar::Text => Self::Text,
            Scalar::Reference(_) if kind.is_scalar() => Self::Reference,
            Scalar::Reference(_) => Self::References,
        }
    }

    /// How it is stored; `None` if it needs a table to refer to, and has none.
    pub fn kind(self, refers_to: Option<TableId>) -> Option<Kind> {
        Some(match self {
            Self::Number => Kind::NUMBER,
            Self::Integer => Kind::INTEGER,
            Self::Flag => Kind::FLAG,
            Self::Text | Self::Choice => Kind::TEXT,
            Self::Reference => Kind::Scalar(Scalar::Reference(refers_to?)),
            Self::References => Kind::List(Scalar::Reference(refers_to?)),
        })
    }
}

#[test]
fn a_cell_can_name_every_type_and_no_other() {
    assert_eq!(Vec::from_iter(NAMES.lines()), FieldType::ALL.map(FieldType::name));
}
