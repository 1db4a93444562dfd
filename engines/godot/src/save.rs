//! A saved fight: the runtime's bytes, and which node had which id.

use enfilade_runtime::{Director, EnemyId, TargetId};
use godot::prelude::*;

use crate::fight::Fight;
use crate::problem::Result;
use crate::roster::each;

const NOT_A_SAVE: &str = "this is not a dictionary that `save` gave";

pub(crate) fn write(fight: &mut Fight, host: &Node) -> Result<VarDictionary> {
    let bytes = PackedByteArray::from(fight.started()?.save());
    let (mut enemies, mut targets) = (VarDictionary::new(), VarDictionary::new());
    let mut weapons = VarDictionary::new();
    each(&fight.enemies, |enemy, node| {
        let path = path(host, node);
        if let Some(id) = enemy.seat.id() {
            enemies.set(&*path, id.to_bits().cast_signed());
            weapons.set(&*path, &enemy.weapon);
        }
    });
    each(&fight.targets, |target, node| {
        if let Some(id) = target.seat.id() {
            targets.set(&*path(host, node), id.to_bits().cast_signed());
        }
    });
    Ok(
        vdict! { "fight" => &bytes, "enemies" => &enemies, "weapons" => &weapons, "targets" => &targets },
    )
}

/// Gives each node the id that its path had, or none. Those whose nodes are gone leave the fight.
pub(crate) fn read(saved: &VarDictionary, fight: &mut Fight, host: &Node) -> Result<Director> {
    let tables = fight.started()?.tables().clone();
    let bytes: PackedByteArray = entry(saved, "fight").ok_or(NOT_A_SAVE)?;
    let parts = ["enemies", "weapons", "targets"].map(|key| entry::<VarDictionary>(saved, key));
    let [Some(enemies), Some(weapons), Some(targets)] = parts else {
        return Err(NOT_A_SAVE.into());
    };
    let mut director = Director::restore(bytes.as_slice(), &tables)?;
    if fight.space.applied_to(director.settings()) != director.settings() {
        return Err("the fight was saved with another `up` or `pixels_per_metre`".into());
    }

    let mut unclaimed = Vec::from_iter(director.enemies());
    each(&fight.enemies, |enemy, node| {
        let path = path(host, node);
        let id = entry(&enemies, &path).map(i64::cast_unsigned).and_then(EnemyId::from_bits);
        enemy.seat.set_id(claim(&mut unclaimed, id));
        if let Some(status) = enemy.seat.id().and_then(|id| director.status(id).ok()) {
            enemy.archetype = tables.archetypes().name(status.archetype).into();
            enemy.weapon = entry(&weapons, &path).unwrap_or_default();
        }
    });
    unclaimed.into_iter().try_for_each(|id| director.despawn(id))?;

    let target_id = |bits: i64| TargetId::from_bits(bits.cast_unsigned());
    let ids = targets.iter_shared().filter_map(|(_, bits)| target_id(bits.try_to().ok()?));
    let mut unclaimed = Vec::from_iter(ids);
    each(&fight.targets, |target, node| {
        let id = entry(&targets, &path(host, node)).and_then(target_id);
        target.resume(&mut director, claim(&mut unclaimed, id));
    });
    // This fails only for a target that the saved fight does not have, which is no loss.
    unclaimed.into_iter().for_each(|id| drop(director.remove_target(id)));
    Ok(director)
}

fn path(host: &Node, node: &Gd<Node>) -> String {
    host.get_path_to(node).to_string()
}

fn entry<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Option<T> {
    dictionary.get(key)?.try_to().ok()
}

fn claim<Id: PartialEq>(unclaimed: &mut Vec<Id>, id: Option<Id>) -> Option<Id> {
    let at = unclaimed.iter().position(|free| Some(free) == id.as_ref())?;
    Some(unclaimed.remove(at))
}
