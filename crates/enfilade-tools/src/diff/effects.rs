//! What some changes do to the fight: both versions are played, with the same seed.

use enfilade_bake::words;
use schemars::JsonSchema;
use serde::Serialize;

use super::changes::{Change, ChangeKind};
use super::pairs;
use super::pairs::{Pair, Touched};
use super::played::{Played, play};
use super::version::Version;
use crate::figures::differ;
use crate::progress::Progress;

/// A change to a common ancestor can touch every archetype.
const MOST_FIGHTS: usize = 60;

pub struct Effects {
    pub fights: Vec<Effect>,
    /// Those that only the new version has.
    pub added: Vec<Effect>,
    pub left_out: usize,
}

#[derive(Serialize, JsonSchema)]
pub struct Effect {
    /// An archetype alone, or else an encounter.
    pub archetype: Option<String>,
    pub encounter: Option<String>,
    /// The file that the encounter plays, if it is a recording.
    pub recording: Option<String>,
    pub distance: Option<f64>,
    pub difficulty: Option<String>,
    pub player_movement: &'static str,
    pub old: Option<Played>,
    pub new: Played,
    /// The figures that differ by more than their uncertainty.
    pub changed: Vec<&'static str>,
    /// Where both versions play the same recording: by what part its whole damage grows, such as 0.31
    /// or -0.2. It is 0 if that is within its uncertainty, and null if there was no damage to grow.
    pub damage_change: Option<f64>,
}

fn damage_change(old: Played, new: Played) -> Option<f64> {
    let (old, new) = (old.whole_damage.filter(|it| it.mean > 0.0)?, new.whole_damage?);
    let has_moved = differ((Some(old.mean), old.interval), (Some(new.mean), new.interval));
    Some(if has_moved { new.mean / old.mean - 1.0 } else { 0.0 })
}

pub fn between(
    old: &Version,
    new: &Version,
    changes: &[Change],
    progress: Progress<'_>,
) -> Effects {
    let (touched, added) =
        (Touched::by(changes, ChangeKind::Changed), Touched::by(changes, ChangeKind::Added));
    let (fights, left_out) = play_some(old, new, pairs::in_both(old, new, &touched), progress);
    let (added, also_left_out) = play_some(old, new, pairs::in_new_only(new, &added), progress);
    Effects { fights, added, left_out: left_out + also_left_out }
}

/// The first fights, and how many were not played.
fn play_some(
    old: &Version,
    new: &Version,
    mut pairs: impl Iterator<Item = Pair>,
    progress: Progress<'_>,
) -> (Vec<Effect>, usize) {
    let chosen = Vec::from_iter(pairs.by_ref().take(MOST_FIGHTS));
    let effect = |Pair { is_duel, before, after }: &Pair| {
        let old = match before {
            Some(before) => Some(play(&old.tables, before)?),
            None => None,
        };
        let played = play(&new.tables, after)?;
        let is_same_recording = before.as_ref().is_some_and(|it| it.playtest == after.playtest);
        Some(Effect {
            recording: after.playtest.as_ref().map(|it| it.file.clone()),
            damage_change: old
                .filter(|_| is_same_recording)
                .and_then(|old| damage_change(old, played)),
            archetype: is_duel.then(|| after.name.clone()),
            encounter: (!is_duel).then(|| after.name.clone()),
            distance: after.groups.first()?.distance.map(words::decimal),
            difficulty: after.difficulty.map(|id| new.tables.difficulties().name(id).into()),
            player_movement: after.movement_name(),
            changed: old.map_or_else(Vec::new, |old| old.changes_to(&played)),
            old,
            new: played,
        })
    };
    let mut fights = Vec::new();
    for (done, pair) in chosen.iter().enumerate() {
        progress("playing the fights", done, chosen.len());
        fights.extend(effect(pair));
    }
    let left_out = pairs.count() + chosen.len() - fights.len();
    (fights, left_out)
}
