//! A field's value, without its Rust type.

use alloc::vec::Vec;

use super::Date;

/// The value of any field, with references given as names.
#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// No reference, an absent number, or an optional field that is blank.
    Nothing,
    /// A number, in its field's unit.
    Number(f64),
    /// A whole number.
    Integer(i64),
    /// Yes or no.
    Flag(bool),
    /// A text, or the name of a row.
    Text(&'a str),
    /// A day and a time.
    Date(Date),
    /// The items of a list, in the designer's order.
    List(Vec<Self>),
    /// The keys of a map, each with its value.
    Map(Vec<(Self, Self)>),
}
