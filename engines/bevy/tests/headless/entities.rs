use bevy_app::{FixedUpdate, PostUpdate};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::Vec3;
use bevy_time::TimeUpdateStrategy;
use bevy_transform::prelude::*;
use enfilade_bevy::runtime::{Body, EventKind, Interruption, Observation, Reason, Settings};
use enfilade_bevy::{Enemy, EnfiladePlugin, Fight, Senses, Target};

use crate::game::{FIRST, Game, TICK, errors, shots};

#[test]
fn a_moving_scene_gives_the_directors_own_events_at_any_frame_rate() {
    for (frame, frames) in [(TICK, 640), (TICK * 4, 160), (TICK / 5, 3200)] {
        let mut game = Game::started();
        let mut director = game.fight().director().unwrap().clone();
        let body = Body::capsule(0.3, [0.0, 0.6, 0.0]).unwrap();
        let (player, target) = (game.player, game.fight().target(game.player).unwrap());
        game.entity(player).insert(Target::new(Vec3::Y, body));
        let tower = game.app.world_mut().spawn(Transform::from_xyz(10.0, 3.0, 0.0)).id();
        let enemy = game.spawn("rifleman");
        game.entity(enemy).insert((ChildOf(tower), Enemy::new("rifleman").with_muzzle(Vec3::Z)));
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
        game.app.add_systems(FixedUpdate, |mut player: Single<&mut Transform, With<Target>>| {
            player.translation.z += 1.0 / 64.0;
        });
        let events = game.play(frames);

        let (mut expected, mut id) = (Vec::new(), None);
        for tick in 1..=640 {
            let end = director.now() + TICK;
            let step = director.step(TICK).iter();
            expected.extend(step.map(|it| (it.time, end - it.time, it.kind.clone())));
            director.move_target(target, [0.0, 1.0, tick as f32 / 64.0]).unwrap();
            director.set_target_body(target, body).unwrap();
            let rifleman = director.tables().archetypes().find("rifleman").unwrap();
            let id = *id.get_or_insert_with(|| director.spawn(rifleman).unwrap());
            director.observe(Observation::new(id, [14.0, 3.0, 1.0], Some(target))).unwrap();
        }
        assert!(shots(&events) > 9);
        assert!(events.iter().all(|it| it.enemy == enemy && it.target == Some(player)));
        assert_eq!(
            Vec::from_iter(events.into_iter().map(|it| (it.time, it.age, it.kind))),
            expected
        );
    }
}

#[test]
fn it_can_step_in_every_frame() {
    let mut game = Game::started_with(EnfiladePlugin::in_schedule(PostUpdate), FIRST);
    let start = game.fight().director().unwrap().now();
    game.app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 5));
    game.play(2);
    assert_eq!(game.fight().director().unwrap().now() - start, TICK / 5 * 2);
}

#[test]
fn an_enemy_that_leaves_mid_burst_fires_no_more_and_gives_back_its_ticket() {
    let ways: [fn(EntityWorldMut); 3] =
        [|it| it.despawn(), |mut it| _ = it.remove::<Enemy>(), |mut it| _ = it.insert(Disabled)];
    for leave in ways {
        let mut game = Game::started();
        let enemy = game.spawn("rifleman");
        assert!((0..640).any(|_| shots(&game.play(1)) > 0));
        leave(game.entity(enemy));
        // Several frames pass before the next tick.
        game.app.insert_resource(TimeUpdateStrategy::ManualDuration(TICK / 5));
        let [last] = &game.play(1000)[..] else { panic!("it did more than leave") };
        assert!(matches!(last.kind, EventKind::TicketReleased(_)));
        assert_eq!((last.enemy, last.cut_short), (enemy, Some(Interruption::Despawned)));
        assert_eq!(game.fight().enemy(enemy), None);
        assert_eq!(game.fight().director().unwrap().enemies().count(), 0);
    }
}

#[test]
fn a_disabled_enemy_can_come_back() {
    let mut game = Game::started();
    let enemy = game.spawn("rifleman");
    game.play(2);
    game.entity(enemy).insert(Disabled);
    game.play(2);
    game.entity(enemy).remove::<Disabled>();
    assert!(shots(&game.play(200)) > 0);
}

#[test]
fn a_disabled_ancestor_takes_an_enemy_or_a_target_out_until_it_is_enabled() {
    for is_of_target in [false, true] {
        let mut game = Game::started();
        let enemy = game.spawn("rifleman");
        let pool = game.app.world_mut().spawn(Transform::default()).id();
        let body = game.app.world_mut().spawn((Transform::default(), ChildOf(pool))).id();
        let child = if is_of_target { game.player } else { enemy };
        game.entity(child).insert(ChildOf(body));
        assert!((0..640).any(|_| shots(&game.play(1)) > 0));
        game.entity(pool).insert(Disabled);
        let [last] = &game.play(1280)[..] else { panic!("it did more than stop") };
        assert!(matches!(last.kind, EventKind::TicketReleased(_)));
        assert_eq!((game.fight().enemy(child), game.fight().target(child)), (None, None));
        game.entity(pool).remove::<Disabled>();
        assert!(shots(&game.play(200)) > 0);
    }
}

#[test]
fn senses_and_a_despawned_target_stop_its_fire() {
    let mut game = Game::started();
    let (enemy, player) = (game.spawn("rifleman"), game.player);
    game.entity(enemy).get_mut::<Senses>().unwrap().sees_target = false;
    assert_eq!((shots(&game.play(200)), game.status(enemy).reason), (0, Some(Reason::NoSight)));
    game.entity(enemy).insert(Senses::of(player)).get_mut::<Senses>().unwrap().busy = true;
    assert_eq!((shots(&game.play(200)), game.status(enemy).reason), (0, Some(Reason::Busy)));
    game.entity(enemy).insert(Senses::of(player));
    game.entity(player).despawn();
    assert_eq!((shots(&game.play(200)), game.status(enemy).reason), (0, Some(Reason::NoTarget)));
    assert_eq!(game.fight().target(player), None);
}

#[test]
fn an_unknown_archetype_is_logged_once_and_can_be_mended() {
    let mut game = Game::started();
    let enemy = game.spawn("rifelman");
    assert_eq!(game.play(200), []);
    let logged = errors("there is no archetype named \"rifelman\"");
    assert!(matches!(&logged[..], [line] if line.contains(&enemy.to_string())), "{logged:?}");

    game.entity(enemy).insert(Enemy::new("rifleman"));
    assert!(shots(&game.play(200)) > 0);
    let id = game.fight().enemy(enemy);
    game.entity(enemy).get_mut::<Enemy>().unwrap().archetype = "veteran".into();
    game.play(1);
    let archetypes = game.fight().director().unwrap().tables().archetypes();
    assert_eq!(archetypes.name(game.status(enemy).archetype), "veteran");
    assert_eq!(game.fight().enemy(enemy), id);
}

#[test]
fn another_fight_starts_afresh_with_the_same_entities() {
    let mut game = Game::started();
    game.spawn("rifleman");
    let [first, second] = [(); 2].map(|()| {
        game.app.insert_resource(Fight::new(game.fight().tables.clone(), Settings::new(3)));
        game.play(300)
    });
    assert!(shots(&first) > 0);
    assert_eq!(first, second);
}
