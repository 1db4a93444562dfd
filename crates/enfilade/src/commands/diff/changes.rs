//! Two versions.

use enfilade_bake::words;

use super::{bounds, brief, section, shift};
use crate::arguments::DiffFormat;
use crate::diff::bounds::Broken;
use crate::diff::changes::{Change, Kind};
use crate::diff::effects::{Effect, Effects};
use crate::diff::played::{Played, SECONDS};
use crate::output::figures::{amount_within, lifetime_within, percent_within};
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
    let felt = effects.fights.iter().filter(|effect| !effect.changed.is_empty());
    let felt = fights(felt.chain(&effects.added), &effects.fights);
    let is_unfelt = felt.is_empty() && !effects.fights.is_empty();

    let mut text =
        section(&words::count(changes.len(), "change", "changes"), list(changes), format);
    text += &section("Values of the added rows", added(changes), format);
    text += &bounds("This breaks", broken, format);
    text += &section("Effect on the fight (200 runs, with 95% intervals)", felt, format);
    if is_unfelt {
        text += "No figure of the fight changed by more than its uncertainty.\n";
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
    let mut table = TextTable::new(&[
        "fight",
        "player",
        "hit chance",
        "time to kill",
        "survival",
        "worst second",
        "",
    ]);
    for effect in shown {
        let moved = |figure: &str| effect.old.filter(|_| effect.changed.contains(&figure));
        let cell = |figure: &str, text: fn(Played) -> String| {
            shift(moved(figure).map(text), text(effect.new))
        };
        // These two would double the table's width, so they show only where they changed.
        let if_moved =
            |figure: &str, text| moved(figure).map_or(String::new(), |_| cell(figure, text));
        table.push([
            &fight(effect),
            effect.player_movement,
            &cell("hit_rate", |it| percent_within(it.hit_rate, it.intervals.hit_rate)),
            &cell("time_to_kill", |it| {
                lifetime_within(it.time_to_kill.median, it.intervals.time_to_kill, SECONDS)
            }),
            &if_moved("survival", |it| percent_within(it.survival, it.intervals.survival)),
            &if_moved("peak_damage", |it| {
                amount_within(it.peak_damage.p90, it.intervals.peak_damage)
            }),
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
    let gain = |it: &Effect| {
        let gain = it.new.hit_rate - it.old?.hit_rate;
        Some(if it.changed.contains(&"hit_rate") { gain } else { 0.0 })
    };
    match (gain(strafing), all.iter().find(is_twin).and_then(gain)) {
        (None, _) => "new",
        (Some(strafing), Some(still)) if still > 0.0 && strafing < 0.0 => {
            "more accurate, yet hits less: raise aim_lead"
        }
        _ => "",
    }
}
