//! The encounters that a command line asks for.

use std::mem::replace;
use std::sync::Arc;

use enfilade_bake::encounters::Scene;
use enfilade_bake::{Baked, words};
use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, EnemyMovement, Group, Movement, Playtest};

use crate::lookup::{self, unknown};

/// More than this many archetypes, each alone, is more likely an accident than a wish.
const MOST_ALONE: usize = 2000;

/// The flags of `sim` that choose the fights, as they were typed.
pub struct Request<'a> {
    pub encounter: Option<&'a str>,
    /// Lists of `ARCHETYPE[+MODIFIER][:COUNT][@DISTANCE]`.
    pub enemy: &'a [String],
    pub recording: Option<RecordingFile>,
    /// Which of a recording's targets is the player, from 1.
    pub recording_target: Option<usize>,
    /// The encounter or template whose scene they are played in.
    pub inherits: Option<&'a str>,
    pub difficulty: &'a [String],
    pub player_movement: &'a [String],
    pub enemy_movement: Option<&'a str>,
    /// Numbers of the scene, by their fields' names.
    pub numbers: &'a [(&'static str, Option<f64>)],
}

/// The file that `--recording` names.
pub struct RecordingFile {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

pub(super) fn encounters(request: &Request<'_>, baked: &Baked) -> Result<Vec<Encounter>, String> {
    lookup::require_enemies(&baked.tables)?;
    let (tables, archetypes) = (&baked.tables, baked.tables.archetypes());
    let inherited = request.inherits.map(|name| lookup::scene(baked, name)).transpose()?;
    let scene = inherited.unwrap_or(&baked.scenes.default);
    // That of `_default` is for made-up fights, and does not say how a recording was played.
    let difficulty_of = |scene: &Scene| scene.with("", &[]).difficulty;
    let named = difficulty_of(scene).filter(|&it| Some(it) != difficulty_of(&baked.scenes.default));
    let in_scene = |own: &Encounter| match (inherited, own.playtest.clone()) {
        (Some(scene), Some(playtest)) => {
            scene.with(&own.name, &[]).recorded(playtest).on(named.or(own.difficulty))
        }
        (Some(scene), None) => scene.with(&own.name, &own.groups),
        (None, _) => own.clone(),
    };
    let mut encounters = if let Some(RecordingFile { name, bytes }) = &request.recording {
        let playtest =
            Playtest::new(name, bytes.clone(), request.recording_target.unwrap_or(1), tables)
                .map_err(|why| format!("{name} cannot be played: {why}"))?;
        let difficulty = named.or(playtest.survey.difficulty);
        vec![scene.with(name, &[]).recorded(playtest).on(difficulty)]
    } else if !request.enemy.is_empty() {
        let listed = request.enemy.iter().flat_map(|text| split_list(text, tables));
        let groups: Vec<Group> =
            listed.map(|enemy| group(enemy, tables)).collect::<Result<_, _>>()?;
        vec![scene.with(&request.enemy.join(", "), &groups)]
    } else if let Some(wanted) = request.encounter {
        vec![in_scene(&baked.encounters[lookup::encounter(baked, wanted)?])]
    } else if !baked.encounters.is_empty() {
        baked.encounters.iter().map(in_scene).collect()
    } else if archetypes.len() <= MOST_ALONE {
        archetypes
            .iter()
            .map(|(id, _)| scene.with(archetypes.name(id), &[Group::one(id)]))
            .collect()
    } else {
        let count = archetypes.len();
        return Err(format!(
            "{count} archetypes are too many to run one by one: pick some with --enemy"
        ));
    };

    if let Some(flag) =
        staging_flag(request).filter(|_| encounters.iter().all(|it| it.playtest.is_some()))
    {
        return Err(format!(
            "--{flag} cannot change a recording, in which everyone moves and dies as recorded"
        ));
    }
    for encounter in &mut encounters {
        let is_staged = encounter.playtest.is_none();
        if let Some(wanted) = request.enemy_movement.filter(|_| is_staged) {
            let names = EnemyMovement::ALL.iter().map(|movement| movement.name());
            encounter.enemy_movement = EnemyMovement::named(wanted)
                .ok_or_else(|| unknown("enemy movement", wanted, names))?;
        }
        for &(field, number) in
            request.numbers.iter().filter(|it| is_staged || Playtest::heeds(it.0))
        {
            encounter.set_number(field, number.map(|number| number as f32));
        }
    }
    Ok(encounters)
}

/// The first flag that sets what a recording sets itself.
fn staging_flag(request: &Request<'_>) -> Option<String> {
    let number = request.numbers.iter().map(|it| it.0).find(|field| !Playtest::heeds(field));
    let player = (!request.player_movement.is_empty()).then_some("player_movement");
    let field = player.or(request.enemy_movement.and(Some("enemy_movement"))).or(number)?;
    Some(field.replace('_', "-"))
}

/// An encounter on each difficulty and against each movement that is asked for.
pub(super) fn variants(
    request: &Request<'_>,
    encounter: &Encounter,
    tables: &Tables,
) -> Result<Vec<Encounter>, String> {
    let difficulties = each(request.difficulty, encounter.difficulty, |wanted| {
        lookup::difficulty(tables, wanted)
    })?;
    let wanted = if encounter.playtest.is_some() { &[] } else { request.player_movement };
    let movements = each(wanted, encounter.player.movement, |wanted| {
        let names = Movement::ALL.iter().map(|movement| movement.name());
        Movement::named(wanted).ok_or_else(|| unknown("player movement", wanted, names))
    })?;
    let on = |&difficulty| {
        movements.iter().map(move |&movement| encounter.clone().on(difficulty).against(movement))
    };
    Ok(difficulties.iter().flat_map(on).collect())
}

/// What a repeated flag names, each once, or else the encounter's own. A flag may list several, with commas.
fn each<T: PartialEq>(
    flags: &[String],
    own: T,
    named: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    let mut all = Vec::new();
    for flag in flags {
        let parts = || flag.split(',').map(|part| named(part.trim())).collect::<Result<_, _>>();
        for one in named(flag).map(|whole| vec![whole]).or_else(|_| parts())? {
            if !all.contains(&one) {
                all.push(one);
            }
        }
    }
    Ok(if all.is_empty() { vec![own] } else { all })
}

/// `rifleman:3@20m, sniper`. A comma before a digit is a decimal one.
fn split_list<'a>(text: &'a str, tables: &Tables) -> Vec<&'a str> {
    if lookup::kind_names(text, tables).are_known {
        return vec![text];
    }
    let is_separator =
        |&at: &usize| !text[at + 1..].starts_with(|next: char| next.is_ascii_digit());
    let ends = text.match_indices(',').map(|(at, _)| at).filter(is_separator).chain([text.len()]);
    let mut start = 0;
    ends.map(|end| text[replace(&mut start, end + 1)..end].trim()).collect()
}

/// `ARCHETYPE[+MODIFIER][:COUNT][@DISTANCE]`. A name may itself have a `:` or an `@` in it.
fn group(enemy: &str, tables: &Tables) -> Result<Group, String> {
    let split = |text, mark| match str::rsplit_once(text, mark) {
        Some((before, after)) if !lookup::kind_names(text, tables).are_known => {
            (before, Some(after))
        }
        _ => (text, None),
    };
    let (rest, distance) = split(enemy, '@');
    let (name, count) = split(rest, ':');
    let refuse = |what: String| {
        format!("--enemy {}: {what}; write it like rifleman:3@20m", words::quote(enemy))
    };
    let count = count.map_or(Some(1), |count| count.trim().parse().ok().filter(|&count| count > 0));
    let count =
        count.ok_or_else(|| refuse("the count must be a whole number from 1 to 10000".into()))?;
    let distance = distance
        .map(|text| enfilade_bake::quantity::quantity(text, "m").map_err(refuse))
        .transpose()?;
    let (archetype, modifiers) = lookup::kind(name, tables)?;
    Ok(Group { archetype, modifiers, count, distance: distance.map(|metres| metres as f32) })
}
