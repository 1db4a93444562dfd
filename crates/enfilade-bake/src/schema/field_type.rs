//! The types that the Fields table can give a field.

use enfilade_runtime::tables::Kind;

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
        match kind {
            Kind::Number => Self::Number,
            Kind::Integer => Self::Integer,
            Kind::Flag => Self::Flag,
            Kind::Reference(_) => Self::Reference,
            Kind::References(_) => Self::References,
            _ => Self::Text,
        }
    }

    /// How it is stored; `None` if that depends on the table that it refers to.
    pub fn kind(self) -> Option<Kind> {
        match self {
            Self::Number => Some(Kind::Number),
            Self::Integer => Some(Kind::Integer),
            Self::Flag => Some(Kind::Flag),
            Self::Text | Self::Choice => Some(Kind::Text),
            Self::Reference | Self::References => None,
        }
    }
}

#[test]
fn a_cell_can_name_every_type_and_no_other() {
    assert_eq!(Vec::from_iter(NAMES.lines()), FieldType::ALL.map(FieldType::name));
}
