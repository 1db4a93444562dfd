//! Writes calls down. Observations and moves are not hooked: each step records those that differ from
//! the last, so they cost nothing while nobody records.

use alloc::vec::Vec;
use core::mem::take;
use core::time::Duration;

use super::Call;
use super::blocks::Blocks;
use super::wire::{Track, flags, put_number, tag};
use crate::director::fight::Fight;
use crate::director::targets::Target;
use crate::tables::{Row, Weapon, plain};
use crate::{Arms, Observation, Tables, TargetId};

/// A file that is cut anywhere loses no more than this many bytes of calls, and one step's.
const BLOCK: usize = 4096;

#[derive(Clone, Debug, Default)]
pub(in crate::director) struct Recorder {
    /// What has not been handed over.
    file: Vec<u8>,
    blocks: Blocks,
    /// The calls of the block that is not yet sealed.
    calls: Vec<u8>,
    /// By slot: the track of its muzzle, and its last observation.
    enemies: Vec<(Track, Option<Observation>)>,
    /// By slot: its track, and whose that is.
    targets: Vec<(Track, Option<TargetId>)>,
}

impl Recorder {
    pub(super) fn new(fight: &Fight, save: &[u8]) -> Self {
        let mut recorder = Self { file: Blocks::start(save), ..Self::default() };
        let unset = Target::new(Default::default(), fight.tuning.settings.units_per_metre).body;
        for &id in fight.targets.slots.handles().iter().flatten() {
            let body = fight.targets.states[id.index()].body;
            if body != unset {
                recorder.record(&Call::SetTargetBody(id, body), fight);
            }
        }
        recorder
    }

    pub(super) fn take(&mut self) -> Vec<u8> {
        self.seal();
        take(&mut self.file)
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.seal();
        self.blocks.seal(&[], &mut self.file);
        self.file
    }

    fn seal(&mut self) {
        if !self.calls.is_empty() {
            self.blocks.seal(&self.calls, &mut self.file);
            self.calls.clear();
        }
    }

    /// A step is recorded before it is made, and any other call once it has succeeded.
    pub(super) fn record(&mut self, call: &Call, fight: &Fight) {
        match call {
            Call::Step(_) => self.record_places(fight),
            // These change the reported places and targets, so the next step writes them all again.
            Call::ShiftWorld(_) | Call::TeleportTarget(..) | Call::RemoveTarget(_) => {
                self.enemies.iter_mut().for_each(|(_, seen)| *seen = None);
                self.targets.iter_mut().for_each(|(_, id)| *id = None);
            }
            _ => {}
        }
        self.put(call, &fight.tuning.tables);
        if self.calls.len() >= BLOCK {
            self.seal();
        }
    }

    fn record_places(&mut self, Fight { enemies, targets, .. }: &Fight) {
        self.targets.resize(targets.states.len(), Default::default());
        for &id in targets.slots.handles().iter().flatten() {
            let (position, (track, last)) =
                (targets.position(id).into(), &mut self.targets[id.index()]);
            if last.replace(id) != Some(id) || !track.is_at(position) {
                Out(&mut self.calls).call(tag::MOVE_TARGET, id.index() as u64);
                track.put(&mut self.calls, position);
            }
        }
        self.enemies.resize(enemies.states.len(), Default::default());
        for id in enemies.ids() {
            self.put_observation(enemies.observed[id.index()].of(id));
        }
    }

    /// Unless it is the same as the last.
    fn put_observation(&mut self, seen: Observation) {
        let (out, (track, last)) = (&mut self.calls, &mut self.enemies[seen.enemy.index()]);
        let last = last.replace(seen).filter(|last| last.enemy == seen.enemy);
        let has_new_target = last.is_none_or(|last| last.target != seen.target);
        let has_new_scale =
            last.is_none_or(|last| last.spread_scale.to_bits() != seen.spread_scale.to_bits());
        let news = if has_new_target { tag::NEW_TARGET } else { 0 }
            | if has_new_scale { tag::NEW_SPREAD_SCALE } else { 0 };
        if news == 0 && track.is_at(seen.muzzle) && last.as_ref().map(flags) == Some(flags(&seen)) {
            return;
        }
        out.push(tag::OBSERVE | news | flags(&seen));
        put_number(out, seen.enemy.index() as u64);
        track.put(out, seen.muzzle);
        if has_new_target {
            put_number(out, seen.target.map_or(0, TargetId::to_bits));
        }
        if has_new_scale {
            out.extend(seen.spread_scale.to_le_bytes());
        }
    }

