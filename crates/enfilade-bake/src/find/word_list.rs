//! Lists of words, each written as one text with spaces between them.

use enfilade_runtime::name;

/// Whether a text is one of the words, in any ASCII case.
pub(super) fn is_one_of(words: &str, text: &str) -> bool {
    words.split(' ').any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether a text is one of the words in any spelling. The words are given as [`name::key`]s.
pub(super) fn spells_one_of(words: &str, text: &str) -> bool {
    let key = name::key(text);
    words.split(' ').any(|word| word == key)
}
