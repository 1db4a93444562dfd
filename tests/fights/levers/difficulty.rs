//! Substitutes, allies, and the scale of windups.

use crate::scene::*;

#[test]
fn windup_scale_scales_guns_and_attacks() {
    let cells = [
        "rifleman.burst_windup=0.25",
        "rifleman.off_screen_windup=0.5",
        "difficulties.hard.windup_scale=4",
    ];
    let mut scene = Scene::set(&cells, &[("rifleman", 20.0), ("dog", 1.0)]);
    scene.set_difficulty("hard");
    assert_eq!(scene.run(3.5).times(0, first_shot), [3.45]);
    // The blow outlasts its `duration` of 0.9 s, and ends as it lands.
    assert_eq!((scene.times(1, landed), scene.times(1, released)), (vec![1.35], vec![1.35]));
}

#[test]
fn an_ally_ignores_the_difficulty() {
    let cells = [
        "boss.ignores_difficulty=yes",
        "boss.attacks=bite",
        "difficulties.easy.bullet_spread_scale=3",
    ];
    let [plain, easy] = ["", "easy"].map(|difficulty| {
        let mut scene = Scene::set(&cells, &[("boss", 1.0)]);
        scene.set_difficulty(difficulty);
        scene.run(10.0).events.clone()
    });
    assert!(plain.iter().any(|event| landed(&event.kind)) && plain == easy);
}

#[test]
fn a_substitute_fights_in_its_place_for_as_long_as_the_difficulty_lasts() {
    let cells = ["difficulties.hard.substitutes=rifleman:heavy, heavy:shotgunner"];
    let mut scene = Scene::set(&cells, &[("rifleman", 10.0)]);
    for (difficulty, stand_in, rounds) in [("hard", "shotgunner", 6), ("easy", "rifleman", 30)] {
        scene.set_difficulty(difficulty);
        let (status, rows) =
            (scene.director.status(scene.id(0)).unwrap(), scene.director.tables().archetypes());
        assert_eq!(
            [status.archetype, status.stand_in].map(|id| rows.name(id)),
            ["rifleman", stand_in]
        );
        assert_eq!(status.rounds_left, rounds);
        scene.run(1.0);
    }
    assert_eq!(scene.shots().len(), 8);
}