    fn put(&mut self, call: &Call, tables: &Tables) {
        let (archetypes, modifiers) = (tables.archetypes(), tables.modifiers());
        let mut out = Out(&mut self.calls);
        match *call {
            // These are written from the fight itself, before each step.
            Call::Observe(_) | Call::MoveTarget(..) => &mut out,
            Call::Step(duration) => out.call(tag::STEP, nanos(duration)),
            Call::ShiftWorld(offset) => out.call(tag::SHIFT_WORLD, 0).floats(&offset),
            Call::Spawn(id, row, ref arms) => {
                out.call(tag::SPAWN, id.to_bits()).text(archetypes.name(row)).arms(arms, tables)
            }
            Call::Despawn(id) => out.call(tag::DESPAWN, id.to_bits()),
            Call::SetArchetype(id, row) => {
                out.call(tag::SET_ARCHETYPE, id.to_bits()).text(archetypes.name(row))
            }
            Call::SetArms(id, ref arms) => out.call(tag::SET_ARMS, id.to_bits()).arms(arms, tables),
            Call::AddModifier(id, row) => {
                out.call(tag::ADD_MODIFIER, id.to_bits()).text(modifiers.name(row))
            }
            Call::RemoveModifier(id, row) => {
                out.call(tag::REMOVE_MODIFIER, id.to_bits()).text(modifiers.name(row))
            }
            Call::OrderBurst(id) => out.call(tag::ORDER_BURST, id.to_bits()),
            Call::OrderAttack(id, row) => {
                out.call(tag::ORDER_ATTACK, id.to_bits()).text(tables.attacks().name(row))
            }
            Call::ProlongWindup(id, length) => {
                out.call(tag::PROLONG_WINDUP, id.to_bits()).number(nanos(length))
            }
            Call::Reload(id) => out.call(tag::RELOAD, id.to_bits()),
            Call::Refill(id) => out.call(tag::REFILL, id.to_bits()),
            Call::SetUserData(id, data) => out.call(tag::SET_USER_DATA, id.to_bits()).number(data),
            Call::AddTarget(id, place) => out.call(tag::ADD_TARGET, id.to_bits()).floats(&place),
            Call::TeleportTarget(id, place) => {
                out.call(tag::TELEPORT_TARGET, id.to_bits()).floats(&place)
            }
            Call::SetTargetVelocity(id, velocity) => out
                .call(tag::SET_TARGET_VELOCITY, id.to_bits())
                .number(velocity.is_some().into())
                .floats(velocity.as_slice().as_flattened()),
            Call::SetTargetBody(id, body) => out
                .call(tag::SET_TARGET_BODY, id.to_bits())
                .floats(&[body.radius()])
                .floats(&body.half_axis()),
            Call::ReportDamage(id, damage) => {
                out.call(tag::REPORT_DAMAGE, id.to_bits()).floats(&[damage])
            }
            Call::RemoveTarget(id) => out.call(tag::REMOVE_TARGET, id.to_bits()),
            Call::SetDifficulty(row) => out
                .call(tag::SET_DIFFICULTY, 0)
                .text(row.map_or("", |id| tables.difficulties().name(id))),
            Call::SetTables => out.call(tag::SET_TABLES, 0),
        };
    }
}

/// The greatest stands for [`Duration::MAX`].
fn nanos(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}

struct Out<'a>(&'a mut Vec<u8>);

impl Out<'_> {
    /// Every call starts with a number, which as a rule is a handle.
    fn call(&mut self, tag: u8, number: u64) -> &mut Self {
        self.0.push(tag);
        self.number(number)
    }

    fn number(&mut self, number: u64) -> &mut Self {
        put_number(self.0, number);
        self
    }

    fn floats(&mut self, floats: &[f32]) -> &mut Self {
        self.0.extend(floats.iter().flat_map(|float| float.to_le_bytes()));
        self
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.number(text.len() as u64).0.extend(text.bytes());
        self
    }

    /// A row's name, if it has one, and then the game's own numbers, each with its field's name.
    fn arms(&mut self, arms: &Arms, tables: &Tables) -> &mut Self {
        match arms {
            Arms::Own => self.text("").number(0),
            Arms::Row(weapon) => self.text(tables.weapons().name(*weapon)).number(0),
            Arms::Custom(weapon) => {
                Weapon::FIELDS.iter().zip(plain::words(weapon)).fold(
                    self.text("").number(Weapon::FIELDS.len() as u64),
                    |out, (field, word)| out.text(field.name).number(word.into()),
                )
            }
        }
    }
}
