//! What every director must survive.

use std::time::Duration;

use enfilade_runtime::{Director, Observation};

/// Plays on from any state, through steps, queries, changes of cast, and a save that must restore.
pub fn play(mut director: Director) {
    let (tables, enemies) = (director.tables().clone(), Vec::from_iter(director.enemies()));
    let run = |director: &mut Director| {
        for millis in [0, 16, 1200] {
            director.step(Duration::from_millis(millis));
            for enemy in director.enemies() {
                director.status(enemy).unwrap();
            }
        }
    };
    Director::restore(&director.save(), &tables).expect("its own save restores");
    run(&mut director);

    // A save may have used up the handles, which is an error and no fault.
    if let Ok(target) = director.add_target([0.0; 3]) {
        let distances = [14.0, 1.5, 40.0].into_iter().cycle();
        let seen = Vec::from_iter(
            enemies
                .iter()
                .zip(distances)
                .map(|(&enemy, metres)| Observation::new(enemy, [metres, 0.0, 0.0], Some(target))),
        );
        // The second time there is no news, which is another path.
        for _ in 0..2 {
            director.observe_all(&seen).unwrap();
            run(&mut director);
        }
        director.remove_target(target).unwrap();
    }
    enemies.iter().step_by(2).for_each(|&enemy| director.despawn(enemy).unwrap());
    if let Some((archetype, _)) = tables.archetypes().iter().next() {
        director.spawn(archetype).ok();
    }
    run(&mut Director::restore(&director.save(), &tables).expect("its own save restores"));
}
