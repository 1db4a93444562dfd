//! What a save says of its own structs and enums.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use crate::LoadError;
use crate::envelope::ensure;

const BAD_LAYOUT: &str = "its list of fields is impossible";

/// A struct or an enum, as this release has it.
#[derive(PartialEq)]
pub(crate) struct TypeShape {
    pub name: &'static str,
    /// Its fields or variants.
    pub members: &'static [&'static str],
    /// For each field, whether every save has it. An enum has none.
    pub is_required: &'static [bool],
}

impl TypeShape {
    pub(crate) fn add_to(self, shapes: &mut Vec<Self>) {
        match shapes.iter().find(|shape| shape.name == self.name) {
            Some(known) => debug_assert!(*known == self, "two saved types are {}", self.name),
            None => shapes.push(self),
        }
    }
}

/// The text that [`Layout::parse`] reads.
pub(super) fn text_of(shapes: &[TypeShape]) -> String {
    shapes.iter().map(|shape| format!("{} {};\n", shape.name, shape.members.join(" "))).collect()
}

/// Each type of a save, with its members in the order that the save has them.
pub(crate) struct Layout<'a>(Vec<(&'a str, Vec<&'a str>)>);

impl<'a> Layout<'a> {
    /// Reads `Type member member; Type member;`.
    pub(crate) fn parse(text: &'a str) -> Self {
        let entries = text.split(';').map(str::split_ascii_whitespace);
        Self(entries.filter_map(|mut words| Some((words.next()?, words.collect()))).collect())
    }

    pub(super) fn members_of(&self, type_name: &str) -> Result<&[&'a str], LoadError> {
        let entry = self.0.iter().find(|(name, _)| *name == type_name);
        entry.map(|(_, members)| &members[..]).ok_or(LoadError::Damaged(BAD_LAYOUT))
    }

    /// Refuses a file that names anything unknown, repeats a name, or lacks a required field.
    pub(super) fn check(&self, shapes: &[TypeShape]) -> Result<(), LoadError> {
        let unknown = |name: &str| LoadError::NewerField(name.chars().take(80).collect());
        for (at, (name, members)) in self.0.iter().enumerate() {
            let shape = shapes.iter().find(|shape| shape.name == *name);
            let shape = shape.ok_or_else(|| unknown(name))?;
            let is_repeated = self.0[..at].iter().any(|(earlier, _)| earlier == name);
            ensure(!is_repeated && !members.is_empty(), BAD_LAYOUT)?;
            for (at, member) in members.iter().enumerate() {
                if !shape.members.contains(member) {
                    return Err(unknown(&format!("{name}.{member}")));
                }
                ensure(!members[..at].contains(member), BAD_LAYOUT)?;
            }
            for (field, &is_required) in shape.members.iter().zip(shape.is_required) {
                ensure(!is_required || members.contains(field), BAD_LAYOUT)?;
            }
        }
        Ok(())
    }
}
