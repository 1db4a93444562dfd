//! Saves that are old, damaged behind a good checksum, or from a later release.

use std::time::Duration;

use enfilade_runtime::tables::Weapon;
use enfilade_runtime::{Arms, Director, Settings, Tables};

const FROZEN: [(&[u8], &[u8]); 4] = [
    (include_bytes!("frozen/v1.fight"), include_bytes!("frozen/v1.enf")),
    (include_bytes!("frozen/v2.fight"), include_bytes!("frozen/v2.enf")),
    (include_bytes!("frozen/v3.fight"), include_bytes!("frozen/v2.enf")),
    (include_bytes!("frozen/tiers.fight"), include_bytes!("frozen/tiers.enf")),
];

fn resealed(mut save: Vec<u8>) -> Vec<u8> {
    let checksum = crc32fast::hash(&[&save[..16], &save[20..]].concat());
    save[16..20].copy_from_slice(&checksum.to_le_bytes());
    save
}

#[test]
fn damage_behind_a_good_checksum_is_refused_or_fights_on() {
    for (save, tables) in FROZEN {
        let (tables, mut fought) = (Tables::load(tables).unwrap(), 0);
        for (at, bits) in (20..save.len()).map(|at| (at, [1, 2, 0xFF][at % 3])) {
            let mut damaged = save.to_vec();
            damaged[at] ^= bits;
            let Ok(mut director) = Director::restore(&resealed(damaged), &tables) else { continue };
            for id in Vec::from_iter(director.enemies()) {
                assert!(director.status(id).is_ok() && director.aim_point(id).is_ok(), "byte {at}");
            }
            director.step(Duration::from_secs(4));
            assert_eq!(director.validate(), Ok(()), "byte {at}");
            assert!(Director::restore(&director.save(), &tables).is_ok(), "byte {at}");
            fought += 1;
        }
        assert!(fought > save.len() / 3);
    }
}

#[test]
fn a_later_version_asks_for_an_upgrade() {
    let (save, tables) = FROZEN[2];
    let later = resealed([&save[..8], &[4], &save[9..]].concat());
    let refusal = Director::restore(&later, &Tables::load(tables).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("version 4: upgrade"), "{refusal}");
}

#[test]
fn versions_2_and_3_of_one_fight_hold_the_same_state() {
    let [from_2, from_3] = [FROZEN[1], FROZEN[2]]
        .map(|(save, tables)| Director::restore(save, &Tables::load(tables).unwrap()).unwrap());
    assert!(from_2.save() == from_3.save());
}

/// Each number of its weapon differs from the others, and from its default.
fn with_a_custom_weapon(tables: &Tables) -> Director {
    let mut weapon = Weapon::new(2.0, Some(100.0), 300.0, 7, 1.5, 11.0);
    (weapon.pellets, weapon.recoil_per_shot) = (3, 0.5);
    (weapon.max_recoil, weapon.recoil_recovery) = (4.0, 6.0);
    let mut director = Director::new(tables, Settings::new(1)).unwrap();
    let rifleman = tables.archetypes().find("rifleman").unwrap();
    director.spawn_armed(rifleman, Arms::Custom(weapon)).unwrap();
    director
}

#[test]
fn a_custom_weapon_keeps_its_numbers() {
    let tables = Tables::load(FROZEN[1].1).unwrap();
    let today = with_a_custom_weapon(&tables).save();
    for save in [&include_bytes!("frozen/v2-arms.fight")[..], &today] {
        assert!(Director::restore(save, &tables).unwrap().save() == today);
    }
}

#[test]
fn what_a_later_release_added_is_refused_by_name() {
    let tables = Tables::load(FROZEN[1].1).unwrap();
    for (known, unknown, name) in [
        ("pause_draw", "barrelheat", "GunState.barrelheat"),
        ("lost_sight", "surrenders", "Interruption.surrenders"),
        ("max_recoil", "jam_chance", "weapons.jam_chance"),
    ] {
        let mut save = with_a_custom_weapon(&tables).save();
        let at = save.windows(known.len()).position(|bytes| bytes == known.as_bytes()).unwrap();
        save[at..][..known.len()].copy_from_slice(unknown.as_bytes());
        let refusal = Director::restore(&resealed(save), &tables).unwrap_err().to_string();
        assert!(refusal.contains(&format!("{name:?}, which is new: upgrade")), "{refusal}");
    }
}
