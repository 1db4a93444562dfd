//! One archetype alone against the player, over its range of distances.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Archetype, ArchetypeId, DifficultyId};
use enfilade_sim::{Encounter, Movement, Runs, Simulation, pace};
use serde_json::{Value, json};

use super::{Refusal, budget, pattern, rounded};

pub(super) const SECONDS: f64 = 60.0;
const STEPS: u8 = 8;
/// The steps that count as near, middle and far.
const RANGES: [usize; 3] = [0, 3, 7];

pub(super) fn archetype(
    tables: &Tables,
    id: ArchetypeId,
    row: &Archetype,
    levels: &[Option<DifficultyId>],
    count: u32,
) -> Result<Value, Refusal> {
    let fighters = Vec::from_iter(levels.iter().filter_map(|&level| fighter(tables, id, level)));
    let pace = fighters.iter().map(|(_, row)| pace(tables, row)).fold(0.0, f64::max);
    if pace > budget::PACE {
        return Err(
            format!("it can make more than {} pellets and attacks a second", budget::PACE).into()
        );
    }
    let mut runs = Runs::default();
    (runs.count, runs.seconds) = (budget::runs_at(pace, count), SECONDS);
    let distances = distances(tables, row);
    let series = |level, has_gun, movement| -> Result<Value, Refusal> {
        let (mut hit, mut kill, mut patterns) = (Vec::new(), Vec::new(), Vec::new());
        for (step, &distance) in distances.iter().enumerate() {
            let duel = Encounter::new("").with(id, 1, Some(distance)).against(movement).on(level);
            let simulation = Simulation::new(tables, &duel, runs)?;
            let statistics = simulation.statistics(|| {});
            let has_fired = statistics.enemies.iter().any(|it| it.shots > 0.0);
            hit.push(has_fired.then(|| rounded(100.0 * statistics.hit_rate)));
            kill.push(statistics.time_to_kill.median.map(rounded));
            if has_gun && RANGES.contains(&step) {
                patterns.push(pattern::of(&simulation.trace()?));
            }
        }
        Ok(json!({ "hit": hit, "kill": kill, "patterns": patterns }))
    };
    let levels = levels.iter().zip(&fighters).map(|(&level, (_, row))| {
        let series = |movement| series(level, row.has_gun(), movement);
        Ok([series(Movement::Still)?, series(Movement::Strafe)?])
    });
    let fighters = fighters.iter().map(|&(id, row)| {
        json!({
            "name": tables.archetypes().name(id),
            "has_gun": row.has_gun(),
            "weapon": row.weapon.map(|id| tables.weapons().name(id)),
            "aim_lead": rounded(row.aim_lead),
        })
    });
    Ok(json!({
        "levels": levels.collect::<Result<Vec<_>, Refusal>>()?,
        "distances": Vec::from_iter(distances.iter().copied().map(rounded)),
        "ranges": RANGES,
        "runs": runs.count,
        "fighters": Vec::from_iter(fighters),
    }))
}

/// Who fights as this archetype on a difficulty: its substitute, or else itself.
fn fighter(
    tables: &Tables,
    id: ArchetypeId,
    level: Option<DifficultyId>,
) -> Option<(ArchetypeId, &Archetype)> {
    let difficulty = level.and_then(|level| tables.difficulties().get(level));
    let id = difficulty.map_or(id, |it| it.stand_in(id, tables));
    Some((id, tables.archetypes().get(id)?))
}

/// Even steps out to the furthest that its gun reaches; without a gun, its attacks.
fn distances(tables: &Tables, row: &Archetype) -> Vec<f32> {
    let gun =
        row.max_fire_distance.filter(|_| row.has_gun()).map(|max| (row.min_fire_distance, max));
    let attacks = row.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let attacks = attacks.map(|it| (it.min_distance, it.max_distance));
    let (least, most) =
        gun.or(attacks.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))).unwrap_or((0.0, 1.0));
    (1..=STEPS)
        .map(|step| (least + (most - least) * f32::from(step) / f32::from(STEPS)).min(most))
        .collect()
}
