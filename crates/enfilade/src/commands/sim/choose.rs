//! The encounters that a command line asks for.

use enfilade_bake::{Baked, words};
use enfilade_runtime::{Tables, name};
use enfilade_sim::{Encounter, Movement};

use crate::arguments::Sim;
use crate::failure::{Failure, Result};
use crate::load;

/// More than this many archetypes, each alone, is more likely an accident than a wish.
const MOST_ALONE: usize = 2000;

pub(super) fn encounters(arguments: &Sim, baked: &Baked) -> Result<Vec<Encounter>> {
    let (tables, archetypes) = (&baked.tables, baked.tables.archetypes());
    let mut encounters = if !arguments.enemy.is_empty() {
        let made = Encounter::new(arguments.enemy.join(", "));
        vec![arguments.enemy.iter().try_fold(made, |made, enemy| add(made, enemy, tables))?]
    } else if let Some(wanted) = &arguments.encounter {
        let found = baked.encounters.iter().find(|it| name::matches(&it.name, wanted));
        let names = baked.encounters.iter().map(|it| it.name.as_str());
        vec![found.ok_or_else(|| Failure::unknown("encounter", wanted, names))?.clone()]
    } else if !baked.encounters.is_empty() {
        baked.encounters.clone()
    } else if archetypes.len() <= MOST_ALONE {
        archetypes
            .iter()
            .map(|(id, _)| Encounter::new(archetypes.name(id)).with(id, 1, None))
            .collect()
    } else {
        let count = archetypes.len();
        return Err(Failure::call(format!(
            "{count} archetypes are too many to run one by one: pick some with --enemy"
        )));
    };

    let difficulty = arguments
        .difficulty
        .as_deref()
        .map(|it| load::row(tables.difficulties(), "difficulty", it));
    let movement = arguments.player_movement.as_deref().map(|wanted| {
        let names = Movement::ALL.iter().map(|it| it.name());
        Movement::named(wanted).ok_or_else(|| Failure::unknown("player movement", wanted, names))
    });
    let (difficulty, movement) = (difficulty.transpose()?, movement.transpose()?);
    for Encounter { player, difficulty: own, .. } in &mut encounters {
        *own = difficulty.or(*own);
        player.movement = movement.unwrap_or(player.movement);
        player.speed = arguments.player_speed.map_or(player.speed, |it| it as f32);
        player.health = arguments.player_health.map_or(player.health, |it| it as f32);
        player.radius = arguments.player_radius.map_or(player.radius, |it| it as f32);
    }
    Ok(encounters)
}

/// Adds `ARCHETYPE[:COUNT][@DISTANCE]`. A name may itself have a `:` or an `@` in it.
fn add(encounter: Encounter, enemy: &str, tables: &Tables) -> Result<Encounter> {
    let split = |text, mark| match str::rsplit_once(text, mark) {
        Some((before, after)) if tables.archetypes().find(text).is_none() => (before, Some(after)),
        _ => (text, None),
    };
    let (rest, distance) = split(enemy, '@');
    let (name, count) = split(rest, ':');
    let refuse = |what: String| {
        Failure::call(format!(
            "--enemy {}: {what}; write it like rifleman:3@20m",
            words::quote(enemy)
        ))
    };
    let count = count.map_or(Some(1), |count| count.trim().parse().ok().filter(|&count| count > 0));
    let count =
        count.ok_or_else(|| refuse("the count must be a whole number from 1 to 10000".into()))?;
    let distance = distance.map(|text| words::quantity(text, "m").map_err(refuse)).transpose()?;
    Ok(encounter.with(
        load::row(tables.archetypes(), "archetype", name)?,
        count,
        distance.map(|it| it as f32),
    ))
}
