//! A checksum proves nothing of what a save says.

use std::time::Duration;

use enfilade_runtime::{Director, Tables};

const FROZEN: [(&[u8], &[u8]); 2] = [
    (include_bytes!("frozen/v1.fight"), include_bytes!("frozen/v1.enf")),
    (include_bytes!("frozen/v2.fight"), include_bytes!("frozen/v2.enf")),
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
    let (save, tables) = FROZEN[1];
    let later = resealed([&save[..8], &[3], &save[9..]].concat());
    let refusal = Director::restore(&later, &Tables::load(tables).unwrap()).unwrap_err();
    assert!(refusal.to_string().contains("version 3: upgrade"), "{refusal}");
}
