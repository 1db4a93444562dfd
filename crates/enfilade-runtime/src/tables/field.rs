//! How a field is described: the one source of the loader's checks, the cell reader, the
//! schemas, the docs and the exports.

use super::{Kind, Scalar};

/// A field's default.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preset<'a> {
    /// No reference, no number, or an empty list.
    Nothing,
    /// A number, whole or not.
    Number(f64),
    /// Yes or no.
    Flag(bool),
    /// Any other value, as plain text. The scalars of a list or a map are each on a line.
    Name(&'a str),
}

/// When a number that is required, or has a default, may be absent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Absent {
    /// Never.
    Never,
    /// When the archetype has no gun.
    WithoutGun,
    /// When the cell says `hitscan`.
    ForHitscan,
    /// When the cell says `none`, though a blank one means a number.
    ForNone,
}

/// A column of a table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field<'a> {
    /// Its name in JSON and in the baked file.
    pub name: &'a str,
    /// What it holds.
    pub kind: Kind,
    /// The unit of its numbers, or nothing; in a curve, of its distances.
    pub unit: &'a str,
    /// The least number allowed; in a list, the least weight, count or factor.
    pub min: f64,
    /// Whether `min` itself is refused.
    pub above_min: bool,
    /// The greatest number allowed.
    pub max: f64,
    /// The least and the greatest number that are usual. Any other is allowed, but is more often
    /// a slip of unit, so the bake warns of it.
    pub usual: Option<(f64, f64)>,
    /// What a blank cell means. `None` for a required field.
    pub default: Option<Preset<'a>>,
    /// When a required number may be absent.
    pub absent: Absent,
    /// The texts allowed, one to a line. Empty allows any.
    pub choices: &'a str,
    /// Where the files that its texts name are, such as `art/*.png`. Empty if they name none.
    pub files: &'a str,
    /// Whether a map's keys, and its values, are any text, which `choices` and `files` leave alone.
    pub free_text: [bool; 2],
    /// The fewest and the most items of a list or a map.
    pub length: (u32, u32),
    /// Whether its list may go on in the next columns or rows, and repeat an item.
    pub may_continue: bool,
    /// What it means, for a designer.
    pub help: &'a str,
    /// Whether the team declared it, rather than Enfilade.
    pub custom: bool,
}

impl<'a> Field<'a> {
    /// A required field with no name yet, which takes all that its kind can store.
    pub const fn of(kind: Kind) -> Self {
        let (min, max) = match kind.item() {
            Scalar::Integer => (i64::MIN as f64, i64::MAX as f64),
            _ => (f64::MIN, f64::MAX),
        };
        Self {
            name: "",
            kind,
            unit: "",
            min,
            above_min: false,
            max,
            usual: None,
            default: None,
            absent: Absent::Never,
            choices: "",
            files: "",
            free_text: [false; 2],
            length: (0, u32::MAX),
            may_continue: false,
            help: "",
            custom: false,
        }
    }

    /// A required text that must be one of these lines.
    pub const fn choice(choices: &'a str) -> Self {
        Self { choices, ..Self::of(Kind::TEXT) }
    }

    /// A required number in a unit, from `min` to `max` inclusive.
    pub const fn number(unit: &'a str, min: f64, max: f64) -> Self {
        Self { unit, ..Self::of(Kind::NUMBER).within(min, max) }
    }

    /// A required number in a unit, above 0 and up to `max`.
    pub const fn positive(unit: &'a str, max: f64) -> Self {
        Self { above_min: true, ..Self::number(unit, 0.0, max) }
    }

    /// This field, limited to a range.
    pub const fn within(self, min: f64, max: f64) -> Self {
        Self { min, max, ..self }
    }

    /// This field, with a usual range.
    pub const fn usually(self, least: f64, most: f64) -> Self {
        Self { usual: Some((least, most)), ..self }
    }

    /// This field, with a default.
    pub const fn or(self, default: Preset<'a>) -> Self {
        Self { default: Some(default), ..self }
    }

    /// This field, with a name and help.
    pub const fn named(self, name: &'a str, help: &'a str) -> Self {
        Self { name, help: help.trim_ascii(), ..self }
    }

    /// This field, whose default a cell may take away with `none`.
    pub const fn or_none(self) -> Self {
        self.absent(Absent::ForNone)
    }

    /// Whether it can be without a value.
    pub fn may_be_none(&self) -> bool {
        self.default == Some(Preset::Nothing) || self.absent == Absent::ForNone
    }

    pub(super) const fn absent(self, absent: Absent) -> Self {
        Self { absent, ..self }
    }

    /// A list's item or a map's value, as a required field of its own.
    pub fn item(&self) -> Self {
        let item = Self { kind: Kind::Scalar(self.kind.item()), default: None, ..*self };
        if self.free_text[1] { Self { choices: "", files: "", ..item } } else { item }
    }

    /// A map's key, as a required field of its own. The map's unit and range do not apply to it.
    pub fn key(&self) -> Option<Self> {
        let Kind::Map(key, _) = self.kind else { return None };
        let Self { name, custom, choices, files, .. } = *self;
        let key = Self { name, custom, ..Self::of(Kind::Scalar(key)) };
        Some(if self.free_text[0] { key } else { Self { choices, files, ..key } })
    }

    /// Whether it is a built-in curve, whose unit is that of its keys.
    pub fn is_curve(&self) -> bool {
        !self.custom && self.kind == Kind::CURVE
    }

    /// Whether a stored number is in range. NaN never is.
    pub fn allows(&self, number: f32) -> bool {
        let (min, max) = self.bounds();
        (min..=max).contains(&number)
    }

    pub(super) fn bounds(&self) -> (f32, f32) {
        let min = self.min as f32;
        (if self.above_min { min.next_up() } else { min }, self.max as f32)
    }
}
