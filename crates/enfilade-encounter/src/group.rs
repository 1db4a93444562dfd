//! Enemies of one kind, and how that kind is written: `soldier+elite+wounded`.

use enfilade_runtime::tables::{ArchetypeId, ModifierId};
use enfilade_runtime::{Tables, name};

/// How many modifiers the director lets a game add to one enemy.
pub const MOST_MODIFIERS: usize = 8;
const MARKS: [char; 2] = ['+', '＋'];

/// Enemies of one archetype, with the same modifiers, at one distance.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// What they are.
    pub archetype: ArchetypeId,
    /// What is added to each as it spawns, besides its archetype's own.
    pub modifiers: Vec<ModifierId>,
    /// How many there are.
    pub count: u32,
    /// Metres from the player; `None` for midway between their fire distances or, without a gun,
    /// those of their first attack.
    pub distance: Option<f32>,
}

impl Group {
    /// One enemy of an archetype, at its usual distance.
    pub fn one(archetype: ArchetypeId) -> Self {
        Self { archetype, modifiers: Vec::new(), count: 1, distance: None }
    }
}

/// An archetype and some modifiers, as they are written.
pub fn kind_name(archetype: ArchetypeId, modifiers: &[ModifierId], tables: &Tables) -> String {
    let modifiers = modifiers.iter().map(|&id| tables.modifiers().name(id));
    Vec::from_iter([tables.archetypes().name(archetype)].into_iter().chain(modifiers)).join("+")
}

/// The names in `soldier+elite+wounded`, which need not be those of any rows.
#[derive(Debug, PartialEq)]
pub struct KindNames<'a> {
    pub archetype: &'a str,
    /// It stops at one more than [`MOST_MODIFIERS`].
    pub modifiers: Vec<&'a str>,
    /// Whether each is a row's.
    pub are_known: bool,
}

impl<'a> KindNames<'a> {
    /// A row's own name may have a `+` in it, so each name is the longest that is known.
    pub fn split(
        text: &'a str,
        is_archetype: impl Fn(&str) -> bool,
        is_modifier: impl Fn(&str) -> bool,
    ) -> Self {
        let (archetype, mut rest) = first_name(text, &is_archetype);
        let mut modifiers = Vec::new();
        while let Some(text) = rest.filter(|_| modifiers.len() <= MOST_MODIFIERS) {
            let (modifier, after) = first_name(text, &is_modifier);
            modifiers.push(modifier);
            rest = after;
        }
        let are_known = is_archetype(archetype) && modifiers.iter().all(|it| is_modifier(it));
        Self { archetype, modifiers, are_known }
    }

    /// What is wrong with the list of modifiers, whichever rows there are.
    pub fn flaw(&self) -> Option<String> {
        let all = &self.modifiers;
        let is_repeated = |&at: &usize| all[..at].iter().any(|it| name::matches(it, all[at]));
        if all.contains(&"") {
            Some("a + with no modifier after it".into())
        } else if all.len() > MOST_MODIFIERS {
            Some(format!("more than {MOST_MODIFIERS} modifiers"))
        } else {
            (0..all.len()).any(|at| is_repeated(&at)).then(|| "one modifier twice".into())
        }
    }
}

/// The first name, and what follows its `+`.
fn first_name(text: &str, is_known: impl Fn(&str) -> bool) -> (&str, Option<&str>) {
    let marks = text.match_indices(MARKS).take(name::MAX_BYTES + 1);
    let cuts = marks.map(|(at, mark)| (text[..at].trim(), Some(&text[at + mark.len()..])));
    let cuts = Vec::from_iter(cuts.chain([(text.trim(), None)]));
    *cuts.iter().rfind(|(name, _)| is_known(name)).unwrap_or(&cuts[0])
}

#[test]
fn each_name_is_the_longest_that_is_known() {
    let split = |text| {
        let is_archetype = |name: &str| ["a", "a+b", "c++"].contains(&name);
        let names = KindNames::split(text, is_archetype, |name| ["b", "hp+"].contains(&name));
        (names.archetype, names.modifiers, names.are_known)
    };
    assert_eq!(split("a+b"), ("a+b", vec![], true));
    assert_eq!(split("a+b+b"), ("a+b", vec!["b"], true));
    assert_eq!(split("c++ + hp+＋b"), ("c++", vec!["hp+", "b"], true));
    assert_eq!(split("x+y+b"), ("x", vec!["y", "b"], false));
}
