//! One enemy: its rows by name, what it sees going in, and what a script asks of it.

use std::time::Duration;

use enfilade_runtime::tables::{ArchetypeId, ModifierId, TableKind};
use enfilade_runtime::{Arms, Director, EnemyId, Error, Observation, Tables, TargetId};
use godot::prelude::*;

use crate::fight::Fight;
use crate::problem::Result;
use crate::roster::{Roster, State};
use crate::seat::{Member, Seat};
use crate::space::Space;
use crate::values::{self, find};
use crate::words;

#[derive(Default)]
pub(crate) struct Enemy {
    pub seat: Seat<Self>,
    pub archetype: GString,
    pub weapon: GString,
    pub starting_modifiers: PackedStringArray,
}

#[derive(Clone, Copy)]
pub(crate) struct Senses {
    /// Not a `Gd`, since a target may be freed at any time.
    pub target: Option<InstanceId>,
    pub sees_target: bool,
    pub on_screen: bool,
    pub busy: bool,
    pub hold_fire: bool,
    pub spread_scale: f32,
}

impl Default for Senses {
    fn default() -> Self {
        Self {
            target: None,
            sees_target: true,
            on_screen: false,
            busy: false,
            hold_fire: false,
            spread_scale: 1.0,
        }
    }
}

impl State<Enemy> {
    /// One that is disabled or paused keeps its place in the fight, so that its fields can be read,
    /// but is busy and has no target: it gives back its ticket, and must recognise a target anew.
    pub(crate) fn observation(
        &self,
        id: EnemyId,
        muzzle: [f32; 3],
        target: Option<TargetId>,
    ) -> Observation {
        let Self { is_enabled, senses, .. } = *self;
        let target = target.filter(|_| is_enabled);
        Observation::new(id, muzzle, target)
            .with_sight(senses.sees_target && target.is_some())
            .with_on_screen(senses.on_screen)
            .with_busy(senses.busy || !is_enabled)
            .with_hold_fire(senses.hold_fire)
            .with_spread_scale(senses.spread_scale)
    }
}

impl Member for Enemy {
    type Id = EnemyId;
    type Senses = Senses;

    fn seat(&mut self) -> &mut Seat<Self> {
        &mut self.seat
    }

    fn roster(fight: &mut Fight) -> &mut Roster<Self> {
        &mut fight.enemies
    }

    fn add_to(&mut self, director: &mut Director, _: Space) -> Result<EnemyId> {
        let tables = director.tables();
        let modifiers = starting_modifiers(tables, &self.starting_modifiers)?;
        let (archetype, arms) = (archetype(tables, &self.archetype)?, arms(tables, &self.weapon)?);
        let id = director.spawn_armed(archetype, arms)?;
        if let Err(error) = modifiers.into_iter().try_for_each(|it| director.add_modifier(id, it)) {
            director.despawn(id)?;
            return Err(error.into());
        }
        Ok(id)
    }

    fn remove(director: &mut Director, id: EnemyId) -> std::result::Result<(), Error> {
        director.despawn(id)
    }
}

/// One who could not join under its old names tries again when it gets new ones.
impl Enemy {
    pub(crate) fn set_archetype(&mut self, name: GString, node: &Node) -> Result {
        self.refit(|director, id| {
            Ok(director.set_archetype(id, archetype(director.tables(), &name)?)?)
        })?;
        self.archetype = name;
        self.try_to_enrol(node);
        Ok(())
    }

    pub(crate) fn set_weapon(&mut self, name: GString, node: &Node) -> Result {
        self.refit(|director, id| Ok(director.set_arms(id, arms(director.tables(), &name)?)?))?;
        self.weapon = name;
        self.try_to_enrol(node);
        Ok(())
    }

    pub(crate) fn set_starting_modifiers(
        &mut self,
        names: PackedStringArray,
        node: &Node,
    ) -> Result {
        self.refit(|director, id| {
            // On a copy, so that a list which proves too long changes nothing.
            let (mut changed, tables) = (director.clone(), director.tables());
            let old = self.starting_modifiers.as_slice().iter();
            for modifier in old.filter_map(|name| modifier(tables, name).ok()) {
                changed.remove_modifier(id, modifier)?;
            }
            for modifier in starting_modifiers(tables, &names)? {
                changed.add_modifier(id, modifier)?;
            }
            *director = changed;
            Ok(())
        })?;
        self.starting_modifiers = names;
        self.try_to_enrol(node);
        Ok(())
    }

    fn refit(&self, change: impl FnOnce(&mut Director, EnemyId) -> Result) -> Result {
        if self.seat.is_taken() { self.seat.call(change) } else { Ok(()) }
    }
}

pub(crate) fn field(director: &Director, id: EnemyId, field: &GString) -> Result<Variant> {
    let row = director.status(id)?.stand_in.index();
    values::field(director.tables().view(TableKind::Archetypes), row, field)
}

pub(crate) fn scaled_field(director: &Director, id: EnemyId, name: &GString) -> Result<Variant> {
    let (name, table) = (name.to_string(), director.tables().view(TableKind::Archetypes));
    let field = table.find_field(&name).and_then(|at| table.fields().nth(at));
    let cell = director.scaled(id)?.custom_by_name(&name).zip(field);
    let absent = || format!("Archetypes has no field of your own called {name:?}");
    Ok(cell.map(|(value, field)| values::variant(value, &field)).ok_or_else(absent)?)
}

pub(crate) fn modifier_names(director: &Director, id: EnemyId) -> Result<PackedStringArray> {
    let rows = director.tables().modifiers();
    Ok(director.scaled(id)?.modifiers().map(|it| rows.name(it).into()).collect())
}

pub(crate) fn status(director: &Director, id: EnemyId, node: &Node) -> Result<VarDictionary> {
    let (status, tables) = (director.status(id)?, director.tables());
    let is_disabled = !node.can_process() && !node.get_tree().is_paused();
    Ok(vdict! {
        "state" => if is_disabled { "disabled" } else { words::state(status.reason) },
        "denial" => words::denial(status.reason),
        "ticket" => status.ticket.map_or("", |pool| tables.pools().name(pool)),
        "score" => status.score,
        "waited" => status.waited.as_secs_f64(),
        "bullets_fired" => status.bullets_fired,
        "rounds_left" => status.rounds_left,
        "advice" => status.advice.name(),
        "stand_in" => tables.archetypes().name(status.stand_in),
        "suppressing" => status.is_suppressing,
    })
}

/// INF is as long as can be.
pub(crate) fn length(seconds: f64) -> Result<Duration> {
    if !(0.0..).contains(&seconds) {
        return Err("seconds is out of range".into());
    }
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

pub(crate) fn modifier(tables: &Tables, name: &GString) -> Result<ModifierId> {
    find(tables.modifiers(), "modifier", name)
}

/// The inspector adds an entry as an empty one.
fn starting_modifiers(tables: &Tables, names: &PackedStringArray) -> Result<Vec<ModifierId>> {
    names.as_slice().iter().filter(|it| !it.is_empty()).map(|it| modifier(tables, it)).collect()
}

fn archetype(tables: &Tables, name: &GString) -> Result<ArchetypeId> {
    find(tables.archetypes(), "archetype", name)
}

fn arms(tables: &Tables, weapon: &GString) -> Result<Arms> {
    if weapon.is_empty() {
        return Ok(Arms::Own);
    }
    find(tables.weapons(), "weapon", weapon).map(Arms::Row)
}
