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
    load::require_enemies(&baked.tables)?;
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
    encounters.iter_mut().try_for_each(|encounter| arguments.scene.apply(encounter))?;
    Ok(encounters)
}

/// An encounter on each difficulty and against each movement that is asked for.
pub(super) fn variants(
    arguments: &Sim,
    encounter: &Encounter,
    tables: &Tables,
) -> Result<Vec<Encounter>> {
    let difficulties =
        each(&arguments.difficulty, encounter.difficulty, |wanted| {
            match load::row(tables.difficulties(), "difficulty", wanted) {
                Err(_) if name::matches(wanted, "none") => Ok(None),
                found => found.map(Some),
            }
        })?;
    let movements = each(&arguments.player_movement, encounter.player.movement, |wanted| {
        let names = Movement::ALL.iter().map(|it| it.name());
        Movement::named(wanted).ok_or_else(|| Failure::unknown("player movement", wanted, names))
    })?;
    let on =
        |&difficulty| movements.iter().map(move |&it| encounter.clone().on(difficulty).against(it));
    Ok(difficulties.iter().flat_map(on).collect())
}

/// What a repeated flag names, each once, or else the encounter's own. Commas part names too.
fn each<T: PartialEq>(
    flags: &[String],
    own: T,
    named: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for flag in flags {
        let parts = || flag.split(',').map(|part| named(part.trim())).collect::<Result<_>>();
        for one in named(flag).map(|whole| vec![whole]).or_else(|_| parts())? {
            if !all.contains(&one) {
                all.push(one);
            }
        }
    }
    Ok(if all.is_empty() { vec![own] } else { all })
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
    let distance = distance
        .map(|text| enfilade_bake::quantity::quantity(text, "m").map_err(refuse))
        .transpose()?;
    Ok((load::row(tables.archetypes(), "archetype", name)?, count, distance.map(|it| it as f32)))
}
