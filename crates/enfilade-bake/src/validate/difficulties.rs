//! Who fights on each difficulty, and whether they can.

use std::collections::{BTreeMap, HashMap};

use crate::cell::Value;
use crate::diagnostic::{Code, Report, words};
use crate::resolve::{Column, Resolved};
use crate::schema::BuiltIn;

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    let roster = Roster::of(tables);
    for difficulty in roster.substitutes.rows() {
        let Value::Pairs(pairs) = roster.substitutes.value(difficulty) else { continue };
        let mut next = BTreeMap::from_iter(pairs.iter().copied());
        if let Err(cycle) = ends_of_chains(&next) {
            roster.refuse_cycle(difficulty, &cycle, report);
            continue;
        }
        roster.drop_exempt(difficulty, &mut next, report);
        let stand_ins = ends_of_chains(&next).unwrap_or_default();
        roster.require_weapons(difficulty, &stand_ins, report);
        roster.warn_of_idle(difficulty, &stand_ins, report);
    }
}

/// Where the chain from each key ends; or the rows of one that never does.
fn ends_of_chains(next: &BTreeMap<u32, u32>) -> Result<BTreeMap<u32, u32>, Vec<u32>> {
    let mut ends = BTreeMap::new();
    for &start in next.keys() {
        let (mut walk, mut row) = (Vec::new(), start);
        while let Some(&after) = next.get(&row).filter(|_| !ends.contains_key(&row)) {
            // A walk that is longer than the list has gone round.
            if walk.len() == next.len() {
                let round = walk.iter().rposition(|&it| it == row).unwrap_or_default();
                return Err(walk.split_off(round));
            }
            walk.push(row);
            row = after;
        }
        let end = ends.get(&row).copied().unwrap_or(row);
        ends.extend(walk.into_iter().map(|row| (row, end)));
    }
    Ok(ends)
}

/// The columns that say who fights, and with what.
struct Roster<'a> {
    substitutes: Column<'a>,
    replaced_sizes: Column<'a>,
    sizes: Column<'a>,
    bullets: Column<'a>,
    weapon: Column<'a>,
    attacks: Column<'a>,
    exempt: Column<'a>,
    gun_pool: Column<'a>,
    attack_pool: Column<'a>,
}

impl<'a> Roster<'a> {
    fn of(tables: &'a Resolved<'a>) -> Self {
        let column = |table: BuiltIn, field| Column::of(&tables[table], field);
        Self {
            substitutes: column(BuiltIn::Difficulties, "substitutes"),
            replaced_sizes: column(BuiltIn::Difficulties, "tickets"),
            sizes: column(BuiltIn::Tickets, "tickets"),
            bullets: column(BuiltIn::Archetypes, "max_bullets_per_fire_task"),
            weapon: column(BuiltIn::Archetypes, "weapon"),
            attacks: column(BuiltIn::Archetypes, "attacks"),
            exempt: column(BuiltIn::Archetypes, "ignores_difficulty"),
            gun_pool: column(BuiltIn::Archetypes, "ticket_pool"),
            attack_pool: column(BuiltIn::Attacks, "ticket_pool"),
        }
    }

    fn name(&self, archetype: u32) -> &str {
        self.bullets.rows.name(archetype)
    }

    fn refuse_cycle(&self, difficulty: u32, cycle: &[u32], report: &mut Report) {
        let mut complaint = format!("replaces {} with itself", self.name(cycle[0]));
        if cycle.len() > 1 {
            let others = cycle[1..].iter().map(|&row| self.name(row));
            complaint += &format!(", through {}", words::list(others, "and"));
        }
        let help = "a substitute is replaced in its turn, so take a pair out; to swap two enemies, \
                    name rows that inherit from them";
        report.add(self.substitutes.blame(difficulty, Code::ConflictingValues, complaint, help));
    }

