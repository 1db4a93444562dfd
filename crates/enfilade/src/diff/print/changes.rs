//! Two versions.

use enfilade_bake::words;

use super::{bounds, brief, section, shift};
use crate::arguments::DiffFormat;
use crate::diff::bounds::Broken;
use crate::diff::changes::{Change, Kind};
use crate::diff::effects::{Effect, Effects, Played, SECONDS};
use crate::output::figures::{lifetime, percent};
use crate::output::table::TextTable;

pub(crate) fn changes(
    changes: &[Change],
    effects: &Effects,
    broken: &[Broken],
    format: DiffFormat,
) -> String {
    if changes.is_empty() {
        return "No tuning values changed.\n".into();
    }
    let felt = effects.fights.iter().filter(|effect| effect.old != Some(effect.new));
    let felt = fights(felt.chain(&effects.added), &effects.fights);
    let is_unfelt = felt.is_empty() && !effects.fights.is_empty();

    let mut text =
        section(&words::count(changes.len(), "change", "changes"), list(changes), format);
    text += &section("Values of the added rows", added(changes), format);
    text += &bounds("This breaks", broken, format);
    text += &section("Effect on the fight (median of 200 runs)", felt, format);
    if is_unfelt {
        text += "No hit chance or time to kill changed.\n";
    }
    if effects.left_out > 0 {
        text += &format!("{} more fights were not played.\n", effects.left_out);
    }
    text
}

fn list(changes: &[Change]) -> TextTable {
    let mut table = TextTable::new(&["row", "field", "change", "where", "inherited by"]);
    for it in changes {
        let (what, change) = match it.kind {
            Kind::Added => (it.of.singular(), "added".into()),
            Kind::Removed => (it.of.singular(), "removed".into()),
            Kind::Changed => {
                let change = format!(
                    "{} → {}",
                    brief(it.old.as_ref(), "no such field"),
                    brief(it.new.as_ref(), "no such field")
                );
                (it.field.as_deref().unwrap_or_default(), change)
            }
        };
        let heirs = if it.inherited_by.is_empty() {
            String::new()
        } else {
            words::list(&it.inherited_by, "and")
        };
        table.push([&it.row, what, &change, &it.place.address().unwrap_or_default(), &heirs]);
    }
    table
}

fn added(changes: &[Change]) -> TextTable {
    let mut table = TextTable::new(&["row", "field", "value", "from"]);
    for change in changes {
        for it in &change.values {
            let from = it.inherited_from.clone().or_else(|| it.place.address());
            let value = brief(Some(&it.value), "");
            table.push([&change.row, &it.field, &value, &from.unwrap_or_default()]);
        }
    }
    table
}

fn fights<'a>(shown: impl Iterator<Item = &'a Effect>, all: &[Effect]) -> TextTable {
    let hits = |it: Played| percent(it.hit_rate);
    let life = |it: Played| lifetime(it.time_to_kill.median, SECONDS);
    let mut table = TextTable::new(&["fight", "player", "hit chance", "time to kill", ""]);
    for effect in shown {
        table.push([
            &fight(effect),
            effect.player_movement,
            &shift(effect.old.map(hits), hits(effect.new)),
            &shift(effect.old.map(life), life(effect.new)),
            remark(effect, all),
        ]);
    }
    table
}

fn fight(effect: &Effect) -> String {
    let mut text = match (&effect.archetype, effect.distance) {
        (Some(name), Some(distance)) => format!("{name} alone at {distance} m"),
        _ => effect.encounter.clone().unwrap_or_default(),
    };
    text.extend(effect.difficulty.iter().map(|name| format!(", on {name}")));
    text
}

/// A tighter group of shots that is aimed behind a moving player misses him more surely.
fn remark(strafing: &Effect, all: &[Effect]) -> &'static str {
    let is_twin = |it: &&Effect| {
        it.player_movement == "still" && it.archetype.is_some() && fight(it) == fight(strafing)
    };
    let gain = |it: &Effect| Some(it.new.hit_rate - it.old?.hit_rate);
    match (gain(strafing), all.iter().find(is_twin).and_then(gain)) {
        (None, _) => "new",
        (Some(strafing), Some(still)) if still > 0.0 && strafing < 0.0 => {
            "more accurate, yet hits less: raise aim_lead"
        }
        _ => "",
    }
}
