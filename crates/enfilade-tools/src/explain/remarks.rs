//! What a row's values do not show.

use enfilade_bake::words;
use enfilade_runtime::Tables;
use enfilade_runtime::tables::DifficultyId;

/// Of an archetype on one difficulty, or on them all.
pub(super) fn of_archetype(
    name: &str,
    tables: &Tables,
    chosen: Option<DifficultyId>,
) -> Vec<String> {
    let (archetypes, difficulties) = (tables.archetypes(), tables.difficulties());
    let Some(own) = archetypes.find(name) else { return Vec::new() };
    let is_exempt = archetypes.get(own).is_some_and(|row| row.ignores_difficulty);
    if let Some(id) = chosen.filter(|_| is_exempt) {
        let difficulty = difficulties.name(id);
        return vec![format!(
            "It ignores difficulty: {difficulty} scales nothing of it, its weapon or its attacks."
        )];
    }
    let levels = difficulties.iter().filter(|&(id, _)| chosen.is_none_or(|chosen| chosen == id));
    let stand_ins = levels.map(|(id, level)| (difficulties.name(id), level.stand_in(own, tables)));
    let replaced = stand_ins.filter(|&(_, other)| other != own);
    replaced
        .map(|(on, other)| {
            format!("On {on}, {} fights in place of {name}.", archetypes.name(other))
        })
        .collect()
}

pub(super) fn of_modifier(name: &str, tables: &Tables) -> Option<String> {
    let (id, archetypes) = (tables.modifiers().find(name)?, tables.archetypes());
    let holders = archetypes.iter().filter(|(_, row)| row.modifiers.contains(&id));
    let holders = Vec::from_iter(holders.map(|(id, _)| archetypes.name(id)));
    Some(match holders.len() {
        0 => "No archetype lists it, so only the game or an encounter adds it.".into(),
        _ => format!("It is always on {}.", words::list(holders, "and")),
    })
}
