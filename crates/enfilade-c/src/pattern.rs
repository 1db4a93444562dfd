//! How shots fill their circle. In C, all zeros stand for the plain pattern, so that a struct which
//! a game has zeroed is round.

use enfilade_runtime::{Error, Pattern, SpreadShape};

use crate::arguments::EnfVec3;
use crate::error::*;

/// Where in their circle a weapon's shots land most.
///
/// One of `ENF_SHAPE_*`.
pub type EnfSpreadShape = u32;
/// Everywhere alike.
pub const ENF_SHAPE_EVEN: EnfSpreadShape = 0;
/// Near the middle.
pub const ENF_SHAPE_CENTRED: EnfSpreadShape = 1;

pub(crate) fn shape_number(shape: SpreadShape) -> EnfSpreadShape {
    match shape {
        SpreadShape::Even => ENF_SHAPE_EVEN,
        SpreadShape::Centred => ENF_SHAPE_CENTRED,
        _ => unmapped(&shape),
    }
}

pub(crate) fn read_shape(number: EnfSpreadShape) -> Fallible<SpreadShape> {
    match number {
        ENF_SHAPE_EVEN => Ok(SpreadShape::Even),
        ENF_SHAPE_CENTRED => Ok(SpreadShape::Centred),
        _ => Err(Error::OutOfRange("spread_shape").into()),
    }
}

/// It has 64 bits, so that [`vertical_spread`] gives the same number back.
pub(crate) fn flattening(vertical_spread: f32) -> f64 {
    1.0 - f64::from(vertical_spread)
}

pub(crate) fn vertical_spread(flattening: f64) -> Fallible<f32> {
    let is_in_range = (0.0..=1.0).contains(&flattening);
    Ok(is_in_range.then_some((1.0 - flattening) as f32).ok_or(Error::OutOfRange("flattening"))?)
}

pub(crate) fn read_up(up: EnfVec3) -> Fallible<[f32; 3]> {
    if up == EnfVec3::default() {
        return Ok(Pattern::default().up);
    }
    let has_direction = (up.x * up.x + up.y * up.y + up.z * up.z).is_normal();
    Ok(has_direction.then_some(up.into()).ok_or(Error::OutOfRange("up"))?)
}

#[test]
fn a_flattening_stands_for_the_sheets_number_exactly() {
    for (typed, height) in [(0.0, 1.0), (0.9, 0.1), (0.97, 0.03), (1.0, 0.0)] {
        assert_eq!(vertical_spread(typed).ok(), Some(height));
        assert_eq!(vertical_spread(flattening(height)).ok(), Some(height));
    }
}
