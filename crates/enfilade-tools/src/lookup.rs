//! Finds what a user names, or says in one sentence why it is not there.

use enfilade_bake::encounters::Scene;
use enfilade_bake::{Baked, words};
use enfilade_runtime::tables::{ArchetypeId, DifficultyId, Id, ModifierId, Table};
use enfilade_runtime::{Tables, name};
use enfilade_sim::KindNames;

/// Refuses a name that is none of the `known` ones.
pub fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known = Vec::from_iter(known);
    let advice = match words::closest(name, known.iter().copied()) {
        Some(near) => format!("did you mean {near}?"),
        None if known.is_empty() => "the project has none".into(),
        None => format!("try {}", words::list(known, "or")),
    };
    format!("there is no {what} {}; {advice}", words::quote(name))
}

/// Refuses the value of a flag.
pub fn bad_flag(flag: &str, value: &str, why: &str) -> String {
    format!("--{flag} {}: {why}", words::quote(value))
}

/// The row with this name. `what` is the word for one row of the table.
pub fn row<R>(table: &Table<R>, what: &str, name: &str) -> Result<Id<R>, String> {
    let names = table.iter().map(|(id, _)| table.name(id));
    table.find(name).ok_or_else(|| unknown(what, name, names))
}

/// A row of Difficulties, or none for `none`.
pub fn difficulty(tables: &Tables, wanted: &str) -> Result<Option<DifficultyId>, String> {
    match row(tables.difficulties(), "difficulty", wanted) {
        Err(_) if name::matches(wanted, "none") => Ok(None),
        found => found.map(Some),
    }
}

/// The names in `soldier+elite`.
pub fn kind_names<'a>(text: &'a str, tables: &Tables) -> KindNames<'a> {
    let is_archetype = |name: &str| tables.archetypes().find(name).is_some();
    KindNames::split(text, is_archetype, |name| tables.modifiers().find(name).is_some())
}

/// The rows in `soldier+elite`.
pub fn kind(text: &str, tables: &Tables) -> Result<(ArchetypeId, Vec<ModifierId>), String> {
    let (names, modifiers) = (kind_names(text, tables), tables.modifiers());
    if let Some(flaw) = names.flaw() {
        return Err(format!("{} has {flaw}", words::quote(text)));
    }
    let archetype = row(tables.archetypes(), "archetype", names.archetype).map_err(|unknown| {
        let Some(id) = modifiers.find(names.archetype) else { return unknown };
        let name = modifiers.name(id);
        format!("{name} is a modifier; name the archetype first, as in soldier+{name}")
    })?;
    let added = names.modifiers.iter().map(|it| row(modifiers, "modifier", it));
    Ok((archetype, added.collect::<Result<_, _>>()?))
}

/// The position of the encounter with this name.
pub fn encounter(baked: &Baked, wanted: &str) -> Result<usize, String> {
    let names = || baked.encounters.iter().map(|encounter| encounter.name.as_str());
    let found = names().position(|own| name::matches(own, wanted));
    found.ok_or_else(|| unknown("encounter", wanted, names()))
}

/// The scene of the encounter or template with this name. `_ambush` and `ambush` may both be there.
pub fn scene<'a>(baked: &'a Baked, wanted: &str) -> Result<&'a Scene, String> {
    let all = || baked.scenes.named.iter();
    let alike = all().filter(|(own, _)| name::matches(own, wanted));
    let found = alike.min_by_key(|(own, _)| own.starts_with('_') != wanted.starts_with('_'));
    let refusal = || unknown("encounter or template", wanted, all().map(|(own, _)| own.as_str()));
    found.map(|(_, scene)| scene).ok_or_else(refusal)
}

/// A project may have only tables of its own, and then has no fight to play.
pub fn require_enemies(tables: &Tables) -> Result<(), String> {
    match tables.archetypes().is_empty() {
        true => Err("there is no fight to play: the project has no archetypes".into()),
        false => Ok(()),
    }
}
