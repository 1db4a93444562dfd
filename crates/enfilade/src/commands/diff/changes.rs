//! Two versions.

use enfilade_bake::words;
use enfilade_tools::diff::bounds::Broken;
use enfilade_tools::diff::changes::{Change, ChangeKind};
use enfilade_tools::diff::effects::{Effect, Effects};
use enfilade_tools::figures::{Measure, Reading, short, short_value};

use super::sections::{bounds, brief, paragraph, section, shift};
use crate::arguments::DiffStyle;
use crate::output::notes::Notes;
use crate::output::table::TextTable;

pub(super) fn changes(
    changes: &[Change],
    effects: &Effects,
    broken: &[Broken],
    style: DiffStyle,
) -> String {
    if changes.is_empty() {
        return "No tuning values changed.\n".into();
    }
    let DiffStyle { format, details } = style;
    let felt = effects.fights.iter().filter(|effect| !effect.changed.is_empty());
    let felt = Vec::from_iter(felt.chain(&effects.added));
    let mut sentences =
        Vec::from_iter(effects.fights.iter().filter_map(|it| playtest(it, details)));
    if felt.is_empty() && sentences.is_empty() && !effects.fights.is_empty() {
        sentences.push("No figure of the fight changed by more than chance would explain.".into());
    }
    sentences.extend(notes(&felt, &effects.fights).sentences());
    if effects.left_out > 0 {
        sentences.push(format!("{} more fights were not played.", effects.left_out));
    }

    let mut text =
        section(&words::count(changes.len(), "change", "changes"), list(changes), format);
    text += &section("Values of the added rows", added(changes), format);
    text += &bounds("This breaks", broken, style);
    text += &section("Effect on the fight, over 200 fights each", fights(&felt, details), format);
    text.extend(sentences.iter().map(|sentence| paragraph(sentence, format)));
    text
}

/// What the changes would have done to whoever played a recording.
fn playtest(effect: &Effect, details: bool) -> Option<String> {
    let change = effect.damage_change.filter(|&change| change != 0.0)?;
    let [old, new] = [effect.old?.whole_damage?, effect.new.whole_damage?].map(|damage| {
        let (value, interval) = (Some(damage.mean), damage.interval);
        Reading { value, interval, ..effect.new.reading(Measure::DamageTaken) }.text(details)
    });
    let (name, percent) = (effect.encounter.as_deref()?, 100.0 * change.abs());
    let (decimals, way) = (usize::from(percent < 1.0), if change > 0.0 { "more" } else { "less" });
    Some(format!(
        "In the {name} playtest, you would have taken {percent:.decimals$}% {way} damage: {old} → {new}."
    ))
}

/// `0.33 → 0.30003`, with every digit only where it takes them to show the change.
fn old_to_new(old: &str, new: &str) -> String {
    match [old, new].map(short_value) {
        [short_old, short_new] if short_old != short_new => format!("{short_old} → {short_new}"),
        _ => format!("{old} → {new}"),
    }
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
                (entry.field.as_deref().unwrap_or(singular), old_to_new(&old, &new))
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
            let value = short_value(&brief(Some(&cell.value), ""));
            table.push([&change.row, &cell.field, &value, &from.unwrap_or_default()]);
        }
    }
    table
}

fn fights(shown: &[&Effect], details: bool) -> TextTable {
    let titles = ["fight", "player"].into_iter().chain(Measure::COMPARED.map(Measure::words));
    let mut table = TextTable::new(&Vec::from_iter(titles));
    for effect in shown {
        let figures = Measure::COMPARED.map(|measure| {
            let old = effect.old.filter(|_| effect.changed.contains(&measure.key()));
            // The others would double the table's width, so they show only where they changed.
            if old.is_none() && !matches!(measure, Measure::TimeToKill | Measure::HitRate) {
                return String::new();
            }
            let old = old.map(|old| old.reading(measure).text(details));
            shift(old, effect.new.reading(measure).text(details))
        });
        let name = fight(effect) + if effect.old.is_none() { " (new)" } else { "" };
        table.push([name, effect.player_movement.into()].into_iter().chain(figures));
    }
    table
}

fn fight(effect: &Effect) -> String {
    let mut text = match (&effect.archetype, effect.distance) {
        (Some(name), Some(distance)) => format!("{name} alone at {} m", short(distance)),
        _ => effect.encounter.clone().unwrap_or_default(),
    };
    text.extend(effect.difficulty.iter().map(|name| format!(", on {name}")));
    text
}

fn notes(shown: &[&Effect], all: &[Effect]) -> Notes {
    let mut notes = Notes::default();
    for effect in shown {
        let Some(name) = effect.archetype.as_ref().or(effect.encounter.as_ref()) else { continue };
        if aims_behind(effect, all) {
            notes.add(name, "more accurate, yet hits a moving player less, so raise aim_lead");
        }
        notes.add_caveats(name, effect.new.decided_by, effect.new.undecided);
    }
    notes
}

/// A tighter group of shots that is aimed behind a moving player misses more surely.
fn aims_behind(strafing: &Effect, all: &[Effect]) -> bool {
    let is_twin = |other: &&Effect| {
        other.player_movement == "still"
            && other.archetype.is_some()
            && fight(other) == fight(strafing)
    };
    let gain = |effect: &Effect| {
        let old = effect.old.filter(|_| effect.changed.contains(&Measure::HitRate.key()));
        old.map_or(0.0, |old| effect.new.hit_rate - old.hit_rate)
    };
    gain(strafing) < 0.0 && all.iter().find(is_twin).is_some_and(|still| gain(still) > 0.0)
}
