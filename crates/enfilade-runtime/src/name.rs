//! When two names are the same name.
//!
//! Case, spaces, `_` and `-` make no difference, with three exceptions: a leading `_`, a separator
//! between two digits, whichever it is, and a minus at the start of a number. So `AK-47` is `ak47`
//! and `1-11` is `1_11`, but `1-11`, `11-1`, `111`, `-1` and `1` all differ. The bake and the runtime
//! both use this module, so a name that matches in the sheet matches in the game.

use alloc::string::String;
use core::cmp::Ordering;

/// The most bytes that a name may take in UTF-8.
pub const MAX_BYTES: usize = 128;

/// The form that all spellings of a name share.
///
/// ```
/// use enfilade_runtime::name::key;
/// assert_eq!(key("Max fire distance"), key("max_fire_distance"));
/// assert_ne!(key("_base"), key("base"));
/// ```
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    if name.is_ascii() {
        key.extend(letters(name).map(|letter| letter.to_ascii_lowercase()));
    } else {
        key.extend(fold(name));
    }
    key
}

/// Orders names as their [`key`]s are ordered, without allocating.
pub fn compare(a: &str, b: &str) -> Ordering {
    // Sorted neighbours share most of their bytes. Nothing before a letter or a digit bears on
    // what follows it, so the comparison can start at the last that they share.
    let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let start = a.as_bytes()[..shared].iter().rposition(u8::is_ascii_alphanumeric).unwrap_or(0);
    let (a, b) = (&a[start..], &b[start..]);
    match (a.as_bytes(), b.as_bytes()) {
        // Most names that are compared part at their first letter.
        ([a, ..], [b, ..])
            if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() && !a.eq_ignore_ascii_case(b) =>
        {
            a.to_ascii_lowercase().cmp(&b.to_ascii_lowercase())
        }
        // The usual case in a large table: they part at a digit.
        ([first, a @ b'0'..=b'9', ..], [same, b @ b'0'..=b'9', ..])
            if first == same && first.is_ascii_alphanumeric() && a != b =>
        {
            a.cmp(b)
        }
        _ if a.is_ascii() && b.is_ascii() => {
            let lower = |letter: char| letter.to_ascii_lowercase();
            letters(a).map(lower).cmp(letters(b).map(lower))
        }
        _ => fold(a).cmp(fold(b)),
    }
}

/// Whether two spellings are the same name.
pub fn matches(a: &str, b: &str) -> bool {
    compare(a, b).is_eq()
}

/// A number below 2³¹ − 1 that all spellings of a name share, in every release. The C interface's keys
/// are made of it, and generated code holds those.
pub fn fingerprint(name: &str) -> u32 {
    // FNV-1a, over letters.
    let mix = |hash: u64, letter: char| (hash ^ u64::from(letter)).wrapping_mul(0x100_0000_01B3);
    let start = 0xCBF2_9CE4_8422_2325;
    let hash = if name.is_ascii() {
        letters(name).map(|letter| letter.to_ascii_lowercase()).fold(start, mix)
    } else {
        fold(name).fold(start, mix)
    };
    (hash % i32::MAX as u64) as u32
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == '_' || letter == '-'
}

/// Going through upper case makes `ß` match `SS`, and both Greek sigmas match.
fn fold(name: &str) -> impl Iterator<Item = char> {
    letters(name).flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

/// What counts in a name. A separator between digits becomes `-`. A minus stays, and inside a name
/// it has another `-` before it, so that a key is its own key.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let mut rest = name.trim_start();
    let mark = rest.starts_with('_').then_some('_');
    let (mut previous, mut dashes) = (None::<char>, 0);
    mark.into_iter().chain(core::iter::from_fn(move || {
        let mut letter = rest.chars().next()?;
        if is_separator(letter) {
            let (gap, after) = rest.split_at(rest.find(|next| !is_separator(next))?);
            (rest, letter) = (after, after.chars().next()?);
            dashes = if letter.is_numeric() { dashes_for(previous, gap) } else { 0 };
        }
        if dashes > 0 {
            dashes -= 1;
            return Some('-');
        }
        (rest, previous) = (&rest[letter.len_utf8()..], Some(letter));
        previous
    }))
}

/// How many dashes stand for the separators before a digit.
fn dashes_for(previous: Option<char>, gap: &str) -> u8 {
    let Some(previous) = previous else { return gap.ends_with('-').into() };
    // Straight after a letter or a digit, a `-` is a hyphen.
    let is_minus = gap.ends_with('-') && (gap.len() > 1 || previous.is_ascii_punctuation());
    if is_minus { 2 } else { previous.is_numeric().into() }
}

/// The number that a name is, if it is written as rows are numbered: `1`, `2`, but not `0` or `01`.
pub fn number(name: &str) -> Option<usize> {
    name.parse().ok().filter(|_| !name.starts_with(['0', '+']))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_match() {
        for (a, b) in [
            ("MaxFireDistance", "max-fire distance"),
            ("ÉCLAIREUR", "éclaireur"),
            ("Straße", "STRASSE"),
            (" _base", "_Base"),
            ("a\u{a0}b", "ab"),
            ("1-11", "1_11"),
            ("1-11", "1 - 11"),
            ("AK-47", "ak47"),
            ("AK - 47", "ak_47"),
            ("tier_-1", "Tier -1"),
            ("-a", "a"),
            ("1-", "1"),
        ] {
            assert!(matches(a, b) && fingerprint(a) == fingerprint(b), "{a} and {b}");
        }
        assert!(!matches("_base", "base"));
    }

    #[test]
    fn separators_between_digits_and_minus_signs_count() {
        let names = [
            "1-11",
            "11-1",
            "111",
            "-111",
            "1_-11",
            "-1",
            "1",
            "_1",
            "_-1",
            "a_-1",
            "a1",
            "(-1)",
            "(1)",
            "１-１１",
            "１１-１",
        ];
        for (at, a) in names.iter().enumerate() {
            assert!(names[..at].iter().all(|b| !matches(a, b)), "{a}");
        }
    }

    #[test]
    fn comparing_agrees_with_keys_and_a_key_is_its_own_key() {
        let parts = ["", "_", "-", " ", "1", "2", "A", "é"];
        let mut names = alloc::vec![String::new()];
        for _ in 0..3 {
            names = names.iter().flat_map(|name| parts.map(|part| name.clone() + part)).collect();
        }
        names
            .extend(["1--2", "1-_2", "a--1", "(-1", "112", "121", "a12", "a1_2"].map(String::from));
        let keys = alloc::vec::Vec::from_iter(names.iter().map(|name| key(name)));
        for (a, key_of_a) in names.iter().zip(&keys) {
            assert_eq!(key(key_of_a), *key_of_a, "{a:?}");
            for (b, key_of_b) in names.iter().zip(&keys) {
                assert_eq!(compare(a, b), key_of_a.cmp(key_of_b), "{a:?} and {b:?}");
            }
        }
    }
}
