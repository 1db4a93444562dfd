//! A saved fight: the runtime's bytes, and which node had which id.

use enfilade_runtime::{Director, EnemyId, Tables, TargetId};
use godot::prelude::*;

use crate::director::EnfiladeDirector;
use crate::problem::Result;

const NOT_A_SAVE: &str = "this is not a dictionary that `save` gave";

pub(crate) fn write(fight: &Director, director: &EnfiladeDirector) -> VarDictionary {
    let (mut enemies, mut targets) = (VarDictionary::new(), VarDictionary::new());
    let mut weapons = VarDictionary::new();
    for node in &director.enemies {
        let (path, enemy) = (path(director, node), node.bind());
        if let Some(id) = enemy.seat.id {
            enemies.set(&*path, id.to_bits().cast_signed());
            weapons.set(&*path, &enemy.weapon);
        }
    }
    for node in &director.targets {
        if let Some(id) = node.bind().seat.id {
            targets.set(&*path(director, node), id.to_bits().cast_signed());
        }
    }
    let bytes = PackedByteArray::from(fight.save());
    vdict! { "fight" => &bytes, "enemies" => &enemies, "weapons" => &weapons, "targets" => &targets }
}

/// Gives each node the id that its path had, or none. Those whose nodes are gone leave the fight.
pub(crate) fn read(
    saved: &VarDictionary,
    tables: &Tables,
    director: &EnfiladeDirector,
) -> Result<Director> {
    let bytes: PackedByteArray = entry(saved, "fight").ok_or(NOT_A_SAVE)?;
    let parts = ["enemies", "weapons", "targets"].map(|key| entry::<VarDictionary>(saved, key));
    let [Some(enemies), Some(weapons), Some(targets)] = parts else {
        return Err(NOT_A_SAVE.into());
    };
    let mut fight = Director::restore(bytes.as_slice(), tables)?;

    let mut unclaimed = Vec::from_iter(fight.enemies());
    for mut node in director.enemies.iter().cloned() {
        let path = path(director, &node);
        let id = entry(&enemies, &path).map(i64::cast_unsigned).and_then(EnemyId::from_bits);
        let mut enemy = node.bind_mut();
        enemy.seat.id = claim(&mut unclaimed, id);
        if let Some(status) = enemy.seat.id.and_then(|id| fight.status(id).ok()) {
            enemy.archetype = tables.archetypes().name(status.archetype).into();
            enemy.weapon = entry(&weapons, &path).unwrap_or_default();
        }
    }
    unclaimed.into_iter().try_for_each(|id| fight.despawn(id))?;

    let target_id = |bits: i64| TargetId::from_bits(bits.cast_unsigned());
    let ids = targets.iter_shared().filter_map(|(_, bits)| target_id(bits.try_to().ok()?));
    let mut unclaimed = Vec::from_iter(ids);
    for mut node in director.targets.iter().cloned() {
        let id = entry(&targets, &path(director, &node)).and_then(target_id);
        node.bind_mut().resume(&mut fight, claim(&mut unclaimed, id));
    }
    // This fails only for a target that the saved fight does not have, which is no loss.
    unclaimed.into_iter().for_each(|id| drop(fight.remove_target(id)));
    Ok(fight)
}

fn path(director: &EnfiladeDirector, node: &Gd<impl Inherits<Node>>) -> String {
    director.base().get_path_to(&node.clone().upcast()).to_string()
}

fn entry<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Option<T> {
    dictionary.get(key)?.try_to().ok()
}

fn claim<Id: PartialEq>(unclaimed: &mut Vec<Id>, id: Option<Id>) -> Option<Id> {
    let at = unclaimed.iter().position(|free| Some(free) == id.as_ref())?;
    Some(unclaimed.remove(at))
}
