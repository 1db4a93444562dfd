//! The levers of a fair fight, each against its closed form or a worked timeline.

mod aim;
mod attacks;
mod difficulty;
mod fuse;
mod holding;
mod mercy;
mod modifiers;
mod orders;
mod pattern;
mod rhythm;
mod second_gun;
mod sight;

use enfilade_runtime::{EventKind, Interruption};

use crate::scene::*;

#[test]
fn with_all_of_them_a_still_scene_is_the_same_at_any_frame_rate() {
    let enemies = ["rifleman", "rifleman", "grenadier", "heavy", "shotgunner", "boss", "sniper"];
    let play = |frames: &[u64]| {
        let enemies = [&enemies.map(|name| (name, 16.0))[..], &[("officer", 10.0)]].concat();
        let mut scene = Scene::set(&LEVERS, &enemies);
        scene.run_in(frames, 2.0).add_modifier(5, "ruthless");
        scene.run_in(frames, 3.0).seen.iter_mut().for_each(|seen| seen.hold_fire = true);
        scene.run_in(frames, 6.0).seen.iter_mut().for_each(|seen| seen.hold_fire = false);
        scene.run_in(frames, 10.0);
        scene.director.report_damage(scene.player, 40.0).unwrap();
        scene.run_in(frames, 20.0).seen[0].sees_target = false;
        scene.run_in(frames, 60.0).events.clone()
    };
    let events = play(&[16_667]);
    let has = |wanted: fn(&EventKind) -> bool| events.iter().any(|event| wanted(&event.kind));
    assert!(has(windup) && has(landed) && has(|kind| *kind == EventKind::BurstEnded));
    assert!(has(|kind| matches!(kind, EventKind::ModifierEnded(_))));
    assert!(events.iter().any(|event| event.cut_short == Some(Interruption::HeldTooLong)));
    for frames in [&[1000][..], &[33_333, 7, 250_000], &[u64::MAX]] {
        assert!(play(frames) == events, "{frames:?}");
    }
}
