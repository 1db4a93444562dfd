//! Weapons and pools that a game makes from plain values, with no baked file.

use alloc::vec::Vec;

use super::column::Column;
use super::{Pool, Row, Weapon};
use crate::Error;

impl Weapon {
    /// A weapon with the required fields, in the workbook's units, and defaults for the rest.
    pub fn new(
        spread: f32,
        muzzle_velocity: Option<f32>,
        fire_rate: f32,
        magazine_size: u32,
        reload_time: f32,
        damage: f32,
    ) -> Self {
        Self {
            spread,
            muzzle_velocity,
            fire_rate,
            magazine_size,
            reload_time,
            damage,
            ..defaults()
        }
    }
}

impl Pool {
    /// A pool of this many tickets, with the default rules.
    pub fn new(tickets: u32) -> Self {
        Self { tickets, ..defaults() }
    }
}

fn defaults<R: Row>() -> R {
    let column = |field| Column::of_default(field, &[]).unwrap_or(Column::constant(0));
    R::read(&Vec::from_iter(R::FIELDS.iter().map(column)), 1).remove(0)
}

/// A weapon or a pool from the word of each field. A field with no word takes its default.
pub(crate) fn from_words<R: Row>(words: &[Option<u32>]) -> Result<R, Error> {
    let columns = R::FIELDS.iter().zip(words).map(|(field, word)| {
        let column = word.map(Column::constant).or_else(|| Column::of_default(field, &[]));
        column
            .filter(|column| column.check(field, &[]).is_ok())
            .ok_or(Error::OutOfRange(field.name))
    });
    Ok(R::read(&columns.collect::<Result<Vec<_>, _>>()?, 1).remove(0))
}

/// The words of a weapon or a pool, as the baked file would have them.
pub(crate) fn words<R: Row>(row: &R) -> impl ExactSizeIterator<Item = u32> {
    (0..R::FIELDS.len()).map(|field| row.word(field))
}

/// Holds a game's own weapon or pool to the ranges that the bake does.
pub(crate) fn check<R: Row>(row: &R) -> Result<(), Error> {
    let mut fields = R::FIELDS.iter().zip(words(row));
    let refused = fields.find(|&(field, word)| Column::constant(word).check(field, &[]).is_err());
    refused.map_or(Ok(()), |(field, _)| Err(Error::OutOfRange(field.name)))
}
