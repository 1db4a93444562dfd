//! What the text of one header cell means.

use enfilade_runtime::name;
use enfilade_runtime::tables::Field;
use enfilade_sheet::{Cell, composed, is_off};

use super::word_list::is_one_of;
use crate::diagnostic::suggest::is_misspelling;
use crate::quantity::{Unit, Units, is_fire_rate};
use crate::schema::{Schema, Table, UNREAL_KEY, in_force};

/// What a column is read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Meaning {
    Inherits,
    /// The field at this position of its table.
    Field(usize),
}

/// What follows a field's name in a header.
#[derive(Clone, Debug, PartialEq)]
pub enum Remark {
    None,
    Unit(Unit),
    /// In brackets, and not a known unit: `Accuracy (old)`.
    Other(String),
}

/// The headers that one table accepts, and what each means.
pub struct Headings<'a> {
    pub(super) table: &'a Table,
    /// The fields of the table. Where each row is an enemy and its gun, those of Weapons follow.
    pub(super) fields: Vec<Field<'a>>,
    /// The positions of those that are implied scales.
    pub(super) implied: Vec<usize>,
    meanings: Vec<(String, Meaning)>,
    pub(super) units: &'a Units,
}

impl<'a> Headings<'a> {
    pub fn new(table: &'a Table, schema: &'a Schema<'a>, units: &'a Units) -> Self {
        let fields = schema.fields(table);
        let implied = (0..fields.len()).filter(|&at| schema.is_implied(table, at)).collect();
        Self { implied, ..Self::of_fields(table, fields.to_vec(), units) }
    }

    pub(super) fn of_fields(table: &'a Table, all: Vec<Field<'a>>, units: &'a Units) -> Self {
        let fields = in_force(&all).map(|(at, &field)| (field, Meaning::Field(at)));
        let fields =
            Vec::from_iter(fields.chain(table.inherits().map(|field| (field, Meaning::Inherits))));
        let mut meanings =
            Vec::from_iter(fields.iter().map(|(field, meaning)| (name::key(field.name), *meaning)));
        // The team's own fields come last in the schema, and win over built-in ones.
        meanings.reverse();
        Self { table, fields: all, implied: Vec::new(), meanings, units }
    }

    /// `MaxFireDistance`, `Max fire distance (cm)`, `aim_tracking_lag_ms`.
    pub fn field(&self, header: &Header) -> Option<(Meaning, Remark)> {
        let exactly = |key: &str| {
            self.meanings.iter().find(|(own, _)| own == key).map(|&(_, meaning)| meaning)
        };
        if let Some(meaning) = exactly(&header.whole) {
            return Some((meaning, Remark::None));
        }
        if let Some((stem, _)) = &header.bracketed {
            return Some((exactly(stem)?, self.remark(header)));
        }
        self.meanings.iter().find_map(|(key, meaning)| {
            let suffix = header.whole.strip_prefix(key)?;
            // `ReloadTime/s` is in seconds, but `FireRate/s` is in shots a second.
            let is_rate = matches!(*meaning, Meaning::Field(at) if is_fire_rate(&self.fields[at]));
            let suffix = suffix.trim_start_matches(|c| c == ',' || c == '/' && !is_rate);
            // `Weapons` is a misspelling, and `DamageMin` another field: neither has a unit.
            let spaced = header.text.trim_end_matches('s').ends_with([' ', '_', '-', ',']);
            let is_word = suffix == "s" && !spaced || matches!(suffix, "min" | "x" | "h" | "in");
            let unit = self.unit(suffix).filter(|unit| !is_word && unit.is_telling())?;
            Some((*meaning, Remark::Unit(unit)))
        })
    }

    pub fn remark(&self, header: &Header) -> Remark {
        let Some((_, remark)) = &header.bracketed else { return Remark::None };
        self.unit(remark).map_or_else(|| Remark::Other(remark.clone()), Remark::Unit)
    }

    fn unit(&self, text: &str) -> Option<Unit> {
        self.units.parse(text).or_else(|| self.units.parse(text.strip_prefix("in")?))
    }

    /// The field, among those still `free`, that a header is a misspelling of.
    pub fn misspelled(
        &self,
        header: &Header,
        free: impl Fn(Meaning) -> bool,
    ) -> Option<(Meaning, Remark)> {
        let suffixed = header.text.rsplit_once(['_', ' ']).filter(|(_, suffix)| suffix.len() <= 2);
        let suffixed = suffixed.and_then(|(stem, suffix)| Some((stem, self.units.parse(suffix)?)));
        let (stem, remark) = match (&header.bracketed, suffixed) {
            (Some((stem, _)), _) => (stem.clone(), self.remark(header)),
            (None, Some((stem, unit))) => (name::key(stem), Remark::Unit(unit)),
            (None, None) => (header.whole.clone(), Remark::None),
        };
        let near = self
            .meanings
            .iter()
            .filter(|(key, meaning)| free(*meaning) && is_misspelling(&stem, key));
        let (_, meaning) = near.min_by_key(|(key, _)| strsim::osa_distance(&stem, key))?;
        Some((*meaning, remark))
    }

