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
            assert!((0..view.fields().count()).all(|field| view.value(row, field).is_some()));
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
