//! Reads a recording back into calls.

use alloc::string::String;
use alloc::vec::Vec;
use core::time::Duration;

use super::blocks::{Opened, open};
use super::wire::{Track, number, tag};
use super::{Call, Recording};
use crate::director::saving::{custom_weapon, required};
use crate::envelope::Reader;
use crate::slots::put;
use crate::{Arms, Body, Director, EnemyId, Error, LoadError, Observation, Tables, TargetId};

const NOBODY: LoadError = LoadError::Damaged("a call is about nobody");

pub(super) fn read(bytes: &[u8], tables: &Tables) -> Result<Recording, Error> {
    let Opened { save, blocks, is_cut_short } = open(bytes)?;
    let start = Director::restore(save, tables)?;
    let (enemies, targets) =
        (start.fight.enemies.slots.handles(), start.fight.targets.slots.handles());
    let mut reader = CallReader {
        tables,
        enemies: enemies.iter().map(|id| (Track::default(), id.map(unobserved))).collect(),
        targets: targets.iter().map(|&id| (Track::default(), id)).collect(),
    };
    let mut calls = Vec::new();
    for mut block in blocks {
        while !block.0.is_empty() {
            calls.push(reader.call(&mut block)?);
        }
    }
    Ok(Recording { start, calls, is_cut_short })
}

fn unobserved(enemy: EnemyId) -> Observation {
    Observation::new(enemy, [0.0; 3], None)
}

/// Keeps what the recorder kept of each slot.
struct CallReader<'a> {
    tables: &'a Tables,
    enemies: Vec<(Track, Option<Observation>)>,
    targets: Vec<(Track, Option<TargetId>)>,
}

impl CallReader<'_> {
    fn call(&mut self, from: &mut Reader<'_>) -> Result<Call, Error> {
        let (tables, first_byte, first) = (self.tables, from.u8()?, number(from)?);
        let slot = usize::try_from(first).unwrap_or(usize::MAX);
        let enemy = || EnemyId::from_bits(first).ok_or(NOBODY);
        let target = || TargetId::from_bits(first).ok_or(NOBODY);
        Ok(match first_byte {
            tag::OBSERVE.. => Call::Observe(self.observation(first_byte, slot, from)?),
            tag::MOVE_TARGET => {
                let (track, id) = self.targets.get_mut(slot).ok_or(NOBODY)?;
                Call::MoveTarget(id.ok_or(NOBODY)?, track.read(from)?)
            }
            tag::STEP => Call::Step(duration(first)),
            tag::SHIFT_WORLD => Call::ShiftWorld(floats(from)?),
            tag::SPAWN => {
                seat(&mut self.enemies, enemy()?.index(), unobserved(enemy()?))?;
                Call::Spawn(enemy()?, required(tables.archetypes(), text(from)?)?, self.arms(from)?)
            }
            tag::DESPAWN => Call::Despawn(enemy()?),
            tag::SET_ARCHETYPE => {
                Call::SetArchetype(enemy()?, required(tables.archetypes(), text(from)?)?)
            }
            tag::SET_ARMS => Call::SetArms(enemy()?, self.arms(from)?),
            tag::ADD_MODIFIER => {
                Call::AddModifier(enemy()?, required(tables.modifiers(), text(from)?)?)
            }
            tag::REMOVE_MODIFIER => {
                Call::RemoveModifier(enemy()?, required(tables.modifiers(), text(from)?)?)
            }
            tag::ORDER_BURST => Call::OrderBurst(enemy()?),
            tag::ORDER_ATTACK => {
                Call::OrderAttack(enemy()?, required(tables.attacks(), text(from)?)?)
            }
            tag::PROLONG_WINDUP => Call::ProlongWindup(enemy()?, duration(number(from)?)),
            tag::RELOAD => Call::Reload(enemy()?),
            tag::REFILL => Call::Refill(enemy()?),
            tag::SET_USER_DATA => Call::SetUserData(enemy()?, number(from)?),
            tag::ADD_TARGET => {
                seat(&mut self.targets, target()?.index(), target()?)?;
                Call::AddTarget(target()?, floats(from)?)
            }
            tag::TELEPORT_TARGET => Call::TeleportTarget(target()?, floats(from)?),
            tag::SET_TARGET_VELOCITY => Call::SetTargetVelocity(
                target()?,
                (number(from)? > 0).then(|| floats(from)).transpose()?,
            ),
            tag::SET_TARGET_BODY => {
                let [radius, x, y, z] = floats(from)?;
                let body = Body::capsule(radius, [x, y, z])
                    .or(Err(LoadError::Damaged("a body is impossible")));
                Call::SetTargetBody(target()?, body?)
            }
            tag::REPORT_DAMAGE => Call::ReportDamage(target()?, floats::<1>(from)?[0]),
            tag::REMOVE_TARGET => Call::RemoveTarget(target()?),
            tag::SET_DIFFICULTY => Call::SetDifficulty(match text(from)? {
                "" => None,
                name => Some(required(tables.difficulties(), name)?),
            }),
            tag::SET_TABLES => Call::SetTables,
            _ => return Err(LoadError::Damaged("a call is unknown").into()),
        })
    }

    fn observation(
        &mut self,
        bits: u8,
        slot: usize,
        from: &mut Reader<'_>,
    ) -> Result<Observation, LoadError> {
        let Some((track, Some(seen))) = self.enemies.get_mut(slot) else { return Err(NOBODY) };
        [seen.sees_target, seen.on_screen, seen.busy, seen.hold_fire] =
            [1, 2, 4, 8].map(|bit| bits & bit != 0);
        seen.muzzle = track.read(from)?;
        if bits & tag::NEW_TARGET != 0 {
            seen.target = TargetId::from_bits(number(from)?);
        }
        if bits & tag::NEW_SPREAD_SCALE != 0 {
            [seen.spread_scale] = floats(from)?;
        }
        Ok(*seen)
    }

    fn arms(&self, from: &mut Reader<'_>) -> Result<Arms, Error> {
        let row = text(from)?;
        let fields =
            (0..number(from)?).map(|_| Ok((String::from(text(from)?), number(from)? as u32)));
        let (names, words): (Vec<String>, Vec<u32>) = fields.collect::<Result<_, LoadError>>()?;
        Ok(match row {
            "" if words.is_empty() => Arms::Own,
            "" => Arms::Custom(custom_weapon(&names, &words)?),
            name => Arms::Row(required(self.tables.weapons(), name)?),
        })
    }
}

/// Gives a slot, which may be one past the last, to someone new. As in the recorder, the slot keeps
/// its track.
fn seat<T>(slots: &mut Vec<(Track, Option<T>)>, slot: usize, new: T) -> Result<(), LoadError> {
    let track = slots.get(slot).map(|(track, _)| *track).unwrap_or_default();
    (slot <= slots.len()).then(|| put(slots, slot, (track, Some(new)))).ok_or(NOBODY)
}

fn duration(nanos: u64) -> Duration {
    if nanos == u64::MAX { Duration::MAX } else { Duration::from_nanos(nanos) }
}

fn text<'a>(from: &mut Reader<'a>) -> Result<&'a str, LoadError> {
    let length = number(from)?;
    from.utf8(length.try_into().unwrap_or(usize::MAX))
}

fn floats<const N: usize>(from: &mut Reader<'_>) -> Result<[f32; N], LoadError> {
    let mut floats = [0.0; N];
    for float in &mut floats {
        *float = f32::from_le_bytes(from.array()?);
    }
    Ok(floats)
}
