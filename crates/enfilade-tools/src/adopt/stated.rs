//! What a row of types says of a column: `int`, `float[]`, `list,int`, `Map<string, int>`.

use enfilade_bake::schema::ItemType;

use super::naming::lists;

const ITEMS: [(ItemType, &str); 5] = [
    (ItemType::Integer, "int integer uint long ulong short ushort byte sbyte i u"),
    (ItemType::Number, "float double real decimal number num f vec vector"),
    (ItemType::Flag, "bool boolean"),
    (ItemType::Text, "string str text fstring fname ftext"),
    (ItemType::Date, "date datetime"),
];

/// How many values a cell holds.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Shape {
    #[default]
    One,
    List,
    Map,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct StatedType {
    pub shape: Shape,
    /// The type of the value, or of a map's values. A type of the team's own has none.
    pub item: Option<ItemType>,
}

impl StatedType {
    /// `None` for what names no type that we know, such as a description or `MoodType`.
    pub(super) fn of(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
        let first = *words.first()?;
        let is_prose = text.replace(", ", ",").replace(" of ", ",").contains(' ');
        let is_vector = first.starts_with("vec") && item_of(first).is_some();
        let item = words.iter().rev().find_map(|word| item_of(word));
        let shape = match first {
            _ if is_prose => return None,
            "map" | "dict" | "dictionary" | "tmap" => Shape::Map,
            "list" | "array" | "set" | "tarray" => Shape::List,
            _ if text.starts_with('{') && item.is_some() => Shape::Map,
            _ if is_vector || text.contains("[]") || text.contains('[') && item.is_some() => {
                Shape::List
            }
            // What follows, as in `int#ref=text`, is no type.
            _ => return Some(Self { shape: Shape::One, item: Some(item_of(first)?) }),
        };
        Some(Self { shape, item })
    }
}

fn item_of(word: &str) -> Option<ItemType> {
    let stem = word.trim_end_matches(char::is_numeric);
    // One letter is a type only with its width: `f32`.
    let is_listed = |words: &str| lists(words, stem) && word.len() > 2;
    ITEMS.iter().find(|(_, words)| is_listed(words)).map(|&(item, _)| item)
}
