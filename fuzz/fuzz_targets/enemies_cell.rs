//! The `enemies` cell of Encounters: a fight that bakes has enemies, each at a real distance.

#![no_main]

use enfilade_bake::{Input, Settings};
use enfilade_fuzz::{bake, containers};

const ARCHETYPES: &str = "\
Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,EnemyRecognitionTime,\
Accuracy,MuzzleVelocityMultiplier,AimTrackingLag
_soldier,,9,20,2,1,0.5,1,0
rifleman,_soldier,,,,,,,
Mk. 2 guard,_soldier,,,,,,,
7,_soldier,,,,,,,";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let cell = String::from_utf8_lossy(data);
    let inputs = [
        Input::new("archetypes.csv", ARCHETYPES),
        Input::new("encounters.csv", containers::csv([["Name", "Enemies"], ["duel", &cell]])),
    ];
    let Some(baked) = bake::check(&inputs, Settings::default()) else { return };
    for encounter in &baked.encounters {
        assert!(!encounter.groups.is_empty(), "nobody fights");
        for group in &encounter.groups {
            assert!(group.count > 0, "{group:?}");
            assert!(group.distance.is_none_or(|it| it.is_finite() && it > 0.0), "{group:?}");
        }
    }
});
