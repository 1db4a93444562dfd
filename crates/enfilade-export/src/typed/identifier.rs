//! From a designer's name to an identifier that every compiler takes.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use enfilade_bake::words::quote;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy)]
pub(super) enum Case {
    Snake,
    Pascal,
    Capitals,
}

impl Case {
    pub(super) fn of(self, name: &str) -> String {
        self.join(&words(name))
    }

    fn join(self, words: &[String]) -> String {
        let mut joined = String::new();
        for word in words {
            // Without it, `1-11` and `11-1` would be one.
            let parts_digits = joined.ends_with(is_digit) && word.starts_with(is_digit);
            if parts_digits || !(joined.is_empty() || matches!(self, Self::Pascal)) {
                joined.push('_');
            }
            let capitals = match self {
                Self::Snake => 0,
                Self::Pascal => word.ceil_char_boundary(1),
                Self::Capitals => word.len(),
            };
            joined += &word[..capitals].to_uppercase();
            joined += &word[capitals..].to_lowercase();
        }
        joined.nfc().collect()
    }
}

fn is_digit(letter: char) -> bool {
    letter.is_ascii_digit()
}

/// Letters of any script are kept, but for the rare ones beyond 16 bits, which C# refuses.
fn words(name: &str) -> Vec<String> {
    let letters = Vec::from_iter(name.nfkc());
    let (mut words, mut word) = (Vec::new(), String::new());
    for (at, &letter) in letters.iter().enumerate() {
        let previous = at.checked_sub(1).map_or(' ', |before| letters[before]);
        let next = letters.get(at + 1).copied().unwrap_or(' ');
        let is_kept = is_digit(letter) || letter.is_alphabetic() && letter.len_utf16() == 1;
        let is_hump = letter.is_uppercase()
            && (previous.is_lowercase() || previous.is_alphanumeric() && next.is_lowercase());
        if !is_kept || is_hump {
            words.push(std::mem::take(&mut word));
        }
        match letter {
            _ if is_kept => word.push(letter),
            '+' => words.push("plus".into()),
            '-' if is_digit(next) && !previous.is_alphanumeric() => words.push("minus".into()),
            _ => {}
        }
    }
    words.into_iter().chain([word]).filter(|word| !word.is_empty()).collect()
}

/// With Latin letters for the Cyrillic and Greek ones that look like them, since Godot refuses what only
/// looks like a keyword.
fn as_it_looks(identifier: &str) -> String {
    const OTHER: &str = "асеіјогрѕухԁһӏαιονρυАІРТΑΙΝΡΤ";
    const LATIN: &[u8] = b"aceijorpsyxdhlaiovpuAIPTAINPT";
    let latin =
        |letter| OTHER.chars().position(|it| it == letter).map_or(letter, |at| LATIN[at].into());
    identifier.chars().map(latin).collect()
}

/// The identifiers of one struct, enum or namespace.
pub(super) struct Scope<'a> {
    reserved: &'a HashSet<&'a str>,
    /// The name that each was made from.
    taken: HashMap<String, String>,
}

impl<'a> Scope<'a> {
    pub(super) fn new(reserved: &'a HashSet<&'a str>) -> Self {
        Self { reserved, taken: HashMap::new() }
    }

    /// The identifier of a name, or why it has none. `noun` goes before a digit and after a keyword.
    /// It depends on that name alone, so a new row never changes what older code means.
    pub(super) fn claim(&mut self, name: &str, case: Case, noun: &str) -> Result<String, String> {
        let mut words = words(name);
        let Some(first) = words.first() else { return Err("it has no letter or digit".into()) };
        if first.starts_with(|letter| is_digit(letter) || is_combining_mark(letter)) {
            words.insert(0, noun.into());
        } else if self.reserved.contains(&*as_it_looks(&case.join(&words))) {
            words.push(noun.into());
        }
        match self.taken.entry(case.join(&words)) {
            Entry::Occupied(other) => {
                Err(format!("in code it is the same as {}", quote(other.get())))
            }
            Entry::Vacant(free) => Ok(free.insert_entry(name.into()).key().clone()),
        }
    }
}

#[test]
fn each_name_has_a_sound_identifier_or_a_reason() {
    let reserved = HashSet::from(["type", "Self"]);
    let claim = |name, case| Scope::new(&reserved).claim(name, case, "row");
    for (name, snake, pascal) in [
        ("Max fire-distance", "max_fire_distance", "MaxFireDistance"),
        ("XMLName2Go", "xml_name2_go", "XmlName2Go"),
        ("AK-47", "ak_47", "Ak47"),
        ("9mm", "row_9mm", "Row9mm"),
        ("1-11", "row_1_11", "Row1_11"),
        ("-1", "minus_1", "Minus1"),
        ("c++", "c_plus_plus", "CPlusPlus"),
        ("Type", "type_row", "Type"),
        ("self", "self", "SelfRow"),
        ("e\u{301}pe\u{301}e", "épée", "Épée"),
        ("敵１", "敵1", "敵1"),
        ("a*/\"; 🙂b", "a_b", "AB"),
    ] {
        assert_eq!([Case::Snake, Case::Pascal].map(|it| claim(name, it).unwrap()), [snake, pascal]);
    }
    assert_eq!(claim("🙂", Case::Capitals), Err("it has no letter or digit".into()));
    let mut scope = Scope::new(&reserved);
    assert_eq!(scope.claim("a.b", Case::Capitals, "row").as_deref(), Ok("A_B"));
    assert!(scope.claim("a/b", Case::Capitals, "row").unwrap_err().contains("a.b"));
}