    /// How good a header is as the column of names: lower is better.
    pub(super) fn key_rank(&self, header: &Header) -> Option<usize> {
        let stem = header.stem();
        let rank = ["name", "id", "rowname"].iter().position(|&word| word == stem);
        let rank = rank.or((header.text == UNREAL_KEY).then_some(3));
        let rank = rank.or_else(|| self.table.heads_its_names(stem).then_some(4));
        rank.filter(|_| self.field(header).is_none())
    }
}

/// A header's text, taken apart once for all the tables that it is tried against.
pub struct Header {
    text: String,
    /// All of the text, as a [`name::key`].
    whole: String,
    /// If it ends in brackets: the key of what is before them, and the text inside.
    bracketed: Option<(String, String)>,
}

impl Header {
    pub fn new(text: &str) -> Self {
        // A star or a colon after a header is decoration.
        let text = composed(text.trim_end_matches(['*', ':', ' ']));
        let inside =
            text.strip_suffix([')', ']', '）']).and_then(|open| open.rsplit_once(['(', '[', '（']));
        let bracketed = inside.map(|(stem, remark)| (name::key(stem), remark.trim().into()));
        Self { whole: name::key(&text), bracketed, text }
    }

    /// The key of what is outside its brackets.
    pub fn stem(&self) -> &str {
        self.bracketed.as_ref().map_or(&self.whole, |(stem, _)| stem)
    }

    /// Whether it is switched off, or heads notes. `# of shots` is a count, and stays on.
    pub fn is_off(&self) -> bool {
        let is_count = self.text.to_lowercase().starts_with("# of ");
        is_off(&self.text) && !is_count || self.is_notes()
    }

    pub fn is_notes(&self) -> bool {
        matches!(&*self.whole, "notes" | "note" | "comment" | "comments" | "description")
    }
}

/// A header cell that nothing has claimed yet.
pub(super) struct UnclaimedHeader<'a> {
    pub cell: Cell<'a>,
    pub header: Header,
}

/// `cm`, of `cm`, `(cm)` or `float (cm)`.
pub fn unit_text(text: &str) -> &str {
    let bracketed = text.strip_suffix([')', ']']).and_then(|open| open.rsplit_once(['(', '[']));
    bracketed.map(|(_, inside)| inside.trim()).filter(|inside| !inside.is_empty()).unwrap_or(text)
}

/// Whether a text is what people put under a header to give its type, or to say that it has no
/// unit.
pub fn is_type_word(text: &str) -> bool {
    const WORDS: &str = "- – — # 0-1 0–1 0..1 n/a none int int32 integer uint u8 u16 u32 i32 long \
        short byte float f32 f64 double real decimal number num numeric bool boolean yes/no \
        string str text fstring fname name id key enum ref reference list array map optional required type unit units";
    let text = text.trim_end_matches(['[', ']', '?']);
    is_one_of(WORDS, text)
}

/// Whether a text is too long or too like a number to be a header. Most cells stop here.
pub(super) fn cannot_be_header(text: &str) -> bool {
    text.len() > 200 || text.starts_with(|c: char| c.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::BuiltIn;

    fn read(text: &str) -> Option<(&'static str, Remark)> {
        let units = Units::default();
        let schema = Schema::built_in();
        let headings = Headings::new(schema.built_in_table(BuiltIn::Archetypes), &schema, &units);
        headings.field(&Header::new(text)).map(|(meaning, remark)| match meaning {
            Meaning::Field(at) => (BuiltIn::Archetypes.fields()[at].name, remark),
            Meaning::Inherits => ("inherits", remark),
        })
    }

    #[test]
    fn a_unit_can_follow_a_header_in_many_ways() {
        let ms = Remark::Unit(Units::default().parse("ms").unwrap());
        for text in [
            "AimTrackingLag (ms)",
            "Aim tracking\nlag [ms]*",
            "aim_tracking_lag_ms",
            "AimTrackingLagMs",
            "Aim tracking lag in ms",
            "Aim tracking lag, ms",
            "AimTrackingLag (in milliseconds)",
        ] {
            assert_eq!(read(text), Some(("aim_tracking_lag", ms.clone())), "{text}");
        }
    }

    #[test]
    fn other_words_after_a_header_are_not_units() {
        assert_eq!(read("Accuracy (old)"), Some(("accuracy", Remark::Other("old".into()))));
        for text in ["Weapons", "AccuracyMin", "AccuracyMultiplier", "WeaponCount"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
