//! The encounters that a command line asks for.

use std::mem::{replace, take};

use enfilade_bake::{Baked, words};
use enfilade_runtime::tables::ArchetypeId;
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
        let listed = arguments.enemy.iter().flat_map(|text| split_list(text, tables));
        let groups: Vec<Group> = listed.map(|enemy| group(enemy, tables)).collect::<Result<_>>()?;
        vec![baked.scene(&arguments.enemy.join(", "), &groups)]
    } else if let Some(wanted) = &arguments.encounter {
        vec![find(wanted, baked)?.clone()]
    } else if !baked.encounters.is_empty() {
        baked.encounters.clone()
    } else if archetypes.len() <= MOST_ALONE {
        archetypes
            .iter()
            .map(|(id, _)| baked.scene(archetypes.name(id), &[(id, 1, None)]))
            .collect()
    } else {
        let count = archetypes.len();
        return Err(Failure::call(format!(
            "{count} archetypes are too many to run one by one: pick some with --enemy"
        )));
    };

    if let Some(parent) = &arguments.inherits {
        let parent = find(parent, baked)?;
        for it in &mut encounters {
            let mut heir = parent.clone();
            (heir.name, heir.groups) = (take(&mut it.name), take(&mut it.groups));
            *it = heir;
        }
    }
    let difficulty = arguments
        .difficulty
        .as_deref()
        .map(|it| load::row(tables.difficulties(), "difficulty", it));
    let movement = arguments.player_movement.as_deref().map(|wanted| {
        let names = Movement::ALL.iter().map(|it| it.name());
        Movement::named(wanted).ok_or_else(|| Failure::unknown("player movement", wanted, names))
    });
    let (difficulty, movement) = (difficulty.transpose()?, movement.transpose()?);
    for encounter in &mut encounters {
        encounter.difficulty = difficulty.or(encounter.difficulty);
        encounter.player.movement = movement.unwrap_or(encounter.player.movement);
        arguments.scene.apply(encounter)?;
    }
    Ok(encounters)
}

fn find<'a>(wanted: &str, baked: &'a Baked) -> Result<&'a Encounter> {
    let found = baked.encounters.iter().find(|it| name::matches(&it.name, wanted));
    let names = baked.encounters.iter().map(|it| it.name.as_str());
    found.ok_or_else(|| Failure::unknown("encounter", wanted, names))
}

/// `rifleman:3@20m, sniper`. A comma before a digit is a decimal one.
fn split_list<'a>(text: &'a str, tables: &Tables) -> Vec<&'a str> {
    if tables.archetypes().find(text).is_some() {
        return vec![text];
    }
    let is_separator = |&at: &usize| !text[at + 1..].starts_with(|it: char| it.is_ascii_digit());
    let ends = text.match_indices(',').map(|(at, _)| at).filter(is_separator).chain([text.len()]);
    let mut start = 0;
    ends.map(|end| text[replace(&mut start, end + 1)..end].trim()).collect()
}

type Group = (ArchetypeId, u32, Option<f32>);

/// `ARCHETYPE[:COUNT][@DISTANCE]`. A name may itself have a `:` or an `@` in it.
fn group(enemy: &str, tables: &Tables) -> Result<Group> {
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
    Ok((load::row(tables.archetypes(), "archetype", name)?, count, distance.map(|it| it as f32)))
}
