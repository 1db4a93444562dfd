//! "Did you mean …?"

use enfilade_runtime::name;
use unicode_normalization::UnicodeNormalization;

/// The candidate that is nearest to a name, if one is near enough to have been meant.
pub fn closest<'a>(typed: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if typed.len() > 2 * name::MAX_BYTES {
        return None;
    }
    let typed = plain_key(typed);
    let most = (typed.chars().count() / 3).max(1);
    let distances = candidates.into_iter().filter_map(|candidate| {
        let key = plain_key(candidate);
        let edits = strsim::osa_distance(&typed, &key);
        let is_part = typed.len() >= 4 && key.contains(&typed);
        (edits <= most || is_part).then_some((edits, candidate))
    });
    distances.min().map(|(_, candidate)| candidate)
}

/// The question to ask about the [`closest`] candidate, if there is one.
pub fn did_you_mean<'a>(
    typed: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    closest(typed, candidates).map(|near| format!("did you mean {near}?"))
}

/// An input method that was left on types `ｒｉｆｌｅ`, which has no letter of `rifle`.
fn plain_key(name: &str) -> String {
    if name.is_ascii() { name::key(name) } else { name::key(&String::from_iter(name.nfkc())) }
}

/// Whether a header's key is a slip of the fingers away from a field's. Stricter than
/// [`closest`], because it makes an error of a column that may be the team's own.
pub fn is_misspelling(typed: &str, field: &str) -> bool {
    let most = match field.len() {
        0..=4 => 0,
        5..=7 => 1,
        8..=15 => 2,
        _ => 3,
    };
    typed.len().abs_diff(field.len()) <= 2 * most && strsim::osa_distance(typed, field) <= most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn suggests_only_what_is_near() {
        let guns = ["assault_rifle", "pump_shotgun"];
        assert_eq!(closest("Asault Rifle", guns), Some("assault_rifle"));
        assert_eq!(closest("shotgun", guns), Some("pump_shotgun"));
        assert_eq!(closest("ｐｕｍｐ＿ｓｈｏｔｇｕｎ", guns), Some("pump_shotgun"));
        assert_eq!(closest("bazooka", guns), None);
    }

    #[test]
    fn another_word_is_no_misspelling() {
        assert!(is_misspelling("acuracy", "accuracy"));
        assert!(is_misspelling("maxfiredistnace", "maxfiredistance"));
        assert!(!is_misspelling("bullets", "pellets"));
    }
}
