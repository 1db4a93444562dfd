//! A baked file: one that loads can be read in full, and fought with.

#![no_main]

use enfilade_fuzz::{containers, fight};
use enfilade_runtime::{Director, Error, Settings, Tables};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(tables) = Tables::load(&containers::repaired(data)) else { return };
    for view in tables.views() {
        assert!(tables.find_view(view.title()).is_some());
        for (row, name) in view.names().enumerate() {
            assert_eq!(view.find(name), Some(row));
            for field in 0..view.fields().count() {
                assert!(view.value(row, field).is_some());
                let length = view.length(row, field).unwrap_or(0);
                assert!(view.entry(row, field, length).is_none());
                assert!(length == 0 || view.entry(row, field, length - 1).is_some());
            }
        }
    }
    let difficulty = tables.difficulties().iter().last().map(|(id, _)| id);
    let settings = Settings::new(1).with_difficulty(difficulty);
    let mut director = Director::new(&tables, settings).unwrap();
    for (archetype, _) in tables.archetypes().iter().take(8) {
        // The game may be the one to supply the weapon.
        let spawned = director.spawn(archetype);
        assert!(matches!(spawned, Ok(_) | Err(Error::NoWeapon(_))), "{spawned:?}");
    }
    fight::play(director);
});
