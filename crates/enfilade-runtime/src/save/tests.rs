//! One struct in two releases.

use alloc::string::ToString;
use alloc::vec;

use super::*;

mod first {
    crate::enums::named_enum! {
        pub(super) enum Mood { Calm = "calm", Angry = "angry", }
    }
    super::saved_struct! {
        pub(super) struct Guard { pub rounds: u32, pub mood: Mood, }
    }
}

/// A field and a variant are added, and neither at the end.
mod second {
    crate::enums::named_enum! {
        pub(super) enum Mood { Calm = "calm", Wary = "wary", Angry = "angry", }
    }
    super::saved_struct! {
        pub(super) struct Guard { pub heat: f32 = 0.5, pub rounds: u32, pub mood: Mood, }
    }
}

fn load<T: Saved>(bytes: &[u8]) -> Result<T, LoadError> {
    read_described(&mut Reader(bytes))
}

#[test]
fn a_field_that_a_save_lacks_takes_its_default() {
    let save = write_described(&first::Guard { rounds: 7, mood: first::Mood::Angry });
    let guard: second::Guard = load(&save).unwrap();
    assert_eq!((guard.heat, guard.rounds, guard.mood), (0.5, 7, second::Mood::Angry));

    let save = write_described(&second::Guard { heat: 2.0, ..guard });
    assert_eq!(load::<second::Guard>(&save).unwrap().heat, 2.0);
}

#[test]
fn an_unknown_field_or_variant_is_refused_by_name() {
    let save = write_described(&second::Guard::default());
    assert_eq!(load::<first::Guard>(&save).err(), Some(LoadError::NewerField("Guard.heat".into())));
    let save = write_described(&second::Mood::Calm);
    assert_eq!(load::<first::Mood>(&save).err(), Some(LoadError::NewerField("Mood.wary".into())));
}

#[test]
fn an_impossible_layout_is_damage() {
    let load_with = |layout: &str| {
        let mut save = Vec::new();
        (layout.to_string(), vec![first::Guard::default()]).write(&mut save);
        load::<Vec<first::Guard>>(&save).err()
    };
    assert_eq!(load_with("Guard rounds mood; Mood calm"), None);
    for layout in [
        "",
        "Guard; Mood calm",
        "Guard rounds; Mood calm",
        "Guard rounds mood",
        "Guard rounds mood mood; Mood calm",
        "Guard rounds mood; Mood calm; Mood calm",
    ] {
        let damaged = LoadError::Damaged("its list of fields is impossible");
        assert_eq!(load_with(layout), Some(damaged), "{layout}");
    }
}