    fn drop_exempt(&self, difficulty: u32, next: &mut BTreeMap<u32, u32>, report: &mut Report) {
        let exempt = next.extract_if(.., |&row, _| *self.exempt.value(row) == Value::Flag(true));
        let names = Vec::from_iter(exempt.map(|(row, _)| self.name(row)));
        if !names.is_empty() {
            let names = words::list(names, "and");
            let complaint = format!("has no effect on {names}, whose ignores_difficulty is yes");
            let help = "take the pair out, or set ignores_difficulty to no";
            report.add(self.substitutes.blame(difficulty, Code::NoEffect, complaint, help));
        }
    }

    /// The game hands a weapon only to an enemy that it knows to need one.
    fn require_weapons(
        &self,
        difficulty: u32,
        stand_ins: &BTreeMap<u32, u32>,
        report: &mut Report,
    ) {
        let needs_one = |row| {
            self.bullets.number(row).is_some_and(|bullets| bullets > 0.0)
                && *self.weapon.value(row) == Value::Nothing
        };
        let gets_none = |row| self.bullets.is_zero(row) || self.weapon.reference(row).is_some();
        let unarmed = stand_ins.iter().find(|&(&row, &other)| gets_none(row) && needs_one(other));
        if let Some((&row, &other)) = unarmed {
            let (name, other) = (self.name(row), self.name(other));
            let complaint =
                format!("replaces {name} with {other}, which has bullets but no weapon");
            let help =
                format!("give {other} a weapon: the game spawns {name} without handing one over");
            report.add(self.substitutes.blame(
                difficulty,
                Code::ConflictingValues,
                complaint,
                &help,
            ));
        }
    }

    fn warn_of_idle(&self, difficulty: u32, stand_ins: &BTreeMap<u32, u32>, report: &mut Report) {
        let Some(entries) = self.replaced_sizes.entries(difficulty) else { return };
        let sizes = HashMap::from_iter(entries.iter().filter_map(|entry| match entry.name {
            Value::Row(pool) => Some((pool, entry.amount)),
            _ => None,
        }));
        if stand_ins.is_empty() && !sizes.values().any(|&size| size == 0.0) {
            return;
        }
        let (as_written, fighter) = (HashMap::new(), |row| *stand_ins.get(&row).unwrap_or(&row));
        let able =
            Vec::from_iter(self.bullets.rows().filter(|&row| self.can_attack(row, &as_written)));
        let mut idle = Vec::from_iter(
            able.iter().map(|&row| fighter(row)).filter(|&row| !self.can_attack(row, &sizes)),
        );
        let is_peaceful = idle.len() == able.len();
        idle.sort_unstable();
        idle.dedup();
        if idle.is_empty() || is_peaceful && idle.len() > 1 {
            return;
        }
        let is_switched_off = idle.iter().any(|&row| self.can_attack(row, &as_written));
        let cause = if is_switched_off { self.replaced_sizes } else { self.substitutes };
        let names = words::list(idle.iter().map(|&row| self.name(row)), "and");
        let complaint = format!("leaves {names} with no way to attack");
        let help = "every pool that it uses has 0 tickets: give one some, or name a substitute that can attack";
        report.add(cause.blame(difficulty, Code::IdleEnemy, complaint, help));
    }

    /// With these sizes in place of the pools' own. A value that is already wrong counts as able.
    fn can_attack(&self, archetype: u32, sizes: &HashMap<u32, f64>) -> bool {
        let is_on = |pools: Column<'_>, row| {
            let size = |pool| sizes.get(&pool).copied().or_else(|| self.sizes.number(pool));
            pools.reference(row).and_then(size) != Some(0.0)
        };
        let is_usable =
            |attack: &Value| !matches!(*attack, Value::Row(row) if !is_on(self.attack_pool, row));
        !self.bullets.is_zero(archetype) && is_on(self.gun_pool, archetype)
            || self
                .attacks
                .entries(archetype)
                .is_none_or(|all| all.iter().any(|it| is_usable(&it.name)))
    }
}
