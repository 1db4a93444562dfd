//! The kinds of value that a setting takes. Each remembers its place, for a diagnostic's line.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer, StrDeserializer};
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use toml::Spanned;

/// A setting, and the offset in the file where it stands.
#[derive(Clone, Debug, JsonSchema)]
#[schemars(transparent, description = "")]
pub struct Setting<T> {
    pub value: T,
    #[schemars(skip)]
    pub offset: usize,
}

impl<T: Into<String>> Setting<T> {
    pub(super) fn into_text(self) -> Setting<String> {
        Setting { value: self.value.into(), offset: self.offset }
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Setting<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let spanned = Spanned::deserialize(from)?;
        Ok(Self { offset: spanned.span().start, value: spanned.into_inner() })
    }
}

// Trimmed, and not empty.
#[derive(JsonSchema)]
pub(super) struct Text(pub String);

pub(super) const EMPTY: &str = "this text is empty";

impl<'de> Deserialize<'de> for Text {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_str(TextVisitor)
    }
}

/// toml gives an error the place of its own item in a list only if a visitor raises it.
struct TextVisitor;

impl Visitor<'_> for TextVisitor {
    type Value = Text;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Text, E> {
        match text.trim() {
            "" => Err(E::custom(EMPTY)),
            text => Ok(Text(text.into())),
        }
    }
}

impl From<Text> for String {
    fn from(text: Text) -> Self {
        text.0
    }
}

/// A lone value stands for a list of one.
pub(super) struct List<T>(pub Vec<Setting<T>>);

impl List<Text> {
    pub(super) fn texts(self) -> impl Iterator<Item = Setting<String>> {
        self.0.into_iter().map(Setting::into_text)
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for List<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let Setting { value, offset } = Setting::deserialize(from)?;
        Ok(Self(match value {
            OneOrMany::One(value) => vec![Setting { value, offset }],
            OneOrMany::Many(items) => items,
        }))
    }
}

impl<T: JsonSchema> JsonSchema for List<T> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("List_of_{}", T::schema_name()).into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        json_schema!({"anyOf": [generator.subschema_for::<Vec<T>>(), generator.subschema_for::<T>()]})
    }
}

/// Narrows the schema of a list of texts to some choices.
pub(super) fn choices(list: &mut Schema, choices: &[&str]) {
    let item = json_schema!({"enum": choices});
    list.insert("anyOf".into(), serde_json::json!([{"type": "array", "items": item}, item]));
}

/// Not an untagged enum, which would lose the place of each item.
enum OneOrMany<T> {
    One(T),
    Many(Vec<Setting<T>>),
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for OneOrMany<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(OneOrManyVisitor(PhantomData))
    }
}

struct OneOrManyVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for OneOrManyVisitor<T> {
    type Value = OneOrMany<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string or a list")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self::Value, E> {
        T::deserialize(StrDeserializer::new(text)).map(OneOrMany::One)
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        T::deserialize(MapAccessDeserializer::new(table)).map(OneOrMany::One)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self::Value, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items)).map(OneOrMany::Many)
    }
}
