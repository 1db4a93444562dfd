//! The numbers that bear on a fight, as a card for each kind of enemy, each pool and the difficulty.

use std::collections::HashMap;

use enfilade_bake::Table;
use enfilade_runtime::tables::{Absent, TableKind};
use enfilade_sim::kind_name;
use enfilade_tools::what_if::{OpenProject, Tunable};
use serde::Serialize;

use super::stage::Stage;

/// The fields that are shown unfolded, for each part that a row can play.
const OF_GUN: &[&str] = &["damage"];
const OF_GUNNER: &[&str] =
    &["accuracy", "max_bullets_per_fire_task", "min_time_between_bursts", "health"];
const OF_UNARMED: &[&str] = &["move_speed", "health"];
const OF_MAIN_ATTACK: &[&str] = &["damage", "windup", "cooldown"];
const OF_MAIN_BURST: &[&str] = &["bullets", "cooldown"];
const OF_MODIFIER: &[&str] = &["damage_scale", "health_scale"];
const OF_POOL: &[&str] = &["tickets"];
const OF_DIFFICULTY: &[&str] = &["damage_scale", "accuracy_scale"];
/// Of the numbers that feed one of those fields. A lookup is fed by a whole table.
const MOST_UNFOLDED_FEEDERS: usize = 2;

pub(crate) struct Cards {
    pub tunables: Vec<Tunable>,
    pub cards: Vec<Card>,
}

/// Its sliders are positions among the tunables. Enemies that share a gun share its sliders.
#[derive(Serialize)]
pub(crate) struct Card {
    subject: Subject,
    name: String,
    main: Vec<usize>,
    rest: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Subject {
    Enemy,
    Pool,
    Difficulty,
}

/// A card's rows, each with the fields of it that are unfolded.
struct Plan<'a> {
    subject: Subject,
    name: String,
    rows: Vec<(TableKind, &'a str, &'static [&'static str])>,
}

impl Plan<'_> {
    fn row_names(&self) -> impl Iterator<Item = (Table, &str)> {
        self.rows.iter().map(|&(kind, name, _)| (Table::from(kind), name))
    }
}

impl Cards {
    pub(crate) fn new(open_project: &OpenProject, stage: &Stage) -> Self {
        let plans = plans(stage);
        let mut rows = Vec::new();
        for row in plans.iter().flat_map(Plan::row_names) {
            if !rows.contains(&row) {
                rows.push(row);
            }
        }
        let mut tunables = open_project.tunables_of(&rows);
        // An enemy with no gun has no accuracy to tune.
        let needs_a_gun = |tunable: &Tunable| {
            tunable.address.declared(open_project.present()).absent == Absent::WithoutGun
        };
        tunables.retain(|tunable| tunable.present.is_some() || !needs_a_gun(tunable));

        let cells = tunables.iter().map(|tunable| tunable.address.in_full());
        let positions = HashMap::from_iter(cells.zip(0..));
        let cards = plans.iter().map(|plan| Card::new(plan, open_project, &tunables, &positions));
        Self { cards: cards.collect(), tunables }
    }
}

impl Card {
    fn new(
        plan: &Plan<'_>,
        open_project: &OpenProject,
        tunables: &[Tunable],
        positions: &HashMap<String, usize>,
    ) -> Self {
        let (mut main, mut rest) = (Vec::new(), Vec::new());
        for &(kind, row, unfolded) in &plan.rows {
            let table = Table::from(kind);
            let fields =
                (0..).zip(tunables).filter_map(|(at, it)| Some((at, it.address.as_field()?)));
            let fields =
                Vec::from_iter(fields.filter(|(_, it)| it.row == row && it.table == table));
            rest.extend(fields.iter().map(|&(at, _)| at));
            for name in unfolded {
                let Some(&(at, field)) = fields.iter().find(|(_, it)| it.field == *name) else {
                    continue;
                };
                let feeders = open_project.numbers_feeding_field(field);
                let feeders = feeders.iter().filter_map(|it| positions.get(&it.in_full()));
                main.push(at);
                main.extend(feeders.take(MOST_UNFOLDED_FEEDERS));
            }
        }
        let feeders = open_project.numbers_feeding(&Vec::from_iter(plan.row_names()));
        rest.extend(feeders.iter().filter_map(|it| positions.get(&it.in_full())));

        let mut is_placed = vec![false; tunables.len()];
        for sliders in [&mut main, &mut rest] {
            sliders.retain(|&at| !std::mem::replace(&mut is_placed[at], true));
        }
        Self { subject: plan.subject, name: plan.name.clone(), main, rest }
    }
}

fn plans(Stage { tables, encounter, .. }: &Stage) -> Vec<Plan<'_>> {
    let (mut plans, mut pools) = (Vec::<Plan<'_>>::new(), Vec::new());
    let weapon = |id, unfolded| (TableKind::Weapons, tables.weapons().name(id), unfolded);
    for group in &encounter.groups {
        let Some(scaled) = encounter.scaled(group, tables) else { continue };
        let name = kind_name(scaled.stand_in(), &group.modifiers, tables);
        if plans.iter().any(|plan| plan.name == name) {
            continue;
        }
        let (fighter, mut rows) = (scaled.written(), Vec::new());
        let archetype = tables.archetypes().name(scaled.stand_in());
        if fighter.has_gun() {
            rows.extend(fighter.weapon.map(|id| weapon(id, OF_GUN)));
            rows.push((TableKind::Archetypes, archetype, OF_GUNNER));
            pools.push(fighter.ticket_pool);
        }
        for &id in fighter.attacks.iter() {
            let Some(attack) = tables.attacks().get(id) else { continue };
            let (of_gun, of_attack) = match attack.weapon {
                _ if fighter.has_gun() => (&[][..], &[][..]),
                Some(_) => (OF_GUN, OF_MAIN_BURST),
                None => (OF_GUN, OF_MAIN_ATTACK),
            };
            rows.extend(attack.weapon.map(|id| weapon(id, of_gun)));
            rows.push((TableKind::Attacks, tables.attacks().name(id), of_attack));
            pools.push(attack.ticket_pool);
        }
        if !fighter.has_gun() {
            rows.push((TableKind::Archetypes, archetype, OF_UNARMED));
        }
        let modifiers = scaled.modifiers().map(|id| tables.modifiers().name(id));
        rows.extend(modifiers.map(|name| (TableKind::Modifiers, name, OF_MODIFIER)));
        plans.push(Plan { subject: Subject::Enemy, name, rows });
    }

    let mut add = |subject, kind, name, unfolded| {
        if !plans.iter().any(|plan| plan.subject == subject && plan.name == name) {
            plans.push(Plan {
                subject,
                name: String::from(name),
                rows: vec![(kind, name, unfolded)],
            });
        }
    };
    for id in pools {
        add(Subject::Pool, TableKind::Tickets, tables.pools().name(id), OF_POOL);
    }
    if let Some(name) = encounter.difficulty.map(|id| tables.difficulties().name(id)) {
        add(Subject::Difficulty, TableKind::Difficulties, name, OF_DIFFICULTY);
    }
    plans
}
