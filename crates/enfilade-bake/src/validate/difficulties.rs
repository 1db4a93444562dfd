//! Who fights on each difficulty, and whether they can.

use std::collections::{BTreeMap, HashMap};

use enfilade_runtime::tables::substitutes_of;

use super::gunfire::Gunfire;
use crate::cell::Value;
use crate::diagnostic::{Code, Report, words};
use crate::field;
use crate::resolve::{Column, Resolved};

pub(super) fn check(tables: &Resolved<'_>, report: &mut Report) {
    let roster = Roster::of(tables);
    for difficulty in roster.substitutes.rows() {
        let Some(pairs) = roster.substitutes.entries(difficulty) else { continue };
        let pairs = pairs.iter().filter_map(|pair| pair.key.row().zip(pair.value.row()));
        let mut next = BTreeMap::from_iter(pairs);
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
        let mut chain = vec![start];
        for row in substitutes_of(start, next.len(), |row| next.get(&row).copied()) {
            // A chain that meets a known one ends where that does, which keeps this linear.
            if let Some(&end) = ends.get(&row) {
                chain.push(end);
                break;
            }
            chain.push(row);
        }
        let end = chain.pop().unwrap_or(start);
        if let Some(round) = chain.iter().rposition(|&row| row == end) {
            // Name the circle from the first of its rows that the chain comes to.
            let length = chain.len() - round;
            let first = (0..round).find(|&at| chain[at] == chain[at + length]).unwrap_or(round);
            return Err(chain[first..first + length].into());
        }
        ends.extend(chain.into_iter().map(|row| (row, end)));
    }
    Ok(ends)
}

/// The columns that say who fights, and with what.
struct Roster<'a> {
    substitutes: Column<'a>,
    replaced_sizes: Column<'a>,
    sizes: Column<'a>,
    exempt: Column<'a>,
    gunfire: Gunfire<'a>,
}

impl<'a> Roster<'a> {
    fn of(tables: &'a Resolved<'a>) -> Self {
        Self {
            substitutes: tables.column(field!(Difficulties.substitutes)),
            replaced_sizes: tables.column(field!(Difficulties.tickets)),
            sizes: tables.column(field!(Tickets.tickets)),

            exempt: tables.column(field!(Archetypes.ignores_difficulty)),
            gunfire: Gunfire::of(tables),
        }
    }

    fn name(&self, archetype: u32) -> &str {
        self.gunfire.bullets.rows.name(archetype)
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
            self.gunfire.bullets.number(row).is_some_and(|bullets| bullets > 0.0)
                && *self.gunfire.weapon.value(row) == Value::Nothing
        };
        let gets_none =
            |row| self.gunfire.bullets.is_zero(row) || self.gunfire.weapon.reference(row).is_some();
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
        let sizes =
            HashMap::from_iter(entries.iter().filter_map(|it| it.key.row().zip(it.value.number())));
        if stand_ins.is_empty() && !sizes.values().any(|&size| size == 0.0) {
            return;
        }
        let (as_written, fighter) = (HashMap::new(), |row| *stand_ins.get(&row).unwrap_or(&row));
        let able = Vec::from_iter(
            self.gunfire.bullets.rows().filter(|&row| self.can_attack(row, &as_written)),
        );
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
        let is_usable = |attack: &Value| !matches!(*attack, Value::Row(row) if !is_on(self.gunfire.attack_pool, row));
        !self.gunfire.bullets.is_zero(archetype) && is_on(self.gunfire.pool, archetype)
            || self.gunfire.attacks.value(archetype).scalars().any(is_usable)
    }
}
