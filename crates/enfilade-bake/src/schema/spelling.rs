//! Other spellings of a name, which are still the same name.

use enfilade_runtime::name;

/// A name's words. A minus stays with its number, and a hyphen does not.
fn words(name: &str) -> impl Iterator<Item = &str> {
    name.split(|letter: char| letter.is_whitespace() || letter == '_').flat_map(|mut rest| {
        std::iter::from_fn(move || {
            let digits = rest.trim_start_matches('-');
            let minus = usize::from(digits != rest && digits.starts_with(char::is_numeric));
            let start = rest.len() - digits.len();
            let end = digits.find('-').map_or(rest.len(), |at| start + at);
            let word = &rest[start - minus..end];
            rest = rest.get(end + 1..).unwrap_or_default();
            Some(word).filter(|word| !word.is_empty())
        })
    })
}

/// A field's name as a header: `MaxFireDistance`. A separator that counts is kept: `Tier1_1`.
pub fn header_of(field: &str) -> String {
    let mut header = String::new();
    for word in words(field) {
        if !name::matches(&format!("{header}{word}"), &format!("{header} {word}")) {
            header.push('_');
        }
        let mut letters = word.chars();
        header.extend(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters));
    }
    header
}

/// `LootDrops`, `Loot drops` and `loot-drops` are all `loot_drops`.
pub fn snake_case(title: &str) -> String {
    let mut words = Vec::new();
    for part in self::words(title) {
        let letters = Vec::from_iter(part.char_indices());
        let starts_a_word = |at: usize| {
            let is_after_small = letters[at - 1].1.is_lowercase() || letters[at - 1].1.is_numeric();
            // `NPCDrops` has two words, and `NPCs` one.
            let small = letters[at + 1..].iter().take_while(|it| it.1.is_lowercase()).count();
            letters[at].1.is_uppercase() && (is_after_small || small > 1)
        };
        let mut start = 0;
        for end in (1..letters.len())
            .filter(|&at| starts_a_word(at))
            .map(|at| letters[at].0)
            .chain([part.len()])
        {
            words.push(part[std::mem::replace(&mut start, end)..end].to_lowercase());
        }
    }
    words.retain(|word| !word.is_empty());
    words.join("_")
}

#[test]
fn a_title_is_split_into_its_words() {
    let titles = [
        "Loot",
        "LootDrops",
        "Loot  drops",
        "_loot-drops",
        "NPCDrops",
        "NPCs",
        "Tier2Items",
        "戦利品",
    ];
    let names = [
        "loot",
        "loot_drops",
        "loot_drops",
        "loot_drops",
        "npc_drops",
        "npcs",
        "tier2_items",
        "戦利品",
    ];
    assert_eq!(titles.map(snake_case), names);
}

#[test]
fn another_spelling_is_the_same_name() {
    assert_eq!(["ak-47", "tier 1-1", "bonus_-1"].map(header_of), ["Ak47", "Tier1_1", "Bonus_-1"]);
    for name in ["tier_1_1", "tier_11", "-1", "1--1", "a - 1", "a--b-2-", "max_fire distance"] {
        assert!(
            name::matches(&header_of(name), name) && name::matches(&snake_case(name), name),
            "{name}"
        );
    }
}
