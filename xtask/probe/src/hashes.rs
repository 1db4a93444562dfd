//! The results that are compared, each boiled down to a number.

use std::time::Duration;

use enfilade_runtime::{Director, Tables};

use crate::fight::{FRAMES, Fight, HASH, TABLES};
use crate::levers::{self, Replay};

const CUSTOM: &[u8] = include_bytes!("../../../crates/enfilade-runtime/tests/frozen/v1-custom.enf");
const TYPES: &[u8] = include_bytes!("../../../crates/enfilade-runtime/tests/frozen/types.enf");
const SAVES: [(&[u8], &[u8]); 2] = [
    (include_bytes!("../../../crates/enfilade-runtime/tests/frozen/v1.fight"), TABLES),
    (include_bytes!("../../../crates/enfilade-runtime/tests/frozen/v2.fight"), levers::TABLES),
];

/// In the order of the columns that `cargo xtask platforms` prints.
pub(crate) const ALL: [fn() -> u64; 4] = [pinned_fight, pinned_levers, frozen_tables, frozen_saves];

/// FNV-1a, because std's hashers differ between platforms and releases.
struct Hash(u64);

impl Hash {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    fn add(&mut self, bytes: impl AsRef<[u8]>) {
        for &byte in bytes.as_ref() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
        }
    }
}

fn pinned_fight() -> u64 {
    let mut fight = Fight::new().unwrap();
    (0..FRAMES).for_each(|frame| fight.frame(frame).unwrap());
    assert_eq!(fight.hash, HASH, "the fight has lost its pinned hash");
    fight.hash
}

fn pinned_levers() -> u64 {
    let hash = Replay::of(levers::TABLES, levers::SCRIPT).unwrap().hash.0;
    assert_eq!(hash, levers::HASH, "the fight with every lever has lost its pinned hash");
    hash
}

/// Every name and value. `Debug` writes a float so that it reads back to the same bits.
fn frozen_tables() -> u64 {
    let mut hash = Hash::EMPTY;
    for tables in [TABLES, CUSTOM, levers::TABLES, TYPES].map(|file| Tables::load(file).unwrap()) {
        for view in tables.views() {
            for (row, name) in view.names().enumerate() {
                for (at, field) in view.fields().enumerate() {
                    let value = view.value(row, at).unwrap();
                    hash.add(format!("{name}.{} = {value:?} {}\n", field.name, field.unit));
                }
            }
        }
    }
    hash.0
}

/// Ten more seconds of each saved fight, and the bytes that it then saves.
fn frozen_saves() -> u64 {
    let mut hash = Hash::EMPTY;
    for (save, tables) in SAVES {
        let mut director = Director::restore(save, &Tables::load(tables).unwrap()).unwrap();
        for _ in 0..500 {
            hash.add(format!("{:?}", director.step(Duration::from_millis(20))));
        }
        hash.add(director.save());
    }
    hash.0
}
