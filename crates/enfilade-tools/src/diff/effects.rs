//! What some changes do to the fight: both versions are played, with the same seed.

use enfilade_bake::words;
use schemars::JsonSchema;
use serde::Serialize;

use super::Version;
use super::changes::{Change, Kind};
use super::pairs::{self, Pair, Touched};
use super::played::{Played, play};
use crate::output::progress;

/// A change to a common ancestor can touch every archetype.
const MOST_FIGHTS: usize = 60;

pub(crate) struct Effects {
    pub fights: Vec<Effect>,
    /// Those that only the new version has.
    pub added: Vec<Effect>,
    pub left_out: usize,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct Effect {
    /// An archetype alone, or else an encounter.
    pub archetype: Option<String>,
    pub encounter: Option<String>,
    pub distance: Option<f64>,
    pub difficulty: Option<String>,
    pub player_movement: &'static str,
    pub old: Option<Played>,
    pub new: Played,
    /// The figures that differ by more than their uncertainty.
    pub changed: Vec<&'static str>,
}

pub(crate) fn between(old: &Version, new: &Version, changes: &[Change]) -> Effects {
    let (touched, added) = (Touched::by(changes, Kind::Changed), Touched::by(changes, Kind::Added));
    let (fights, left_out) = play_some(old, new, pairs::in_both(old, new, &touched));
    let (added, also_left_out) = play_some(old, new, pairs::debuts(new, &added));
    Effects { fights, added, left_out: left_out + also_left_out }
}

/// The first fights, and how many were not played.
fn play_some(
    old: &Version,
    new: &Version,
    mut pairs: impl Iterator<Item = Pair>,
) -> (Vec<Effect>, usize) {
    let chosen = Vec::from_iter(pairs.by_ref().take(MOST_FIGHTS));
    let effect = |Pair { is_duel, before, after }: &Pair| {
        let old = match before {
            Some(before) => Some(play(&old.tables, before)?),
            None => None,
        };
        let played = play(&new.tables, after)?;
        Some(Effect {
            archetype: is_duel.then(|| after.name.clone()),
            encounter: (!is_duel).then(|| after.name.clone()),
            distance: after.groups.first()?.distance.map(words::decimal),
            difficulty: after.difficulty.map(|id| new.tables.difficulties().name(id).into()),
            player_movement: after.player.movement.name(),
            changed: old.map_or_else(Vec::new, |old| old.changes_to(&played)),
            old,
            new: played,
        })
    };
    let fights = progress::during(|bar| {
        bar.set_length(chosen.len() as u64);
        bar.set_message("playing the fights");
        Vec::from_iter(chosen.iter().inspect(|_| bar.inc(1)).filter_map(effect))
    });
    let left_out = pairs.count() + chosen.len() - fights.len();
    (fights, left_out)
}
