//! What a row of Fields allows in its field's cells: choices, files, and a list's length.

use std::collections::HashSet;

use enfilade_runtime::name;

use super::declarer::Declarer;
use crate::cell::{unbracketed, unquoted};
use crate::diagnostic::Code;
use crate::diagnostic::words::quote;
use crate::field;

impl Declarer<'_> {
    pub(super) fn choices(&mut self) -> String {
        let text = self.text(field!(Fields.choices));
        let choices = Vec::from_iter(
            unbracketed(&text)
                .split([',', ';', '|', '\n'])
                .map(unquoted)
                .filter(|it| !it.is_empty()),
        );
        let mut keys = HashSet::new();
        if let Some(again) = choices.iter().find(|choice| !keys.insert(name::key(choice))) {
            self.refuse(
                field!(Fields.choices),
                Code::InvalidValue,
                format!("has {} twice", quote(again)),
                "keep one of them",
            );
        } else if choices.is_empty() && self.is_sound {
            self.refuse(
                field!(Fields.choices),
                Code::MissingValue,
                "is blank, but a choice needs some".into(),
                "list them, as in raiders, army",
            );
        }
        choices.join("\n")
    }

    pub(super) fn files(&mut self) -> String {
        let pattern = self.text(field!(Fields.refers_to));
        if pattern.matches('*').count() != 1 && self.is_sound {
            let (code, complaint) = match &*pattern {
                "" => (Code::MissingValue, "is blank, but a file needs a place".into()),
                _ => (Code::InvalidValue, format!("is {}, but it needs one *", quote(&pattern))),
            };
            let help =
                "write it like art/*.png, where * is what a cell holds; * alone takes a whole path";
            self.refuse(field!(Fields.refers_to), code, complaint, help);
        }
        pattern
    }

    pub(super) fn length(&mut self) -> (u32, u32) {
        let text = self.text(field!(Fields.length));
        let ends = ["..", "…", "-", "–"].iter().find_map(|mark| text.split_once(mark));
        let (fewest, most) = ends.unwrap_or((&text, &text));
        let end = |text: &str, open: u32| match text.trim() {
            "" => Some(open),
            digits => digits.parse().ok(),
        };
        let length = end(fewest, 0).zip(end(most, u32::MAX));
        length.filter(|(fewest, most)| fewest <= most && !text.starts_with('-')).unwrap_or_else(
            || {
                let complaint = format!("is {}, which is not a number of items", quote(&text));
                let help =
                    "write 3 for exactly three, 1..4 for one to four, or 2.. for at least two";
                self.refuse(field!(Fields.length), Code::InvalidValue, complaint, help);
                (0, u32::MAX)
            },
        )
    }
}
