//! What an archetype fights with, from how far, and how fast.

use enfilade_runtime::Tables;
use enfilade_runtime::tables::{Archetype, Weapon};

/// What an archetype with no weapon is simulated with.
pub fn reference_rifle() -> Weapon {
    Weapon::new(1.0, Some(300.0), 600.0, 30, 2.0, 8.0)
}

/// Whether it has a gun, but names no weapon.
pub fn has_reference_rifle(archetype: &Archetype) -> bool {
    archetype.has_gun() && archetype.weapon.is_none()
}

/// Midway between an archetype's least and greatest fire distance; without a gun, its first attack's.
pub fn usual_distance(tables: &Tables, archetype: &Archetype) -> f32 {
    let gun = archetype.max_fire_distance.filter(|_| archetype.has_gun());
    let attack = archetype.attacks.first().and_then(|&id| tables.attacks().get(id));
    let of_attack = attack.map(|attack| attack.min_distance.midpoint(attack.max_distance));
    gun.map(|max| archetype.min_fire_distance.midpoint(max)).or(of_attack).unwrap_or(1.0)
}

/// The most pellets and attacks that one enemy can make in a second.
pub fn pace(tables: &Tables, archetype: &Archetype) -> f64 {
    let weapon = archetype.weapon.and_then(|id| tables.weapons().get(id));
    let gun = archetype.has_gun().then(|| weapon.cloned().unwrap_or_else(reference_rifle));
    let pellets = |gun: &Weapon| f64::from(gun.fire_rate) / 60.0 * f64::from(gun.pellets);
    let attacks = archetype.attacks.iter().filter_map(|&id| tables.attacks().get(id));
    let strikes = attacks.map(|attack| {
        let blows = f64::from(attack.duration + attack.cooldown).max(0.001).recip();
        attack.weapon.and_then(|id| tables.weapons().get(id)).map_or(blows, pellets)
    });
    gun.as_ref().map_or(0.0, pellets) + strikes.sum::<f64>()
}
