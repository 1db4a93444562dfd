//! One archetype alone against the player, on each difficulty and over its distances.

use enfilade_runtime::Tables;
use enfilade_sim::{Encounter, EnemyMovement, Movement, Runs, Simulation};
use rayon::prelude::*;
use serde::Serialize;

use super::pattern;
use super::pattern::Impact;
use super::plan::{DistanceRange, Fighter, Subject};
use crate::drawing::figures::Figures;
use crate::drawing::size::check_pace;
use crate::refusal::Refusal;

/// An archetype on one difficulty.
#[derive(Debug, Serialize)]
pub(crate) struct Level {
    /// Its substitute's name, or else its own.
    fighter: String,
    has_gun: bool,
    weapon: Option<String>,
    aim_lead: f32,
    /// It starts at each distance, and moves into range.
    advances: bool,
    reaches: Vec<DistanceRange>,
    /// Only where it is in range, from the nearest.
    points: Vec<Point>,
    patterns: Vec<Pattern>,
}

#[derive(Debug, Serialize)]
struct Point {
    distance: f32,
    still: Figures,
    strafe: Figures,
}

#[derive(Debug, Serialize)]
struct Pattern {
    distance: f32,
    still: Vec<Impact>,
    strafe: Vec<Impact>,
}

/// Plays an archetype in a scene that has no enemies yet.
pub(crate) fn levels(
    tables: &Tables,
    scene: &Encounter,
    subject: &Subject,
) -> Result<Vec<Level>, Refusal> {
    subject.fighters.iter().try_for_each(|fighter| check_pace(fighter.pace))?;
    subject.fighters.par_iter().map(|fighter| Level::new(tables, scene, subject, fighter)).collect()
}

impl Level {
    fn new(
        tables: &Tables,
        scene: &Encounter,
        subject: &Subject,
        fighter: &Fighter,
    ) -> Result<Self, Refusal> {
        let duels = |distance| {
            let mut duel = scene.clone().with(subject.id, 1, Some(distance)).on(fighter.difficulty);
            if fighter.advances {
                duel.enemy_movement = EnemyMovement::Advised;
            }
            [Movement::Still, Movement::Strafe].map(|movement| duel.clone().against(movement))
        };
        let distances = subject.distances.iter().filter(|&&distance| fighter.fights_at(distance));
        let points = distances.map(|&distance| {
            let [still, strafe] = duels(distance).map(|duel| {
                let simulation = Simulation::new(tables, &duel, Runs::usual(&duel));
                simulation.map(|simulation| Figures::from(&simulation.statistics(|| {})))
            });
            Ok(Point { distance, still: still?, strafe: strafe? })
        });
        let points: Vec<Point> = points.collect::<Result<_, Refusal>>()?;

        let fired = points.iter().filter(|point| point.still.hit_rate.is_some());
        let patterns = near_middle_and_far(fired.map(|point| point.distance).collect()).into_iter();
        let patterns = patterns.map(|distance| {
            let [still, strafe] = duels(distance).map(|duel| pattern::of(tables, &duel));
            Ok(Pattern { distance, still: still?, strafe: strafe? })
        });
        Ok(Self {
            fighter: tables.archetypes().name(fighter.id).into(),
            has_gun: fighter.row.has_gun(),
            weapon: fighter.row.weapon.map(|id| tables.weapons().name(id).into()),
            aim_lead: fighter.row.aim_lead,
            advances: fighter.advances,
            reaches: fighter.reaches.clone(),
            patterns: patterns.collect::<Result<_, Refusal>>()?,
            points,
        })
    }

    /// The damage a second of all its duels, by which difficulties are put in order.
    pub(crate) fn danger(&self) -> f64 {
        let duels = self.points.iter().flat_map(|point| [point.still, point.strafe]);
        duels.filter_map(|figures| figures.damage_per_second.value).sum()
    }
}

fn near_middle_and_far(distances: Vec<f32>) -> Vec<f32> {
    match distances[..] {
        [near, _, _, .., far] => vec![near, distances[distances.len() / 2], far],
        _ => distances,
    }
}
