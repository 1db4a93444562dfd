//! A diff for a terminal or a pull request.

use enfilade_bake::words;

use super::changes::{Change, Kind};
use super::effects::{Effect, Effects, SECONDS};
use super::merge::{Edit, Merge};
use crate::arguments::DiffFormat;
use crate::output::figures::{lifetime, percent};
use crate::output::table::TextTable;

/// A job summary holds a megabyte, and a reviewer far less.
const MOST_ROWS: usize = 300;

fn section(title: &str, table: TextTable, format: DiffFormat) -> String {
    match format {
        DiffFormat::Markdown => format!("### {title}\n\n{}\n", table.limit(MOST_ROWS).markdown()),
        _ => format!("{title}\n{}\n", table.limit(MOST_ROWS).plain()),
    }
}

fn brief(text: Option<&String>, otherwise: &str) -> String {
    words::shorten(text.map_or(otherwise, String::as_str), 400)
}

pub(crate) fn changes(changes: &[Change], effects: &Effects, format: DiffFormat) -> String {
    if changes.is_empty() {
        return "No tuning values changed.\n".into();
    }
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
    let mut text = section(&words::count(changes.len(), "change", "changes"), table, format);

    let mut table = TextTable::new(&["fight", "player", "hit chance", "time to kill", ""]);
    let felt = Vec::from_iter(effects.fights.iter().filter(|effect| effect.old != effect.new));
    for effect in &felt {
        let [old, new] = [effect.old, effect.new]
            .map(|it| [percent(it.hit_rate), lifetime(it.time_to_kill.median, SECONDS)]);
        let [hits, kills] = [0, 1].map(|at| {
            if old[at] == new[at] {
                old[at].clone()
            } else {
                format!("{} → {}", old[at], new[at])
            }
        });
        table.push([
            &fight(effect),
            effect.player_movement,
            &hits,
            &kills,
            remark(effect, &effects.fights),
        ]);
    }
    if !felt.is_empty() {
        text += &section("Effect on the fight (median of 200 runs)", table, format);
    } else if !effects.fights.is_empty() {
        text += "No hit chance or time to kill changed.\n";
    }
    if effects.left_out > 0 {
        text += &format!("{} more fights were not played.\n", effects.left_out);
    }
    text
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
    let gains =
        all.iter().find(is_twin).is_some_and(|still| still.new.hit_rate > still.old.hit_rate);
    if gains && strafing.new.hit_rate < strafing.old.hit_rate {
        "more accurate, yet hits less: raise aim_lead"
    } else {
        ""
    }
}

pub(crate) fn merge(merge: &Merge, format: DiffFormat) -> String {
    let place = |it: &Edit| {
        [
            it.place.address().unwrap_or(it.table.clone()),
            it.row.clone(),
            it.field.clone().unwrap_or("whole row".into()),
        ]
    };
    let mut text = String::new();
    if merge.retype.is_empty() {
        text += "Nothing to retype into ours.\n\n";
    } else {
        let mut table = TextTable::new(&["where", "row", "field", "do"]);
        for it in &merge.retype {
            let action = match (&it.field, &it.theirs) {
                (Some(_), Some(value)) if it.place.cell.is_some() => {
                    format!("type {value}")
                }
                (Some(_), Some(value)) => format!("add the column, and type {value}"),
                (Some(_), None) => "clear the cell".into(),
                (None, Some(values)) => format!("add a row: {values}"),
                (None, None) => "delete the row".into(),
            };
            table.push(place(it).into_iter().chain([action]));
        }
        text += &section("Retype into ours", table, format);
    }
    if merge.conflicts.is_empty() {
        return text + "No conflicts.\n";
    }
    let mut table = TextTable::new(&["where", "row", "field", "base", "ours", "theirs"]);
    for it in &merge.conflicts {
        let nothing = if it.field.is_some() { "blank" } else { "no row" };
        table.push(
            place(it).into_iter().chain(
                [&it.base, &it.ours, &it.theirs].map(|value| brief(value.as_ref(), nothing)),
            ),
        );
    }
    text + &section(&words::count(merge.conflicts.len(), "conflict", "conflicts"), table, format)
}
