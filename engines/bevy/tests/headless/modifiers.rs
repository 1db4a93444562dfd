//! In these tables `elite` scales health by 1.5 and damage by 1.25, and `flinch` lasts 48 ticks.

use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use enfilade_bevy::runtime::tables::Value;
use enfilade_bevy::runtime::{EventKind, Tables};
use enfilade_bevy::{BakedTables, Modifiers};

use crate::game::{Game, TIERS, errors};

fn has_health(game: &Game, enemy: Entity, health: i64) -> bool {
    game.fight().scaled(enemy).unwrap().custom_by_name("health") == Some(Value::Integer(health))
}

fn change(game: &mut Game, enemy: Entity, change: impl FnOnce(&mut Modifiers)) {
    change(&mut game.entity(enemy).get_mut().unwrap());
}

#[test]
fn they_scale_shots_and_the_teams_own_fields() {
    let mut game = Game::with_tiers();
    let enemy = game.spawn("soldier");
    game.entity(enemy).insert(Modifiers::new(["Elite"]));
    let mut events = game.play(100).into_iter();
    assert!(events.any(|it| matches!(it.kind, EventKind::Shot(shot) if shot.damage == 10.0)));
    assert!(has_health(&game, enemy, 150));

    let ways: [fn(EntityWorldMut); 3] = [
        |mut it| it.get_mut::<Modifiers>().unwrap().remove("elite"),
        |mut it| _ = it.insert(Modifiers::default()),
        |mut it| _ = it.remove::<Modifiers>(),
    ];
    game.fight_mut().difficulty = Some("hard".into());
    for remove in ways {
        change(&mut game, enemy, |it| it.add("elite"));
        game.play(1);
        assert!(has_health(&game, enemy, 165));
        remove(game.entity(enemy));
        game.play(1);
        assert!(has_health(&game, enemy, 110));
    }
}

#[test]
fn a_duration_starts_again_only_when_it_is_added_again() {
    let mut game = Game::with_tiers();
    let enemy = game.spawn("soldier");
    let ends = |game: &mut Game, ticks| {
        game.play(ticks).iter().filter(|it| matches!(it.kind, EventKind::ModifierEnded(_))).count()
    };
    change(&mut game, enemy, |it| it.add("flinch"));
    assert_eq!(ends(&mut game, 30), 0);
    change(&mut game, enemy, |it| it.add("flinch"));
    assert_eq!(ends(&mut game, 30), 0);

    change(&mut game, enemy, |it| it.add("elite"));
    let handle = game.fight().tables.clone();
    let mut assets = game.app.world_mut().resource_mut::<Assets<BakedTables>>();
    assets.insert(&handle, Tables::load(TIERS).unwrap().into()).unwrap();
    assert_eq!([ends(&mut game, 19), ends(&mut game, 1), ends(&mut game, 100)], [0, 1, 0]);
    assert!(game.entity(enemy).get::<Modifiers>().unwrap().iter().eq(["elite"]));
    assert!(has_health(&game, enemy, 150));
}

#[test]
fn an_unknown_one_is_logged_once_and_the_rest_apply() {
    let mut game = Game::with_tiers();
    let enemy = game.spawn("soldier");
    game.entity(enemy).insert(Modifiers::new(["giant", "elite"]));
    game.play(100);
    assert_eq!(errors("there is no modifier named \"giant\"").len(), 1);
    assert!(has_health(&game, enemy, 150));
}
