//! A field's value, without its Rust type.

use alloc::vec::Vec;

/// The value of any field, with references given as names.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// No reference, an absent number, or an optional field that is blank.
    Nothing,
    /// A number, in its field's unit.
    Number(f32),
    /// A whole number.
    Integer(i32),
    /// Yes or no.
    Flag(bool),
    /// A text, or the name of a row.
    Text(&'a str),
    /// The items of a list, in the designer's order.
    List(Vec<Self>),
    /// The keys of a map in ascending order, each with its value.
    Map(Vec<(Self, Self)>),
}
