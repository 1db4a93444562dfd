//! Two versions.

use enfilade_bake::words;
use enfilade_tools::diff::bounds::Broken;
use enfilade_tools::diff::changes::{Change, ChangeKind};
use enfilade_tools::diff::effects::{Effect, Effects};
use enfilade_tools::diff::played::Played;
use enfilade_tools::figures::{
    amount_within, lifetime_within, percent_within, restraint, undecided,
};

use super::sections::{bounds, brief, section, shift};
use crate::arguments::DiffFormat;
use crate::output::markdown;
use crate::output::table::TextTable;

pub(super) fn changes(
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
    let playtests = String::from_iter(effects.fights.iter().filter_map(|it| playtest(it, format)));
    let is_unfelt = felt.is_empty() && playtests.is_empty() && !effects.fights.is_empty();

    let mut text =
        section(&words::count(changes.len(), "change", "changes"), list(changes), format);
    text += &section("Values of the added rows", added(changes), format);
    text += &bounds("This breaks", broken, format);
    text += &section("Effect on the fight (200 runs, with 95% intervals)", felt, format);
    text += &playtests;
    if is_unfelt {
        text += "No figure of the fight changed by more than its uncertainty.\n";
    }
    if effects.left_out > 0 {
        text += &format!("{} more fights were not played.\n", effects.left_out);
    }
    text
}

/// What the changes would have done to whoever played a recording.
fn playtest(effect: &Effect, format: DiffFormat) -> Option<String> {
    let change = effect.damage_change.filter(|&change| change != 0.0)?;
    let [old, new] = [effect.old?.whole_damage?, effect.new.whole_damage?]
        .map(|damage| amount_within(damage.mean, damage.interval));
    let (name, percent) = (effect.encounter.as_deref()?, 100.0 * change.abs());
    let (name, end) = match format {
        DiffFormat::Markdown => (markdown::text(name), "\n\n"),
        DiffFormat::Human | DiffFormat::Json => (words::printable(name), "\n"),
    };
    let (decimals, way) = (usize::from(percent < 1.0), if change > 0.0 { "more" } else { "less" });
    Some(format!(
        "In the {name} playtest, you would have taken {percent:.decimals$}% {way} damage: {old} → {new}.{end}"
    ))
}

fn list(changes: &[Change]) -> TextTable {
    let mut table = TextTable::new(&["row", "field", "change", "where", "inherited by"]);
    let lines = changes.iter().flat_map(|change| {
        [("", change)].into_iter().chain(change.follows.iter().map(|it| ("↳ ", it)))
    });
    for (mark, entry) in lines {
        let singular = entry.of.as_ref().map_or("constant", |table| table.singular());
        let [old, new] =
            [&entry.old, &entry.new].map(|value| brief(value.as_ref(), "no such field"));
        let (what, change) = match entry.kind {
            ChangeKind::Added => (singular, "added".into()),
            ChangeKind::Removed => (singular, "removed".into()),
            ChangeKind::Renamed => (singular, format!("renamed from {old}")),
            ChangeKind::Changed | ChangeKind::Constant => {
                (entry.field.as_deref().unwrap_or(singular), format!("{old} → {new}"))
            }
        };
        let heirs = if entry.inherited_by.is_empty() {
            String::new()
        } else {
            words::list(&entry.inherited_by, "and")
        };
        table.push([
            &format!("{mark}{}", entry.row),
            what,
            &change,
            &entry.place.address().unwrap_or_default(),
            &heirs,
        ]);
    }
    table
}

fn added(changes: &[Change]) -> TextTable {
    let mut table = TextTable::new(&["row", "field", "value", "from"]);
    for change in changes {
        for cell in &change.values {
            let from = cell.inherited_from.clone().or_else(|| cell.place.address());
            let value = brief(Some(&cell.value), "");
            table.push([&change.row, &cell.field, &value, &from.unwrap_or_default()]);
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
        "time to clear",
        "damage taken",
        "worst second",
        "",
    ]);
    for effect in shown {
        let moved = |figure: &str| effect.old.filter(|_| effect.changed.contains(&figure));
        let cell = |figure: &str, text: fn(Played) -> String| {
            shift(moved(figure).map(text), text(effect.new))
        };
        // These would double the table's width, so they show only where they changed.
        let if_moved =
            |figure: &str, text| moved(figure).map_or(String::new(), |_| cell(figure, text));
        table.push([
            &fight(effect),
            effect.player_movement,
            &cell("hit_rate", |played| percent_within(played.hit_rate, played.intervals.hit_rate)),
            &cell("time_to_kill", |played| {
                lifetime_within(
                    played.time_to_kill.median,
                    played.intervals.time_to_kill,
                    played.horizon,
                )
            }),
            &if_moved("survival", |played| {
                percent_within(played.survival, played.intervals.survival)
            }),
            &if_moved("time_to_clear", |played| {
                let median = played.time_to_clear.and_then(|it| it.median);
                lifetime_within(median, played.intervals.time_to_clear, played.horizon)
            }),
            &if_moved("damage_taken", |played| {
                amount_within(played.damage_taken, played.intervals.damage_taken)
            }),
            &if_moved("peak_damage", |played| {
                amount_within(played.peak_damage.p90, played.intervals.peak_damage)
            }),
            &remarks(effect, all),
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

fn remarks(effect: &Effect, all: &[Effect]) -> String {
    let Played { undecided: open, seconds, decided_by, .. } = effect.new;
    let all =
        [remark(effect, all).map(String::from), undecided(open, seconds), restraint(decided_by)];
    Vec::from_iter(all.into_iter().flatten()).join("; ")
}

/// A tighter group of shots that is aimed behind a moving player misses him more surely.
fn remark(strafing: &Effect, all: &[Effect]) -> Option<&'static str> {
    let is_twin = |other: &&Effect| {
        other.player_movement == "still"
            && other.archetype.is_some()
            && fight(other) == fight(strafing)
    };
    let gain = |effect: &Effect| {
        let gain = effect.new.hit_rate - effect.old?.hit_rate;
        Some(if effect.changed.contains(&"hit_rate") { gain } else { 0.0 })
    };
    match (gain(strafing), all.iter().find(is_twin).and_then(gain)) {
        (None, _) => Some("new"),
        (Some(strafing), Some(still)) if still > 0.0 && strafing < 0.0 => {
            Some("more accurate, yet hits less: raise aim_lead")
        }
        _ => None,
    }
}
