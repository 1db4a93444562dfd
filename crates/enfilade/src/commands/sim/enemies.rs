//! Each enemy's part in an encounter, for people.

use enfilade_sim::{EnemyMovement, EnemyStatistics, Movement, kind_name};
use enfilade_tools::figures::{amount, percent, short};

use super::print::{MISSED, Page};
use crate::output::notes::Notes;
use crate::output::table::TextTable;

/// A column's title, whether it is one of the details, and its count.
type Count = (&'static str, bool, fn(&EnemyStatistics) -> f64);

const COUNTS: [Count; 6] = [
    ("bursts", true, |enemy| enemy.bursts),
    ("shots", false, |enemy| enemy.shots),
    ("hits", false, |enemy| enemy.hits),
    (MISSED, true, |enemy| enemy.deliberate_misses),
    ("attacks", false, |enemy| enemy.attacks),
    ("attacks that hurt", true, |enemy| enemy.attack_hits),
];

pub(super) fn table(page: &Page<'_>) -> TextTable {
    let Page { result, tables, details, .. } = *page;
    let is_shown = |&(_, is_detail, count): &Count| {
        (details || !is_detail) && result.enemies.iter().any(|enemy| count(enemy) > 0.0)
    };
    let counts = Vec::from_iter(COUNTS.into_iter().filter(is_shown));
    let mut titles = vec!["enemy", "distance", "share of the damage"];
    titles.extend(counts.iter().map(|(title, ..)| title));
    titles.extend(details.then_some("longest wait for a ticket"));

    let mut table = TextTable::new(&titles);
    for enemy in &result.enemies {
        let mut name = name(enemy, page);
        if enemy.stand_in != enemy.archetype {
            name += &format!(" for {}", tables.archetypes().name(enemy.archetype));
        }
        name.extend(enemy.has_reference_rifle.then_some(" *"));
        let mut cells = vec![name, format!("{} m", short(enemy.distance)), percent(enemy.share)];
        cells.extend(counts.iter().map(|(.., count)| amount(count(enemy))));
        cells.extend(details.then(|| format!("{:.1} s", enemy.longest_wait)));
        table.push(cells);
    }
    table
}

fn name(enemy: &EnemyStatistics, page: &Page<'_>) -> String {
    kind_name(enemy.stand_in, &enemy.modifiers, page.tables)
}

/// Why some enemies do nothing.
pub(super) fn idle(page: &Page<'_>) -> Notes {
    let Page { encounter, tables, result, .. } = *page;
    let can_close_in =
        encounter.playtest.is_some() || encounter.enemy_movement == EnemyMovement::Advised;
    let mut notes = Notes::default();
    for enemy in &result.enemies {
        let Some(row) = tables.archetypes().get(enemy.stand_in) else { continue };
        let gun =
            row.max_fire_distance.filter(|_| row.has_gun()).map(|max| row.min_fire_distance..=max);
        let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
        let mut ranges = attacks.map(|attack| attack.min_distance..=attack.max_distance).chain(gun);
        let is_in_range = ranges.any(|range| range.contains(&enemy.distance));
        let why = if enemy.shots + enemy.attacks == 0.0 && !is_in_range && !can_close_in {
            "the player is out of its range"
        } else if enemy.is_idle && enemy.shots > 0.0 {
            "none of its shots can hurt"
        } else if enemy.is_idle {
            "it never attacks"
        } else {
            continue;
        };
        notes.add(&format!("{} at {} m", name(enemy, page), short(enemy.distance)), why);
    }
    notes
}

/// Designers do not expect that a better aim can hit less.
pub(super) fn note_aim(page: &Page<'_>, notes: &mut Notes) {
    let (archetypes, moves) =
        (page.tables.archetypes(), page.encounter.player.movement != Movement::Still);
    for enemy in page.result.enemies.iter().filter(|it| moves && it.shots > 0.0 && !it.is_idle) {
        if archetypes.get(enemy.stand_in).is_some_and(|row| row.aim_lead == 0.0) {
            let note = "with no aim_lead, more accuracy can mean fewer hits on a moving player";
            notes.add(archetypes.name(enemy.stand_in), note);
        }
    }
}
