//! New tables, difficulties and archetypes in the middle of a fight.

use enfilade_runtime::{Director, Error, EventKind};

use crate::scene::*;

#[test]
fn enemies_find_their_rows_in_new_tables_by_name() {
    let mut scene = Scene::of(&[("rifleman", 20.0)]);
    let newer =
        tables_with(&[("rifle|1|300|600|30|2|8", "rifle|1|300|600|30|2|9"), ("boss", "aardvark")]);
    scene.run(1.0).director.set_tables(&newer).unwrap();
    let damage = Vec::from_iter(scene.run(2.0).shots().iter().map(|shot| shot.damage));
    assert_eq!(damage, [8.0, 8.0, 8.0, 9.0, 9.0, 9.0, 9.0, 9.0, 9.0]);
    assert_eq!(scene.times(0, released), [1.55]);
}

#[test]
fn tables_without_a_living_archetype_are_refused() {
    let mut scene = Scene::of(&[("boss", 20.0)]);
    let (before, without) = (scene.run(1.0).director.save(), tables_with(&[("boss", "chief")]));
    assert_eq!(scene.director.set_tables(&without), Err(Error::MissingRow("boss".into())));
    assert_eq!(Director::restore(&before, &without).err(), Some(Error::MissingRow("boss".into())));
    assert_eq!(scene.director.save(), before);
}

#[test]
fn a_turn_ends_when_its_pool_is_gone() {
    let mut scene = Scene::of(&[("dog", 1.0)]);
    let newer = tables_with(&[("melee", "brawl")]);
    scene.run(0.4).director.set_tables(&newer).unwrap();
    assert_eq!(scene.run(0.5).times(0, released), [0.4]);
    let Some(EventKind::TicketReleased(pool)) = scene.events.last().map(|event| event.kind.clone())
    else {
        panic!()
    };
    assert!(newer.pools().get(pool).is_none());
}

#[test]
fn a_pool_that_shrinks_lets_its_bursts_finish() {
    let mut scene = Scene::of(&[("rifleman", 20.0); 4]);
    scene.set_difficulty("hard");
    scene.run(0.7).set_difficulty("truce");
    assert_eq!(scene.run(10.0).shots().len(), 4 * 9);
}

#[test]
fn a_boss_keeps_its_state_into_its_next_phase() {
    let mut scene = Scene::of(&[("rifleman", 10.0)]);
    let (enemy, tables) = (scene.id(0), scene.director.tables().clone());
    scene
        .run(1.0)
        .director
        .set_archetype(enemy, tables.archetypes().find("grenadier").unwrap())
        .unwrap();
    assert_eq!(scene.run(1.56).shots().len(), 9);
    assert_eq!(scene.director.status(enemy).unwrap().rounds_left, 21);
    // It has recognised its target already, so the grenade follows at once.
    assert_eq!(scene.times(0, granted), [0.75, 1.55]);
}

#[test]
fn a_scaled_value_keeps_to_its_range() {
    let tables = tables();
    let hard = tables
        .archetypes()
        .by_name("rifleman")
        .unwrap()
        .under(tables.difficulties().by_name("hard").unwrap());
    assert_eq!((hard.accuracy, hard.enemy_recognition_time), (Some(1.0), 0.45));
}

#[test]
fn another_weapon_comes_loaded() {
    let rounds = |scene: &Scene| scene.director.status(scene.id(0)).unwrap().rounds_left;
    let mut scene = Scene::of(&[("rifleman", 10.0)]);
    let mut swapped = scene.run(1.0).clone();
    let shotgunner = scene.director.tables().archetypes().find("shotgunner").unwrap();
    scene.director.set_archetype(scene.id(0), shotgunner).unwrap();
    assert_eq!((rounds(scene.run(1.1)), scene.times(0, released)), (6, vec![1.0]));

    swapped.director.set_tables(&tables_with(&[("rifleman||rifle", "rifleman||pump")])).unwrap();
    assert_eq!(rounds(&swapped), 6);
}
