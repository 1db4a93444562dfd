//! Scripts and traces match on the names of the runtime's enums.

use std::fmt::Debug;

use enfilade_runtime::variants;

fn assert_is_named_after_its_variant(value: &dyn Debug, name: &str) {
    let mut expected = String::new();
    for letter in format!("{value:?}").chars().take_while(char::is_ascii_alphabetic) {
        if letter.is_ascii_uppercase() && !expected.is_empty() {
            expected.push('_');
        }
        expected.push(letter.to_ascii_lowercase());
    }
    assert_eq!(name, expected);
}

#[test]
fn each_name_is_its_variant_in_snake_case() {
    let check = assert_is_named_after_its_variant;
    variants::events().iter().for_each(|event| check(&event.kind, event.kind.name()));
    variants::advice().iter().for_each(|advice| check(advice, advice.name()));
    variants::reasons().iter().for_each(|reason| check(reason, reason.name()));
    variants::interruptions().iter().for_each(|why| check(why, why.name()));
    variants::denials().iter().for_each(|denial| check(denial, denial.name()));
}
