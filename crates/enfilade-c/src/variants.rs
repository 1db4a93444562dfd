//! Every variant of the runtime's enums has a number of its own in C, and every field a member.

use enfilade_runtime::tables::{Pool, Row, Weapon};
use enfilade_runtime::{Answer, Tables, variants};

use crate::error::*;
use crate::interruption::{ENF_INTERRUPTION_NONE, interruption};
use crate::tasks::Tasks;
use crate::{
    ENF_ANSWER_OUTSCORED, ENF_REASON_NONE, EnfRules, EnfWeapon, event, pattern, pool, status,
};

/// The numbers are those from 0 up, each once.
#[track_caller]
fn assert_each_has_its_own(numbers: impl IntoIterator<Item = u32>) {
    let mut numbers = Vec::from_iter(numbers);
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(0..numbers.len() as u32));
}

#[test]
fn events_and_advice() {
    let baked = std::fs::read("../enfilade-runtime/tests/frozen/v1.enf").unwrap();
    let tables = Tables::load(&baked).unwrap();
    let kind = |it| event::flatten(&it, &tables, &Tasks::default()).kind;
    assert_each_has_its_own(variants::events().into_iter().map(kind));
    assert_each_has_its_own(variants::advice().into_iter().map(event::advice));
}

#[test]
fn interruptions() {
    let interruptions = variants::interruptions().into_iter().map(interruption);
    assert_each_has_its_own(interruptions.chain([ENF_INTERRUPTION_NONE]));
}

#[test]
fn shapes() {
    let field = Weapon::FIELDS.iter().find(|field| field.name == "spread_shape").unwrap();
    for (number, name) in (0..).zip(field.choices.lines()) {
        let shape = pattern::read_shape(number).ok().unwrap();
        assert_eq!((shape.name(), pattern::shape_number(shape)), (name, number));
    }
}

#[test]
fn reasons() {
    let reasons = variants::reasons().into_iter().map(status::reason);
    assert_each_has_its_own(reasons.chain([ENF_REASON_NONE]));
}

#[test]
fn answers_and_denials() {
    let denials = variants::denials().into_iter().map(Answer::Denied);
    let others = variants::answers().into_iter().filter(|it| !matches!(it, Answer::Denied(_)));
    assert!(others.clone().all(|it| pool::answer(it) < ENF_ANSWER_OUTSCORED));
    assert_each_has_its_own(others.chain(denials).map(pool::answer));
}

#[test]
fn errors() {
    for error in variants::errors() {
        assert_ne!(guard(|| Err(error.clone().into())), ENF_ERROR_INTERNAL, "{error:?}");
    }
}

#[test]
fn a_games_own_weapon_and_pool_have_every_field() {
    // After `size`, each field takes four bytes, but for `flattening`, which takes eight.
    assert_eq!(size_of::<EnfWeapon>() / 4 - 2, Weapon::FIELDS.len(), "add it to EnfWeapon");
    // A pool on its own is told of no damage, so it shows no mercy.
    let rules = Pool::FIELDS.iter().filter(|field| !field.name.starts_with("mercy_"));
    assert_eq!(size_of::<EnfRules>() / 4 - 1, rules.count(), "add it to EnfRules");
}
