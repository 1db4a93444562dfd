//! Odd inputs at two sizes. A bake whose time follows its input takes ten times as long for ten
//! times as much.

use std::fmt::Write;

use enfilade_bake::{Input, Options, bake};

use super::{Goal, cost, race};
use crate::Result;

pub(super) fn run() -> Result {
    tenfold("repeated headers", 1_000, repeated_headers)
}

/// Races a sound input of ten times some size against one of that size.
fn tenfold(name: &str, size: u32, input: fn(u32) -> Result<Input>) -> Result {
    let (large, small, options) = ([input(10 * size)?], [input(size)?], Options::default());
    if let Some(problem) = bake(&large, &options).diagnostics.first() {
        return Err(format!("the input with {name} has a problem: {problem}").into());
    }
    let times = race(9, || bake(&large, &options), || bake(&small, &options));
    cost(&format!("bake, {} {name} against {size}", 10 * size), times, Goal::AtMost(15.0));
    Ok(())
}

/// Each header is followed by a row that only inherits from the next, so that only the names of
/// all the others tell it from a row of descriptions.
fn repeated_headers(count: u32) -> Result<Input> {
    const HEADER: &str = "Name,Inherits,MaxBulletsPerFireTask,MaxFireDistance,MinTimeBetweenBursts,\
                          EnemyRecognitionTime,Accuracy,MuzzleVelocityMultiplier,AimTrackingLag";
    let mut csv = String::new();
    for row in 1..count {
        writeln!(csv, "{HEADER}\nenemy_{row},enemy_{},,,,,,,", row + 1)?;
    }
    writeln!(csv, "{HEADER}\nenemy_{count},,9,20,2,0.75,0.33,0.5,0.075")?;
    Ok(Input::new("enemies.csv", csv))
}
