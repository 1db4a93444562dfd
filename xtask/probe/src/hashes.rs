//! The results that are compared, each boiled down to a number.

use std::time::Duration;

use enfilade_runtime::tables::TableKind;
use enfilade_runtime::{Director, Tables};

use crate::fight::{FRAMES, Fight, HASH, TABLES};

const CUSTOM: &[u8] = include_bytes!("../../../crates/enfilade-runtime/tests/frozen/v1-custom.enf");
const SAVE: &[u8] = include_bytes!("../../../crates/enfilade-runtime/tests/frozen/v1.fight");

/// In the order of the columns that `cargo xtask platforms` prints.
pub(crate) const ALL: [fn() -> u64; 3] = [pinned_fight, frozen_tables, frozen_save];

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

/// Every name and value. `Debug` writes a float so that it reads back to the same bits.
fn frozen_tables() -> u64 {
    let mut hash = Hash::EMPTY;
    for tables in [TABLES, CUSTOM].map(|file| Tables::load(file).unwrap()) {
        for view in TableKind::ALL.iter().map(|&kind| tables.view(kind)) {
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

/// Ten more seconds of the saved fight, and the bytes that it then saves.
fn frozen_save() -> u64 {
    let mut director = Director::restore(SAVE, &Tables::load(TABLES).unwrap()).unwrap();
    let mut hash = Hash::EMPTY;
    for _ in 0..500 {
        hash.add(format!("{:?}", director.step(Duration::from_millis(20))));
    }
    hash.add(director.save());
    hash.0
}
