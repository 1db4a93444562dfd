//! When two names are the same name.
//!
//! Case, spaces, `_` and `-` make no difference, except that a leading `_` counts. The bake and
//! the runtime both use this module, so a name that matches in the sheet matches in the game.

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
    let name = name.trim_start();
    let mut key = String::with_capacity(name.len());
    key.extend(name.starts_with('_').then_some('_'));
    if name.is_ascii() {
        key.extend(fold_ascii(name.as_bytes()).map(char::from));
    } else {
        key.extend(fold(name));
    }
    key
}

/// Orders names as their [`key`]s are ordered, without allocating.
pub fn compare(a: &str, b: &str) -> Ordering {
    let (a, b) = (a.trim_start(), b.trim_start());
    let mark = |name: &str| name.starts_with('_').then_some('_');
    if mark(a) == mark(b) && a.is_ascii() && b.is_ascii() {
        // Sorted neighbours share most of their bytes, and equal bytes fold equally.
        let shared = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
        return fold_ascii(&a.as_bytes()[shared..]).cmp(fold_ascii(&b.as_bytes()[shared..]));
    }
    mark(a).into_iter().chain(fold(a)).cmp(mark(b).into_iter().chain(fold(b)))
}

/// Whether two spellings are the same name.
pub fn matches(a: &str, b: &str) -> bool {
    compare(a, b).is_eq()
}

fn counts(letter: char) -> bool {
    !(letter.is_whitespace() || letter == '_' || letter == '-')
}

/// Going through upper case makes `ß` match `SS`, and both Greek sigmas match.
fn fold(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|&c| counts(c)).flat_map(char::to_uppercase).flat_map(char::to_lowercase)
}

fn fold_ascii(name: &[u8]) -> impl Iterator<Item = u8> {
    name.iter().filter(|&&byte| counts(byte.into())).map(u8::to_ascii_lowercase)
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
        ] {
            assert!(matches(a, b), "{a} and {b}");
        }
        assert!(!matches("_base", "base"));
    }

    #[test]
    fn comparing_agrees_with_keys() {
        let names = ["", "_", "_a", "a", "A_b", "ab", "a b c", "a1", "1", "é", "aé", "Z", "_é"];
        for a in names {
            for b in names {
                assert_eq!(compare(a, b), key(a).cmp(&key(b)), "{a:?} and {b:?}");
            }
        }
    }
}
