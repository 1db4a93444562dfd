use enfilade_bevy::EnfiladePlugin;
use enfilade_bevy::runtime::EventKind;

use crate::game::{FIRST, Game, SECOND, errors, shots};

fn has_gunner(game: &Game) -> bool {
    game.fight().director().unwrap().tables().archetypes().find("gunner").is_some()
}

#[test]
fn a_bake_changes_the_running_fight() {
    let mut game = Game::started();
    let (rifleman, gunner) = (game.spawn("rifleman"), game.spawn("gunner"));
    let winds_up = |game: &mut Game| {
        let mut events = game.play(1000).into_iter();
        events.any(|it| it.enemy == rifleman && matches!(it.kind, EventKind::WindupStarted(_)))
    };
    assert!(!winds_up(&mut game));
    let id = game.fight().enemy(rifleman);
    assert_eq!(game.fight().enemy(gunner), None);

    game.bake("enemies.enf", SECOND);
    game.until(has_gunner);
    assert!(winds_up(&mut game));
    assert!(game.fight().enemy(rifleman) == id && game.fight().enemy(gunner).is_some());
}

#[test]
fn a_missing_file_is_logged_and_the_fight_starts_when_it_is_baked() {
    let mut game = Game::new(EnfiladePlugin::default(), "missing.enf", None);
    game.spawn("rifleman");
    game.until(|_| !errors("missing.enf").is_empty());
    assert_eq!(game.play(200), []);
    game.bake("missing.enf", FIRST);
    game.until(|game| game.fight().director().is_some());
    assert!(shots(&game.play(200)) > 0);
}

#[test]
fn a_damaged_file_is_logged_and_the_last_good_tables_play_on() {
    let mut game = Game::new(EnfiladePlugin::default(), "damaged.enf", Some(&FIRST[..100]));
    game.spawn("rifleman");
    let says = |words| errors("damaged.enf").iter().any(|line| line.contains(words));
    game.until(|_| says("the file is cut short"));
    game.bake("damaged.enf", FIRST);
    game.until(|game| game.fight().director().is_some());
    game.bake("damaged.enf", b"name,accuracy\nrifleman,0.33\n");
    game.until(|_| says("not the kind of file"));
    assert!(shots(&game.play(400)) > 0);
}

#[test]
fn tables_that_lack_an_archetype_in_use_are_refused() {
    let mut game = Game::started();
    game.spawn("shotgunner");
    game.play(1);
    game.bake("enemies.enf", SECOND);
    game.until(|_| !errors("the fight uses \"shotgunner\"").is_empty());
    assert!(shots(&game.play(400)) > 0 && !has_gunner(&game));
}

#[test]
fn the_difficulty_goes_by_name_and_outlasts_a_bake() {
    let mut game = Game::started();
    let difficulty = |game: &Game| {
        let director = game.fight().director().unwrap();
        director
            .settings()
            .difficulty
            .map(|id| director.tables().difficulties().name(id).to_owned())
    };
    for name in ["hard", "brutal"] {
        game.fight_mut().difficulty = Some(name.into());
        game.play(10);
        assert_eq!(difficulty(&game).unwrap(), "hard");
    }
    assert_eq!(errors("there is no difficulty named \"brutal\"").len(), 1);
    game.fight_mut().difficulty = Some("hard".into());
    game.bake("enemies.enf", SECOND);
    game.until(has_gunner);
    assert_eq!(difficulty(&game).unwrap(), "hard");
    game.fight_mut().difficulty = None;
    game.play(1);
    assert_eq!(difficulty(&game), None);
}
